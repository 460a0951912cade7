# What the core needs is linked statically or used as headers: a shared library that it brought into an
# application could displace the application's own copy. The command may take the system's libraries.

function(cudashim_dependency name header)
  cmake_parse_arguments(ARG "" "" "LIBRARIES;DEFINITIONS;HINTS" ${ARGN})
  find_path(${name}_INCLUDE_DIR ${header} HINTS ${ARG_HINTS} REQUIRED)
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE "${${name}_INCLUDE_DIR}")
  target_compile_definitions(${name} INTERFACE ${ARG_DEFINITIONS})
  foreach(file IN LISTS ARG_LIBRARIES)
    find_library(${file}_PATH ${file} REQUIRED)
    target_link_libraries(${name} INTERFACE "${${file}_PATH}")
  endforeach()
endfunction()

cudashim_dependency(cuda_headers cuda.h HINTS "$ENV{CUDA_HOME}/include" /usr/local/cuda/include)
cudashim_dependency(cli11 CLI/CLI.hpp)
cudashim_dependency(fmt fmt/format.h)
cudashim_dependency(json nlohmann/json.hpp)
cudashim_dependency(lz4 lz4.h LIBRARIES liblz4.a)
cudashim_dependency(spdlog spdlog/logger.h
                    DEFINITIONS SPDLOG_FMT_EXTERNAL SPDLOG_NO_TLS SPDLOG_NO_THREAD_ID SPDLOG_DISABLE_DEFAULT_LOGGER)
# With exceptions, toml++ allocates its error in a noexcept function, which ends the process if memory has run out.
cudashim_dependency(toml toml++/toml.h DEFINITIONS TOML_ENABLE_FORMATTERS=0 TOML_EXCEPTIONS=0 TOML_MAX_NESTED_VALUES=8)
cudashim_dependency(xxhash xxhash.h)
cudashim_dependency(zstd zstd.h LIBRARIES libzstd.a)
if(CUDASHIM_STATIC_LIBARCHIVE)
  cudashim_dependency(libarchive archive.h LIBRARIES libarchive.a libbz2.a liblzma.a libz.a libzstd.a)
else()
  cudashim_dependency(libarchive archive.h LIBRARIES archive z)
endif()
if(CUDASHIM_STATIC_LIBELF)
  cudashim_dependency(libelf gelf.h LIBRARIES libelf.a libz.a libzstd.a)
else()
  cudashim_dependency(libelf gelf.h LIBRARIES elf)
endif()

add_library(fmt_compiled STATIC "${CMAKE_CURRENT_LIST_DIR}/fmt.cpp")
target_include_directories(fmt_compiled SYSTEM PRIVATE "${fmt_INCLUDE_DIR}")
target_link_libraries(fmt INTERFACE fmt_compiled)

find_package(Threads REQUIRED)
add_library(cxx_runtime INTERFACE)
target_link_libraries(cxx_runtime INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(cxx_runtime INTERFACE -static-libstdc++)
# Under a sanitizer the core gets the program's operator new, whose exceptions it can catch only with a shared unwinder.
if(NOT CUDASHIM_SANITIZE)
  target_link_options(cxx_runtime INTERFACE -static-libgcc)
endif()

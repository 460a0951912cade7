cmake_minimum_required(VERSION 3.22)
project(cudashim VERSION 0.1.0 LANGUAGES C CXX ASM)

option(CUDASHIM_TESTS "Build the tests" OFF)
option(CUDASHIM_WERROR "Treat warnings as errors" OFF)
set(CUDASHIM_SANITIZE "" CACHE STRING "What to give to -fsanitize")
option(CUDASHIM_STATIC_LIBELF "Link libelf statically; it must be position-independent" OFF)
option(CUDASHIM_STATIC_LIBARCHIVE "Link libarchive, libyaml and OpenSSL statically into the command, so that it can be moved" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_SKIP_RPATH ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -Wshadow -Wconversion -ffunction-sections -fdata-sections
                    "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=" $<$<BOOL:${CUDASHIM_WERROR}>:-Werror>)
add_compile_definitions(CUDASHIM_VERSION="${PROJECT_VERSION}")
add_link_options(LINKER:--gc-sections LINKER:--as-needed LINKER:-z,relro)
if(CUDASHIM_SANITIZE)
  # The check of virtual tables makes several system calls for each type, in each of the tests' many processes.
  add_compile_options(-fsanitize=${CUDASHIM_SANITIZE} -fno-sanitize=vptr -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -g1)
  add_link_options(-fsanitize=${CUDASHIM_SANITIZE})
endif()
include_directories("${PROJECT_SOURCE_DIR}")

include(tools/setup/dependencies.cmake)

# The build tree has the installed layout below stage/, so the shim runs from there too.
set(STAGE "${PROJECT_BINARY_DIR}/stage")
function(cudashim_ship target directory)
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${STAGE}/${directory}"
                                             RUNTIME_OUTPUT_DIRECTORY "${STAGE}/${directory}")
endfunction()
install(DIRECTORY "${STAGE}/" DESTINATION . USE_SOURCE_PERMISSIONS)
install(FILES CONTRIBUTING.md LICENSE README.md DESTINATION share/doc/cudashim)
install(DIRECTORY docs DESTINATION share/doc/cudashim)

add_subdirectory(tables)
add_subdirectory(loader)
add_subdirectory(shim)
add_subdirectory(tools)
if(CUDASHIM_TESTS)
  add_subdirectory(tests)
endif()
add_custom_target(product DEPENDS front link_stub core helper cudashim)

add_library(front SHARED
  front/${CMAKE_SYSTEM_PROCESSOR}.S front/addresses.cpp front/binding.cpp front/core_file.cpp
  front/dlopen_filter.cpp front/exports.cpp front/fork_gate.cpp front/libdl.cpp front/loader_lock.cpp
  front/system_loader.cpp front/take_back.cpp ${FREESTANDING_SOURCES})
# Linked as C, so that nothing but libc can creep in. musl has no fortified functions.
set_target_properties(front PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LINKER_LANGUAGE C
                                       LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/front/exports.map")
target_compile_options(front PRIVATE -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS -fno-sanitize=all
                       "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
# The trampolines cannot begin with endbr64; x86_64.S says why.
set_source_files_properties(front/x86_64.S PROPERTIES COMPILE_OPTIONS -fcf-protection=return)
# A sanitizer's runtime calls the front before it is ready itself. Traps need no runtime.
if(CUDASHIM_SANITIZE MATCHES undefined)
  target_compile_options(front PRIVATE -fsanitize=undefined -fsanitize-undefined-trap-on-error)
endif()
foreach(function dladdr dladdr1 dlerror dlinfo dlsym dlvsym)
  target_link_options(front PRIVATE LINKER:--wrap=${function})
endforeach()
# exports.cpp needs the SysV hash table for the symbol count, and the symbols in pages without code.
target_link_options(front PRIVATE -nostartfiles -fno-sanitize=all
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/front/exports.map"
  LINKER:-Bsymbolic,--hash-style=both,-z,separate-code,-z,nodelete,-z,defs)
cudashim_ship(front lib/cudashim)
add_custom_command(TARGET front POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink cudashim/libcuda.so.1 "${STAGE}/lib/libcudashim.so"
  COMMAND ${CMAKE_COMMAND} -E create_symlink libcuda.so.1 "${STAGE}/lib/cudashim/asleep.so")

add_library(link_stub SHARED front/link_stub.cpp)
set_target_properties(link_stub PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LINKER_LANGUAGE C)
target_compile_options(link_stub PRIVATE -fno-sanitize=all)
cudashim_ship(link_stub lib/cudashim/stubs)
add_custom_command(TARGET link_stub POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E make_directory "${STAGE}/lib/cudashim/lib/stubs"
  COMMAND ${CMAKE_COMMAND} -E create_symlink ../../stubs/libcuda.so.1 "${STAGE}/lib/cudashim/lib/stubs/libcuda.so")

add_library(core MODULE
  hooks/complaints.cpp hooks/core.cpp hooks/driver.cpp hooks/driver_report.cpp hooks/exception_state.cpp hooks/hooks.cpp hooks/init.cpp
  hooks/interop.cpp hooks/jit_options.cpp hooks/job_facts.cpp hooks/kept_code.cpp hooks/lazy_failures.cpp hooks/library.cpp hooks/link.cpp
  hooks/load_plan.cpp hooks/missing_code.cpp hooks/module.cpp hooks/null_driver.cpp hooks/observe_calls.cpp
  hooks/observe_requests.cpp hooks/original_targets.cpp hooks/proc_address.cpp hooks/process.cpp hooks/redirect.cpp
  hooks/relink.cpp hooks/repair.cpp hooks/target.cpp)
set_target_properties(core PROPERTIES OUTPUT_NAME cudashim-core
                                      LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/hooks/exports.map")
target_link_libraries(core PRIVATE advice cuda_headers)
target_link_options(core PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/hooks/exports.map"
                    LINKER:-z,nodelete)
cudashim_ship(core lib/cudashim)

foreach(name start loads)
  configure_file(python/${name}.py "${STAGE}/share/cudashim/python/${name}.py" COPYONLY)
endforeach()

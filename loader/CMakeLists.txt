add_library(support STATIC
  support/cache.cpp support/cache_directory.cpp support/child.cpp support/config_file.cpp support/digest.cpp
  support/elf_file.cpp support/files.cpp support/host.cpp support/log.cpp support/settings.cpp support/text.cpp
  support/toolkits.cpp)
target_link_libraries(support PUBLIC tables cxx_runtime PRIVATE libelf spdlog toml xxhash)

add_library(driver STATIC
  driver/candidates.cpp driver/choice.cpp driver/companions.cpp driver/decision.cpp driver/diagnosis.cpp
  driver/driver_file.cpp driver/ld_cache.cpp driver/loaded_objects.cpp driver/loader_path.cpp driver/node.cpp
  driver/probe.cpp driver/reasons.cpp driver/runtimes.cpp)
target_link_libraries(driver PUBLIC support PRIVATE json)

add_library(image STATIC
  image/compile_job.cpp image/compilers.cpp image/cubin.cpp image/embedded.cpp image/fatbin.cpp
  image/image.cpp image/plan.cpp image/ptx_expansions.cpp image/ptx_instruction.cpp image/ptx_lexer.cpp
  image/ptx_lowering.cpp image/ptx_statements.cpp image/recompiler.cpp image/rewrite.cpp)
target_link_libraries(image PUBLIC support PRIVATE json lz4 zstd)

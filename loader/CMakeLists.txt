# The front compiles these too, so they need libc alone.
set(freestanding ldso/hwcaps.cpp ldso/load.cpp ldso/loaded_objects.cpp ldso/loader.cpp support/elf_headers.cpp)
list(TRANSFORM freestanding PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set(FREESTANDING_SOURCES ${freestanding} PARENT_SCOPE)

add_library(support STATIC ${freestanding} ldso/one_thread.cpp
  support/cache.cpp support/cache_directory.cpp support/child.cpp support/config_file.cpp support/digest.cpp
  support/elf_file.cpp support/files.cpp support/host.cpp support/installation.cpp support/log.cpp support/log_sinks.cpp
  support/mapped_file.cpp support/settings.cpp support/supervisor.cpp support/text.cpp support/toml_reader.cpp)
target_link_libraries(support PUBLIC tables cxx_runtime PRIVATE json libelf spdlog toml xxhash)

add_library(node STATIC node/compat.cpp node/gpu_names.cpp node/host_state.cpp node/node.cpp)
target_link_libraries(node PUBLIC support)

add_library(environment STATIC environment/environment.cpp environment/packages.cpp environment/python.cpp)
target_link_libraries(environment PUBLIC support PRIVATE json)

add_library(driver STATIC
  driver/called_library.cpp driver/candidates.cpp driver/choice.cpp driver/companions.cpp driver/compat_store.cpp driver/decision.cpp
  driver/driver_file.cpp driver/job_facts.cpp driver/probe.cpp driver/requests.cpp)
target_link_libraries(driver PUBLIC libraries node PRIVATE cuda_headers json)

add_library(libraries STATIC
  libraries/installed.cpp libraries/library_plan.cpp libraries/mixes.cpp libraries/names.cpp
  libraries/needed_runtime.cpp libraries/runtimes.cpp libraries/symbols.cpp)
target_link_libraries(libraries PUBLIC environment)

add_library(ptx STATIC
  ptx/block.cpp ptx/directives.cpp ptx/form.cpp ptx/instruction.cpp ptx/known_forms.cpp ptx/lexer.cpp
  ptx/lowering.cpp ptx/operand.cpp ptx/rule.cpp ptx/scope.cpp ptx/statements.cpp ptx/valid_outlines.cpp
  ptx/function_body.cpp ptx/kernel_limits.cpp ptx/lockstep.cpp ptx/portability.cpp
  ptx/rules/expansions.cpp ptx/rules/hints.cpp ptx/rules/obstacles.cpp ptx/rules/renamings.cpp)
target_link_libraries(ptx PUBLIC support)

add_library(image STATIC image/cubin.cpp image/embedded.cpp image/fatbin.cpp image/image.cpp image/listing.cpp
  image/offload.cpp)
target_link_libraries(image PUBLIC ptx PRIVATE lz4 zstd)

add_library(repair STATIC
  repair/assessment.cpp repair/compile_job.cpp repair/compilers.cpp repair/coverage.cpp repair/lowerings.cpp repair/ptx_source.cpp repair/plan.cpp
  repair/retargeting.cpp repair/rewrite.cpp repair/target.cpp repair/toolchain.cpp)
target_link_libraries(repair PUBLIC environment image PRIVATE json)

# A repair in the cache is used only by a build that would make the same one, so its key has a digest of these sources.
file(GLOB_RECURSE rule_sources CONFIGURE_DEPENDS ptx/* image/* repair/* ../tables/*.cpp ../tables/*.h ../tables/ptx_forms.inc)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rule_sources})
foreach(source IN LISTS rule_sources)
  file(SHA256 "${source}" digest)
  string(SHA256 rules_digest "${rules_digest}${digest}")
endforeach()
file(CONFIGURE OUTPUT rules_digest.h CONTENT "#pragma once\ninline constexpr const char* kRulesDigest = \"${rules_digest}\";\n")
target_include_directories(repair PRIVATE "${PROJECT_BINARY_DIR}")

add_library(advice STATIC
  advice/builds.cpp advice/choice_reasons.cpp advice/diagnosis.cpp advice/drivers.cpp advice/edits.cpp advice/gpu_code.cpp
  advice/installers.cpp advice/libraries.cpp advice/run_time.cpp)
target_link_libraries(advice PUBLIC driver libraries repair PRIVATE json)

add_library(predict STATIC
  deployed/images.cpp deployed/layers.cpp deployed/requirements.cpp deployed/squashfs.cpp
  doctor/node_report.cpp doctor/library_report.cpp doctor/presence.cpp doctor/report.cpp launch/environment.cpp launch/frameworks.cpp
  predict/advice.cpp predict/check_text.cpp predict/contents.cpp predict/dependencies.cpp predict/verdicts.cpp predict/machine.cpp
  predict/extensions.cpp predict/prediction.cpp predict/target_node.cpp predict/scan.cpp predict/sources.cpp
  predict/inventory.cpp predict/verdict_output.cpp
  support/archive.cpp support/archive_reader.cpp support/image_root.cpp support/output_file.cpp
  support/attributes.cpp support/changes.cpp support/temporary.cpp support/terminal.cpp)
target_link_libraries(predict PUBLIC advice json PRIVATE libarchive)
if(CUDASHIM_STATIC_LIBARCHIVE)
  target_sources(predict PRIVATE support/archive_without_encryption.cpp)
endif()

add_library(selftest STATIC
  selftest/cases.cpp selftest/driver_calls.cpp selftest/expansions.cpp selftest/kernels.cpp selftest/runner.cpp selftest/trial.cpp)
target_link_libraries(selftest PUBLIC predict PRIVATE cuda_headers)

add_executable(cudashim
  commands/bake.cpp commands/baked_settings.cpp commands/cache.cpp commands/check.cpp commands/compat.cpp commands/doctor.cpp commands/enable.cpp
  commands/lower.cpp commands/main.cpp commands/manual.cpp commands/matrix.cpp commands/patch.cpp commands/run.cpp
  commands/selftest.cpp compat/download.cpp compat/package.cpp compat/store.cpp compat/wanted.cpp)
target_link_libraries(cudashim PRIVATE predict selftest cli11)
# Its time goes to the libraries above, and its header-only ones take long to optimise.
target_compile_options(predict PUBLIC $<$<CONFIG:Release>:-O1>)
cudashim_ship(cudashim bin)

set(man_page "${STAGE}/share/man/man1/cudashim.1")
set(completion "${STAGE}/share/bash-completion/completions/cudashim")
file(MAKE_DIRECTORY "${STAGE}/share/man/man1" "${STAGE}/share/bash-completion/completions")
add_custom_command(TARGET cudashim POST_BUILD
  COMMAND cudashim man-page > "${man_page}" COMMAND cudashim bash-completion > "${completion}")

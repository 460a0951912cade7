# Each folder is a target, cli_FOLDER, and uses only the folders that it names. Their sources are compiled as part
# of the command, so that a unity build parses the large headers four times, and not once for each folder.
function(cudashim_folder name unity_group)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unity_group})
  add_library(cli_${name} INTERFACE)
  target_sources(cli_${name} INTERFACE ${sources})
  target_link_libraries(cli_${name} INTERFACE ${ARGN})
endfunction()
cudashim_folder(support  first advice json libarchive)
cudashim_folder(launch   first cli_support)
cudashim_folder(doctor   first cli_launch)
cudashim_folder(deployed first cli_support openssl)
cudashim_folder(projects fourth cli_deployed libyaml)
cudashim_folder(predict  first cli_doctor cli_projects)
cudashim_folder(fleet    fourth cli_predict)
cudashim_folder(compat   second cli_fleet)
cudashim_folder(selftest second cli_doctor cuda_headers)
cudashim_folder(tryout   third cli_predict)
cudashim_folder(fix      third cli_compat cli_tryout)
cudashim_folder(logs     third cli_deployed)
cudashim_folder(commands second cli_fix cli_logs cli_selftest cli11)

add_executable(cudashim)
target_link_libraries(cudashim PRIVATE cli_commands)
set_target_properties(cudashim PROPERTIES UNITY_BUILD_MODE GROUP)
target_compile_definitions(cudashim PRIVATE $<$<BOOL:${CUDASHIM_STATIC_LIBARCHIVE}>:CUDASHIM_STATIC_LIBARCHIVE>)
# The command spends its time in loader/, and the header-only libraries that it uses are slow to optimise.
target_compile_options(cudashim PRIVATE $<$<CONFIG:Release>:-O1>)
# UBSan's checks would nearly double the time that those libraries take to compile.
target_compile_options(cudashim PRIVATE -fno-sanitize=undefined)
cudashim_ship(cudashim bin)

file(GLOB try_programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/tryout" tryout/cudashim_try/*.py)
foreach(program IN LISTS try_programs)
  configure_file(tryout/${program} "${STAGE}/share/cudashim/python/${program}" COPYONLY)
endforeach()
configure_file(projects/guarded_pip.py "${STAGE}/share/cudashim/python/guarded_pip.py" COPYONLY)

set(man_page "${STAGE}/share/man/man1/cudashim.1")
set(completion "${STAGE}/share/bash-completion/completions/cudashim")
file(MAKE_DIRECTORY "${STAGE}/share/man/man1" "${STAGE}/share/bash-completion/completions")
add_custom_command(TARGET cudashim POST_BUILD
  COMMAND cudashim man-page > "${man_page}" COMMAND cudashim bash-completion > "${completion}")

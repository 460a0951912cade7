add_executable(helper helper/compiler_libraries.cpp helper/main.cpp helper/probe.cpp helper/ptxas.cpp)
set_target_properties(helper PROPERTIES OUTPUT_NAME cudashim-helper)
target_link_libraries(helper PRIVATE driver repair cuda_headers)
target_link_options(helper PRIVATE LINKER:--export-dynamic-symbol=cudashim_front)
cudashim_ship(helper lib/cudashim)

add_subdirectory(cudashim)

# Only the container image has this, so other builds need no static libc.
add_executable(prepare_pod EXCLUDE_FROM_ALL kubernetes/prepare_pod.cpp)
target_link_options(prepare_pod PRIVATE -static -s)
foreach(file kustomization.yaml policy.yaml)
  configure_file(kubernetes/base/${file} "${STAGE}/share/cudashim/kubernetes/${file}" @ONLY)
endforeach()
foreach(file kustomization.yaml Dockerfile)
  configure_file(kubernetes/compat/${file} "${STAGE}/share/cudashim/kubernetes-compat/${file}" @ONLY)
endforeach()

# Lmod prefers the Lua file, and Environment Modules sees only the Tcl one.
foreach(name cudashim cudashim-apptainer)
  set(module "${STAGE}/share/cudashim/modulefiles/${name}/${PROJECT_VERSION}")
  configure_file(modulefiles/${name}.lua "${module}.lua" COPYONLY)
  configure_file(modulefiles/${name}.tcl "${module}" COPYONLY)
endforeach()
configure_file(modulefiles/any-processor.sh "${STAGE}/share/cudashim/any-processor/cudashim" COPYONLY)
file(WRITE "${STAGE}/share/cudashim/apptainer/preload" "/.cudashim/lib/libcudashim.so\n")
file(WRITE "${STAGE}/share/cudashim/apptainer/preload-by-processor" "/.cudashim/$PLATFORM/lib/libcudashim.so\n")

add_library(tables STATIC architectures.cpp builds.cpp driver_api.cpp gpus.cpp ptx_forms.cpp releases.cpp versions.cpp)
target_link_libraries(tables PUBLIC fmt)

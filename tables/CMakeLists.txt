add_library(tables STATIC architectures.cpp driver_api.cpp gpus.cpp ptx_features.cpp releases.cpp versions.cpp)

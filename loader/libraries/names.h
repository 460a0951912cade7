// What the name of one of NVIDIA's libraries says.
#pragma once

#include <string>

#include "tables/libraries.h"

namespace cudashim {

inline const NvidiaLibrary* nvidia_library(const std::string& name) {
  return find_nvidia_library(name.c_str());
}

// The CUDA major version, or 0 if the name serves several.
int cuda_major_in_name(const std::string& name);

// Whether a file of that name is the library that was asked for. "libcudart.so" asks for any version.
bool answers_to(const std::string& file_name, const std::string& asked_for);

// For a major version that the table has. Empty if the table does not tell.
std::string soname_for(const NvidiaLibrary& library, int cuda_major);

// What the names of all its parts start with: "libnvrtc" for libnvrtc-builtins.so.13.0.
std::string stem_of_parts(const std::string& name);

// With 0 for the major version, that of CUDA 12. Empty if there is no such package.
std::string pip_package(const NvidiaLibrary& library, int cuda_major);

}  // namespace cudashim

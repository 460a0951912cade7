// Where platforms put driver libraries, whether or not the system loader looks there.
#pragma once

namespace cudashim {

#if defined(__x86_64__)
#define CUDASHIM_MACHINE "x86_64"
#elif defined(__aarch64__)
#define CUDASHIM_MACHINE "aarch64"
#endif
#define CUDASHIM_TRIPLET CUDASHIM_MACHINE "-linux-gnu"

inline constexpr const char* kWslDirectory = "/usr/lib/wsl/lib";

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
inline constexpr const char* kDriverDirectories[] = {
    kWslDirectory,
    "/usr/lib/" CUDASHIM_TRIPLET,  // Debian, Ubuntu
    "/usr/lib/" CUDASHIM_TRIPLET "/nvidia/current",
    "/usr/lib/" CUDASHIM_TRIPLET "/nvidia",  // Jetson
    "/usr/lib/" CUDASHIM_TRIPLET "/tegra",
    "/usr/lib64",  // RHEL, SUSE, Arch
    "/usr/lib64/nvidia",
    "/usr/lib",
    "/usr/local/nvidia/lib64",  // GKE
    "/usr/local/nvidia/lib",
    "/.singularity.d/libs",                          // Apptainer --nv
    "/run/opengl-driver/lib",                        // NixOS
    "/usr/lib64-nvidia",                             // Colab
    "/run/nvidia/driver/usr/lib/" CUDASHIM_TRIPLET,  // GPU operator
    "/run/nvidia/driver/usr/lib64",
    "/" CUDASHIM_MACHINE "-bottlerocket-linux-gnu/sys-root/usr/lib/nvidia/tesla",
    "/usr/local/glibc/usr/lib",        // Talos
    "/opt/cray/nvidia/default/lib64",  // Cray
};

// The directories that glibc builds search last, after ld.so.cache.
inline constexpr const char* kLoaderDefaultDirectories[] = {
    "/lib/" CUDASHIM_TRIPLET, "/usr/lib/" CUDASHIM_TRIPLET, "/lib64", "/usr/lib64", "/lib", "/usr/lib",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

inline constexpr const char* kToolkitHome = "/usr/local";
// NVIDIA's HPC SDK has toolkits below each of its releases, which $NVHPC_ROOT names.
inline constexpr const char* kHpcSdkHome = "/opt/nvidia/hpc_sdk/Linux_" CUDASHIM_MACHINE;

// Below a toolkit or a conda prefix. NGC images keep theirs in lib.real.
inline constexpr const char* kCompatSubdirectories[] = {
    "compat",
    "compat/lib.real",
    "compat_orin",
    "cuda-compat",
};

}  // namespace cudashim

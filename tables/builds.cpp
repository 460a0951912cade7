// The rows for PyTorch, JAX, TensorFlow, CuPy and ONNX Runtime. builds.h says how to refresh them.
#include "tables/builds.h"

namespace cudashim {
namespace {

constexpr Build kTorch[] = {
    {"torch==2.16.*", 13, "75 80 86 90 100 120"},
    {"torch==2.14.*", 12, "50 60 70 75 80 86 90", 0, "https://download.pytorch.org/whl/cu126"},
    {"torch==2.11.*", 12, "75 80 86 90 100 120", 0, "https://download.pytorch.org/whl/cu128"},
    {"torch==2.10.*", 12, "70 75 80 86 90 100 120"},
    {"torch==2.7.*", 12, "50 60 70 75 80 86 90"},
};

constexpr Build kJax[] = {
    {"jax[cuda13]==0.10.*", 13, "75 80 90 100 120", 120},
    {"jax[cuda12]==0.10.*", 12, "50 60 70 80 90 100 101 120", 120},
};

constexpr Build kTensorFlow[] = {{"tensorflow[and-cuda]==2.22.*", 12, "60 70 80 89 90", 90}};

constexpr Build kCupy[] = {
    {"cupy-cuda13x==14.2.*", 13, "75 80 86 89 90 100f 120f", 120},
    {"cupy-cuda12x==14.3.*", 12, "50 52 60 61 70 75 80 86 89 90 100f 120f", 100},
    {"cupy-cuda11x==13.6.*", 11, "35 37 50 52 60 61 70 75 80 86 89 90", 90},
};

constexpr Build kOnnxRuntime[] = {
    {"onnxruntime-gpu==1.32.*", 13, "75 80 86 89 90a 120a"},
    {"onnxruntime-gpu==1.28.*", 13, "75 80 86 89 90a 100a 120a", 120},
    {"onnxruntime-gpu==1.26.*", 12, "60 70 75 80 86 90a", 90},
};

constexpr Project kProjects[] = {
    {"torch", "torch pytorch libtorch", "torchvision torchaudio", "pytorch-gpu pytorch=*=*cuda*", "2.16",
     false, kTorch},
    {"JAX", "jax-cuda jaxlib", "", "jaxlib=*=*cuda*", "0.10", true, kJax},
    {"TensorFlow", "tensorflow tensorflow-base tensorflow-cpu", "", "tensorflow=*=*cuda*", "2.22", true,
     kTensorFlow},
    {"CuPy", "cupy-cuda cupy cupy-core", "", "cupy", "14.3", false, kCupy},
    {"ONNX Runtime", "onnxruntime-gpu onnxruntime", "", "onnxruntime=*=*cuda*", "1.32", false, kOnnxRuntime},
};

}  // namespace

std::span<const Project> projects() { return kProjects; }

}  // namespace cudashim

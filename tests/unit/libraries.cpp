#include "loader/libraries/names.h"
#include "tests/unit/catch.h"

namespace cudashim {

TEST_CASE("a name gives the CUDA version only where it serves one") {
  CHECK(cuda_major_in_name("libcufft.so.11") == 12);
  CHECK(cuda_major_in_name("libnppial.so.13") == 13);
  CHECK(cuda_major_in_name("libcudart.so.14") == 14);
  for (const char* name :
       {"libcusparse.so.12", "libcudnn_ops.so.9", "libcurand.so.10", "libcudart.so", "libcurl.so.4"})
    CHECK(cuda_major_in_name(name) == 0);
  CHECK(pip_package(*nvidia_library("libcudart.so"), 13) == "nvidia-cuda-runtime");
  CHECK(pip_package(*nvidia_library("libnccl.so.2"), 13) == "nvidia-nccl-cu13");
}

}  // namespace cudashim

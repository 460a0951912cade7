"""For Spack 1.0 and later. docs/modules.md says how to build it from a checkout."""

from spack.package import EnvironmentModifications, depends_on, license, requires, version
from spack_repo.builtin.build_systems.cmake import CMakePackage


class Cudashim(CMakePackage):  # type: ignore[misc]
    """Makes a CUDA program run on whatever node it lands on."""

    url = "file:///cudashim-0.1.0.tar.gz"
    manual_download = True

    license("Apache-2.0")
    version("0.1.0")
    requires("platform=linux")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@3.22:", type="build")
    depends_on("cuda@13:", type="build")  # for cuda.h alone
    for headers in ("cli11", "fmt@9:", "nlohmann-json", "spdlog@1.10:", "tomlplusplus@3.3:", "xxhash@0.8:"):
        depends_on(headers, type="build")
    # These two go statically into a library that applications load.
    depends_on("lz4 libs=shared,static +pic")
    depends_on("zstd libs=shared,static cflags=-fPIC")
    depends_on("elfutils")
    depends_on("libarchive")
    depends_on("libyaml")
    depends_on("openssl")
    depends_on("zlib-api")
    depends_on("patchelf", type="run")

    def cmake_args(self) -> list[str]:
        return [self.define("cuda_headers_INCLUDE_DIR", self.spec["cuda"].prefix.include)]

    def setup_run_environment(self, env: EnvironmentModifications) -> None:
        # Last, or it would hide the CUDA hooks of other preloads. The second variable keeps it out of containers.
        shim = self.prefix.lib.join("libcudashim.so")
        env.append_path("LD_PRELOAD", shim)
        env.set("CUDASHIM_ADDED_LD_PRELOAD", shim)

#include "tables/versions.h"

#include "loader/driver/driver_file.h"
#include "loader/ldso/ld_cache.h"
#include "loader/node/compat.h"
#include "loader/node/node.h"
#include "loader/support/bytes.h"
#include "tables/architectures.h"
#include "tables/driver_api.h"
#include "tables/releases.h"
#include "tests/unit/catch.h"

namespace cudashim {

using namespace std::string_literals;

TEST_CASE("driver versions compare as numbers and keep their spelling") {
  CHECK(DriverVersion::parse("550.90.07") < DriverVersion::parse("550.107.02"));
  CHECK(DriverVersion::parse("570.144") > DriverVersion::parse("570.86.15"));
  CHECK(DriverVersion::parse("550.90.07")->str() == "550.90.07");
  for (const char* text : {"", "550", "1.1", "550.", "550.90.07.1", "550.-1", "550.90a", "99999999999.1"}) {
    CHECK_FALSE(DriverVersion::parse(text));
  }
}

TEST_CASE("each form of the kernel's banner gives its version") {
  const auto version = [](const std::string& line) {
    const auto parsed = parse_kernel_banner("NVRM version: NVIDIA UNIX " + line + "\nGCC version: 112.2.0\n");
    return parsed ? parsed->str() : "";
  };
  CHECK(version("x86_64 Kernel Module  550.90.07  Fri May 31 09:35:42 UTC 2024") == "550.90.07");
  CHECK(version("Open Kernel Module for x86_64  570.144  Release Build  (user@host)") == "570.144");
  CHECK(version("Open Kernel Module for aarch64  540.4.0  Release Build  (user@host)") == "540.4.0");
  CHECK(version("Kernel Module").empty());
}

TEST_CASE("a branch between two releases belongs to the earlier") {
  CHECK(release_of_branch(560)->isa == PtxIsa{8, 5});
  CHECK(release_of_branch(540)->cuda == CudaVersion{12, 2});
  CHECK_FALSE(release_of_branch(418));
  CHECK_FALSE(release_of_branch(900));
}

TEST_CASE("the compat package that is advised supports the kernel") {
  CHECK(compat_package_with({13, 0}, 535)->compat_package() == "cuda-compat-13-2");
  CHECK(compat_package_with({13, 0}, 550)->compat_package() == "cuda-compat-13-1");
  CHECK(compat_package_with({12, 0}, 470)->compat_package() == "cuda-compat-12-8");
  CHECK(compat_package_with({12, 0}, 450)->compat_package() == "cuda-compat-12-2");
  CHECK_FALSE(compat_package_with({13, 0}, 470));
  CHECK(supported_release_with({11, 7})->branch == 580);
}

TEST_CASE("a name and a version give the function's revision") {
  CHECK(find_revision("cuLinkAddData", 5050, false).function->symbol == std::string("cuLinkAddData"));
  CHECK(find_revision("cuLinkAddData", 12000, true).function->symbol == std::string("cuLinkAddData_v2"));
  CHECK(find_revision("cuMemcpyHtoD", 12000, true).function->symbol == std::string("cuMemcpyHtoD_v2_ptds"));
  CHECK_FALSE(find_revision("cuMemAlloc_v2", 12000, false).name_is_known);
}

TEST_CASE("PTX for sm_101 runs on that GPU under its later name") {
  CHECK(ptx_runs_on({101, Arch::Scope::exact}, {110}));
  CHECK_FALSE(ptx_runs_on({101, Arch::Scope::family}, {103}));
}

TEST_CASE("a note is read although its sizes are wrong, as on Jetson") {
  const std::string head = "\x13\0\0\0{\0\0\0\0\0\0\0NVIDIA Corporation\0\0"s;
  const auto note = parse_compat_note(head + R"({"format":1,"CUDA version":"12.9"})" + "\0}}"s);
  REQUIRE(note);
  CHECK(note->cuda == CudaVersion{12, 9});
  CHECK(note->kernel_branches.empty());
  CHECK_FALSE(parse_compat_note(head + R"({"CUDA version":12.9})"));
  CHECK_FALSE(parse_compat_note(head + R"({"CUDA version":"12.9","driver":["535"]})"));
  CHECK_FALSE(parse_compat_note("{}"));
}

TEST_CASE("the loader's cache is read alone or behind a table in the old format") {
  std::string cache =
      "glibc-ld.so.cache1.1" + std::string(28 + 24, '\0') + "libcuda.so.1\0/lib/libcuda.so.1\0"s;
  store<std::uint32_t>(cache, 20, 1);
  store<std::uint32_t>(cache, 48, 0x303);
  store<std::uint32_t>(cache, 52, 72);
  store<std::uint32_t>(cache, 56, 85);
  const std::vector<Path> expected{"/lib/libcuda.so.1"};
  const auto ld_cache_lookup = [](std::string_view bytes, const char* name) {
    Arena arena;
    const Names paths = ldso::LdCache(bytes).paths_of(name, arena);
    return std::vector<Path>(paths.begin(), paths.end());
  };
  CHECK(ld_cache_lookup(cache, "libcuda.so.1") == expected);
  CHECK(ld_cache_lookup("ld.so-1.7.0\0\1\0\0\0"s + std::string(16, '\0') + cache, "libcuda.so.1") ==
        expected);
  for (std::size_t size = 0; size < 86; ++size)
    CHECK(ld_cache_lookup(cache.substr(0, size), "libcuda.so.1").empty());
}

TEST_CASE("machine code runs on later minor versions, except on and from Jetson's") {
  CHECK(cubin_runs_on({80}, {89}));
  CHECK(cubin_runs_on({87}, {87}));
  CHECK_FALSE(cubin_runs_on({80}, {87}));
  CHECK_FALSE(cubin_runs_on({87}, {89}));
  CHECK_FALSE(cubin_runs_on({70}, {72}));
  CHECK_FALSE(cubin_runs_on({72}, {75}));
  CHECK(ptx_runs_on({80}, {87}));
}

}  // namespace cudashim

// The rows for each CUDA release, with their sources. docs/architecture.md says what a new release needs.
#include "tables/releases.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace cudashim {
namespace {

// CUDA, PTX and branch come from the release notes of the toolkit and of the PTX ISA.
//
// The oldest compat kernel is the lowest branch in NVIDIA_REQUIRE_CUDA of NVIDIA's cuda container
// images (11.3 to 11.6, 11.8, 12.6) or in the package's ELF note (12.9, 13.1, 13.2), or in its
// compatibility guide (12.1, 12.2). The other
// releases take the more permissive neighbour. It is a lower bound and not a list, because NVIDIA
// strikes branches from the lists at their end of life although the packages still run there.
//
// Kepler ends with branch 470; Maxwell, Pascal and Volta end with 580.
constexpr Release kReleases[] = {
    // CUDA, PTX, branch, oldest kernel branch for its compat package, oldest GPU
    {{11, 0}, {7, 0}, 450, 418, {30}},  //
    {{11, 1}, {7, 1}, 455, 418, {30}},  //
    {{11, 2}, {7, 2}, 460, 418, {30}},  //
    {{11, 3}, {7, 3}, 465, 418, {30}},  //
    {{11, 4}, {7, 4}, 470, 418, {30}},  //
    {{11, 5}, {7, 5}, 495, 418, {50}},  //
    {{11, 6}, {7, 6}, 510, 418, {50}},  //
    {{11, 7}, {7, 7}, 515, 418, {50}},  //
    {{11, 8}, {7, 8}, 520, 450, {50}},  //
    {{12, 0}, {8, 0}, 525, 450, {50}},  //
    {{12, 1}, {8, 1}, 530, 450, {50}},  //
    {{12, 2}, {8, 2}, 535, 450, {50}},  //
    {{12, 3}, {8, 3}, 545, 470, {50}},  //
    {{12, 4}, {8, 4}, 550, 470, {50}},  //
    {{12, 5}, {8, 5}, 555, 470, {50}},  //
    {{12, 6}, {8, 5}, 560, 470, {50}},  //
    {{12, 7}, {8, 6}, 565, 470, {50}},  //
    {{12, 8}, {8, 7}, 570, 470, {50}},  //
    {{12, 9}, {8, 8}, 575, 535, {50}},  //
    {{13, 0}, {9, 0}, 580, 535, {50}},  //
    {{13, 1}, {9, 1}, 590, 535, {75}},  //
    {{13, 2}, {9, 2}, 595, 535, {75}},  //
    {{13, 3}, {9, 3}, 610, 535, {75}},  //
    {{13, 4}, {9, 4}, 615, 535, {75}},  //
    {{13, 5}, {9, 5}, 620, 535, {75}},  //
};

constexpr MajorRelease kMajorReleases[] = {
    {11, {35}, "cuGetExportTable"},
    {12, {50}, "cuLibraryLoadData"},
    {13, {75}, "cuMemDiscardBatchAsync"},
};

// The long-term and production branches in NVIDIA's "Supported Drivers and CUDA Toolkit Versions". They end
// in June 2028, March 2027 and September 2029.
constexpr int kSupportedBranches[] = {580, 595, 620};

// Those whose compat package conda-forge has.
constexpr int kCondaForgeBranches[] = {575, 590, 595};

constexpr NotedKernels kNotedKernels[] = {
    {575, {535, 550, 560, 565, 570, 575}},
    {590, {535, 550, 570, 575, 580, 590}},
    {595, {535, 570, 580, 590, 595}},
};

const Release* or_null(const Release* found) { return found == std::end(kReleases) ? nullptr : found; }

}  // namespace

std::string Release::compat_package() const {
  return fmt::format("cuda-compat-{}-{}", cuda.major, cuda.minor);
}

bool Release::is_supported() const { return std::ranges::count(kSupportedBranches, branch) > 0; }

bool Release::is_driver_only() const { return cuda == CudaVersion{12, 7}; }

bool Release::is_on_conda_forge() const { return std::ranges::count(kCondaForgeBranches, branch) > 0; }

std::span<const Release> releases() { return kReleases; }

std::span<const MajorRelease> major_releases() { return kMajorReleases; }

std::span<const NotedKernels> noted_kernels() { return kNotedKernels; }

const Release* release_of(CudaVersion cuda) {
  return or_null(std::ranges::find(kReleases, cuda, &Release::cuda));
}

const Release* release_of_branch(int branch) {
  if (branch < releases().front().branch || branch > releases().back().branch) return nullptr;
  return std::ranges::upper_bound(kReleases, branch, {}, &Release::branch) - 1;
}

const Release* first_release_with(PtxIsa isa) {
  return or_null(std::ranges::lower_bound(kReleases, isa, {}, &Release::isa));
}

const Release* first_toolkit_with(PtxIsa isa) {
  return or_null(std::ranges::find_if(
      kReleases, [&](const Release& release) { return release.isa >= isa && !release.is_driver_only(); }));
}

std::optional<CudaVersion> cuda_of_jetson_driver(const DriverVersion& version) {
  if (version.branch() != 540) return std::nullopt;
  // JetPack 6.0 has 540.3 or earlier, and JetPack 6.1 and 6.2 have 540.4 or later.
  return version < *DriverVersion::parse("540.4") ? CudaVersion{12, 2} : CudaVersion{12, 6};
}

const Release* supported_release_with(CudaVersion cuda) {
  return or_null(std::ranges::find_if(
      kReleases, [&](const Release& release) { return release.cuda >= cuda && release.is_supported(); }));
}

}  // namespace cudashim

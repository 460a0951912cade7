#include "loader/driver/choice.h"

#include <algorithm>
#include <random>

#include "tests/unit/catch.h"

namespace cudashim {
namespace {

using Nature = DriverFile::Nature;

constexpr std::array kVersions{"470.82.01", "535.104.05", "535.183.01", "550.90.07",
                               "570.144",   "580.65.06",  "590.48.01"};

// A node, with what is really true of its files and GPU.
class World {
 public:
  explicit World(unsigned seed) : random_(seed) {
    kernel_ = DriverVersion::parse(kVersions.at(below(kVersions.size())));
    if (below(5) > 0) node.kernel = kernel_;
    node.device_nodes = {"nvidia0"};
    settings.compat = static_cast<CompatPolicy>(below(3));
    settings.probe = below(4) > 0;
    is_geforce_ = below(4) == 0;
    gpu_ = {below(4) == 0 && kernel_->branch() < 590 ? 70 : 80};
    for (std::size_t count = below(6); count > 0; --count) add(random_driver());
  }

  void add_broken_file() {
    Candidate broken;
    broken.file.nature = static_cast<Nature>(below(static_cast<std::size_t>(Nature::stub) + 1));
    if (broken.file.nature == Nature::defective) broken.file.defect = static_cast<Defect>(1 + below(9));
    add(broken);
  }

  int init_result(const Candidate& candidate) const {
    const DriverFile& file = candidate.file;
    if (file.version == kernel_) return 0;
    if (!file.note || file.version < kernel_ ||
        std::ranges::count(file.note->kernel_branches, kernel_->branch()) == 0)
      return 803;
    return is_geforce_ ? 804 : 0;
  }

  bool works(const Candidate& candidate) const {
    return candidate.file.is_real() && init_result(candidate) == 0 &&
           (gpu_.number >= 75 || candidate.file.version->branch() < 590);
  }
  bool is_native(const Candidate& candidate) const { return candidate.file.version == kernel_; }
  bool is_older(const Candidate& candidate) const { return candidate.file.version < kernel_; }

  std::optional<Candidate> choose() {
    const Choice choice = choose_driver(
        node, settings, candidates,
        [&](const Candidate& candidate) {
          ++probes;
          return ProbeResult{ProbeResult::End::answered, init_result(candidate), {}, {{"GPU", gpu_}}, {}};
        },
        [&] { return needed_major; });
    return choice.selected() ? std::optional(choice.selected()->candidate) : std::nullopt;
  }

  Node node;
  Settings settings;
  std::vector<Candidate> candidates;
  int needed_major = 13;
  int probes = 0;

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  Candidate random_driver() {
    Candidate driver;
    driver.file.nature = Nature::nvidia;
    driver.file.version = DriverVersion::parse(kVersions.at(below(kVersions.size())));
    driver.in_search_path = below(5) == 0;
    driver.in_compat_directory = below(2) == 0;
    if (!driver.in_compat_directory) return driver;
    const int branch = driver.file.version->branch();
    driver.file.note = CompatNote{{branch >= 580 ? 13 : 12, 0}, {branch}};
    for (const int older : {470, 535, 550, 570, 580}) {
      if (older < branch && below(3) > 0) driver.file.note->kernel_branches.push_back(older);
    }
    return driver;
  }

  void add(Candidate candidate) {
    candidate.path = "/" + std::to_string(candidates.size());
    if (below(2) == 0) candidate.loader_rank = static_cast<int>(below(1'000'000));
    candidates.push_back(candidate);
    std::ranges::stable_sort(candidates, {}, &Candidate::loader_rank);
  }

  std::mt19937 random_;
  std::optional<DriverVersion> kernel_;
  Arch gpu_;
  bool is_geforce_;
};

constexpr unsigned kWorlds = 20000;

}  // namespace

TEST_CASE("the choice is never invalid, nor older than the kernel while a driver fits") {
  unsigned with_a_fit = 0;
  for (unsigned seed = 0; seed < kWorlds; ++seed) {
    CAPTURE(seed);
    World world(seed);
    world.add_broken_file();
    const auto chosen = world.choose();
    REQUIRE((!chosen || chosen->file.is_real()));
    REQUIRE((world.settings.probe || world.probes == 0));

    const bool one_fits = std::ranges::any_of(world.candidates, [&](const Candidate& candidate) {
      // With compat off, and the kernel unknown, a compat directory is off limits whatever is in it.
      const bool is_allowed =
          world.settings.compat != CompatPolicy::off ||
          (world.is_native(candidate) && (world.node.kernel || !candidate.in_compat_directory));
      return world.works(candidate) && is_allowed;
    });
    if (!one_fits || (!world.node.kernel && !world.settings.probe)) continue;
    ++with_a_fit;
    REQUIRE(chosen);
    REQUIRE_FALSE(world.is_older(*chosen));
    if (world.settings.probe) REQUIRE(world.works(*chosen));
  }
  CHECK(with_a_fit > kWorlds / 5);
}

TEST_CASE("adding broken files never changes the choice") {
  for (unsigned seed = 0; seed < kWorlds; ++seed) {
    CAPTURE(seed);
    World world(seed);
    const Path before = world.choose().value_or(Candidate{}).path;
    for (int added = 0; added < 3; ++added) {
      world.add_broken_file();
      REQUIRE(world.choose().value_or(Candidate{}).path == before);
    }
  }
}

TEST_CASE("a library that may be a stub is put to a probe") {
  Candidate doubtful;
  doubtful.path = "/lib/libcuda.so.1";
  doubtful.loader_rank = 0;
  doubtful.file.nature = Nature::doubtful;
  const auto is_chosen = [&](int init_result, CudaVersion cuda) {
    const auto probe = [&](const Candidate&) {
      return ProbeResult{ProbeResult::End::answered, init_result, cuda, {}, {}};
    };
    return choose_driver({}, {}, {doubtful}, probe, {}).selected() != nullptr;
  };
  CHECK(is_chosen(0, {12, 4}));
  CHECK_FALSE(is_chosen(34, {}));
  CHECK_FALSE(is_chosen(-1, {}));
}

}  // namespace cudashim

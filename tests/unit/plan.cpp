#include "loader/repair/plan.h"

#include "loader/support/text.h"
#include "tests/unit/catch.h"

namespace cudashim {
namespace {

const std::string kOrdinary = "ret;";
const std::string kUnknown = "hasten;";
const std::string kNeedsCompiler = ".reg .b128 wide;";
const std::string kNeedsDriver = ".reg .b32 a; mov.u32 a, %aggr_smem_size;";

Compiler ptxas_of(int major, int minor) {
  return {CompilerKind::ptxas, CudaVersion{major, minor}.str(), CudaVersion{major, minor}};
}

// A module on a CUDA 12.0 driver, which reads PTX 8.0.
struct Situation {
  std::string module;
  std::vector<Arch> gpus{Arch{90}};
  RepairRequest request;
  Compilers compilers;
  int searches = 0;

  explicit Situation(const std::string& body, const std::string& header = "9.0 .target sm_90")
      : module(".version " + header + "\n.entry k() { " + body + " }"),
        request{Image::in_file(module), Target::of_driver({12, 0})} {
    compilers.on_target_node =
        compilers.judges = {ptxas_of(13, 0), ptxas_of(12, 9), ptxas_of(12, 0), ptxas_of(11, 8)};
  }

  Plan plan() {
    request.target.gpus = gpus;
    Lowerings lowerings;
    return plan_repair(request, lowerings, [&]() -> const Compilers& {
      ++searches;
      return compilers;
    });
  }

  std::string steps() {
    std::vector<std::string> names;
    for (const Step& step : plan().steps)
      names.push_back(step.compiler ? step.compiler->path.string() : "to " + step.isa.str());
    return join(names, ", ");
  }

  bool learns(Refusal refusal, bool of_first_step) {
    const Plan before = plan();
    const auto corrected =
        after_refusal(request, before, of_first_step ? &before.steps.at(0) : nullptr, refusal);
    if (corrected) request = *corrected;
    return corrected.has_value();
  }
};

}  // namespace

TEST_CASE("what the driver can read has no fault and no steps") {
  Situation situation(kUnknown, "8.0 .target sm_90");
  CHECK(situation.plan().needs.fault == Fault::none);
  CHECK(situation.steps().empty());
}

TEST_CASE("known forms are lowered without a search for compilers") {
  Situation situation(kOrdinary);
  CHECK(situation.steps() == "to 8.0");
  CHECK(situation.searches == 0);
}

TEST_CASE("an unknown form gets judges, the driver's version first, and compilers to fall back on") {
  Situation situation(kUnknown);
  CHECK(situation.steps() == "to 8.0, 12.9, 12.0");
  const std::vector<Compiler> judges = situation.plan().steps.at(0).judges;
  REQUIRE(judges.size() == 3);
  CHECK((judges[0].path == "12.0" && judges[1].path == "12.9" && judges[2].path == "13.0"));
}

TEST_CASE("a compiler must know the feature, and be of the driver's major version") {
  Situation situation(kNeedsCompiler);
  CHECK(situation.steps() == "12.9");
  CHECK(contains(situation.plan().passed_over.at(0), "12.0: it is from CUDA 12.0, and 128-bit registers"));
}

TEST_CASE("no compiler makes up for the driver, even one that would stand in for its JIT") {
  Situation situation(kNeedsDriver);
  situation.request.target.jit = GENERATE(Jit::available, Jit::missing);
  CHECK(situation.steps().empty());
  CHECK(situation.plan().obstacle->needs_driver);
}

TEST_CASE("each policy allows its own steps") {
  const auto [policy, steps] = GENERATE(table<PtxPolicy, std::string>(
      {{PtxPolicy::lower, "to 8.0"}, {PtxPolicy::compile, "12.9, 12.0"}, {PtxPolicy::off, ""}}));
  Situation situation(kUnknown);
  situation.request.policy = policy;
  CHECK(situation.steps() == steps);
  CHECK(situation.plan().needs.fault == Fault::newer_ptx);
}

TEST_CASE("a missing JIT is stood in for, and a forbidden one is not") {
  Situation situation(kOrdinary, "7.8 .target sm_90");
  situation.request.target = Target::of_driver({12, 0}, {}, false);
  CHECK(situation.steps() == "12.9, 12.0");
  situation.request.target = Target::of_driver({12, 0}, {.disabled = true}, false);
  CHECK(situation.steps().empty());
  CHECK(situation.plan().needs.fault == Fault::disabled_jit);
}

TEST_CASE("a later minor version is lowered, and a later major one only on request") {
  CHECK(Situation(kOrdinary, "9.9 .target sm_90").steps() == "to 8.0");
  Situation later(kOrdinary, "99.0 .target sm_90");
  CHECK(later.steps().empty());
  later.request.policy = PtxPolicy::lower;
  CHECK(later.steps() == "to 8.0");
}

TEST_CASE("a family target is narrowed only if no GPU is lost") {
  Situation situation(kOrdinary, "9.0 .target sm_100f");
  situation.request.target = Target::of_driver({12, 8});
  situation.gpus = {{100}};
  CHECK(situation.plan().steps.at(0).findings.narrowed);
  situation.gpus = {{100}, {103}};
  CHECK(situation.steps() == "12.9");
}

TEST_CASE("PTX for a later GPU is not repaired") {
  Situation situation(kOrdinary);
  situation.gpus = {{80}};
  CHECK(situation.plan().needs.fault == Fault::no_code);
  CHECK(situation.steps().empty());
}

TEST_CASE("nothing is compiled for a file, or for variables that the driver must bind") {
  Situation situation(kNeedsCompiler);
  (GENERATE(true, false) ? situation.request.is_ahead_of_time : situation.request.binds_host_symbols) = true;
  CHECK(situation.steps().empty());
}

TEST_CASE("a driver that reads less than the tables say gets an older version") {
  Situation situation(kOrdinary, "8.0 .target sm_90");
  REQUIRE(situation.learns(Refusal::ptx_version, false));
  CHECK(situation.steps() == "to 7.8");
}

TEST_CASE("lowered PTX that the driver refuses goes to the compilers, once") {
  Situation situation(kOrdinary);
  REQUIRE(situation.learns(Refusal::other, true));
  CHECK(situation.steps() == "12.9, 12.0");
  CHECK_FALSE(situation.learns(Refusal::other, true));
}

TEST_CASE("invalid PTX that the driver can read is left to it") {
  CHECK_FALSE(Situation(kUnknown, "8.0 .target sm_90").learns(Refusal::other, false));
}

}  // namespace cudashim

#include "tests/fuzz/targets.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "loader/driver/driver_file.h"
#include "loader/image/cubin.h"
#include "loader/ldso/ld_cache.h"
#include "loader/libraries/runtimes.h"
#include "loader/node/node.h"
#include "loader/ptx/lexer.h"
#include "loader/repair/plan.h"
#include "loader/repair/rewrite.h"
#include "loader/support/text.h"

namespace cudashim::fuzz {
namespace {

void require(bool holds, const char* promise) {
  if (holds) return;
  fprintf(stderr, "broken promise: %s\n", promise);
  abort();
}

const Compilers& no_compilers() {
  static const Compilers none;
  return none;
}

void repair_fatbin(const Image& image, const Target& target) {
  Lowerings lowerings;
  const Plan plan = plan_repair({.image = image, .target = target, .retarget = {RetargetPolicy::older}},
                                lowerings, no_compilers);
  require(may_need_repair(image, target) || !plan.needs.may_be_repaired(),
          "the quick check misses no repair");
  if (!plan.needs.may_be_repaired()) return;
  require(plan.obstacle.has_value() == plan.steps.empty(), "there is a step or an obstacle");
  if (!plan.obstacle) {
    const auto lowered = rewrite_image(image, target, lowerings, plan.retargeting,
                                       target.any_gpu ? Destination::same_place : Destination::driver);
    const auto result = Fatbin::at(lowered->bytes());
    require(result && result->is_complete(), "a lowered fatbin is whole");
    require(result->bytes().size() == lowered->bytes().size(), "a lowered fatbin knows its size");
  }
  const auto compiled = compile_image(
      image, target, [](const PtxSource& source, Arch) { return "cubin" + std::string(source.options()); },
      plan.retargeting);
  const auto result = Fatbin::at(compiled->bytes());
  require(result && result->is_complete(), "a compiled fatbin is whole");
}

void fatbin(std::string_view input) {
  static constexpr std::array kGpus{Arch{80}, Arch{90}};
  const Image image = Image::in_file(input);
  if (image.kind != Image::Kind::fatbin) {
    cubin_toolkit(input);
    return;
  }
  Target here = Target::of_driver({12, 0});
  here.gpus = kGpus;
  Target anywhere = Target::of_driver({12, 4});
  anywhere.any_gpu = true;
  for (const Target& target : {here, anywhere}) {
    try {
      repair_fatbin(image, target);
      Lowerings lowerings;
      plan_link({{{CodeInput::Type::object, "", std::string(input), {}}}, here}, lowerings, no_compilers);
    } catch (const BadImage& refusal) {
      require(*refusal.what() != '\0', "a refusal names its cause");
    }
  }
}

void ptx(std::string_view input) {
  const auto header = read_ptx_header(input);
  const auto newlines = std::ranges::count(input, '\n');
  for (const Arch target : header ? std::vector<Arch>{{61}, {90}} : std::vector<Arch>()) {
    const auto tie = find_retarget_obstacle(input, target);
    require(!tie || std::cmp_less_equal(tie->line, newlines + 1),
            "a tie to a target is on a line of the text");
  }
  for (const PtxIsa isa : {PtxIsa{7, 0}, PtxIsa{7, 8}, PtxIsa{8, 5}}) {
    const LoweredPtx lowered = lower_ptx(std::string(input), isa);
    if (!header || header->isa <= isa) {
      require(lowered.text == input && !lowered.findings.obstacle, "what needs no lowering is left alone");
    } else if (lowered.findings.obstacle) {
      require(std::cmp_less_equal(lowered.findings.obstacle->line, newlines + 1),
              "an obstacle is on a line of the text");
    } else {
      const auto result = read_ptx_header(lowered.text);
      require(result && result->isa == isa, "lowered PTX has the version that was asked for");
      require(std::ranges::count(lowered.text, '\n') == newlines, "every statement stays on its line");
    }
  }
}

template <class Version>
void survives_printing(std::string_view text) {
  const auto version = Version::parse(text);
  require(!version || Version::parse(version->str()) == version, "a version reads back as it was printed");
}

void versions(std::string_view input) {
  survives_printing<DriverVersion>(input);
  survives_printing<CudaVersion>(input);
  survives_printing<PtxIsa>(input);
  survives_printing<Arch>(input);
  for (const auto& version :
       {parse_kernel_banner(input), version_in_content(input), version_in_name(input)}) {
    require(!version || contains(input, version->str()), "a driver's version is a piece of the text");
  }
  const auto note = parse_compat_note(input);
  require(!note || note->cuda.api() >= 0, "a note's version fits the API's number");
  const auto release = release_in_banner(input);
  require(!release || release->api() >= 0, "a banner's version fits the API's number");
  require(runtime_major_in(input) == 0 || contains(input, kRuntimeMark), "a runtime has its mark");
}

void ld_cache(std::string_view input) {
  Arena arena;
  for (const char* path : ldso::LdCache(input).paths_of("libcuda.so.1", arena)) {
    require(*path == '/' && contains(input, path), "a path is absolute, and from the file");
  }
}

}  // namespace

FuzzTarget target_named(std::string_view name) {
  const std::map<std::string_view, FuzzTarget> targets{
      {"fatbin", fatbin}, {"ptx", ptx}, {"versions", versions}, {"ld_cache", ld_cache}};
  return targets.at(name);
}

}  // namespace cudashim::fuzz

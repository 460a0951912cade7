// Newer modifiers that an older one can stand for.
#include <algorithm>

#include "loader/ptx/rule.h"

namespace cudashim {
namespace {

constexpr std::string_view kIsDefault = "it spells out the default";
constexpr std::string_view kIsStronger = "stronger ordering only removes outcomes";

// A string as a template's argument.
template <std::size_t kSize>
struct Words {
  constexpr Words(const char (&given)[kSize]) { std::ranges::copy(given, text); }
  char text[kSize]{};
};

template <Words kOld, Words kNew = "">
std::optional<std::string> renamed(PtxInstruction instruction) {
  return with_modifier(std::move(instruction), kOld.text, kNew.text);
}

// The destination's state space comes first.
bool copies_to_own_cta(const PtxInstruction& copy, const PtxPlace& /*place*/) {
  return std::ranges::find(copy.modifiers, "shared::cta") < std::ranges::find(copy.modifiers, "global");
}

// Proxy and mbarrier_init fences have had .acquire and .release for longer, and have no .acq_rel.
bool is_plain_fence(const PtxInstruction& fence, const PtxPlace& /*place*/) {
  return fence.has_only("acquire|release|cta|cluster|gpu|sys");
}

constexpr Rule kRenamings[] = {
    {"bulk copy with .weak", {9, 3}, {"cp", "weak bulk"}, kIsDefault, renamed<"weak">},
    {"one-way fence",
     {8, 6},
     {"fence", "acquire|release", is_plain_fence},
     kIsStronger,
     renamed<"acquire|release", "acq_rel">},
    {"relaxed mbarrier arrival",
     {8, 6},
     {"mbarrier", "relaxed arrive|arrive_drop"},
     kIsStronger,
     renamed<"relaxed", "release">},
    {"relaxed mbarrier wait",
     {8, 6},
     {"mbarrier", "relaxed test_wait|try_wait"},
     kIsStronger,
     renamed<"relaxed", "acquire">},
    {"bulk copy to .shared::cta",
     {8, 6},
     {"cp", "bulk shared::cta global", copies_to_own_cta},
     "a .shared::cta address is a .shared::cluster address of the same location",
     renamed<"shared::cta", "shared::cluster">},
    {"mma.sp::ordered_metadata",
     {8, 5},
     {"mma", "sp::ordered_metadata"},
     "it only narrows which metadata is valid",
     renamed<"sp::ordered_metadata", "sp">},
    {".param::entry and .param::func",
     {8, 3},
     {"ld|st|cvta|isspacep", "param::entry|param::func"},
     "a plain .param means ::entry for a kernel's own parameters and for cvta and isspacep, and else ::func",
     renamed<"param::entry|param::func", "param">},
    {"explicit mbarrier ordering",
     {8, 0},
     {"mbarrier", "release|acquire|cta"},
     "arrivals release and waits acquire at .cta scope by default",
     renamed<"release|acquire|cta">},
    {"explicit cluster barrier ordering",
     {8, 0},
     {"barrier", "release|acquire|relaxed cluster"},
     "arrivals release and waits acquire by default",
     renamed<"release|acquire|relaxed">},
    {"barriers with .cta", {7, 8}, {"bar|barrier", "cta"}, kIsDefault, renamed<"cta">},
    {".shared::cta", {7, 8}, {"", "shared::cta"}, kIsDefault, renamed<"shared::cta", "shared">},
};

}  // namespace

std::span<const Rule> renaming_rules() { return kRenamings; }

}  // namespace cudashim

#include "tables/gpus.h"

namespace cudashim {
namespace {

// Variants such as "Ti", "Super" and "SXM4-80GB" have the capability of their base model.
// clang-format off
constexpr GpuModel kModels[] = {
    {"K10", {30}}, {"K2000", {30}}, {"K4000", {30}}, {"K5000", {30}}, {"GTX 680", {30}, false},
    {"GTX 770", {30}, false},
    {"K20", {35}}, {"K40", {35}}, {"K6000", {35}}, {"GTX 780", {35}, false}, {"GTX Titan", {35}, false},
    {"K80", {37}},
    {"M10", {50}}, {"K620", {50}}, {"K2200", {50}}, {"GTX 750", {50}, false},
    {"M4", {52}}, {"M40", {52}}, {"M60", {52}}, {"M4000", {52}}, {"M6000", {52}}, {"GTX 960", {52}, false},
    {"GTX 970", {52}, false}, {"GTX 980", {52}, false}, {"GTX Titan X", {52}, false},
    {"Jetson Nano", {53}}, {"Jetson TX1", {53}},
    {"P100", {60}}, {"GP100", {60}},
    {"P4", {61}}, {"P40", {61}}, {"P2000", {61}}, {"P4000", {61}}, {"P5000", {61}}, {"P6000", {61}},
    {"GTX 1050", {61}, false}, {"GTX 1060", {61}, false}, {"GTX 1070", {61}, false},
    {"GTX 1080", {61}, false}, {"Titan X", {61}, false}, {"Titan Xp", {61}, false},
    {"Jetson TX2", {62}},
    {"V100", {70}}, {"V100S", {70}}, {"GV100", {70}}, {"Titan V", {70}, false},
    {"Xavier", {72}},
    {"T4", {75}}, {"T1000", {75}}, {"RTX 4000", {75}}, {"RTX 5000", {75}}, {"RTX 6000", {75}},
    {"RTX 8000", {75}}, {"GTX 1650", {75}, false}, {"GTX 1660", {75}, false}, {"RTX 2060", {75}, false},
    {"RTX 2070", {75}, false}, {"RTX 2080", {75}, false}, {"Titan RTX", {75}, false},
    {"A30", {80}}, {"A100", {80}}, {"A800", {80}},
    {"A2", {86}}, {"A10", {86}}, {"A10G", {86}}, {"A16", {86}}, {"A40", {86}}, {"RTX A2000", {86}},
    {"RTX A4000", {86}}, {"RTX A5000", {86}}, {"RTX A6000", {86}}, {"RTX 3050", {86}, false},
    {"RTX 3060", {86}, false}, {"RTX 3070", {86}, false}, {"RTX 3080", {86}, false},
    {"RTX 3090", {86}, false},
    {"Orin", {87}},
    {"L4", {89}}, {"L20", {89}}, {"L40", {89}}, {"L40S", {89}}, {"RTX 2000 Ada", {89}},
    {"RTX 4000 Ada", {89}}, {"RTX 5000 Ada", {89}}, {"RTX 6000 Ada", {89}}, {"RTX 4050", {89}, false},
    {"RTX 4060", {89}, false}, {"RTX 4070", {89}, false}, {"RTX 4080", {89}, false},
    {"RTX 4090", {89}, false},
    {"H20", {90}}, {"H100", {90}}, {"H200", {90}}, {"H800", {90}}, {"GH200", {90}},
    {"B100", {100}}, {"B200", {100}}, {"GB200", {100}},
    {"B300", {103}}, {"GB300", {103}},
    {"Rubin", {107}},
    {"Thor", {110}},
    {"RTX PRO 4000", {120}}, {"RTX PRO 5000", {120}}, {"RTX PRO 6000", {120}}, {"RTX 5050", {120}, false},
    {"RTX 5060", {120}, false}, {"RTX 5070", {120}, false}, {"RTX 5080", {120}, false},
    {"RTX 5090", {120}, false},
    {"GB10", {121}}, {"DGX Spark", {121}},
};
// clang-format on

}  // namespace

std::span<const GpuModel> gpu_models() { return kModels; }

}  // namespace cudashim

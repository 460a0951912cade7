// Three tables: model names by compute capability, the names of the generations, and the last driver branch
// for each range of old PCI ids.
#include "tables/gpus.h"

#include <algorithm>

namespace cudashim {
namespace {

constexpr Market kPro = Market::professional;
constexpr Market kConsumer = Market::consumer;

// From NVIDIA's lists of compute capabilities. Variants such as "Ti", "Super" and "SXM4-80GB" have that of
// their base model. Names that NVIDIA gave to chips of two capabilities, such as GT 640, GT 730 and GTX 860M,
// are left out.
constexpr GpuModels kModels[] = {
    {{30},
     kPro,
     "410,K1,K2,K8,K10,K340,K520,K420,K600,K2000,K2000D,K4000,K4200,K5000,K500M,K1000M,K1100M,K2000M,K2100M,"
     "K3000M,K3100M,K4000M,K4100M,K5000M,K5100M,NVS 510"},
    {{30},
     kConsumer,
     "GTX 645,GTX 650,GTX 660,GTX 670,GTX 680,GTX 690,GTX 760,GTX 770,GT 740,GT 640M,GT 645M,GT 650M,GT 745M,"
     "GT 750M,GT 755M,GTX 660M,GTX 670MX,GTX 675MX,GTX 680M,GTX 680MX,GTX 760M,GTX 765M,GTX 770M,GTX 775M,"
     "GTX 780M,GTX 870M,GTX 880M"},
    {{32}, kPro, "Jetson TK1,Tegra K1"},
    {{35}, kPro, "K20,K20c,K20m,K20s,K20X,K20Xm,K40,K40c,K40d,K40m,K40s,K40st,K40t,K5200,K6000,K510M,K610M"},
    {{35}, kConsumer, "GT 635,910M,GT 710,GT 720,920M,GTX 780,GTX Titan,GTX Titan Black,GTX Titan Z"},
    {{37}, kPro, "K80"},
    {{50}, kPro, "M10,K620,K1200,K2200,K620M,K2200M,M500M,M520,M600M,M620,M1000M,M1200,M2000M,NVS 810"},
    {{50},
     kConsumer,
     "GTX 745,GTX 750,830M,840M,845M,920MX,930M,930MX,940M,940MX,945M,GTX 850M,GTX 950M,"
     "GTX 960M,MX110,MX130"},
    {{52}, kPro, "M4,M6,M40,M60,M2000,M2200,M4000,M5000,M5500,M6000,M3000M,M4000M,M5000M"},
    {{52}, kConsumer, "GTX 950,GTX 960,GTX 970,GTX 980,GTX 965M,GTX 970M,GTX 980M,GTX Titan X"},
    {{53}, kPro, "Jetson Nano,Jetson TX1,Tegra X1"},
    {{60}, kPro, "P100,GP100"},
    {{61},
     kPro,
     "P4,P6,P10,P40,P400,P500,P520,P600,P620,P1000,P2000,P2200,P3000,P3200,P4000,P4200,P5000,P5200,P6000"},
    {{61},
     kConsumer,
     "GT 1010,GT 1030,GTX 1050,GTX 1060,GTX 1070,GTX 1080,Titan X,Titan Xp,"
     "MX150,MX230,MX250,MX330,MX350,P102,P104,P106"},
    {{62}, kPro, "Jetson TX2,Jetson TX2i,Tegra X2"},
    {{70}, kPro, "V100,V100D,V100DX,V100S,V100X,GV100,PG500,PG503"},
    {{70}, kConsumer, "Titan V"},
    {{72}, kPro, "Xavier"},
    {{75},
     kPro,
     "T4,T4G,T10,T400,T400E,T500,T550,T600,T1000,T1200,T2000,RTX 3000,RTX 4000,RTX 5000,RTX 6000,RTX 8000"},
    {{75},
     kConsumer,
     "GTX 1630,GTX 1650,GTX 1660,RTX 2060,RTX 2070,RTX 2080,Titan RTX,MX450,MX550,CMP 30HX,CMP 40HX,"
     "CMP 50HX"},
    {{80}, kPro, "A30,A30X,A100,A100D,A100DX,A100X,A800,AX800,PG506,PG509"},
    {{80}, kConsumer, "CMP 170HX"},
    {{86},
     kPro,
     "A2,A10,A10G,A10M,A16,A40,RTX A400,RTX A500,RTX A1000,RTX A2000,RTX A3000,RTX A4000,RTX A4000H,"
     "RTX A4500,RTX A5000,RTX A5500,RTX A6000"},
    {{86},
     kConsumer,
     "RTX 2050,RTX 3050,RTX 3060,RTX 3070,RTX 3080,RTX 3090,MX570,MX570 A,CMP 70HX,CMP 90HX"},
    {{87}, kPro, "Orin"},
    {{89},
     kPro,
     "L2,L4,L20,L40,L40G,L40S,RTX 500 Ada,RTX 1000 Ada,RTX 2000 Ada,RTX 2000E Ada,RTX 3000 Ada,RTX 3500 Ada,"
     "RTX 4000 Ada,RTX 4500 Ada,RTX 5000 Ada,RTX 5880 Ada,RTX 6000 Ada"},
    {{89}, kConsumer, "RTX 3050 A,RTX 4050,RTX 4060,RTX 4070,RTX 4080,RTX 4090,RTX 4090 D"},
    {{90}, kPro, "H20,H100,H100L,H200,H800,GH200"},
    {{100}, kPro, "B100,B200,GB200"},
    {{103}, kPro, "B300,GB300"},
    {{107}, kPro, "Rubin"},
    {{110}, kPro, "Thor,Jetson T4000,Jetson T5000"},
    {{120},
     kPro,
     "RTX PRO 500,RTX PRO 1000,RTX PRO 2000,RTX PRO 3000,RTX PRO 4000,RTX PRO 4500,RTX PRO 5000,RTX PRO 6000,"
     "RTX 6000D"},
    {{120}, kConsumer, "RTX 5050,RTX 5060,RTX 5070,RTX 5080,RTX 5090,RTX 5090 D"},
    {{121}, kPro, "GB10,DGX Spark"},
};

struct Generation {
  int first_arch;
  std::string_view name;
};

constexpr Generation kGenerations[] = {
    {30, "kepler"}, {50, "maxwell"}, {60, "pascal"},     {70, "volta"},  {75, "turing"},     {80, "ampere"},
    {89, "ada"},    {90, "hopper"},  {100, "blackwell"}, {107, "rubin"}, {110, "blackwell"}, {130, ""},
};

struct PciRange {
  unsigned first_id;
  int last_branch;
};

// NVIDIA hands out ids in blocks, by chip. Fermi and older end with 390 at the latest.
constexpr PciRange kPciRanges[] = {
    {0x0000, 390}, {0x0fc0, 470}, {0x1040, 390}, {0x1180, 470}, {0x1200, 390}, {0x1280, 470}, {0x1340, 580},
};
constexpr unsigned kFirstTuringId = 0x1e00;

}  // namespace

std::span<const GpuModels> gpu_models() { return kModels; }

std::string_view generation_of(Arch arch) {
  const auto* next = std::ranges::upper_bound(kGenerations, arch.number, {}, &Generation::first_arch);
  return next == std::begin(kGenerations) ? "" : (next - 1)->name;
}

std::optional<int> last_branch_for_pci_id(unsigned device) {
  if (device >= kFirstTuringId) return std::nullopt;
  return (std::ranges::upper_bound(kPciRanges, device, {}, &PciRange::first_id) - 1)->last_branch;
}

}  // namespace cudashim

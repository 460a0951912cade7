"""What users install, and where it truly runs: by cuobjdump, the packages' own lists and NVIDIA's rules."""

from dataclasses import dataclass

from tests.rig.paths import part


@dataclass
class Case:
    name: str
    part: str
    # (driver, GPU, truth). "fine" is `runs` or `repair`.
    cells: list
    below: str = ""
    # Small enough for every test run to download.
    is_small: bool = False
    # The part with a compat driver that is installed beside it.
    compat: str = ""

    def path(self):
        return next(part(self.part).glob(self.below)) if self.below else part(self.part)


def is_right(verdict, truth):
    return verdict in ("runs", "repair") if truth == "fine" else verdict == truth


# fmt: off
CASES = [
    Case("torch 2.16.0", "torch-2.16", [
        ("580", "A100", "fine"), ("580", "T4", "fine"), ("595", "RTX 5090", "fine"), ("535", "A100", "compat"),
        ("535", "V100", "cannot"), ("570", "RTX 4090", "cannot")]),
    Case("the same with a compat driver", "torch-2.16", [("535", "A100", "repair")], compat="driver-595"),
    Case("torch 2.7.1", "torch-2.7", [("580", "V100", "fine"), ("580", "RTX 5090", "cannot")]),
    Case("JAX's plugin and CuPy", "jax-and-cupy", [
        ("580", "H100", "fine"), ("570", "L4", "compat"), ("580", "V100", "cannot")]),
    Case("the wheel of JAX's plugin", "jax-plugin", [
        ("580", "A100", "fine"), ("535", "A100", "compat"), ("580", "V100", "cannot")], "*.whl", is_small=True),
    Case("bitsandbytes 0.50.2", "bitsandbytes", [
        ("535", "A100", "fine"), ("580", "V100", "fine"), ("580", "M60", "cannot")], is_small=True),
    Case("cuSPARSELt 0.8.1", "cusparselt", [("580", "A100", "fine"), ("580", "T4", "cannot")], is_small=True),
    Case("GROMACS 2026.3", "gromacs", [
        ("575", "A100", "runs"), ("535", "V100", "fine"), ("470", "A100", "compat"), ("470", "K80", "cannot")]),
    Case("its gmx", "gromacs", [
        ("575", "A100", "runs"), ("470", "A100", "compat"), ("470", "RTX 3090", "cannot")], "bin.AVX2_256/gmx"),
    # A static CUDA 12.9 runtime. Machine code for sm_50 and every later major, none for a minor.
    Case("XGBoost 3.2.0", "xgboost", [
        ("580", "T4", "runs"), ("580", "M60", "runs"), ("535", "L4", "runs"), ("470", "A100", "compat"),
        ("470", "RTX 3090", "cannot"), ("470", "K80", "cannot")]),
    # A static CUDA 13.4 runtime. Machine code from sm_75 on.
    Case("Warp 1.20.1", "warp", [
        ("580", "T4", "fine"), ("570", "A100", "compat"), ("570", "RTX 4090", "cannot"), ("580", "V100", "cannot")]),
    # CUDA 13.0, and no PTX. Machine code for sm_75 to sm_89, sm_90a and sm_120a.
    Case("ONNX Runtime 1.32.0", "onnxruntime", [
        ("580", "H100", "runs"), ("580", "RTX 5090", "runs"), ("535", "T4", "compat"), ("580", "B200", "cannot"),
        ("580", "GB10", "cannot")]),
    # Machine code from sm_53 on, but for sm_90 only PTX 8.7.
    Case("CTranslate2 4.9.4", "ctranslate2", [
        ("570", "H100", "runs"), ("535", "H100", "repair"), ("535", "V100", "runs"), ("580", "M60", "cannot")]),
    # CUDA 12.9. Machine code from sm_70 on, with sm_90a and sm_100.
    Case("cuML 26.10.0", "cuml", [("535", "H100", "fine"), ("580", "B300", "runs"), ("580", "P100", "cannot")]),
    # Machine code for sm_86, sm_89, sm_120a and sm_121a, and PTX 8.8 for sm_80. All is packed with zstd.
    Case("llama.cpp 7880", "llama.cpp", [
        ("575", "A100", "runs"), ("535", "A100", "repair"), ("535", "L4", "repair"), ("550", "L4", "runs"),
        ("580", "T4", "cannot")]),
    # Below sm_75 only Jetson's machine code, and above sm_90 only PTX 8.8.
    Case("Faiss 1.10.0", "faiss", [
        ("580", "RTX 5090", "runs"), ("570", "RTX 5090", "repair"), ("580", "V100", "cannot"),
        ("580", "P100", "cannot")]),
    # CUDA 11. Machine code for sm_60, sm_70 and sm_80, and PTX for sm_80.
    Case("HOOMD-blue 4.9.1", "hoomd", [("470", "A100", "runs"), ("580", "H100", "runs"), ("470", "K80", "cannot")]),
    # Its ops, cnn and adv parts start at sm_75.
    Case("cuDNN 9.29", "cudnn-9.29", [("580", "V100", "cannot"), ("580", "T4", "runs")]),
    # Its only CUDA 13 code is a CUPTI for Blackwell.
    Case("Triton 3.9.0", "triton-3.9", [("570", "RTX 4090", "fine")]),
    # Its flash attention has machine code for sm_80, and PTX 8.7 for later GPUs.
    Case("vLLM 0.11.2", "vllm", [("550", "H100", "repair"), ("570", "H100", "runs")]),
    # Its own code starts at sm_75, and the cuBLAS and cuSOLVER that it links statically at sm_50.
    Case("Open3D 0.20.0", "open3d", [("580", "V100", "cannot"), ("535", "A100", "runs")]),
]
# fmt: on

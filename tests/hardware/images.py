"""The images on which the simulated driver is held to a real one. Each has a kernel `scale`."""

from tests.rig import code
from tests.rig.code import KERNELS
from tests.rig.paths import ptxas
from tests.rig.ptx_examples import Example


def images():
    new = code.scale_ptx(75)
    old = code.relabelled(new, "7.0")

    def written(name, example):
        text = example.ptx("9.5")
        return code.made_once(name, text, lambda path: path.write_text(text))

    def ptx(file, arch=75):
        return "ptx", arch, file

    # cuobjdump 13, which unpacks for the simulator, cannot read what ptxas 12.2 makes for sm_90.
    def cubin(arch, compiler="12.4"):
        return "elf", arch, code.cubin(ptxas(compiler), old, arch)

    every_cubin = [cubin(arch) for arch in (75, 80, 90)]
    return {
        "old.ptx": old,
        "new.ptx": new,
        "new-rewritten.ptx": written("volatile.ptx", Example("75", "ld.volatile.local.b32 a, [x];")),
        "new-unlowerable.ptx": written("turns.ptx", Example("75", "sin.approx.ftz.2pi.f32 a, b;")),
        "new-unknown-form.ptx": written("video.ptx", Example("75", "vmad.u32.u32.u32 a, b, c, d;")),
        "invalid.ptx": code.relabelled(written("invalid.ptx", Example("75", "retreat;")), "7.0"),
        "later-gpu.ptx": code.relabelled(code.scale_ptx(120), "8.7"),
        "later-gpu.fatbin": code.fatbin(ptx(code.relabelled(code.scale_ptx(120), "8.7"), 120)),
        "hidden-suffix.fatbin": code.fatbin(ptx(code.relabelled(code.scale_ptx("100a"), "8.7"), 90)),
        "sm80.cubin": cubin(80)[2],
        "sm90.cubin": cubin(90)[2],
        "sm90-cuda11.cubin": cubin(90, "11.8")[2],
        "sm90-cuda13.5.cubin": cubin(90, "13.5")[2],
        **{
            f"{name}-{packing}.fatbin": code.fatbin(*entries, compress=packing)
            for name, entries in {"old": [ptx(old)], "new": [ptx(new)], "cubins": every_cubin}.items()
            for packing in ("none", "lz4", "zstd")
        },
        "concat-old.fatbin": code.fatbin(
            ptx(old), ptx(code.relabelled(code.scale_ptx(80), "7.0"), 80), compress="zstd", concat=True
        ),
        # fatbinary concatenates no cubin from before CUDA 13.
        "concat-cubins.fatbin": code.fatbin(
            *(cubin(arch, "13.0") for arch in (75, 80, 90)), ptx(new), compress="zstd", concat=True
        ),
        "cubins-and-new.fatbin": code.fatbin(*every_cubin, ptx(new)),
        "turing-and-new.fatbin": code.fatbin(cubin(75), ptx(new)),
        "turing-only.fatbin": code.fatbin(cubin(75)),
        "old-and-nearer-new.fatbin": code.fatbin(ptx(old), ptx(code.scale_ptx(80), 80)),
        "old-and-new-90a.fatbin": code.fatbin(ptx(old), ptx(code.scale_ptx("90a"), "90a")),
        "old-newer-option.fatbin": code.fatbin(ptx(old), options="--verbose2"),
        "new-newer-option.fatbin": code.fatbin(ptx(new), options="--verbose2"),
        "nvcc-13.5.fatbin": code.nvcc("all.fatbin", "-fatbin", "-arch=all-major", KERNELS / "scale.cu"),
        "cubin.o": code.nvcc("cubin.o", "-dc", "-arch=sm_90", KERNELS / "scale.cu"),
        "ptx.o": code.nvcc("ptx.o", "-dc", "-gencode=arch=compute_75,code=compute_75", KERNELS / "scale.cu"),
    }

"""usage: triton_kernels.py DIRECTORY. Writes the PTX of some Triton kernels there."""

import sys
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget


@triton.jit
def add(x, y):
    offsets = tl.program_id(0) * 512 + tl.arange(0, 512)
    tl.store(y + offsets, tl.load(x + offsets, eviction_policy="evict_last") + tl.load(y + offsets))


@triton.jit
def softmax(x, y):
    row = tl.load(x + tl.arange(0, 256)).to(tl.float32)
    weights = tl.exp(row - tl.max(row, axis=0))
    tl.store(y + tl.arange(0, 256), weights / tl.sum(weights, axis=0))


@triton.jit
def accumulate(x, y):
    offsets = tl.arange(0, 512)
    tl.atomic_add(y + offsets, tl.load(x + offsets), sem="relaxed")


@triton.jit
def matmul(x, y):
    tile = tl.arange(0, 64)[:, None] * 64 + tl.arange(0, 64)[None, :]
    total = tl.zeros((64, 64), tl.float32)
    for step in range(8):
        total += tl.dot(tl.load(x + tile + step * 4096), tl.load(y + tile + step * 4096))
    tl.store(y + tile, total)


aligned = {(index,): [["tt.divisibility", 16]] for index in range(2)}
for kernel in (add, softmax, accumulate, matmul):
    for element in ("*fp16", "*fp32"):
        for arch in (75, 80, 90):
            source = triton.compiler.ASTSource(kernel, {"x": element, "y": element}, attrs=aligned)
            compiled = triton.compile(source, target=GPUTarget("cuda", arch, 32))
            Path(sys.argv[1], f"{kernel.__name__}-{element[1:]}-{arch}").write_text(compiled.asm["ptx"])

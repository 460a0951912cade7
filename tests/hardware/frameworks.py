"""usage: frameworks.py NAME. Prints a result that must not depend on the shim."""

import sys


def pytorch():
    import torch

    values = torch.arange(4096, dtype=torch.float64, device="cuda").reshape(64, 64)
    return (values @ values).sum().item(), torch.sort(-values.flatten()).values[:3].tolist()


def square_on_gpu(number):
    import torch

    return (torch.tensor(number, device="cuda") ** 2).item()


def forked_workers():
    import multiprocessing
    import os

    os.environ["PYTORCH_NVML_BASED_CUDA_CHECK"] = "1"
    import torch

    assert torch.cuda.is_available()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        return pool.map(square_on_gpu, range(4))


def pytorch_profiler():
    import torch

    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
        torch.ones(1024, device="cuda").cos().sum().item()
    kernels = sorted({event.name for event in profile.events() if "kernel<" in event.name})
    assert kernels
    return kernels


def nccl():
    import torch
    import torch.distributed as distributed

    distributed.init_process_group("nccl", store=distributed.HashStore(), rank=0, world_size=1)
    values = torch.arange(8, dtype=torch.float32, device="cuda")
    distributed.all_reduce(values, distributed.ReduceOp.AVG)
    distributed.destroy_process_group()
    return values.tolist()


def numba():
    import numpy
    from numba import cuda

    @cuda.jit
    def triple(values):
        values[cuda.grid(1)] *= 3

    values = cuda.to_device(numpy.arange(32))
    triple[1, 32](values)
    return values.copy_to_host().tolist()


def cupy():
    import cupy

    return (cupy.arange(1000) ** 2).sum().item()


def jax():
    import jax

    values = jax.device_put(jax.numpy.arange(1000), jax.devices("gpu")[0])
    return int(jax.jit(lambda x: (x * 3).sum())(values))


def triton():
    global tl
    import torch
    import triton
    import triton.language as tl

    @triton.jit
    def triple(pointer):
        at = pointer + tl.arange(0, 32)
        tl.store(at, tl.load(at) * 3)

    values = torch.arange(32, device="cuda")
    triple[(1,)](values)
    return values.tolist()


if __name__ == "__main__":
    print(f"answer={globals()[sys.argv[1]]()}")

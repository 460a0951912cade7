"""An ordinary OpenMM program, which compiles its kernels with NVRTC."""

import openmm

system = openmm.System()
bonds = openmm.HarmonicBondForce()
for _ in range(2):
    system.addParticle(1.0)
bonds.addBond(0, 1, 0.1, 100.0)
system.addForce(bonds)
context = openmm.Context(system, openmm.VerletIntegrator(0.001), openmm.Platform.getPlatformByName("CUDA"))
print("platform=" + context.getPlatform().getName())

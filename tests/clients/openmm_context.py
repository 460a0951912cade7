"""An ordinary OpenMM program, which compiles its kernels with NVRTC. Given a precision, it uses more forces."""

import sys

import openmm

system = openmm.System()
bonds = openmm.HarmonicBondForce()
for _ in range(2):
    system.addParticle(1.0)
bonds.addBond(0, 1, 0.1, 100.0)
system.addForce(bonds)
if len(sys.argv) > 1:
    field = openmm.CustomExternalForce("x^2 + sin(y)")
    field.addParticle(0, [])
    system.addForce(field)
    pairs = openmm.NonbondedForce()
    for charge in (1.0, -1.0):
        pairs.addParticle(charge, 0.3, 0.5)
    system.addForce(pairs)
properties = {"Precision": sys.argv[1]} if len(sys.argv) > 1 else {}
platform = openmm.Platform.getPlatformByName("CUDA")
context = openmm.Context(system, openmm.LangevinMiddleIntegrator(300, 1, 0.001), platform, properties)
print("platform=" + context.getPlatform().getName())

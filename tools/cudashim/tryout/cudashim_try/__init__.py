"""The programs that `cudashim try` runs with an environment's own Python, which may be as old as 3.8.

Each of the modules with_*.py is for one framework, and any_package.py is for all other packages. A module has
`prepare(run)`, with the steps that need no GPU. A framework's module also has `compute(device)`, which squares
one matrix in one or more ways, on the device "gpu" or "cpu". main.py calls them, and checks the results.
"""

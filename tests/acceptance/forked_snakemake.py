"""`python -m snakemake` for `Clone.snakemake`, in a process that has only libraries loaded so far."""

import os
import runpy
import sys

folder, environment, arguments = globals()["REQUEST"]
os.chdir(folder)
os.environ.update(environment)
sys.path[:0] = environment["PYTHONPATH"].split(os.pathsep)
assert "halfspaces" not in sys.modules, "the clone's own code must be the one that runs"

printed = os.open("printed.txt", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
os.dup2(printed, 1)
os.dup2(printed, 2)
sys.argv = ["snakemake", *arguments]
runpy.run_module("snakemake", run_name="__main__")

"""`halfspaces check-problem`: tests a problem against the contract, and explains the first breach."""

from functools import partial

from halfspaces.cli.contract import add_check_arguments, run_checks
from halfspaces.problem_conformance import check_problem

add_arguments = partial(add_check_arguments, kind="problem")
run = partial(run_checks, kind="problem", checks=check_problem)

"""`halfspaces check-learner`: tests a learner against the contract, and explains the first breach."""

from functools import partial

from halfspaces.cli.contract import add_check_arguments, run_checks
from halfspaces.conformance import check_learner

add_arguments = partial(add_check_arguments, kind="learner")
run = partial(run_checks, kind="learner", checks=check_learner)

"""Alters every proof in many small ways, and counts how many of the altered proofs the kernel rejects."""

from pathlib import Path
from typing import Literal

import pandas as pd

from halfspaces.audit import claim_files
from halfspaces.audit.mutants import KINDS, score, with_helpers
from halfspaces.audit.theorem import Theorem
from halfspaces.errors import unknown
from halfspaces.report.formats import save_csv, save_table
from halfspaces.runtime.progress import progress

ALL_CHANGES = "all changes"


def run(claims: list[str] | Literal["all"], changes: Path, table: list[Path]) -> None:
    """`claims` are ids or sources. `changes` lists each altered proof, and `table` counts them by kind."""
    shipped = {name: claim_files.load(name) for name in claim_files.files()}
    known = {*shipped, *(claim.source.name for claim in shipped.values())}
    wanted = known if claims == "all" else set(claims)
    for name in sorted(wanted - known):
        raise unknown("claim or source", name, known)
    loaded = [claim for name, claim in shipped.items() if {name, claim.source.name} & wanted]
    theorems = [claim for claim in loaded if isinstance(claim, Theorem) and claim.verify().chained]
    proofs = with_helpers(theorems)
    rows = [(proof.title, *mutant) for proof in progress(proofs, "proofs") for mutant in score(proof)]
    tried = pd.DataFrame(rows, columns=["proof", "change", "where", "outcome", "reason"])
    save_csv(tried, changes)
    groups = {kind: tried[tried.change == kind] for kind in KINDS} | {ALL_CHANGES: tried}
    counts = [
        {
            "change": kind,
            "proofs": group.proof.nunique(),
            "tried": len(group),
            "rejected": sum(group.outcome == "rejected"),
            "accepted": sum(group.outcome != "rejected"),
        }
        for kind, group in groups.items()
    ]
    save_table(pd.DataFrame(counts), table)

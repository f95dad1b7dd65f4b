"""The audit's jobs: check each claim, gather the evidence, and only then pass or fail."""

from pathlib import Path

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.evidence import MAX_INTERVALS
from halfspaces.audit.examine import audit
from halfspaces.audit.link import link_all
from halfspaces.audit.record import Record, as_json, read_record, read_records
from halfspaces.audit.settings import Effort
from halfspaces.errors import InputError

ERRATA = """\
# Errata

Each entry is a reading of the printed text that a computation refutes, beside the repaired claim.
The page is generated from `claims.json`, so the verdicts and witnesses are those of this run.
"""


def check_claim(name: str, seed: int, effort: Effort, record: Path) -> None:
    record.write_text(audit(name, seed, effort).model_dump_json(indent=1), "utf-8")


def gather(records: list[Path], claims: Path, errata: Path) -> None:
    found = link_all([read_record(path) for path in records])
    claims.write_text(as_json(found), "utf-8")
    errata.write_text(errata_page(found), "utf-8")


def pass_or_fail(claims: Path, evidence: list[Path], summary: Path) -> None:
    """Takes the `evidence` as input so that it is all written before the build fails."""
    records = read_records(claims)
    problems = [f"{record.id}: {problem}" for record in records for problem in record.problems]
    if (intervals := sum(record.sampling.intervals for record in records)) > MAX_INTERVALS:
        problems.append(f"{intervals:,} intervals were drawn, but the error rate covers {MAX_INTERVALS:,}")
    if problems:
        raise InputError(f"the audit failed (the evidence is in {claims}): " + "; ".join(problems))
    variants = sum(len(record.false_variants) for record in records)
    text = f"All {len(records)} verdicts are as expected, and all {variants} false variants are refuted.\n"
    summary.write_text(text, "utf-8")


def errata_page(records: list[Record]) -> str:
    outcomes = {record.id: record.summary for record in records}
    sections = [ERRATA]
    for record, erratum in with_errata(records):
        witness = record.witness
        shown = f"{witness.summary} Replay: `{witness.replay}`" if witness else "None was found."
        repaired = outcomes.get(erratum.repaired, "It is missing.")
        sections.append(
            f"## {erratum.label}. {record.title} ({record.citation})\n\n"
            f"- **Printed.** {erratum.printed}\n"
            f"- **What fails.** {erratum.fails} `{record.id}`: {outcomes[record.id]}\n"
            f"- **Witness.** {shown}\n"
            f"- **Repair.** {erratum.repair} `{erratum.repaired}`: {repaired}\n"
            f"- **Effect on the results.** {erratum.effect}\n"
        )
    return "\n".join(sections)

"""The errata page, written from the records of the refuted readings."""

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.record import Record

INTRODUCTION = """\
# Errata

Each entry is a reading of the printed text that a computation refutes, beside the repaired claim.
The page is generated from `claims.json`, so the verdicts and witnesses are those of this run.
"""


def errata_page(records: list[Record]) -> str:
    outcomes = {record.id: record.summary for record in records}
    sections = [INTRODUCTION]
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

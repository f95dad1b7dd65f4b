"""Writes an answer as a claim's file, which `halfspaces check` audits with no search and no cache."""

import logging
from pathlib import Path

from halfspaces.guarantees.answer import Guarantee
from halfspaces.runtime.outputs import writing

LOG = logging.getLogger("halfspaces")
FILE = "my_guarantee.py"
TEMPLATE = '''"""An answer of `halfspaces guarantee`. Give this file to `halfspaces check` to audit it."""

from halfspaces.geometry.chain.certificate import Certificate
from paper_checks.shared.certified import answer_claim

certificate = Certificate(
{numbers})
claim = answer_claim(certificate, labels={answer.labels}, epsilon={answer.epsilon}, delta={answer.delta})
'''


def export(answer: Guarantee, folder: Path) -> None:
    if answer.certificate is None:
        with writing(folder, outdated=[FILE]):  # an earlier answer must not pass for this one
            LOG.warning("A closed form has nothing to export. Audit it by: halfspaces check %s", answer.claim)
        return
    numbers = "".join(f"    {name}={value!r},\n" for name, value in answer.certificate._asdict().items())
    with writing(folder) as draft:
        (draft / FILE).write_text(TEMPLATE.format(numbers=numbers, answer=answer), "utf-8")
    LOG.info("Audit the answer by: halfspaces check %s", folder / FILE)

"""Adds Coq's judgement of a proof to its claim's record: from a run here, or else from the published one."""

import logging
import shutil
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from halfspaces.audit import claim_files
from halfspaces.audit.record import HOLDS, INCONCLUSIVE, Record, Replay, read_records
from halfspaces.audit.summary import with_checkers
from halfspaces.audit.theorem import Theorem
from halfspaces.coq.build import Rejected, Unavailable, installed
from halfspaces.coq.gate import judge
from halfspaces.coq.project import HINTS, LIBRARY, digest_of
from halfspaces.coq.translation import Translation, Untranslatable, translate
from halfspaces.errors import InputError
from halfspaces.runtime.fingerprint import checksum, digest, fingerprint

LOG = logging.getLogger("halfspaces")


def translation_of(file: Path, name: str, *, search: bool) -> Translation | str:
    """Or the reason why there is none."""
    with claim_files.opened(file) as claim:
        assert isinstance(claim, Theorem), "only a theorem has a proof"
        try:
            return translate(claim, name, search=search)
        except Untranslatable as reason:
            return str(reason)


@dataclass
class Replayer:
    published: Path  # the claims.json of the published run, which need not exist
    cores: int = 1
    obstacle: str | None = None  # why Coq cannot be used, once that is known

    @cached_property
    def state(self) -> str:
        """Changes with all that a replay depends on, apart from the claim."""
        try:
            judge_of_proofs = installed().stamp
        except Unavailable as reason:
            judge_of_proofs = f"{reason} {digest(self.published)}"
        return checksum(f"{fingerprint(Path(__file__))} {digest(LIBRARY, HINTS)} {judge_of_proofs}".encode())

    def replayed(self, record: Record, file: Path) -> Record:
        record = record.model_copy(deep=True, update={"code": f"{record.code} {self.state}"})
        if not record.proof.chained:
            return record
        record.proof.coq = replay = self._replay(record.id, file)
        if replay.outcome == "accepted":
            record.proof.checked_by.append("coq")
        elif replay.outcome == "rejected":
            record.problems.append(f"Coq {replay.version} rejects the proof: {replay.reason}")
            record.proof.verdict = INCONCLUSIVE
            record.verdict = INCONCLUSIVE if record.verdict == HOLDS else record.verdict
        record.summary = with_checkers(record)
        return record

    def _replay(self, name: str, file: Path) -> Replay:
        if not self.obstacle:
            try:
                return self._here(name, file)
            except Unavailable as reason:
                self.obstacle = str(reason)
                if shutil.which("coqc"):
                    LOG.warning("Going on without Coq, since %s.", reason)
        return self._published(name, file) or Replay(outcome="not checked", reason=self.obstacle)

    def _here(self, name: str, file: Path) -> Replay:
        version = installed().version
        if isinstance(translation := translation_of(file, name, search=True), str):
            return Replay(outcome="not checked", reason=translation)
        asked = partial(Replay, run="this", version=version, statement=translation.statement)
        files = digest_of(translation.files)
        try:
            return asked(outcome="accepted", digest=files, **judge(translation, self.cores)._asdict())
        except Rejected as reason:
            return asked(outcome="rejected", digest=files, reason=str(reason))

    def _published(self, name: str, file: Path) -> Replay | None:
        """Its acceptance counts only for the very same files."""
        if not (replay := self._accepted.get(name)):
            return None
        translation = translation_of(file, name, search=False)
        if isinstance(translation, str) or digest_of(translation.files) != replay.digest:
            return None
        return replay.model_copy(update={"run": "published"})

    @cached_property
    def _accepted(self) -> dict[str, Replay | None]:
        try:
            return {r.id: r.proof.coq for r in read_records(self.published) if "coq" in r.proof.checked_by}
        except (OSError, InputError):
            return {}

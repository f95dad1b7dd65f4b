"""Runs a claim's checks, and makes its record."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from halfspaces.audit import chain, claim_files
from halfspaces.audit.claim import Claim, DirectCheck, Sharp, Variant
from halfspaces.audit.claim_files import Library
from halfspaces.audit.coverage import coverage
from halfspaces.audit.evidence import Check, Context, Outcome
from halfspaces.audit.formula import Scope, is_rounded
from halfspaces.audit.link import problems
from halfspaces.audit.numeric import AtPoints, rounded
from halfspaces.audit.proof.theorem import Theorem
from halfspaces.audit.record import (
    GRADES,
    HOLDS,
    INCONCLUSIVE,
    REFUTED,
    Conclusion,
    Confirmation,
    Constant,
    Entry,
    FalseVariant,
    Grade,
    Point,
    Proof,
    Record,
    Sampling,
    SharpConstant,
    Verdict,
    Witness,
    strongest,
    together,
    weakest,
)
from halfspaces.audit.settings import Effort
from halfspaces.audit.summary import summary
from halfspaces.errors import InputError
from halfspaces.runtime.fingerprint import fingerprint
from halfspaces.runtime.progress import progress

MARGIN = 1.03  # how far to either side of a sharp constant the direct checks are tried


def code_of(file: Path) -> str:
    """Changes with the claim's file or any code that checks it."""
    return fingerprint(file, Path(__file__))


def audit(name: str, seed: int, effort: Effort) -> Record:
    """The record of one claim, named by its id or its file."""
    library = Library(name)
    return examine(library.wanted[0], library, seed, effort)


def examine(file: Path, library: Library, seed: int, effort: Effort) -> Record:
    """The record of the claim in a file, under the library's ids."""
    name, path = library.id_of(file), claim_files.shown_path(file)
    argument = name if claim_files.is_shipped(file) and "/" not in name else path
    with claim_files.opened(file) as claim:
        context = context_of(claim_files.plain_id(file.stem), claim, seed, effort)
        record = make_record(claim, context, argument)
        if isinstance(claim, Theorem):
            helpers, used = chain.parts_of(claim)
            record.helpers = [chain.helper(lemma) for lemma in helpers]
            record.uses = sorted(map(library.id_of, used), key=claim_files.reading_order)
    record.id, record.file, record.code = name, path, code_of(file)
    record.problems, record.summary = list(problems(record)), summary(record)
    return record


def context_of(name: str, claim: Claim, seed: int, effort: Effort) -> Context:
    constants, hypotheses = {**claim.constants, **claim.derived}, (*claim.hypotheses, *claim.domain)
    return Context(name, seed, effort, constants, claim.parameters, hypotheses)


def make_record(claim: Claim, context: Context, argument: str = "") -> Record:
    """`argument` names the claim on the command line, for a witness's replay."""
    name = context.claim
    in_setting = _with_setting(claim, context) if isinstance(claim, Theorem) else context
    run = cache(lambda check: check.run(in_setting))
    direct = [_entry(step, run, in_setting) for step in progress(claim.conclusions, f"{name}, direct checks")]
    sharps = [_sharp(sharp, claim, context) for sharp in progress(claim.sharps, f"{name}, constants")]
    variants = [*claim.variants, *(_just_beyond(sharp, claim) for sharp in sharps)]
    refutations = [_variant(variant, claim, context) for variant in progress(variants, f"{name}, variants")]

    if isinstance(claim, Theorem):
        steps, proof = list(chain.steps_of(claim)), chain.proof_of(claim)
    else:
        steps, proof = [], Proof(assumptions=list(dict.fromkeys(a for e in direct for a in e.assumptions)))
    found = _found_by_checks(direct)
    deciding = [entry for entry in direct if entry.verdict == found]
    quantity_holds = claim.measure and run(claim.measure).verdict == HOLDS
    return Record(
        id=name,
        title=claim.title,
        verdict=proof.verdict if isinstance(claim, Theorem) and found != REFUTED else found,
        proof=proof,
        shows=claim.shows if isinstance(claim, Theorem) else None,
        quantity=claim.quantity_statement,
        expected=claim.expected,
        evidence=_evidence(found, deciding, proof),
        uses=[],
        source=claim.source.name,
        page=claim.source.page,
        statement=claim.statement,
        hypotheses=list(claim.hypotheses),
        parameters={key: str(value) for key, value in claim.parameters.items()},
        constants={k: Constant(value=str(v), origin=claim.origin(k)) for k, v in context.constants.items()},
        conclusion=Conclusion(verdict=found if direct else None, checks=direct),
        steps=steps,
        slack=claim.measure.slack(in_setting, run(claim.measure))
        if claim.measure and quantity_holds
        else None,
        sharp_constants=sharps,
        false_variants=refutations,
        erratum=claim.fault,
        sampling=Sampling(intervals=len(context.counts), audit_error_rate=context.effort.error_rate),
        seed=context.seed,
        effort=context.effort,
        witness=_witness(argument or name, claim, deciding[0].witness) if found == REFUTED else None,
    )


def _with_setting(theorem: Theorem, context: Context) -> Context:
    for name, value in context.constants.items():
        if isinstance(value, float) and is_rounded(value):
            raise InputError(f"{name} = {value} is a rounded float; write the number as text, such as '1/3'")
    return replace(context, hypotheses=(*context.hypotheses, *chain.arithmetic_in(theorem.setting)))


def _entry(direct: DirectCheck, run: Callable[[Check], Outcome], context: Context) -> Entry:
    check, outcome = direct.check, run(direct.check)
    gaps, assumptions = coverage(check, context) if outcome.verdict == HOLDS else ([], [])
    return Entry(
        **dict(check.describe()),
        **vars(outcome),
        statement=direct.statement,
        partial=direct.partial or bool(gaps),
        gaps=gaps,
        assumptions=assumptions,
        cases=sum(len(part.at) for part in check.parts() if isinstance(part, AtPoints)),
        slack=check.slack(context, outcome) if outcome.verdict == HOLDS else None,
    )


def _found_by_checks(direct: list[Entry]) -> Verdict:
    """A check of a part of the statement can refute it, but cannot confirm it."""
    found = together(entry.verdict for entry in direct)
    return INCONCLUSIVE if found == HOLDS and all(entry.partial for entry in direct) else found


def _evidence(verdict: Verdict, deciding: list[Entry], proof: Proof) -> Grade:
    """The strongest check that settles the statement. Without one, the proof is all that there is."""
    settling = [entry.grade for entry in deciding if verdict == REFUTED or entry.partial is False]
    return strongest(settling or [proof.strength])


def _witness(name: str, claim: Claim, point: Point | None) -> Witness:
    assert point is not None, "a check that refutes gives a point"
    options = "--rerun"
    if claim.measure and point.trials is None and point.at and set(point.at) <= set(claim.parameters):
        options = " ".join(f"--at {key}={value}" for key, value in point.at.items())
    return Witness(
        **dict(point), summary=point.in_words(), replay=f"halfspaces check {shlex.quote(name)} {options}"
    )


def _direct_checks(claim: Claim) -> list[Check]:
    return [direct.check for direct in claim.conclusions]


def _exact_checks(claim: Claim) -> list[Check]:
    """Sampling has no hope near a sharp constant."""
    checks = _direct_checks(claim)
    return [check for check in checks if check.describe().grade != "sampled"] or checks


def _sharp(sharp: Sharp, claim: Claim, context: Context) -> SharpConstant:
    names = {**claim.parameters, **context.constants}
    scopes = [(Scope({**names, **point}), point) for point in sharp.at]
    sign = 1 if sharp.stronger == "larger" else -1
    found = [(scope.define(sharp.best), scope, point) for scope, point in scopes]
    best, scope, point = min(found, key=lambda entry: sign * rounded(entry[0]))
    stated, short = Scope(names)[sharp.constant], float(f"{best / MARGIN**sign:.4g}")
    wanted = context.effort.certify_sharpness
    return SharpConstant(
        constant=sharp.constant,
        meaning=sharp.meaning,
        origin=claim.origin(sharp.constant),
        stated_as=str(context.constants[sharp.constant]),
        stated=rounded(stated),
        best=rounded(best),
        ratio=rounded((best / stated) ** sign),
        tightest_at={key: rounded(scope[key]) for key in point},
        confirmed_at=_confirm(claim, context, sharp.constant, short) if wanted else None,
        false_at=float(f"{best * MARGIN**sign:.4g}"),
    )


def _confirm(claim: Claim, context: Context, constant: str, value: float) -> Confirmation:
    checks = _exact_checks(claim)
    verdicts = [check.run(context.varied({constant: value})).verdict for check in checks]
    whole = [c.check.describe().grade for c in claim.conclusions if c.check in checks and not c.partial]
    parts = [check.describe().grade for check in checks]
    return Confirmation(
        value=value,
        verdict=together(verdicts or [INCONCLUSIVE]),
        grade=strongest(whole) if whole else weakest(parts or ["sampled"]),
        partial=bool(claim.conclusions) and not whole,
    )


def _just_beyond(sharp: SharpConstant, claim: Claim) -> Variant:
    statement = f"With {sharp.constant} = {sharp.false_at}, {MARGIN - 1:.0%} beyond the sharp constant."
    return Variant(statement, {sharp.constant: sharp.false_at}, _exact_checks(claim), near_sharp=True)


def _variant(variant: Variant, claim: Claim, context: Context) -> FalseVariant:
    checks = variant.checks or _direct_checks(claim)
    if not checks:
        raise InputError("a false variant needs a direct check to refute it; add a conclusion or a quantity")
    varied, outcomes = replace(context.varied(variant.changes), is_variant=True), []
    by_cost = {"sampled": 1, "certified": 2}
    for check in sorted(checks, key=lambda check: by_cost.get(check.describe().grade, 0)):
        outcome = check.run(varied)
        outcomes.append((check.describe().grade, outcome))
        if outcome.verdict == REFUTED:  # the rest need try only once, or only at the corners
            varied = replace(varied, retries=0, effort=context.effort.model_copy(update={"boxes": 0}))
    refuting = [(grade, outcome) for grade, outcome in outcomes if outcome.verdict == REFUTED]
    return FalseVariant(
        statement=variant.statement,
        changes={name: str(value) for name, value in variant.changes.items()},
        near_sharp=variant.near_sharp,
        verdict=together(outcome.verdict for _, outcome in outcomes),
        refuted_by=[grade for grade in GRADES if grade in dict(refuting)],
        witness=refuting[0][1].witness if refuting else None,
    )

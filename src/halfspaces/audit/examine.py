"""Runs a claim's checks, and makes its record."""

import shlex
from dataclasses import replace
from pathlib import Path

from halfspaces.audit import chain, claim_files
from halfspaces.audit.claim import Claim, DirectCheck, Sharp, Variant
from halfspaces.audit.claim_files import Library
from halfspaces.audit.coverage import gaps, unearned
from halfspaces.audit.evidence import Check, Context
from halfspaces.audit.explanation import explanation_of
from halfspaces.audit.link import problems
from halfspaces.audit.notation import is_rounded
from halfspaces.audit.numeric import AtPoints, rounded
from halfspaces.audit.points import AtPoint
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
from halfspaces.audit.summary import with_checkers
from halfspaces.audit.theorem import Theorem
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
            _add_proof(record, claim, library)
        record.id, record.file, record.code = name, path, code_of(file)
        record.problems, record.summary = list(problems(record)), with_checkers(record)
        record.model_dump_json()  # a value that cannot be stored is this claim's fault
    return record


def context_of(name: str, claim: Claim, seed: int, effort: Effort) -> Context:
    constants, hypotheses = {**claim.constants, **claim.derived}, (*claim.hypotheses, *claim.domain)
    context = Context(name, seed, effort, constants, claim.parameters, hypotheses)
    if not isinstance(claim, Theorem):
        return context
    for key, value in constants.items():
        if isinstance(value, float) and is_rounded(value):
            raise InputError(f"{key} = {value} is a rounded float; write the number as text, such as '1/3'")
    return replace(context, setting=claim.arithmetic, unseen=claim.unseen, definitions=claim.definitions)


def make_record(claim: Claim, context: Context, argument: str = "") -> Record:
    """What the checks find, without any proof. `argument` names the claim in a witness's replay."""
    name = context.claim
    if not claim.conclusions and (claim.sharps or any(not variant.checks for variant in claim.variants)):
        raise InputError("a false variant or a sharp constant needs a direct check; add a conclusion")
    checks = [_entry(each, context) for each in progress(claim.conclusions, f"{name}, direct checks")]
    sharps = [_sharp(each, claim, context) for each in progress(claim.sharps, f"{name}, constants")]
    variants = [*claim.variants, *(_just_beyond(sharp, claim) for sharp in sharps)]
    refutations = [_variant(each, claim, context) for each in progress(variants, f"{name}, variants")]
    verdict, settling = _settle(checks)
    quantity = checks[_direct_checks(claim).index(claim.measure)] if claim.measure else None
    witness = _witness(argument or name, claim, context, settling[0].witness) if verdict == REFUTED else None
    return Record(
        id=name,
        title=claim.title,
        source=claim.source.name,
        page=claim.source.page,
        statement=claim.statement,
        explanation=explanation_of(claim),
        hypotheses=list(claim.hypotheses),
        parameters={key: _as_text(value) for key, value in claim.parameters.items()},
        constants={
            k: Constant(value=_as_text(v), origin=claim.origin(k)) for k, v in context.constants.items()
        },
        expected=claim.expected,
        erratum=claim.fault,
        verdict=verdict,
        evidence=strongest(check.grade for check in settling),
        conclusion=Conclusion(verdict=verdict if checks else None, checks=checks),
        proof=Proof(assumptions=list(dict.fromkeys(each for check in checks for each in check.assumptions))),
        witness=witness,
        quantity=claim.quantity_statement,
        slack=quantity.slack if quantity else None,
        sharp_constants=sharps,
        false_variants=refutations,
        sampling=Sampling(intervals=len(context.counts), audit_error_rate=context.effort.error_rate),
        seed=context.seed,
        effort=context.effort,
    )


def _add_proof(record: Record, theorem: Theorem, library: Library) -> None:
    helpers, used = chain.parts_of(theorem)
    record.shows, record.steps = theorem.shows, list(chain.steps_of(theorem))
    record.proof = chain.proof_of(theorem)
    record.helpers = [chain.helper(lemma) for lemma in helpers]
    record.uses = sorted(map(library.id_of, used), key=claim_files.reading_order)
    if record.verdict != REFUTED:  # a counterexample outweighs a proof
        record.verdict = record.proof.verdict
    if record.evidence == "cited":  # no check settles it, so the proof is all that there is
        record.evidence = record.proof.strength


def _entry(direct: DirectCheck, context: Context) -> Entry:
    check, outcome = direct.check, direct.check.run(context)
    assumed = {part: unearned(part, context) for part in check.parts() if outcome.verdict == HOLDS}
    left_out = [*dict.fromkeys(gap for part in assumed for gap in gaps(part, assumed[part], context))]
    return Entry(
        **dict(check.describe()),
        **vars(outcome),
        statement=direct.statement,
        partial=direct.partial or bool(left_out),
        gaps=left_out,
        assumptions=[*dict.fromkeys(words for premises in assumed.values() for words in premises)],
        cases=sum(len(part.at) for part in check.parts() if isinstance(part, AtPoints)),
        slack=check.slack(context, outcome) if outcome.verdict == HOLDS else None,
    )


def _settle(checks: list[Entry]) -> tuple[Verdict, list[Entry]]:
    """The verdict, and the checks that give it. One of a part can refute the claim, but not confirm it."""
    verdict = together(check.verdict for check in checks)
    settling = [c for c in checks if c.verdict == verdict and (verdict == REFUTED or not c.partial)]
    return verdict if settling else INCONCLUSIVE, settling


def _witness(name: str, claim: Claim, context: Context, point: Point | None) -> Witness:
    assert point is not None, "a check that refutes gives a point"
    options, effort = "--rerun", context.effort
    if point.trials is not None:  # the command must not depend on a saved record, which another folder lacks
        sizes = f"--samples {effort.samples} --runs {effort.runs} --error-rate {effort.error_rate}"
        options = f"--seed {context.seed} {sizes}"
    elif claim.measure and point.at and set(point.at) <= set(claim.parameters):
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
    sign = 1 if sharp.stronger == "larger" else -1
    (best, worst), stated = sharp.tightest(names), AtPoint(names)[sharp.constant]
    short, beyond = float(f"{best / MARGIN**sign:.4g}"), float(f"{best * MARGIN**sign:.4g}")
    wanted = context.effort.certify_sharpness
    return SharpConstant(
        constant=sharp.constant,
        meaning=sharp.meaning,
        origin=claim.origin(sharp.constant),
        stated_as=str(context.constants[sharp.constant]),
        stated=rounded(stated),
        best=rounded(best),
        ratio=rounded((best / stated) ** sign),
        tightest_at={key: rounded(AtPoint({**names, **worst})[key]) for key in worst},
        confirmed_at=_confirm(claim, context, sharp.constant, short) if wanted else None,
        false_at=beyond,
    )


def _confirm(claim: Claim, context: Context, constant: str, value: float) -> Confirmation:
    checks = _exact_checks(claim)
    whole = [each.check for each in claim.conclusions if each.check in checks and not each.partial]
    grades = [check.describe().grade for check in whole or checks]
    return Confirmation(
        value=value,
        verdict=together(check.run(context.varied({constant: value})).verdict for check in checks),
        grade=strongest(grades) if whole else weakest(grades),
        partial=not whole,
    )


def _just_beyond(sharp: SharpConstant, claim: Claim) -> Variant:
    statement = f"With {sharp.constant} = {sharp.false_at}, {MARGIN - 1:.0%} beyond the sharp constant."
    return Variant(statement, {sharp.constant: sharp.false_at}, _exact_checks(claim), near_sharp=True)


def _variant(variant: Variant, claim: Claim, context: Context) -> FalseVariant:
    checks = variant.checks or _direct_checks(claim)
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
        changes={name: _as_text(value) for name, value in variant.changes.items()},
        near_sharp=variant.near_sharp,
        verdict=together(outcome.verdict for _, outcome in outcomes),
        refuted_by=[grade for grade in GRADES if grade in dict(refuting)],
        witness=refuting[0][1].witness if refuting else None,
    )


def _as_text(meaning: object) -> str:
    """A function's own text has its address, which differs from run to run."""
    return "computed from the others" if callable(meaning) else str(meaning)

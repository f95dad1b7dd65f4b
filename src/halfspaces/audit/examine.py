"""Runs a claim's checks, and makes its record."""

import ast
import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from halfspaces.audit import chain, claim_files
from halfspaces.audit.claim import Claim, Sharp, Step, Variant
from halfspaces.audit.claim_files import Library
from halfspaces.audit.coverage import coverage
from halfspaces.audit.evidence import Check, Context, Outcome
from halfspaces.audit.formula import Scope, is_rounded, parse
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
from halfspaces.errors import InputError, unknown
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
    """Everything that can be said of the claim alone. `link` adds what the claims that it uses decide."""
    name, visible = library.id_of(file), library.visible_from(file)
    with claim_files.opened(file) as claim:
        for missing in (used for used in claim.uses if used not in visible):
            raise InputError(f"it uses an {unknown('claim', missing, visible)}")
        argument = name if claim_files.is_shipped(file) and "/" not in name else claim_files.shown_path(file)
        record = make_record(
            claim, context_of(claim_files.plain_id(file.stem), claim, seed, effort), argument
        )
        used = [visible[other] for other in claim.uses]
        if isinstance(claim, Theorem):
            helpers, used = chain.parts_of(claim)
            record.helpers = [chain.helper(lemma) for lemma in helpers]
    record.id, record.file, record.code = name, claim_files.shown_path(file), code_of(file)
    record.uses = sorted(map(library.id_of, used), key=claim_files.reading_order)
    return record


def context_of(name: str, claim: Claim, seed: int, effort: Effort) -> Context:
    constants, hypotheses = {**claim.constants, **claim.derived}, (*claim.hypotheses, *claim.domain)
    return Context(name, seed, effort, constants, claim.parameters, hypotheses)


def make_record(claim: Claim, context: Context, argument: str = "") -> Record:
    """`argument` names the claim on the command line, for a witness's replay."""
    name = context.claim
    in_setting = _with_setting(claim, context) if isinstance(claim, Theorem) else context
    run = cache(lambda check: check.run(in_setting))  # one check may be both a step and a direct check
    steps = [_entry(step, run, context) for step in progress(claim.steps, f"{name}, steps")]
    direct = [_entry(step, run, in_setting) for step in progress(claim.conclusions, f"{name}, direct checks")]
    sharps = [_sharp(sharp, claim, context) for sharp in progress(claim.sharps, f"{name}, constants")]
    variants = [*claim.variants, *(_just_beyond(sharp, claim) for sharp in sharps)]
    refutations = [_variant(variant, claim, context) for variant in progress(variants, f"{name}, variants")]

    if isinstance(claim, Theorem):
        steps, proof = list(chain.steps_of(claim)), chain.proof_of(claim)
    else:
        proof = Proof(assumptions=_unearned(claim, steps, direct))
    found = _found_by_checks(claim, direct, steps)
    deciding = [entry for entry in direct or steps if entry.verdict == found]
    quantity_holds = claim.measure and run(claim.measure).verdict == HOLDS
    return Record(
        id=name,
        title=claim.title,
        verdict=_verdict(claim, found, steps, proof),
        proof=proof,
        shows=claim.shows if isinstance(claim, Theorem) else None,
        quantity=claim.quantity_statement,
        expected=claim.expected,
        evidence=_evidence(found, deciding, proof),
        uses=list(claim.uses),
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


def _entry(step: Step, run: Callable[[Check], Outcome], context: Context) -> Entry:
    outcome, measured = run(step.check), None
    if step.measured and outcome.verdict == HOLDS:
        truth, measured = run(step.measured), step.measured.describe()
        # If the measurement fails, the proved formula is not about the true quantities.
        outcome = replace(outcome, points=truth.points) if truth.verdict == HOLDS else truth
    gaps, assumptions = coverage(step.check, context) if outcome.verdict == HOLDS else ([], [])
    is_direct = step.partial is not None
    return Entry(
        gaps=gaps if is_direct else [],
        assumptions=assumptions,
        cases=sum(len(part.at) for part in step.check.parts() if isinstance(part, AtPoints)),
        **dict(step.check.describe()),
        **vars(outcome),
        statement=step.statement,
        measured=measured,
        partial=(step.partial or bool(gaps)) if is_direct else None,
        slack=(step.measured or step.check).slack(context, outcome) if outcome.verdict == HOLDS else None,
    )


def _found_by_checks(claim: Claim, direct: list[Entry], steps: list[Entry]) -> Verdict:
    """Only a check of the statement can refute it, and a check of a part of it cannot confirm it."""
    if not direct and not (claim.fault and steps):
        return HOLDS if steps else INCONCLUSIVE
    found = together(entry.verdict for entry in direct or steps)
    only_parts = not steps and all(entry.partial for entry in direct)
    return INCONCLUSIVE if found == HOLDS and only_parts else found


def _verdict(claim: Claim, found: Verdict, steps: list[Entry], proof: Proof) -> Verdict:
    """A counterexample outweighs a proof, and a step that fails leaves the claim open."""
    if found == REFUTED:
        return REFUTED
    if isinstance(claim, Theorem):
        return proof.verdict
    return found if all(step.verdict == HOLDS for step in steps) else INCONCLUSIVE


def _evidence(verdict: Verdict, deciding: list[Entry], proof: Proof) -> Grade:
    """The strongest check that settles the statement. Without one, the proof is all that there is."""
    settling = [entry.grade for entry in deciding if verdict == REFUTED or entry.partial is False]
    return strongest(settling or [proof.strength])


def _unearned(claim: Claim, steps: list[Entry], direct: list[Entry]) -> list[str]:
    """The premises that are neither given by the hypotheses nor stated, word for word, by an earlier step."""
    stated: set[str] = set()
    assumptions = []
    for step, entry in zip([*claim.steps, *claim.conclusions], [*steps, *direct], strict=True):
        premises = {fact: ast.dump(parse(fact)) for part in step.check.parts() for fact in part.given}
        assumptions += [premise for premise in entry.assumptions if premises.get(premise) not in stated]
        if entry.verdict == HOLDS and entry.partial is None:
            general = [part for part in step.check.parts() if part.formula and part.grade == "proved"]
            stated |= {ast.dump(parse(part.formula)) for part in general if not part.let}
    return list(dict.fromkeys(assumptions))


def _witness(name: str, claim: Claim, point: Point | None) -> Witness:
    assert point is not None, "a check that refutes gives a point"
    options = "--rerun"
    if claim.measure and point.trials is None and point.at and set(point.at) <= set(claim.parameters):
        options = " ".join(f"--at {key}={value}" for key, value in point.at.items())
    return Witness(
        **dict(point), summary=point.in_words(), replay=f"halfspaces check {shlex.quote(name)} {options}"
    )


def _direct_checks(claim: Claim) -> list[Check]:
    return [step.check for step in claim.conclusions or claim.steps]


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

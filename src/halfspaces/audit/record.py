"""What is known about a claim once it has been checked. docs/audit.md explains the fields."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Final, Literal, get_args

from pydantic import BaseModel, TypeAdapter, ValidationError, computed_field, model_serializer

from halfspaces.audit.settings import Effort
from halfspaces.errors import InputError

Verdict = Literal["holds", "inconclusive", "refuted"]  # best first
Standing = Literal["proved", "conditional", "tested", "not shown", "refuted"]
Grade = Literal["proved", "certified", "computed", "sampled", "cited"]  # strongest first
HOLDS: Final = "holds"
INCONCLUSIVE: Final = "inconclusive"
REFUTED: Final = "refuted"
GRADES: tuple[Grade, ...] = get_args(Grade)
Number = int | float


def weakest(grades: Iterable[Grade]) -> Grade:
    return max(grades, key=GRADES.index)


def strongest(grades: Iterable[Grade]) -> Grade:
    return min(grades, key=GRADES.index, default="cited")  # with no check, it is taken on trust


def together(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict on a conjunction."""
    return max(verdicts, key=get_args(Verdict).index, default=HOLDS)


def assignments(values: dict[str, Any]) -> str:
    return ", ".join(f"{k} = {v:.6g}" if isinstance(v, float) else f"{k} = {v}" for k, v in values.items())


class Model(BaseModel):
    """A field whose default is None is left out of the JSON until it has a value."""

    @model_serializer(mode="wrap")
    def _without_absent_fields(self, serialize: Any) -> dict[str, Any]:
        optional = {name for name, field in type(self).model_fields.items() if field.default is None}
        return {k: v for k, v in serialize(self).items() if v is not None or k not in optional}


class Point(Model):
    """What a check found at one point. Each kind of check fills in its own fields."""

    at: dict[str, Any] | None = None
    verdict: Verdict | None = None
    # A value against its bound, and the factor between them.
    value: Number | None = None
    relation: str | None = None
    bound: Number | None = None
    ratio: Number | None = None
    # Sampling: the interval, the counts behind it, and the exact value that it must contain.
    low: Number | None = None
    high: Number | None = None
    successes: int | None = None
    trials: int | None = None
    exact: Number | None = None
    seed: int | None = None
    # A counterexample: the formula or the one comparison that fails, and the values in it.
    formula: str | None = None
    fails: str | None = None
    left: str | None = None
    right: str | None = None
    difference: float | None = None
    values: dict[str, Any] | None = None

    def in_words(self) -> str:
        if self.trials is not None:
            interval = f"[{self.low:.4g}, {self.high:.4g}]"
            found = f"{self.successes:,} of {self.trials:,} trials, a chance in {interval}"
            if self.exact is not None:
                found += f" (exact value {self.exact:.6g})"
        elif self.value is not None:
            found = f"the value is {self.value:.6g}"
        elif self.fails:
            found = f"{self.fails} fails, with {self.left} on the left and {self.right} on the right"
        elif self.values:
            found = assignments(self.values)
        else:
            found = f"`{self.formula}` is false" if self.formula else "the formula is false"
        if self.bound is not None:
            found += f", claimed {self.relation} {self.bound:.6g}"
        return f"At {assignments(self.at)}: {found}." if self.at else f"Here {found}."


class Witness(Point):
    """The point that refutes a claim, and the command that finds it again."""

    summary: str
    replay: str


class Description(Model):
    """What a check states, and the tool that decides it."""

    grade: Grade
    tool: str
    formula: str
    given: list[str]
    where: dict[str, str]


class Entry(Description, extra="allow"):  # a stored record keeps fields that are no longer written
    """A direct check or a step of a proof, with its outcome."""

    statement: str
    verdict: Verdict
    scope: str
    witness: Point | None
    points: list[Point]
    slack: Point | None
    partial: bool | None = None
    #: Why a direct check covers less than the claim's hypotheses do.
    gaps: list[str] = []
    #: Its premises that the claim's hypotheses do not give.
    assumptions: list[str] = []
    #: The number of points that it was tried at.
    cases: int = 0


class Conclusion(Model):
    verdict: Verdict | None
    checks: list[Entry]


class Constant(Model):
    value: str
    origin: str


class Confirmation(Model):
    """The direct checks' verdict with a constant just short of its best value."""

    value: float
    verdict: Verdict
    grade: Grade
    partial: bool


class SharpConstant(Model):
    constant: str
    meaning: str
    origin: str
    stated_as: str
    stated: Number
    best: Number
    ratio: Number
    tightest_at: dict[str, Any]
    confirmed_at: Confirmation | None
    false_at: float


class FalseVariant(Model):
    statement: str
    changes: dict[str, str]
    near_sharp: bool
    verdict: Verdict
    refuted_by: list[Grade]
    witness: Point | None


class Erratum(Model):
    label: str
    printed: str
    fails: str
    repair: str
    repaired: str
    effect: str


class Sampling(Model):
    intervals: int
    audit_error_rate: float


class Failure(Model):
    """The goal that did not follow. Step 0 is the statement."""

    step: int
    goal: str
    reason: str
    facts: list[str]
    counterexample: dict[str, str]
    message: str


class Helper(Model):
    """A lemma under a proof that is no claim of its own."""

    title: str
    statement: str
    steps: list[str]


class Formula(Model):
    """The statement that is checked, in TeX. The note is its author's."""

    hypotheses: list[str]
    cases: list[dict[str, str]]
    conclusion: str
    note: str


class Symbol(Model):
    tex: str
    meaning: str
    definition: str | None = None


class Explanation(Model):
    """No machine checks the words. The gist is the first paragraph of the file's docstring."""

    gist: str = ""
    says: str = ""
    idea: str = ""
    formula: Formula | None = None
    symbols: list[Symbol] = []


class Replay(Model):
    """What Coq made of a proof."""

    outcome: Literal["accepted", "rejected", "not checked"]
    #: Why it is not accepted.
    reason: str | None = None
    #: The run in which Coq judged it, and Coq's version there.
    run: Literal["this", "published"] | None = None
    version: str | None = None
    statement: str | None = None
    #: Of the generated files, and of the library's files that they load.
    digest: str | None = None
    # All that an accepted proof rests on.
    premises: list[str] = []
    computations: list[str] = []
    axioms: list[str] = []


class Proof(Model, extra="allow"):
    #: Whether every step follows from earlier ones, and the last is the statement.
    chained: bool = False
    checked_by: list[Literal["z3", "coq"]] = []
    coq: Replay | None = None
    axioms: list[str] = []
    certificates: list[str] = []
    #: Premises that nothing established.
    assumptions: list[str] = []
    failure: Failure | None = None
    verdict: Verdict = INCONCLUSIVE
    strength: Grade = "cited"


class Record(Model):
    id: str
    title: str
    verdict: Verdict
    summary: str = ""
    expected: Verdict
    evidence: Grade
    uses: list[str] = []
    source: str
    page: int | str | None
    statement: str
    explanation: Explanation = Explanation()
    #: The formula that the kernel was given. A claim in prose has none.
    shows: str | None = None
    hypotheses: list[str]
    parameters: dict[str, str]
    constants: dict[str, Constant]
    conclusion: Conclusion
    steps: list[Entry] = []
    helpers: list[Helper] = []
    #: What the slack compares with its bound.
    quantity: str | None = None
    slack: Point | None
    sharp_constants: list[SharpConstant]
    false_variants: list[FalseVariant]
    erratum: Erratum | None
    sampling: Sampling
    seed: int
    effort: Effort
    witness: Witness | None = None
    file: str = ""
    #: A fingerprint of the code that made the record. Only a claim's own file of results has it.
    code: str | None = None
    proof: Proof = Proof()
    problems: list[str] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def standing(self) -> Standing:
        """The verdict, with `holds` split by what it rests on."""
        if self.verdict != HOLDS:
            return "refuted" if self.verdict == REFUTED else "not shown"
        if not self.proof.chained:
            return "tested"
        return "conditional" if self.proof.assumptions else "proved"

    @property
    def citation(self) -> str:
        return f"{self.source}, page {self.page}" if self.page else self.source


_RECORD, _RECORDS = TypeAdapter(Record), TypeAdapter(list[Record])


def read_records(path: Path) -> list[Record]:
    return _read(path, _RECORDS)


def read_record(path: Path) -> Record:
    return _read(path, _RECORD)


def _read(path: Path, kind: TypeAdapter[Any]) -> Any:
    try:
        return kind.validate_json(path.read_bytes())
    except ValidationError:
        raise InputError(f"{path} is damaged; delete it, and the next run makes it again") from None


def as_json(records: Iterable[Record]) -> str:
    """The text of claims.json."""
    return _RECORDS.dump_json([*records], indent=1, exclude={"__all__": {"code"}}).decode() + "\n"

"""`halfspaces check`: list the claims, open one, evaluate one at a point, or audit a folder of them."""

import argparse
import json
import logging
import math
import os
import sys
from pathlib import Path
from typing import Any

import yaml

from halfspaces.audit import claim_files
from halfspaces.audit.claim import Claim
from halfspaces.audit.claim_files import Library
from halfspaces.audit.examine import code_of, context_of, examine
from halfspaces.audit.export import export, file_pattern
from halfspaces.audit.notation import Undecided
from halfspaces.audit.numeric import against, bounds_on
from halfspaces.audit.points import AtPoint
from halfspaces.audit.record import HOLDS, Record, as_json, assignments, read_record
from halfspaces.audit.replay import Replayer, translation_of
from halfspaces.audit.settings import Effort
from halfspaces.audit.terminal import in_brief, in_full
from halfspaces.cli import facts
from halfspaces.cli.reproduce import ROOT
from halfspaces.coq import project
from halfspaces.errors import InputError, unknown
from halfspaces.runtime.outputs import require_writable, writing

SAVED, REPLAYED = Path("results/audit/claims"), Path("results/audit/coq")
PUBLISHED = Path("results/published/audit/claims.json")
REPORT = ["index.html", "claims.json", "claim_graph.png", "claim_graph.pdf", "claim_graph.csv"]
#: The options that decide a sampled result, with their types and meanings.
SAMPLING = {
    "seed": (int, "seed"),
    "samples": (int, "number of points behind an interval"),
    "runs": (int, "number of a learner's runs behind an interval"),
    "error_rate": (float, "chance that any interval of an audit misses"),
}
LOG = logging.getLogger("halfspaces")

# A claim with no current record is checked as the quick configuration checks it.
_full, _quick = (yaml.safe_load((ROOT / f"config/{name}.yaml").read_bytes()) for name in ("config", "quick"))
SEED = _full["seed"]
QUICK = Effort(**_full["audit"]["effort"] | _quick["audit"]["effort"])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "claims", nargs="*", metavar="CLAIM", help="ids, files or folders of claims (default: list all)"
    )
    parser.add_argument(
        "--at", action="append", metavar="NAME=VALUE", help="evaluate one claim here, such as theta=pi/8"
    )
    parser.add_argument("--json", action="store_true", help="print the records of claims.json")
    parser.add_argument("--rerun", action="store_true", help=f"repeat the checks saved in {SAVED}")
    for name, (kind, meaning) in SAMPLING.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, help=f"check anew, with this {meaning}")
    parser.add_argument(
        "--no-coq",
        action="store_true",
        default=bool(os.environ.get("HALFSPACES_NO_COQ")),
        help="leave the proofs to z3 alone, as setting HALFSPACES_NO_COQ does",
    )
    parser.add_argument("--export", type=Path, metavar="DIR", help="write a Coq project, and z3's goals")
    parser.add_argument("--report", type=Path, metavar="DIR", help="write these claims' graph and pages")


def run(args: argparse.Namespace) -> int:
    for name in args.claims:
        if facts.named(name) and name not in claim_files.files() and not Path(name).exists():
            raise InputError(
                f"{name!r} is not a claim, but a proof may use it; see `halfspaces facts {name}`"
            )
    library = Library(*args.claims or claim_files.files())
    sampling = {name: value for name in SAMPLING if (value := getattr(args, name)) is not None}
    if args.at and sampling:
        raise InputError("--at samples nothing, so it takes no --seed, --samples, --runs or --error-rate")
    if args.at:
        return _run_at_a_point(args, library)
    if args.export:
        require_writable(args.export, [])  # the goals' names are known only once the proofs have run
    if args.report:
        require_writable(args.report, REPORT)
    as_list = not args.claims or any(Path(name).is_dir() for name in args.claims)
    width = max(len(library.id_of(file)) for file in library.wanted)
    replayer = Replayer(PUBLISHED if PUBLISHED.exists() else ROOT / PUBLISHED, cores=os.cpu_count() or 1)
    records = Records(library, args.rerun, None if args.no_coq else replayer, sampling)
    checked, faults = {}, []
    for file in library.wanted:
        try:
            checked[file] = record = records.of(file)
        except InputError as fault:  # the other claims still get their turn
            print(f"halfspaces: error: {fault}", file=sys.stderr)
            faults.append(str(fault))
            continue
        if not args.json:
            print(*in_brief(record, width) if as_list else [*in_full(record), ""], sep="\n", flush=True)
    if checked and args.json:
        print(as_json(checked.values()), end="")
    if checked and args.export:
        _export(checked, args.export)
    if checked and args.report:
        _report(list(checked.values()), faults, args.report)
    return 2 if faults else int(any(record.problems for record in checked.values()))


def _run_at_a_point(args: argparse.Namespace, library: Library) -> int:
    if len(args.claims) != 1 or len(library.wanted) != 1:
        raise InputError("--at needs exactly one claim, as in: halfspaces check lemma-9 --at d=7")
    if args.export or args.report:
        raise InputError("--at evaluates one point, so it cannot be combined with --export or --report")
    result = evaluate(args.claims[0], args.at)
    print(json.dumps(result, ensure_ascii=False, default=str))
    return int(result["expected"] == HOLDS and result["in_hypothesis"] and not result["holds"])


def _export(records: dict[Path, Record], folder: Path) -> None:
    goals, files = 0, project.Files()
    with writing(folder, outdated=[file_pattern(record.id) for record in records.values()]) as draft:
        for file, record in records.items():
            with claim_files.opened(file) as claim:
                goals += export(record.id, claim, context_of(record.id, claim, SEED, QUICK), draft)
            if not record.proof.chained:
                continue
            if isinstance(translation := translation_of(file, record.id, search=True), str):
                LOG.warning("The Coq project leaves out %s, since %s.", record.id, translation)
            else:
                files |= translation.files
        if files or (folder / "_CoqProject").exists():  # an earlier proof must not pass for this one
            project.export(files, folder, draft)
    LOG.info("Wrote %d goal(s) to %s", goals, folder)
    if files:
        LOG.info("Build the Coq project there by: coq_makefile -f _CoqProject -o Makefile && make")


def _report(records: list[Record], faults: list[str], folder: Path) -> None:
    from halfspaces.report import claim_pages

    with writing(folder) as draft:
        page = claim_pages.write(records, faults, draft)
    LOG.info("The report is %s", folder / page.name)


class Records:
    """Saved records while their code is unchanged, and fresh ones otherwise."""

    def __init__(
        self, library: Library, rerun: bool, replayer: Replayer | None, sampling: dict[str, Any]
    ) -> None:
        self.library, self.rerun, self.replayer = library, rerun or bool(sampling), replayer
        self.is_chosen = self.has_warned = bool(sampling)
        wanted = {"seed": SEED} | dict(QUICK) | sampling
        self.seed = wanted.pop("seed")
        self.effort = Effort.checked("option", wanted)
        if self.seed < 0:
            raise InputError(f"option 'seed' is {self.seed}, but should be at least 0")

    def of(self, file: Path) -> Record:
        if not self.replayer:
            return self.before_coq(file)
        saved = None if self.rerun else self.saved(file, REPLAYED, f" {self.replayer.state}")
        return saved or self.replayer.replayed(self.before_coq(file), file)

    def before_coq(self, file: Path) -> Record:
        saved = None if self.is_chosen else self.saved(file, SAVED)
        if saved and not self.rerun:
            return saved
        if saved:  # its seed and effort bring back a sampled witness exactly
            return examine(file, self.library, saved.seed, saved.effort)
        if claim_files.is_shipped(file) and not self.has_warned:
            LOG.info("Checking at the quick effort. `snakemake audit` saves the full audit.")
            self.has_warned = True
        return examine(file, self.library, self.seed, self.effort)

    def saved(self, file: Path, folder: Path, state: str = "") -> Record | None:
        path = folder / f"{claim_files.plain_id(file.stem)}.json"
        if not claim_files.is_shipped(file) or not path.is_file():
            return None
        try:
            record = read_record(path)
        except InputError:
            LOG.warning("%s is damaged, so the claim is checked again.", path)
            return None
        if record.code != code_of(file) + state:
            return None
        uses = [self.library.id_of(claim_files.files()[name]) for name in record.uses]
        return record.model_copy(update={"id": self.library.id_of(file), "uses": uses})


def _point(settings: list[str], known: list[str]) -> dict[str, float]:
    point = {}
    for setting in settings:
        name, _, text = map(str.strip, setting.partition("="))
        if name not in known:
            raise unknown("parameter", name, known)
        try:
            value = float(AtPoint({}).value(text))
        except (ValueError, ArithmeticError, TypeError, Undecided, RecursionError):
            value = math.nan
        if not math.isfinite(value):
            raise InputError(f"--at {setting}: write NAME=VALUE with a finite number, such as 0.3 or pi/8")
        point[name] = int(value) if value.is_integer() and abs(value) < 2**53 else value
    return point


def evaluate(name: str, settings: list[str]) -> dict[str, Any]:
    """The claim's quantity and its bound at the point given as NAME=VALUE, with the rest at their edges."""
    with claim_files.opened(Library(name).wanted[0]) as claim:
        return _evaluate(name, claim, settings)


def _evaluate(name: str, claim: Claim, settings: list[str]) -> dict[str, Any]:
    if (measure := claim.measure) is None:
        raise InputError("it has no quantity to evaluate at a point; leave out --at to see its checks")
    context = context_of(name, claim, SEED, QUICK)
    known = list(dict.fromkeys([*claim.parameters, *context.constants]))
    point = _point(settings, known)
    scope = measure.scope(context, point)
    try:
        if broken := next((fact for fact in claim.domain if not scope.holds(fact)), None):
            raise InputError(f"it needs {broken}, but got {assignments(point)}")
        outside = [fact for fact in claim.hypotheses if not scope.holds(fact)]
        result = against(scope["value"], bounds_on("value", measure.formula, scope))
        result["holds"] = scope.holds(measure.formula)
    except InputError:
        raise
    except (ValueError, ArithmeticError, Undecided) as error:
        raise InputError(f"it cannot be evaluated at {assignments(point)}: {error}") from None
    if outside:
        LOG.warning("The point is outside the hypothesis %s.", ", ".join(outside))
    at = {key: scope[key] for key in known}
    more = {"in_hypothesis": not outside, "outside": outside, "expected": claim.expected}
    return {"id": name, "quantity": claim.quantity_statement, "at": at, **result, **more}

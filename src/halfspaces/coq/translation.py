"""From a claim to its Coq file, in which the statement stands apart from the proof."""

from collections.abc import Sequence
from typing import NamedTuple

from halfspaces.coq.names import Untranslatable, identifier
from halfspaces.coq.printing import variables_in
from halfspaces.coq.replay import File, replay
from halfspaces.coq.scope import Guard
from halfspaces.coq.statement import HEADER, Readable, definedness
from halfspaces.errors import InputError
from halfspaces.proof.defined import taken_as_bounded
from halfspaces.proof.emptiness import pole_in
from halfspaces.proof.kernel import verify
from halfspaces.proof.reader import reader
from halfspaces.proof.slips import refuse_slips
from halfspaces.proof.sorts import LAW
from halfspaces.proof.statements import Argument, Statement, statement_of
from halfspaces.proof.terms import Term, conjunction, core, in_order
from halfspaces.runtime.fingerprint import checksum

__all__ = ["Translation", "Untranslatable", "translate"]
#: A claim may have such a name, but its file may not.
KEYWORDS = (
    "as at by cofix else end exists exists2 fix for forall fun if in let match mod return then using "
    "where with"
)


class Translation(NamedTuple):
    file: str
    #: What a reader should compare with the source: the definitions, the statement and any computation.
    statement: str
    #: The claim's file and all those under it, but for the library.
    files: dict[str, str]
    #: The axioms that stand for computations, each with the computation's title.
    computations: dict[str, str]


def translate(claim: Argument, name: str, *, search: bool) -> Translation:
    """Without `search`, every certificate must be stored already."""
    try:
        statement = statement_of(claim, reader(claim.setting))
        refuse_slips(statement, reader(claim.setting), claim.is_claim)  # Coq would prove another statement
        proof = replay(claim, is_claim=True, search=search)
    except InputError as error:
        raise Untranslatable(str(error)) from None
    except RecursionError:
        raise Untranslatable("it is nested too deeply") from None
    _refuse_hidden_bounds(claim, statement, proof.result.guards)
    claims_file, stated = _claims_file(claim, statement, proof)
    path, proofs = f"Claims/{_module(name)}.v", _with_imports(proof)
    premises = [file.text.removeprefix(HEADER).strip() for file in proofs.values() if file.premises]
    notes = [f"(* A computation, which Coq takes as a premise. *)\n{each}" for each in premises]
    files = {path: claims_file} | {f"Proofs/{module}.v": file.text for module, file in proofs.items()}
    computations = {
        f"Proofs.{module}.{axiom}": file.title for module, file in proofs.items() for axiom in file.premises
    }
    return Translation(path, "\n\n".join([stated, *notes]), files, computations)


def _with_imports(proof: File) -> dict[str, File]:
    """The file and all those under it, by their modules."""
    found, waiting = {}, [proof]
    for file in waiting:
        if (module := file.module) not in found:
            found[module] = file
            waiting += file.imports
    return found


def _claims_file(claim: Argument, statement: Statement, proof: File) -> tuple[str, str]:
    """Its text, and the part of that which states the claim."""
    text, variables = Readable(statement, reader(claim.setting)), variables_in(*statement.parts)

    def definition(title: str, conclusion: Term) -> str:
        body = text.quantified(variables, proof.result.guards, conclusion, proof.has_points)
        return "\n".join([*text.taken(), f"Definition {title} : Prop :=\n{body}"])

    stated = definition("statement", statement.conclusion)
    all_defined = definition("all_defined", definedness(statement))
    theorem = (
        f"From Proofs Require {proof.module}.\n"
        "Theorem claim : statement /\\ all_defined.\n"
        f"Proof. exact (conj {proof.module}.theorem {proof.module}.all_defined). Qed.\n"
        "Print Assumptions claim.\n"
    )
    return "\n\n".join([HEADER, stated, all_defined, theorem]), stated


def _refuse_hidden_bounds(claim: Argument, statement: Statement, guards: Sequence[Guard]) -> None:
    """Coq's statement must not bound more than the card's does. Any law of points can count as bounded."""
    bounded = {name for kind, name in guards if kind == "tame" and name.sort != LAW}
    unstated = bounded - taken_as_bounded(conjunction(map(core, statement.parts)))
    if unstated and (hidden := in_order(unstated - verify(claim).bounded)):
        raise Untranslatable(f"its proof in Coq would need {hidden[0].label} to be bounded")
    if bounded and pole_in(conjunction(map(core, statement.hypotheses.values())), bounded):
        raise Untranslatable("its hypotheses give a pole to a function that Coq takes to be bounded")


def _module(name: str) -> str:
    """Different for different names, even where a file system ignores case."""
    plain = identifier(name)
    is_faithful = plain.replace("_", "-") == name and name.islower() and name[0].isalpha()
    if is_faithful and plain not in KEYWORDS.split():
        return plain
    return f"Claim_{plain[:60]}_{checksum(name.encode())[:8]}"

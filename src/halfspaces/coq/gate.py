"""Decides whether Coq has proved a claim: at its printed statement, and on no axiom but those listed here.

The questions come from files of the gate's own, so nothing that a generated file prints is believed.
"""

import re
from typing import NamedTuple

from halfspaces.coq.build import Rejected, build
from halfspaces.coq.project import Files, module_of, with_library
from halfspaces.coq.translation import Translation

LOGIC = {
    "Coq.Logic.Classical_Prop.classic",
    "Coq.Logic.FunctionalExtensionality.functional_extensionality_dep",
    "Coq.Logic.PropExtensionality.propositional_extensionality",
    "Coq.Reals.ClassicalDedekindReals.sig_forall_dec",
    "Coq.Reals.ClassicalDedekindReals.sig_not_dec",
}
PREMISES = "Halfspaces.Premises"


class Grounds(NamedTuple):
    """All that an accepted theorem rests on."""

    premises: list[str]  # by their names in Premises.v
    computations: list[str]  # by their titles
    axioms: list[str]  # Coq's own


def judge(translation: Translation, cores: int = 1) -> Grounds:
    """Raises Rejected, or Unavailable if the fault is not the proof's."""
    files = with_library(translation.files)
    declared = {
        f"{module_of(path)}.{name}"
        for path, text in files.items()
        for name in re.findall(r"^Axiom (\w+)", text, re.MULTILINE)
    }
    premises, computations, axioms, unlisted = set(), set(), set(), set()
    for full_name in _assumptions(translation.file, files, cores):
        module, _, name = full_name.rpartition(".")
        if full_name in LOGIC:
            axioms.add(full_name)
        elif full_name in declared and module == PREMISES:
            premises.add(name)
        elif full_name in declared and full_name in translation.computations:
            computations.add(translation.computations[full_name])
        else:
            unlisted.add(full_name)
    if unlisted:
        raise Rejected(f"it rests on what is admitted or not listed: {', '.join(sorted(unlisted))}")
    return Grounds(sorted(premises), sorted(computations), sorted(axioms))


def _assumptions(file: str, files: Files, cores: int) -> list[str]:
    """The full name of everything that the theorem takes without proof."""
    module = module_of(file)
    # The claim's file asks too, for the reader of an export. That takes seconds, so it is done only once.
    files = files | {file: files[file].replace("Print Assumptions claim.", "")}

    def ask(*commands: str) -> str:
        opening = ["From {} Require {}.".format(*module.split(".")), "Set Printing Width 1000000."]
        return build(files | {"Gate/Question.v": "\n".join([*opening, *commands])}, cores)["Gate/Question.v"]

    theorem = f"Definition theorem : {module}.statement /\\ {module}.all_defined := {module}.claim."
    names = names_in(ask(theorem, "Print Assumptions theorem."))
    # Coq prints the shortest name that is clear, and a look-alike could have the same.
    answers = ask(*(f"About {name}." for name in names))
    full_names = re.findall(r"^Expands to: Constant (\S+)$", answers, re.MULTILINE)
    if len(full_names) != len(names):
        raise Rejected("the full names of its axioms cannot be read")
    return full_names


def names_in(printed: str) -> list[str]:
    """Reads the answer to Print Assumptions. It tells of a check that was turned off in another form."""
    lines = [line for line in printed.splitlines() if line and not line.startswith(" ")]
    if lines == ["Closed under the global context"]:
        return []
    if len(lines) < 2 or lines[0] != "Axioms:":
        raise Rejected(f"its list of axioms cannot be read: {printed[:200]!r}")
    for line in lines[1:]:
        if not re.match(r"[\w.']+( : |$)", line):
            raise Rejected(f"Coq reports more than axioms: {line[:200]}")
    return [line.split()[0] for line in lines[1:]]

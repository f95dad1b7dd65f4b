"""Makes a claim file from a seed: a valid proof, whose names then clash and whose text is then disturbed."""

import re
from random import Random
from typing import NamedTuple

from .draft import ROLE, Draft, Page, replaced
from .schemes import SCHEMES, USES

#: Most are names that the axioms use too.
NAMES = ["a", "b", "f", "j", "m", "n", "s", "x", "z", "A", "B", "I", "Phi", "bad", "safe", "running"]
RARE_NAMES = ["integers", "reals", "reachable", "range", "sum", "e_1", "E", "first"]
TEXT = re.compile(r'"[^"]*"')
NAME = re.compile(rf"\b({'|'.join(NAMES)})\b")
OTHER_SIGN = {"<=": "<", ">=": ">", "<": "<=", ">": ">=", "==": "<=", "!=": "==", "and": "or", "+": "-"}


class Case(NamedTuple):
    text: str
    scheme: str
    use: str
    clashes: bool  # two roles share a name
    disturbed: bool  # by a slip, or by a change of the text


def weighted(random, weights):
    return random.choices(list(weights), list(weights.values()))[0]


def names_for(page, text):
    random = page.random
    roles = list(dict.fromkeys(ROLE.findall(text)))
    pool = random.sample(NAMES, len(NAMES))
    pool += [f"{name}{k}" for k in range(1, 1 + len(roles) // len(NAMES)) for name in NAMES]
    names = dict(zip(random.sample(roles, len(roles)), pool, strict=False))
    binders = [role for role in page.binders if role in names]
    for binder, other in page.near_misses:
        if other in names and random.random() < 0.4:
            names[binder] = names[other]
    for _ in range(random.choice([0, 0, 1, 1, 2]) if roles else 0):
        role = random.choice(binders if binders and random.random() < 0.8 else roles)
        name = names[random.choice(roles)]
        sharing = {role, *(other for other in roles if names[other] == name)}
        # A name that a setting defines twice is refused at once, which tests little.
        if len(sharing & page.defined) < 2 or random.random() < 0.1:
            names[role] = name
    if roles and random.random() < 0.02:
        names[random.choice(roles)] = random.choice(RARE_NAMES)
    return names


def change_one(random, pattern, change, text):
    if not (found := list(re.finditer(pattern, text))):
        return text
    match = random.choice(found)
    return text[: match.start()] + change(match[0]) + text[match.end() :]


def respaced(random, text):
    """Changes that a formula's meaning survives. Python reads a full-width letter as the plain one."""

    def change(formula):
        if random.random() < 0.3:
            return change_one(random, NAME, lambda name: chr(ord(name[0]) + 0xFEE0) + name[1:], formula)
        return re.sub(" ", lambda _: random.choice([" ", "  ", "\\t"]), formula)

    return change_one(random, TEXT, change, text)


def disturbed(random, text):
    """Change a number, a sign or a name in one formula, wherever that formula stands."""
    if random.random() < 0.1:
        steps = ", ".join(re.findall(r"(claim_\d+) = ", text))
        absurd = re.sub(r'(Theorem.*shows=)"[^"]*"', r'\1"1 <= 0"', text)
        return f"{absurd}\nclaim.qed(by=[{steps}])"
    pattern, change = random.choice(
        [
            (r"\b\d+\b", lambda number: f"({int(number) + random.choice([-1, 1])})"),
            (r"(?<= )([<>=!]=|[<>+]|and)(?= )", OTHER_SIGN.get),
            (NAME, lambda _: random.choice(NAME.findall(text))),
        ]
    )
    formula = random.choice(TEXT.findall(text))
    return text.replace(formula, change_one(random, pattern, change, formula))


def generate(seed, number, only=None):
    """The same seed and number always give the same case. `only` names the scheme to use."""
    random = Random(f"{seed} {number}")
    schemes = {scheme: weight for scheme, weight in SCHEMES.items() if only in (None, scheme.__name__)}
    scheme, use, page = weighted(random, schemes), weighted(random, USES), Page(random)
    draft = Draft(page)
    use(draft, scheme)
    draft.write()
    text = "\n".join(page.lines)
    names = names_for(page, text)
    text = intact = replaced(text, names)
    if random.random() < 0.25:
        text = disturbed(random, text)
    changed = page.slipped or text != intact
    while random.random() < 0.25:
        text = respaced(random, text)
    return Case(text, scheme.__name__, use.__name__, len(set(names.values())) < len(names), changed)

"""A statement and its proof while they are being made up.

Each variable, binder and abbreviation is a *role* such as $007, which no other shares. So writing out an
abbreviation, or putting a value for a variable, is plain replacement of text. Names come later.
"""

import re
from contextlib import contextmanager
from typing import NamedTuple

ROLE = re.compile(r"\$\d{3}")


def quoted(texts):
    return "[" + ", ".join(f'"{text}"' for text in texts) + "]"


def table(entries):
    return "{" + ", ".join(f'"{name}": "{text}"' for name, text in entries.items()) + "}"


def replaced(text, values):
    return ROLE.sub(lambda role: values.get(role[0], role[0]), text)


class Law(NamedTuple):
    text: str
    low: str  # no value is less
    high: str
    whole: bool


class Page:
    """What the statements of one claim file share."""

    def __init__(self, random):
        self.random, self.lines = random, []
        self.roles, self.binders, self.whole = [], [], set()
        self.defined = set()  # the roles that a setting declares or abbreviates
        self.near_misses = []  # pairs of roles whose clash would try the rules of scope
        self.slipped = False


class Draft:
    def __init__(self, page, name="claim"):
        self.page, self.random, self.name = page, page.random, name
        self.kinds, self.let, self.constants, self.expansions = {}, {}, {}, {}
        self.variables = {}  # the free ones, with their kinds
        self.pinned = {}  # those of them that a hypothesis gives a value
        self.draw, self.drawn, self.process, self.parameters = "", [], "", []
        self.hypotheses, self.shows, self.lines = [], "", []
        self.inherited = set()  # what the notation of the process declares
        self.indent = ""

    def maybe(self, chance=0.5):
        return self.random.random() < chance

    def pick(self, *choices):
        return self.random.choice(choices)

    def slip(self, chance=0.12):
        """Whether to make a mistake here, of a kind that a faulty kernel could let through."""
        slips = self.maybe(chance)
        self.page.slipped |= slips
        return slips

    # Names

    def role(self, kind="reals"):
        role = f"${len(self.page.roles):03}"
        self.page.roles.append(role)
        if kind != "reals":
            self.kinds[role] = kind
        if kind == "integers":
            self.page.whole.add(role)
        return role

    def binder(self, whole=False, kind="reals"):
        role = self.role(kind)
        self.page.binders.append(role)
        if whole:
            self.page.whole.add(role)
        return role

    def variable(self, kind="reals", new=False):
        old = [role for role, its in self.variables.items() if its == kind]
        if old and not new and self.maybe(0.7):
            return self.pick(*old)
        role = self.role(kind)
        self.variables[role] = kind
        return role

    def near_miss(self, binding, text):
        """Say that a binder in the first text could capture a name in the second."""
        binders = [role for role in ROLE.findall(binding) if role in self.page.binders]
        others = [role for role in ROLE.findall(text) if role not in self.page.binders]
        if binders and others:
            self.page.near_misses.append((self.pick(*binders), self.pick(*others)))

    def inside_abbreviations(self, text):
        inner = [self.let[role] for role in ROLE.findall(text) if role in self.let]
        return " ".join([*inner, *map(self.inside_abbreviations, inner)])

    def abbreviation(self, text):
        role = self.role()
        self.let[role], self.expansions[role] = text, f"({self.written_out(text)})"
        return role

    def call(self, parameter, body, argument):
        """A new abbreviation for a lambda, at an argument."""
        role = self.role()
        self.let[role] = f"lambda {parameter}: {body}"
        expansion = replaced(self.written_out(body), {parameter: self.written_out(argument)})
        self.expansions[f"{role}({argument})"] = f"({expansion})"
        return f"{role}({argument})"

    def written_out(self, text):
        for short, long in reversed(self.expansions.items()):
            text = text.replace(short, long)
        return text

    def rebound(self, text):
        """The same formula, with other names for what `for` binds."""
        old = dict.fromkeys(re.findall(r"for (\$\d{3}) in", text))
        kept = " ".join([*self.let.values(), *self.drawn, *self.parameters])
        new = {role: self.binder(role in self.page.whole) for role in old if role not in kept}
        return replaced(text, new)

    # Formulas. `among` lists the bound variables that one may mention.

    def number(self, value):
        """An integer, perhaps in disguise."""
        match self.pick(*["plain"] * 5, "constant", "pinned", "abbreviated"):
            case "constant":
                role = self.role()
                self.constants[role], self.expansions[role] = str(value), f"({value})"
                return role
            case "pinned":
                role = self.variable("integers", new=True)
                self.pinned[role] = value
                self.hypotheses.append(f"{role} == {value}")
                return role
            case "abbreviated":
                shift = self.pick(0, 1)
                return self.abbreviation(self.number(value - shift) + " + 1" * shift)
        return f"({value})" if value < 0 else str(value)

    def integer(self, among=()):
        whole = [role for role in among if role in self.page.whole]
        if whole and self.maybe(0.7):
            return self.pick(*whole)
        return self.variable("integers") if self.maybe(0.3) else self.number(self.random.randint(-1, 3))

    def law(self, among=()):
        start, width = self.random.randint(-2, 1), self.random.randint(1, 2)
        if self.slip(0.03):
            width = -1
        if self.maybe(0.2):
            low, high = self.number(start), self.number(start + width)
            law = Law(f"uniform({low}, {high})", low, high, whole=False)
        elif self.maybe(0.25):
            low = self.integer(among)
            law = Law(f"range({low}, {low} + {width + 1})", low, f"({low} + {width})", whole=True)
        else:
            low, end = self.number(start), self.number(start + width + 1)
            text = f"range({end})" if low == "0" else f"range({low}, {end})"
            law = Law(text, low, f"({start + width})", whole=True)
        return law._replace(text=self.abbreviation(law.text)) if self.maybe(0.1) else law

    def loop(self, among=()):
        """A new bound variable, and the clause that binds it."""
        if self.maybe(0.15):
            point = self.binder()
            return point, f"for {point} in {self.variable('real_laws')}"
        law = self.law(among)
        point = self.binder(law.whole)
        return point, f"for {point} in {law.text}"

    def counting(self, among=()):
        """As `loop`, over a range that may be empty."""
        point = self.binder(whole=True)
        return point, f"for {point} in range({self.integer(among)}, {self.integer(among)} + 2)"

    def new_draw(self):
        law = self.law()
        point = self.binder(law.whole)
        self.draw, self.drawn = f"{point} in {law.text}", [point]
        if self.maybe(0.15):
            other, clause = self.loop([point])
            self.draw, self.drawn = f"{self.draw} {clause}", [point, other]
        return point, law

    def leaf(self, among):
        if among and self.maybe(0.6):
            return self.pick(*among)
        return self.variable() if self.maybe(0.5) else self.integer(among)

    def about(self, point, among=(), depth=1):
        """A term that mentions this variable."""
        other = self.term([point, *among], depth - 1)
        forms = ["({0} + {1})", "({1} - {0})", "max({0}, {1})", "(2*{0} + {1})", "({1} if {0} > 0 else {0})"]
        term = self.pick(*forms).format(point, other)
        return self.abbreviation(term) if self.maybe(0.25) else term

    def event(self, point, among=()):
        return f"({point} {self.pick('<', '<=', '>', '>=', '==', '!=')} {self.term(among, 0)})"

    def term(self, among=(), depth=2):
        if depth <= 0:
            return self.leaf(among)

        def part():
            return self.term(among, depth - self.pick(1, 1, 2))

        match self.pick("sign", "sign", "function", "if", "short", "short", "lambda", "mean", "mean", "sum"):
            case "sign":
                return self.pick("({} + {})", "({} - {})", "min({}, {})", "({}/2 + abs({}))").format(
                    part(), part()
                )
            case "function":
                return f"{self.variable('functions')}({part()})"
            case "if":
                condition = self.formula(among, depth - 1)
                return f"[{condition}]" if self.maybe() else f"({part()} if {condition} else {part()})"
            case "short":
                return self.abbreviation(part())
            case "lambda":
                parameter = self.binder()
                return self.call(parameter, self.about(parameter, among, depth), part())
            case "sum":
                point, clause = self.counting(among)
                return f"sum({self.about(point, among, depth)} {clause})"
        if self.drawn and self.maybe():
            outer = [role for role in among if role not in self.drawn]
            return f"E[{self.about(self.drawn[0], outer, depth)}]"
        point, clause = self.loop(among)
        if self.maybe(0.3):
            return f"P({self.event(point, among)} {clause})"
        return f"E({self.about(point, among, depth)} {clause})"

    def formula(self, among=(), depth=1):
        kind = self.pick("compare", "compare", "join", "all", "predicate") if depth > 0 else "compare"
        match kind:
            case "join":
                form = self.pick("({} and {})", "({} or {})", "implies({}, {})", "(not iff({}, {}))")
                return form.format(self.formula(among, depth - 1), self.formula(among, depth - 1))
            case "all":
                point, clause = self.pick(self.loop, self.counting)(among)
                return f"{self.pick('all', 'any')}({self.event(self.about(point, among), among)} {clause})"
            case "predicate":
                return f"{self.variable('predicates')}({self.term(among, depth - 1)})"
        return self.event(self.term(among, depth), among)

    # The claim file

    def new_process(self, state):
        """All that has been declared so far is its notation, and every variable so far is a parameter."""
        self.let, self.constants = self.let | self.constants, {}
        self.parameters = list(self.variables)
        moves = ", ".join(f'"{role}": ("{first}", "{after}")' for role, (first, after) in state.items())
        self.page.lines.append(
            f"run = Process('a run', {self.declarations()}, \"{' '.join(self.parameters)}\", {{{moves}}})"
        )
        self.process, self.let, self.inherited = "run", {}, set(self.kinds)
        for role in list(self.pinned):
            if self.maybe():
                self.hypotheses.remove(f"{role} == {self.pinned[role]}")
                del self.variables[role]
                self.let[role] = self.number(self.pinned.pop(role))
        for role in self.parameters:
            if self.variables.get(role) == "reals" and self.maybe():
                del self.variables[role]
                self.let[role] = self.variable(new=True)
        self.near_miss(" ".join([*state, *self.drawn]), " ".join(self.let.values()))

    def declarations(self, given=()):
        new = {role: kind for role, kind in self.kinds.items() if role not in self.inherited}
        self.page.defined |= {*self.kinds, *self.let, *self.constants}
        kinds = dict.fromkeys(new.values())
        parts = [f'{kind}="{" ".join(role for role in new if new[role] == kind)}"' for kind in kinds]
        parts += [f"let={table(self.let)}"] if self.let else []
        parts += [f"given={quoted(given)}"] if given else []
        parts += [f'draw="{self.draw}"'] if self.draw and not self.process else []
        return f"Setting({', '.join(parts)})"

    def step(self, rule, subject, by=(), values=None):
        name = f"{self.name}_{len(self.lines)}"
        parts = [subject if rule == "apply" else f'"{subject}"']
        parts += [f"by=[{', '.join(by)}]"] if by else []
        parts += [f"**{table(values)}"] if values else []
        self.lines.append(f"{self.indent}{name} = {self.name}.{rule}({', '.join(parts)})")
        return name

    def have(self, formula, *by):
        return self.step("have", formula, by)

    def average(self, formula, *by):
        return self.step("average", formula, by)

    def apply(self, source, values, *by):
        return self.step("apply", source, by, values)

    def conclude(self, statement, *by, rule="have"):
        self.shows = statement
        self.last = self.step(rule, statement, by)

    @contextmanager
    def suppose(self, *formulas):
        self.lines.append(f"{self.indent}with {self.name}.suppose(*{quoted(formulas)}):")
        self.indent += "    "
        yield
        self.indent = self.indent[4:]

    def write(self):
        self.near_miss(self.shows, self.inside_abbreviations(self.shows))
        if self.name != "claim":
            self.let, self.constants = self.let | self.constants, {}
        setting = f"{self.process}.setting + " * bool(self.process) + self.declarations(self.hypotheses)
        opening = "Theorem('A claim', Source('random')" if self.name == "claim" else "Lemma('a helper'"
        constants = f", constants={table(self.constants)}" if self.constants else ""
        self.page.lines += [f'{self.name} = {opening}, {setting}, shows="{self.shows}"{constants})']
        self.page.lines += self.lines

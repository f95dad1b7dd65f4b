"""Ways to prove something. Each is valid, unless it slips or two of its roles come to share a name."""

from .draft import Draft, quoted, replaced, table


def unfolding(d):
    """Writing abbreviations out, and renaming bound variables, changes nothing."""
    if d.maybe(0.3):
        d.new_draw()
    form, text = ("{} == {}", d.term()) if d.maybe(0.8) else ("iff({}, {})", d.formula(depth=2))
    d.conclude(form.format(text, d.rebound(d.written_out(text))))


def constant_under_binder(d):
    value = d.random.randint(-1, 3)
    short = d.abbreviation(f"2*{d.abbreviation(d.number(value))}")
    point, clause = d.loop()
    if d.maybe():
        d.conclude(f"E({short} + {point} {clause}) == {2 * value} + E({point} {clause})", rule="average")
    else:
        d.conclude(f"all({short} + {point} == {d.let[short]} + {point} {clause})")


def arithmetic(d):
    a, b, n, m = d.term(depth=1), d.variable(), d.variable("integers"), d.integer()
    b = d.about(b) if d.maybe(0.3) else b
    function = d.variable("functions")
    hypothesis, statement = d.pick(
        (f"{n} < {m} + 1", f"{n} <= {m}"),
        (f"{a} <= {b}", f"max({a}, {b}) == {b}"),
        (f"{b} >= 1", f"floor({b}) >= 1 and ceil({b}) < {b} + 1"),
        (f"{b} != 0", f"{b}/{b} == 1"),
        (f"{b} > 0", f"{b}**-1 > 0"),
        (f"{b} >= 0", f"sqrt({b})**2 == {b}"),
        (f"{b} >= 0", f"implies({b} > 0, 1/{b} > 0)"),
        (f"{b} <= 3", f"({b} == 0 or 0/{b} == 0) and (1/{b} if {b} < 0 else 0) <= 0"),
        (f"{a} == {b}", f"{function}({a}) == {function}({b})"),
    )
    if not d.slip():
        d.hypotheses.append(hypothesis)
    d.conclude(statement)


def whole_numbers(d):
    """No integer lies between 0 and 1. It is a slip to say so of a term that only looks like one."""
    n, a, (k, clause), parameter = d.variable("integers"), d.variable(), d.counting(), d.binder()
    whole = ["(2 - {n})", "{n}**2", "ceil({a})", "max({n}, [{a} > 0])", "sum({k} + {n} {clause})"]
    broken = ["{n}/2", "{n}**-1", "2**{n}", "min({n}, {a})", "({n} if {a} > 1 else {a})", "sum({a} {clause})"]
    broken += ["E({k} for {k} in range({n}, {n} + 2))"]
    term = d.pick(*broken if d.slip(0.3) else whole).format(n=n, a=a, k=k, clause=clause)
    term = d.call(parameter, f"{parameter} + 0", term) if d.maybe(0.3) else term
    d.conclude(f"implies({n} != 0 and {term} > 0, {term} >= 1)")


def stronger_and_weaker(d, among=(), depth=2):
    """Two formulas, of which the first implies the second."""
    if depth == 0:
        argument = (
            d.about(among[-1], among) if among and d.maybe(0.3) else d.pick(*among[-2:] or [d.integer()])
        )
        value = f"{d.variable('functions')}({' - '.join([*among[:-1][:1], argument])})"
        return f"({value} >= 1)", f"({value} >= {d.pick(0, 1)})"
    if d.maybe(0.3):
        strong, weak = stronger_and_weaker(d, among, depth - 1)
        other = d.formula(among, 0)
        rising = ["({0} and {1})", "({1} or {0})", "implies({1}, {0})", "([{0}] >= [{1}])"]
        falling = ["(not {0})", "implies({0}, {1})", "iff({0}, False)", "({1} if {0} else True)"]
        form = d.pick(*rising, *falling)
        strong, weak = (weak, strong) if (form in falling) != d.slip() else (strong, weak)
        return form.format(strong, other), form.format(weak, other)
    point, clause = d.pick(d.loop, d.counting)(among)
    if d.maybe(0.3):
        clause = f"for {point} in {'integers' if point in d.page.whole else 'reals'}"
    if depth == 2 and d.maybe(0.3):
        second, inner = d.loop(among)
        strong, weak = stronger_and_weaker(d, [*among, point, second], 0)
        if d.slip(0.4):
            return f"all(any({strong} {clause}) {inner})", f"any(all({weak} {inner}) {clause})"
        return f"any(all({strong} {inner}) {clause})", f"all(any({weak} {clause}) {inner})"
    strong, weak = stronger_and_weaker(d, [*among, point], depth - 1)
    one, other = (d.pick("all", "any"), d.pick("all", "any")) if d.slip() else [d.pick("all", "any")] * 2
    return f"{one}({strong} {clause})", f"{other}({weak} {clause})"


def logic(d):
    strong, weak = stronger_and_weaker(d, depth=d.pick(1, 2, 2))
    weak = d.rebound(weak) if d.maybe() else weak
    if d.maybe():
        d.hypotheses.append(strong)
    else:
        weak = f"implies({strong}, {weak})"
    d.conclude(weak)


def sums(d):
    """A sum is its terms, and it has none if its range runs backwards."""
    point, start, count = d.binder(whole=True), d.random.randint(-1, 1), d.random.randint(-1, 3)
    body, end = d.about(point), d.variable("integers")

    def up_to(end):
        return f"sum({body} for {point} in range({start}, {end}))"

    def at(value):
        return replaced(d.written_out(body), {point: f"({value})"})

    if d.maybe():
        written = " + ".join(["0", *map(at, range(start, start + count + d.slip()))])
        d.conclude(f"{up_to(start + count)} == {written}")
    elif d.maybe():
        d.hypotheses += [] if d.slip(0.3) else [f"{end} >= {start}"]
        d.conclude(f"{up_to(f'{end} + 1')} == {up_to(end)} + {at(end)}")
    else:
        d.hypotheses += [] if d.slip(0.3) else [f"{end} > {start}"]
        body = f"min({body}, 1)"
        d.conclude(f"{up_to(end)} {d.pick('<', '<=')} 2*({end} - {start})", rule="average")


def nested_means(d):
    outer, first = d.loop()
    kind, (inner, second) = ("E", d.loop([outer])) if d.maybe() else ("sum", d.counting([outer]))
    body = d.about(inner, [outer])

    def of(term):
        return f"E({kind}({term} {second}) {first})"

    d.conclude(
        f"{of(f'min({body}, {outer})')} <= {d.rebound(of(d.pick(body, f'max({inner}, {outer})')))}",
        rule="average",
    )


def cases(d):
    condition, a, b = d.formula(), d.term(depth=1), d.term(depth=0)
    statement = f"({a} if {condition} else {b}) <= max({a}, {b})"
    with d.suppose(condition):
        yes = d.have(statement)
        only_here = d.have(condition)
    with d.suppose(f"not {condition}"):
        no = d.have(statement)
    d.conclude(*((condition, only_here) if d.slip() else (statement, yes, no)))


def values_of_a_law(d):
    """What is true of all the values of a law is true of their mean."""
    point, law = d.new_draw()
    term = d.abbreviation(point) if d.maybe(0.3) else point
    bound = d.pick(f"<= {law.high}", f">= {law.low}")
    match d.pick("surely", "all", "mean", "sure", "member", "sample"):
        case "surely":
            d.conclude(f"surely({term} {bound})")
        case "all":
            d.conclude(f"all({term} {bound} for {point} in {law.text})")
        case "mean":
            d.conclude(f"E[{term}] {bound}", rule="average")
        case "sure":
            d.conclude(f"P[{term} {bound}] == 1", rule="average")
        case "member":
            member = d.variable("integers", new=True)
            d.hypotheses.append(f"{member} in {law.text}")
            d.conclude(f"{member} {bound}")
        case "sample":
            sample, size = d.binder(), d.number(d.pick(1, 2))
            chance = f"P({d.event(point)} for {point} in {sample})"
            with_sample = f"for {sample} in sample({law.text}, {size})"
            d.conclude(f"E(min(1, {chance}) {with_sample}) <= 1", rule="average")


def means(d):
    """Linearity, monotonicity, the union bound and Markov's inequality, for means and for sums."""
    match kind := d.pick("draw", "loop", "sum"):
        case "draw":
            point, mean = d.new_draw()[0], "E[{}]"
        case _:
            point, clause = d.loop() if kind == "loop" else d.counting()
            mean = f"{'E' if kind == 'loop' else 'sum'}({{}} {clause})"

    def of(term):
        return d.rebound(mean.format(d.written_out(term))) if d.maybe() else mean.format(term)

    a, b, outer = d.about(point), d.about(point), d.term(depth=0)
    one, other = d.event(point), d.event(point)
    match d.pick("linear", "factor", "shift", "monotone", "union", "Markov", "product", "two laws"):
        case "linear":
            statement = f"{of(f'{a} + {b}')} == {of(a)} + {of(b)}"
        case "factor":
            statement = f"{of(f'{outer}*{point}')} == {outer}*{of(point)}"
        case "shift":  # for a sum, the constant counts once for each term
            count = f"*{of('1')}" if kind == "sum" and not d.slip(0.4) else ""
            statement = f"{of(f'{a} + {outer}')} == {of(a)} + {outer}{count}"
        case "monotone":
            statement = f"{of(f'min({a}, {b})')} <= {of(a)}"
        case "union":
            statement = f"{of(f'[{one} or {other}]')} <= {of(f'[{one}]')} + {of(f'[{other}]')}"
        case "Markov":
            statement = f"2*{of(f'[{a} >= 2]')} <= {of(f'abs({a})')}"
        case "product":
            inner = point if d.slip(0.4) else of(point)
            statement = f"{of(f'{point}*{inner}')} == {of(point)}*{of(point)}"
        case "two laws":
            second, clause = d.loop()
            far = f"E({second} {clause})"
            inner = point if d.slip(0.4) else far
            statement = f"{of(f'{point} - {inner}')} == {of(point)} - {far}*{of('1')}"
    d.conclude(statement, rule="average")


def mean_from_a_fact(d):
    """A fact about a free variable serves at every point, but only if no hypothesis fixes that variable."""
    point, clause = d.loop()
    function, least = d.variable("functions"), d.number(d.pick(-1, 0, 1))
    other = d.binder()
    everywhere = f"all({function}({other}) >= {least} for {other} in reals)"
    here = f"{function}({point}) >= {least}"
    statement = f"E({function}({point}) {clause}) >= {least}"
    if d.slip():
        with d.suppose(here):
            step = d.average(statement)
        d.conclude(f"implies({here}, {statement})", step)
    else:
        d.hypotheses.append(here if d.slip() else everywhere)
        d.conclude(statement, d.have(here), rule="average")


def conditional(d):
    point, _ = d.new_draw()
    one, given = d.event(point), d.event(point)
    if not d.slip():
        d.hypotheses.append(f"P[{given}] > 0")
    part = d.average(f"P[{one} and {given}] <= P[{given}]")
    bar = "," if d.slip() else " |"
    d.conclude(d.pick(f"P[{one}{bar} {given}] <= 1", f"P[{one}{bar} {given}]*P[{given}] <= P[{given}]"), part)


def quantifiers(d):
    """A statement about all values gives its instances, and an instance shows that there is a value."""
    function, whole = d.variable("functions"), d.maybe(0.7)
    point, value = d.binder(whole), d.integer() if whole and not d.slip() else d.term(depth=0)
    body = f"{function}({point}) >= {d.term(depth=0)}"
    if whole and d.maybe():
        over = f"range({value} - {d.pick(0, 1)}, {value} + {0 if d.slip() else 1})"
    else:
        over = "integers" if whole else "reals"
    every, instance = f"all({body} for {point} in {over})", replaced(body, {point: value})
    match d.pick("found", "applied", "renamed", "any"):
        case "found":
            d.hypotheses.append(every)
            d.conclude(instance)
        case "applied":
            d.hypotheses.append(every)
            d.conclude(instance, d.apply(d.have(every), {point: value}))
        case "renamed":
            d.hypotheses.append(every)
            d.conclude(d.rebound(every.replace(over, "reals") if d.slip() else every))
        case "any":
            d.hypotheses.append(instance)
            d.conclude(every if d.slip() else f"any({body} for {point} in {over})")


def induction(d):
    function, start, end = d.variable("functions"), d.number(d.pick(0, 1)), d.variable("integers", new=True)
    least, k, parameter = d.term(depth=0), d.binder(whole=True), d.binder()
    rises = f"all({function}({k} + 1) >= {function}({k}) for {k} in integers)"
    needed = [f"{end} >= {start}", rises, f"{function}({start}) >= {least}"]
    if d.slip():
        needed.pop(d.pick(0, 1, 2))
    d.hypotheses += needed
    values = {"A": f"lambda {parameter}: {function}({parameter}) >= {least}", "m": start, "n": end}
    d.conclude(f"{function}({end}) >= {least}", d.apply("axioms.induction", values))


def fubini(d):
    one, other = d.law(), d.law()
    a, b, p, q = d.binder(one.whole), d.binder(other.whole), d.binder(), d.binder()
    if d.slip():
        other = other._replace(text=f"range({a}, {a} + 2)")
    body = f"{d.about(p)} + {d.pick('[{} > 0]*{}', 'max({}, {})').format(p, q)}"
    inside, loops = (
        replaced(d.written_out(body), {p: a, q: b}),
        [f"{a} in {one.text}", f"{b} in {other.text}"],
    )
    swap = d.apply("axioms.fubini", {"A": one.text, "B": other.text, "f": f"lambda {p}, {q}: {body}"})
    d.conclude("E({0} for {1} for {2}) == E({0} for {2} for {1})".format(inside, *loops), swap)


def vectors(d):
    u, v, x = d.variable("vectors"), d.variable("vectors"), d.binder(kind="vectors")
    clause = f"for {x} in {d.variable('vector_laws') if d.maybe(0.7) else 'sphere(1)'}"
    w = f"{d.variable('vector_functions')}({d.integer()})" if d.maybe() else v
    match d.pick("linear", "square", "Cauchy"):
        case "linear":
            sides = f"E(({u} + {w})@{x} {clause}) == E({u}@{x} {clause}) + E({x}@{w} {clause})"
            d.conclude(sides, rule="average")
        case "square":
            d.conclude(f"E({x}@{x} {clause}) >= 0", rule="average")
        case "Cauchy":
            d.conclude(f"({u}@{w})**2 <= ({u}@{u})*({w}@{w})")


def unknown_points(d):
    x, law, function = d.binder(kind="points"), d.variable("laws"), d.variable("functions")
    d.draw = f"{x} in {law}"
    bound = d.term(depth=0) if d.maybe() else d.number(1)
    d.hypotheses.append(
        f"{'E[{}] <= {}' if d.slip() else 'surely({} <= {})'}".format(f"{function}({x})", bound)
    )
    d.conclude(f"P[{function}({x}) > {bound}] == 0", rule="average")


def bounded_process(d):
    """A process, its state, its move, and two bounds on the state."""
    point, law = d.new_draw()
    state = d.binder(kind="integers" if d.maybe(0.3) and law.whole else "reals")
    low, high = law.low, law.high
    if law.whole and d.maybe():
        first, after = d.pick(low, point), d.pick(point, f"max({state}, {point})")
    else:
        low, high = d.number(0), d.number(d.pick(1, 2, 3))
        change = f"(1 if {d.event(point)} else -1)"
        if state not in d.kinds and d.maybe(0.3):
            change = f"{d.variable('functions')}({d.pick(point, state)})"
        first, after = d.pick(low, high), f"min({high}, max({low}, {state} + {change}))"
    after = d.abbreviation(after) if d.maybe(0.3) else after
    moves = {state: (first, after)}
    if d.maybe(0.3):
        moves[d.binder()] = (d.term(depth=0), state)
    d.new_process(moves)
    if d.maybe():  # so that the bounds stay what they are, whatever becomes of the parameters
        low, high = (
            replaced(d.written_out(end), {r: f"({v})" for r, v in d.pinned.items()}) for end in (low, high)
        )
    return state, f"({after})", low, high


def invariance(d):
    state, _, low, high = bounded_process(d)
    invariant = f"{low} <= {state} <= {high}"
    if d.slip():  # true of each draw, but not of a variable that has the draw's name
        invariant += f" and {d.drawn[0]} in {d.draw.split(' in ', 1)[1].split(' for ')[0]}"
    elif d.maybe(0.3):
        d.hypotheses.append(standing := d.event(d.variable(new=True)))
        invariant += f" and {standing}"
    short = d.abbreviation(invariant) if d.maybe(0.3) else invariant
    kept = d.apply("axioms.invariance", {"I": short})
    match d.pick("always", "always", "reachable", "next", "never"):
        case "always":
            d.conclude(f"always({invariant})", kept)
        case "reachable":
            d.conclude(invariant if d.slip() else f"implies(reachable, {invariant})", kept)
        case "next":
            d.conclude(f"always(surely(next({state}) <= {high}))", kept)
        case "never":
            bad = f"{state} > {high}"
            if d.maybe(0.4):
                d.hypotheses.append(calm := d.event(d.drawn[0] if d.slip(0.4) else d.variable(new=True)))
                bad += f" or not {calm}"
            values = {"Phi": "0", "bad": bad, "escape": "False", "safe": "False", "I": invariant}
            bound = d.apply("axioms.ville", values, kept, zero := d.average("E[0] == 0"))
            d.conclude(f"P[ever({bad})] <= 0", bound, zero)


def one_move(d):
    """`next` puts the move for the state."""
    state, after, _, _ = bounded_process(d)
    term = d.about(state, d.drawn[:1], depth=d.pick(1, 2))
    after = d.written_out(after)
    moved = replaced(d.written_out(term), {state: after})
    if d.slip(0.2):  # the second step needs a draw of its own
        term, moved = f"next({term})", replaced(moved, {state: after})
    match d.pick("mean", "surely", "always"):
        case "mean":
            d.conclude(f"E[next({term})] == E[{moved}]", rule="average")
        case "surely":
            d.conclude(f"surely(next({term}) == {moved})")
        case "always":
            d.conclude(f"always(surely(next({term}) == {moved}))")


def ville(d):
    """An event of chance at most p comes within n steps with chance at most p*n."""
    point, _ = d.new_draw()
    hit, clock, event = d.binder(), d.binder(kind="integers"), d.event(point)
    steps, p = d.number(d.pick(1, 2, 3)), d.pick("(1/2)", "(1/3)", "(2/3)", "1")
    tick = f"min({steps}, {clock} + 1)"
    d.new_process({hit: ("0", f"1 if {clock} < {steps} and {event} else {hit}"), clock: ("0", tick)})
    if not d.slip():
        d.hypotheses.append(f"P[{event}] <= {p}")
    potential, invariant = f"{hit} + {p}*({steps} - {clock})", f"{hit} >= 0 and {clock} <= {steps}"
    potential = d.abbreviation(potential) if d.maybe() else potential
    escape, safe = (
        d.pick("False", "False", f"{clock} > 1"),
        d.pick("False", f"{clock} >= {steps} and {hit} < 1"),
    )
    kept = d.apply("axioms.invariance", {"I": invariant})
    with d.suppose(invariant):
        gain = f"[{clock} < {steps}]*P[{event}]"
        drift = d.average(f"E[next({potential})] <= {hit} + {gain} + {p}*({steps} - {tick})")
    values = {"Phi": potential, "bad": f"{hit} >= 1", "escape": escape, "safe": safe, "I": "True"}
    bound = d.apply("axioms.ville", values, kept, drift)
    start = d.average(f"E[first({potential})] == {p}*{steps}")
    escapes = "" if escape == "False" or d.slip() else f" + P[ever({escape})]"
    d.conclude(f"P[ever({hit} >= 1)] <= {p}*{steps}{escapes}", bound, start)


def function_as_state(d):
    """A table of marks, in which each step marks the place that it draws."""
    point, _ = d.new_draw()
    marks, k, j = d.binder(kind="functions"), d.binder(), d.binder(whole=True)
    top = d.number(d.pick(1, 2))
    mark = f"lambda {k}: {top} if {d.pick(f'{k} == {point}', f'{k} == 1 and {point} > 0')} else {marks}({k})"
    d.new_process({marks: (f"lambda {k}: 0", mark)})
    place = d.integer()
    invariant = d.pick(f"{marks}({place}) <= {top}", f"all({marks}({j}) <= {top} for {j} in integers)")
    d.conclude(f"always({marks}({place}) <= {top})", d.apply("axioms.invariance", {"I": invariant}))


SCHEMES = {
    unfolding: 5,
    constant_under_binder: 2,
    arithmetic: 3,
    whole_numbers: 2,
    logic: 4,
    sums: 2,
    nested_means: 1,
    cases: 1,
    values_of_a_law: 3,
    means: 5,
    mean_from_a_fact: 2,
    conditional: 1,
    quantifiers: 3,
    induction: 1,
    fubini: 1,
    vectors: 1,
    unknown_points: 1,
    invariance: 3,
    one_move: 2,
    ville: 1,
    function_as_state: 1,
}


# Ways to use a scheme.


def directly(d, scheme):
    scheme(d)


def value_for(d, kind):
    """What `apply` is given for a variable, and what the statement then has in its place."""
    if kind in ("functions", "predicates"):
        parameter = d.binder()
        body = d.about(parameter) if kind == "functions" else d.event(parameter)
        role = d.role()
        d.let[role] = f"lambda {parameter}: {body}"
        return d.pick(role, d.let[role]), role
    if kind == "real_laws":
        text = d.law().text
    elif kind == "integers" and not d.slip(0.1):
        text = d.integer() if d.maybe() else d.variable(kind, new=True)
    elif kind in ("integers", "reals") and d.maybe(0.6):
        text = d.term(depth=d.pick(0, 0, 1))
    else:
        text = d.variable(kind, new=True)
    return text, text


def values_for(d, variables, pinned):
    given, written = {}, {}
    for role, kind in variables.items():
        if role in pinned:
            given[role] = written[role] = d.number(pinned[role])
        elif not d.process or kind in ("integers", "reals"):
            given[role], written[role] = value_for(d, kind)
    return given, written


def conclude_instance(d, statement, step, values):
    """If its binders keep their roles, a clash makes it what a substitution that captures would give."""
    d.near_miss(statement, " ".join(values.values()))
    d.conclude(d.rebound(statement) if d.maybe() else statement, step)


def as_a_lemma(d, scheme):
    helper = Draft(d.page, "helper")
    scheme(helper)
    helper.write()
    d.kinds, d.process, d.draw = dict(helper.kinds), helper.process, helper.draw
    d.inherited = helper.inherited
    parameters = [helper.let.get(role, role) for role in helper.parameters]
    said = helper.written_out(" ".join([*helper.hypotheses, helper.shows, *parameters]))
    some = {role: kind for role, kind in helper.variables.items() if role in said and d.maybe(0.8)}
    given, written = values_for(d, some, helper.pinned)

    def instance(text):
        return replaced(helper.written_out(text), written)

    if not d.process:
        d.draw = instance(helper.draw)
    for role in helper.parameters:
        if role in helper.let:
            d.let[role] = instance(helper.let[role])
        elif role in written and not d.slip():
            d.let[role] = written[role]
    d.hypotheses += [instance(text) for text in helper.hypotheses if not d.slip(0.05)]
    statement = instance(helper.shows)
    conclude_instance(d, statement, d.apply("helper", given), given)


def supposing_the_hypotheses(d):
    """Move the proof so far into a `suppose` block. It is a slip to leave the hypotheses as they are."""
    if not d.hypotheses or d.slip(0.3):
        return []
    supposed, d.hypotheses = d.hypotheses, []
    d.lines = [f"with claim.suppose(*{quoted(supposed)}):", *(f"    {line}" for line in d.lines)]
    return supposed


def at_other_values(d, scheme):
    scheme(d)
    supposed = [*map(d.written_out, supposing_the_hypotheses(d))]
    statement, fixed = d.written_out(d.shows), d.written_out(d.draw) + " ".join(d.parameters)
    numbers = {role: kind for role, kind in d.variables.items() if kind in ("reals", "integers")}
    some = {role: kind for role, kind in numbers.items() if role in statement and role not in fixed}
    d.variables = {}  # so that the values bring in new ones
    given, written = values_for(d, some, d.pinned if supposed else {})
    d.hypotheses += [replaced(text, written) for text in supposed]
    conclude_instance(d, replaced(statement, written), d.apply(d.last, given), given)


def for_all_values(d, scheme):
    scheme(d)
    supposed = supposing_the_hypotheses(d)
    statement = f"implies({' and '.join(supposed)}, {d.shows})" if supposed else d.shows
    said = d.written_out(statement) + " ".join(d.parameters)
    numbers = [role for role, kind in d.variables.items() if kind in ("reals", "integers") and role in said]
    role = d.pick(*numbers) if numbers else d.binder()
    over = d.pick("integers", "range(-1, 4)") if role in d.page.whole else "reals"
    d.conclude(f"all({statement} for {role} in {over})", d.last)


def with_a_late_name(d, scheme):
    """`let` names something for the proof. It is a slip to name what the statement has spoken of."""
    scheme(d)
    if d.let and d.slip(0.3):
        role = d.pick(*d.let)
        d.lines.insert(0, f"claim.let(**{table({role: d.let.pop(role)})})")
    else:
        role = d.role()
        d.lines.insert(d.pick(0, len(d.lines)), f"claim.let(**{table({role: d.shows})})")
        d.conclude(d.shows, d.have(role, d.last))


USES = {directly: 8, as_a_lemma: 5, at_other_values: 3, for_all_values: 2, with_a_late_name: 2}

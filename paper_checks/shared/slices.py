"""The sphere, cut into slices along one vector and seen along another."""

from halfspaces.audit import Lemma, Setting, axioms

SPHERE = Setting(integers="d", vectors="u v w x z", functions="f", draw="x in sphere(d)")
#: The coordinate at the cosine c from an axis, in the slice at height a. z is the point within that slice.
SLICE = Setting(let={"seen": "lambda c, a: c*a + sqrt(1 - c**2)*(sqrt(1 - a**2)*(e_1@z))"})

lemma = oblique_slices = Lemma(
    "the lemma on slices seen from any angle",
    SPHERE + SLICE,
    hypotheses=["d >= 2", "u in sphere(d)", "v in sphere(d)"],
    shows="E[f(v@x, u@x)] == E[E(f(v@x, seen(u@v, v@x)) for z in sphere(d - 1))]",
)
lemma.let(sine="sqrt(1 - (u@v)**2)", rest="u - (u@v)*v", g="lambda a, b: f(a, (u@v)*a + sine*b)")
with lemma.suppose("sine > 0"):
    turned = lemma.average("E[f(v@x, u@x)] == E[g(v@x, (rest/sine)@x)]")
    apart = lemma.have(lemma.shows, by=[turned, lemma.apply(axioms.slices, a="v", b="rest/sine", f="g")])
with lemma.suppose("sine == 0"):
    with lemma.suppose("x in sphere(d)"):
        along = lemma.have("rest@rest == 0 and rest@x == 0 and u@x == (u@v)*(v@x)")
    parallel = lemma.average(lemma.shows, by=[along])
lemma.qed(by=[apart, parallel])

lemma = any_coordinate = Lemma(
    "the lemma that all coordinates have one law",
    SPHERE,
    hypotheses=["d >= 2", "u in sphere(d)"],
    shows="E[f(u@x)] == E[f(e_1@x)]",
)
lemma.qed(by=[lemma.apply(axioms.projection, a=a, b=a, theta=0, f="lambda a, b: f(a)") for a in ("u", "e_1")])

lemma = split = Lemma(
    "the lemma that splits a coordinate in two",
    SPHERE + SLICE,
    hypotheses=["d >= 2", "-1 <= c <= 1"],
    shows="E[f(e_1@x)] == E[E(f(seen(c, e_1@x)) for z in sphere(d - 1))]",
)
with lemma.suppose("u in sphere(d)", "u@e_1 == c"):
    sliced = lemma.apply(oblique_slices, v="e_1", f="lambda a, b: f(b)")
    given_u = lemma.have(lemma.shows, by=[sliced, lemma.apply(any_coordinate)])
# There is such a u, since any point but the poles gives one, and the poles hold no mass.
with lemma.suppose("w in sphere(d)", "abs(e_1@w) < 1"):
    lemma.let(k="sqrt(1 - c**2)/sqrt(1 - (e_1@w)**2)", tilted="(c - k*(e_1@w))*e_1 + k*w")
    length = lemma.have("k**2*(1 - (e_1@w)**2) == 1 - c**2")
    unit = lemma.have("tilted@tilted == 1 and tilted in sphere(d)", by=[length])
    given_w = lemma.apply(given_u, u="tilted", by=[unit])
poles = [lemma.apply(axioms.thin_slices, a="e_1", r=r) for r in (1, -1)]
with lemma.suppose(f"not {lemma.shows}"):
    only_poles = lemma.average("P[e_1@x == 1] + P[e_1@x == -1] >= 1", by=[given_w])
lemma.qed(by=[*poles, only_poles])

"""Half the score of a similarity is a linear function of norm at most 1, in a kernel's feature space."""

from halfspaces.audit import Lemma, Setting, axioms
from paper_checks.shared.minima import near_minimum

CLASSES = "R_plus", "R_minus"
SIMILARITY = Setting(
    laws="D Q R_plus R_minus",
    points="x z a b",
    vectors="u w d",
    functions="K y c",
    vector_functions="phi",
    let={
        "g": "lambda x: E(K(x, z) for z in R_plus) - E(K(x, z) for z in R_minus)",
        "score": "lambda x: g(x)/2",
        "L": "lambda a, b: (E(K(a, z)*K(b, z) for z in R_plus) + E(K(a, z)*K(b, z) for z in R_minus))/2",
        "form": "E(c(a)*c(b)*L(a, b) for a in Q for b in Q)",
    },
    given=[*(f"all(z in D for z in {R})" for R in CLASSES), "all(abs(K(x, z)) <= 1 for x in D for z in D)"],
)
K_IS_KERNEL = "all(K(x, z) == phi(x)@phi(z) for x in D for z in D)"
L_IS_KERNEL = "all(L(a, b) == L(b, a) and L(a, a) <= 1 for a in D for b in D) and form >= 0"
SCORE_IS_SHORT = "E(c(a)*score(a) for a in Q)**2 <= form"

NEAR = "all(implies(d@d <= 1, abs(u@d - f(d)) <= 3*e) for d in vectors)"
lemma = riesz = Lemma(
    "Riesz's representation, nearly",
    Setting(vectors="u w d", functions="f", let={"represents": f"lambda u: u@u <= 1 and {NEAR}"}),
    hypotheses=[
        "0 < e <= 1",
        "all(f(w + t*d) == f(w) + t*f(d) for w in vectors for d in vectors for t in reals)",
        "all(2*abs(f(w)) <= w@w + 1 for w in vectors)",
    ],
    shows="any(represents(u) for u in vectors)",
)
# Take a near-minimum w of the objective, and shrink it into the unit ball.
lemma.let(objective="lambda w: w@w/2 - f(w)")
linear, short = lemma.have("f(w + t*d) == f(w) + t*f(d)"), lemma.have("2*abs(f(w)) <= w@w + 1")
with lemma.suppose("all(objective(w) <= objective(d) + e**2/2 for d in vectors for t in reals)"):
    least = lemma.apply(lemma.have("objective(w) <= objective(d) + e**2/2"), d="w + t*d")
    slope = lemma.have("t*(f(d) - w@d) <= (t**2*(d@d) + e**2)/2", by=[least, linear])
    length = lemma.have("(1 - e)*(w@w) <= 1 + e", by=[short, lemma.apply(slope, d="w", t="-e")])
    both_ways = [lemma.apply(slope, t=t) for t in ("e", "-e")]
    with lemma.suppose("d@d <= 1"):
        near = lemma.have("abs(w@d - f(d)) <= e and abs(f(d)) <= 1", by=both_ways)
    shrunk = lemma.have("represents((1 - e)*w)", by=[length, near])
    witness = lemma.apply(lemma.have(f"implies(represents(u), {lemma.shows})"), u="(1 - e)*w")
    found = lemma.have(lemma.shows, by=[shrunk, witness])
exists = lemma.apply(
    near_minimum,
    F="lambda w, theta: objective(w)",
    A=f"lambda w, theta: {lemma.shows}",
    delta="e**2/2",
    bound="-1/2",
    by=[short, found],
)
lemma.qed(by=[exists])

FITS = "u@u <= 1 and all(abs(u@phi(x) - score(x)) <= 3*e for x in D)"
lemma = class_means = Lemma(
    "the difference of the class means",
    SIMILARITY,
    hypotheses=[K_IS_KERNEL, "0 < e <= 1"],
    shows=f"any({FITS} for u in vectors)",
)
lemma.let(along="lambda R, w: E(w@phi(z) for z in R)", f="lambda w: (along(R_plus, w) - along(R_minus, w))/2")
with lemma.suppose("z in D"):
    unit = lemma.have("phi(z)@phi(z) == K(z, z) <= 1")
    short = lemma.have("2*abs(w@phi(z)) <= w@w + 1", by=[unit])
sums = [lemma.average(f"along({R}, w + t*d) == along({R}, w) + t*along({R}, d)") for R in CLASSES]
sizes = [lemma.average(f"-(w@w + 1) <= 2*along({R}, w) <= w@w + 1", by=[short]) for R in CLASSES]
with lemma.suppose("x in D"):
    scores = [lemma.average(f"along({R}, phi(x)) == E(K(x, z) for z in {R})") for R in CLASSES]
    with lemma.suppose(NEAR):
        near = lemma.have("abs(u@phi(x) - score(x)) <= 3*e", by=[lemma.apply(unit, z="x"), *scores])
found = lemma.have(f"all(implies(u@u <= 1 and {NEAR}, {FITS}) for u in vectors)", by=[near])
lemma.qed(by=[lemma.apply(riesz, by=[*sums, *sizes]), found])

SCORED = "E(c(a)*E(K(a, z) for z in {}) for a in Q)"
FORM = "E(c(a)*c(b)*E(K(a, z)*K(b, z) for z in {}) for a in Q for b in Q)"
lemma = mean_square = Lemma(
    "the square of a mean score",
    Setting(laws="Q R", points="a b z", functions="K c"),
    shows=f"{SCORED.format('R')}**2 <= {FORM.format('R')}",
)
# With z drawn first, the two sides are the square of the mean of h and the mean of its square.
lemma.let(
    h="lambda z: E(c(a)*K(a, z) for a in Q)",
    mean="E(h(z) for z in R)",
    term="lambda a, b, z: c(a)*c(b)*K(a, z)*K(b, z)",
)
left = lemma.average(f"{SCORED.format('R')} == E(c(a)*K(a, z) for a in Q for z in R)")
swap = lemma.apply(axioms.fubini, A="Q", B="R", f="lambda a, z: c(a)*K(a, z)")
inner = lemma.apply(axioms.fubini, A="R", B="Q", f="lambda z, b: term(a, b, z)")
outer = lemma.apply(axioms.fubini, A="R", B="Q", f="lambda z, a: E(term(a, b, z) for b in Q)")
row = lemma.average(
    "E(c(a)*c(b)*E(K(a, z)*K(b, z) for z in R) for b in Q) == E(term(a, b, z) for b in Q for z in R)"
)
right = lemma.average(
    f"{FORM.format('R')} == E(term(a, b, z) for a in Q for z in R for b in Q)", by=[inner, row]
)
factor = lemma.average("E(term(a, b, z) for b in Q) == c(a)*K(a, z)*h(z)")
with lemma.suppose("t == h(z)"):
    product = lemma.average("E(term(a, b, z) for a in Q for b in Q) == t*h(z)", by=[factor])
jensen = lemma.average(
    "E(term(a, b, z) for z in R for a in Q for b in Q) >= 2*t*mean - t**2",
    by=[lemma.apply(product, t="h(z)")],
)
lemma.qed(by=[left, swap, right, outer, lemma.apply(jensen, t="mean")])

lemma = landmark_kernel = Lemma("the kernel L", SIMILARITY, shows=f"{L_IS_KERNEL} and {SCORE_IS_SHORT}")
lemma.let(M="lambda R, a, b: E(K(a, z)*K(b, z) for z in R)")
symmetric = [lemma.average(f"M({R}, a, b) == M({R}, b, a)") for R in CLASSES]
with lemma.suppose("a in D"):
    diagonal = [lemma.average(f"M({R}, a, a) <= 1") for R in CLASSES]
halves = lemma.average("2*form == " + " + ".join(map(FORM.format, CLASSES)))
difference = lemma.average("2*E(c(a)*score(a) for a in Q) == " + " - ".join(map(SCORED.format, CLASSES)))
squares = [lemma.apply(mean_square, R=R) for R in CLASSES]
norm = lemma.have(SCORE_IS_SHORT, by=[halves, difference, *squares])
lemma.qed(by=[*symmetric, *diagonal, norm])

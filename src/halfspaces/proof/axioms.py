"""The axioms and the computations that a proof may take on trust.

tests/proof/test_axioms.py evaluates every axiom, beside a false variant that must fail.
"""

from halfspaces.proof.setting import Setting
from halfspaces.proof.statements import Axiom

NUMBERS = Setting()
SPHERE = Setting(integers="d", vectors="a b x", functions="f", draw="x in sphere(d)")
UNIT_PAIR = ["d >= 2", "a in sphere(d)", "b in sphere(d)", "0 <= theta <= pi", "a@b == cos(theta)"]

exponential = Axiom(
    "exponential",
    "The exponential turns sums into products, and lies above its tangent at 0.",
    NUMBERS,
    [],
    "exp(a + b) == exp(a)*exp(b) and exp(a) >= 1 + a",
)
concave_sine = Axiom(
    "concave sine",
    "On [0, π] the sine lies below each of its tangents.",
    NUMBERS,
    ["0 <= a <= pi", "0 <= b <= pi"],
    "sin(b) <= sin(a) + cos(a)*(b - a)",
)
angle_sum = Axiom(
    "angle sum", "The cosine of a sum.", NUMBERS, [], "cos(a + b) == cos(a)*cos(b) - sin(a)*sin(b)"
)
gamma_function = Axiom(
    "gamma function",
    "The recurrence of the gamma function, and its two first values.",
    NUMBERS,
    ["a > 0"],
    "Gamma(a + 1) == a*Gamma(a) and Gamma(1) == 1 and Gamma(1/2) == sqrt(pi)",
)
induction = Axiom(
    "induction",
    "Induction on the integers.",
    Setting(integers="m n", predicates="A"),
    ["n >= m", "A(m)", "all(implies(j >= m and A(j), A(j + 1)) for j in integers)"],
    "A(n)",
)

symmetry = Axiom(
    "symmetry",
    "A coordinate of a uniform point of the sphere is symmetric about 0.",
    SPHERE,
    ["d >= 1", "a in sphere(d)"],
    "E[f(a@x)] == E[f(-(a@x))]",
)
coordinate = Axiom(
    "law of a coordinate",
    "A coordinate is ±1 on a line, the sine of a uniform angle on a circle, and has a density above that.",
    SPHERE,
    ["d >= 1", "a in sphere(d)", "0 < r < 1"],
    "P[abs(a@x) <= r] == (0 if d == 1 else 2*asin(r)/pi if d == 2 else"
    " 2*Gamma(d/2)/(sqrt(pi)*Gamma((d - 1)/2)) * r*E((1 - z**2)**((d - 3)/2) for z in uniform(0, r)))",
)
thin_slices = Axiom(
    "thin slices",
    "A hyperplane holds no mass.",
    SPHERE,
    ["d >= 2", "a in sphere(d)"],
    "P[a@x == r] == 0",
)
slices = Axiom(
    "slices",
    "Given one coordinate, the rest of the point is uniform on a smaller sphere.",
    SPHERE,
    ["d >= 2", "a in sphere(d)", "b in sphere(d)", "a@b == 0"],
    "E[f(a@x, b@x)] == E[E(f(a@x, sqrt(1 - (a@x)**2)*(e_1@z)) for z in sphere(d - 1))]",
)
random_hyperplane = Axiom(
    "random hyperplane",
    "A random hyperplane parts two vectors with a chance in proportion to their angle.",
    SPHERE,
    UNIT_PAIR,
    "P[(a@x)*(b@x) < 0] == theta/pi",
)
projection = Axiom(
    "projection on a plane",
    "A uniform point's shadow on a plane has a uniform angle φ and an independent length r, whose law is "
    "called radius(d).",
    SPHERE,
    UNIT_PAIR,
    "E[f(a@x, b@x)] == E(f(r*cos(phi), r*cos(phi - theta)) for phi in uniform(0, 2*pi) for r in radius(d))",
)
shadow = Axiom(
    "length of a shadow",
    "The tail of the law radius(d), which is that of the length of a uniform point's shadow on a plane.",
    Setting(integers="d"),
    ["d >= 2", "0 <= t <= 1"],
    "P(r**2 >= t for r in radius(d)) == (1 - t)**((d - 2)/2)",
)

invariance = Axiom(
    "invariance",
    "What is true of a process at its start, and is kept by each step, is true of every state it can reach.",
    NUMBERS,
    ["surely(first(I))", "always(implies(I, surely(next(I))))"],
    "always(I)",
    templates="I",
)
ville = Axiom(
    "Ville's inequality",
    "If the mean of a potential Φ ≥ 0 never rises, the chance that it ever reaches 1 is at most its first "
    "mean. Φ need behave only until the run is bad, has escaped, or is safe for good; I holds until then.",
    Setting(let={"running": "I and not (bad or escape or safe)"}),
    [
        "surely(first(I))",
        "always(implies(running, surely(next(I))))",
        "always(implies(safe, not bad and surely(next(safe))))",
        "always(Phi >= 0)",
        "always(implies(I and bad and not escape, Phi >= 1))",
        "always(implies(running, E[next(Phi)] <= Phi))",
    ],
    "P[ever(bad)] <= E[first(Phi)] + P[ever(escape)]",
    templates="Phi bad escape safe I",
)

uniform_interval = Axiom(
    "uniform interval",
    "A uniform number falls in an interval with a chance equal to its length.",
    NUMBERS,
    ["0 <= a <= 1"],
    "P(z < a for z in uniform(0, 1)) == a",
)
fubini = Axiom(
    "Fubini's theorem",
    "Means over two independent draws can be taken in either order.",
    Setting(laws="A B", functions="f"),
    [],
    "E(f(a, b) for a in A for b in B) == E(f(a, b) for b in B for a in A)",
)
independence = Axiom(
    "independence",
    "For m independent draws, the mean of a product is the product of the means. A sample S is itself a law, "
    "the uniform one on its members.",
    Setting(integers="m", laws="D", functions="f"),
    ["m >= 1"],
    "E(exp(m*E(f(z) for z in S)) for S in sample(D, m)) == E(exp(f(z)) for z in D)**m",
)
hoeffding = Axiom(
    "Hoeffding's lemma",
    "Given an event R, a variable in [−1, 1] with mean μ has at most a Gaussian's exponential moments.",
    Setting(laws="D", functions="f", predicates="R", draw="z in D"),
    ["surely(abs(f(z)) <= 1)", "E[[R(z)]*f(z)] == mu*P[R(z)]"],
    "E[[R(z)]*exp(t*f(z))] <= P[R(z)]*exp(t*mu + t**2/2)",
)

ALL = tuple(value for value in list(vars().values()) if isinstance(value, Axiom))
#: The classes whose programs are trusted. Any other, even a subclass of one, gives an assumption.
COMPUTATIONS = (
    "halfspaces.geometry.good_updates:GoodUpdates",
    "halfspaces.geometry.chain.statements:MeanGain",
    "halfspaces.geometry.chain.statements:BandIntegrals",
    "halfspaces.geometry.chain.statements:Certified",
)

"""A reasonable set for a kernel with a margin, from a near-minimum of a soft-margin objective.

Write v for yφ. The set R holds the points that a vector w scores below a level θ, with a soft edge. Where the
objective's slope is nearly 0, R has the mass that was asked for, and e·w is nearly E[R v]. So the points
outside R have a larger gap than those in it, whose mean gap is a squared length, and so nearly γ² at least.
"""

from halfspaces.audit import Lemma, Setting
from paper_checks.shared.minima import near_minimum

RAMP = Setting(
    let={
        "ramp": "lambda s: min(1, max(0, s))",
        "huber": "lambda s: (max(0, s)**2 - max(0, s - 1)**2)/2",  # its derivative is the ramp
    }
)
STEPS = "for d in vectors for t in reals"
FLAT = "e*(w@d) - along(d) + t*(p - mass) >= -e*(1 + d@d + t**2)/2"
SOFT_MARGIN = RAMP + Setting(
    laws="D",
    points="x z",
    vectors="u w d",
    vector_functions="v",
    draw="z in D",
    let={
        "R": "lambda z: ramp(theta - w@v(z))",
        "p": "E[R(z)]",
        "along": "lambda d: E[R(z)*(d@v(z))]",
        "penalty": "lambda w, theta: E[huber(theta - w@v(z))]",
        "objective": "lambda w, theta: e*(w@w)/2 - mass*theta + penalty(w, theta)",
        "nearly_least": f"all(objective(w, theta) <= objective(d, t) + e**2/6 {STEPS})",
        "flat": f"all({FLAT} {STEPS})",
    },
    given=["surely(v(z)@v(z) <= 1)"],
)

lemma = smooth = Lemma(
    "the smoothness of Huber's loss", RAMP, shows="huber(r) <= huber(s) + ramp(s)*(r - s) + (r - s)**2/2"
)
lemma.qed()

lemma = stationary = Lemma(
    "the slope at a near-minimum", SOFT_MARGIN, hypotheses=["0 < e <= 1", "nearly_least"], shows="flat"
)
with lemma.suppose("z in D"):
    curve = lemma.apply(smooth, r="theta + t - (w + d)@v(z)", s="theta - w@v(z)")
    move = lemma.have("(t - d@v(z))**2/2 <= t**2 + d@d")
rise = lemma.average(
    "penalty(w + d, theta + t) <= penalty(w, theta) + t*p - along(d) + t**2 + d@d", by=[curve, move]
)
scaled = lemma.average("along(e/3*d) == e/3*along(d)")
no_fall = lemma.apply(lemma.have("nearly_least"), d="w + e/3*d", t="theta + e/3*t")
lemma.qed(by=[lemma.apply(rise, d="e/3*d", t="e/3*t"), scaled, no_fall])

lemma = bounded_below = Lemma(
    "the lower bound on the objective",
    SOFT_MARGIN,
    hypotheses=["e > 0", "0 <= mass <= 1"],
    shows="objective(w, theta) >= -1/(2*e) - 1/2",
)
with lemma.suppose("z in D"):
    short = lemma.have("mass*(w@v(z)) <= e*(w@w)/2 + 1/(2*e)")
lemma.qed(by=[lemma.average(lemma.shows, by=[short])])

lemma = mean_gap = Lemma(
    "the mean gap within R",
    hypotheses=["0 < e <= 1", "0 <= q <= 1", "a >= q - e", "a**2 <= s", "m >= s - e*(1 + s)/2"],
    shows="m >= q**2 - 3*e",
)
lemma.qed()

lemma = one_point = Lemma(
    "the loss of one point",
    RAMP,
    hypotheses=[
        "gamma > 0 and 0 < tau <= p <= 1 and 0 < 10*e <= tau**3",
        "e*theta*p >= (gamma*p)**2 - 3*e",
        "total >= e*s - e",
        "total >= (gamma**2 - 1)*p",
    ],
    shows="gamma**2*max(0, 1 - total/p/gamma**2) <= ramp(theta - s) + tau/2",
)
with lemma.suppose("theta - s < 1"):
    outside = lemma.have("total*p >= (e*theta - 2*e)*p >= (gamma*p)**2 - 5*e >= (gamma**2 - tau/2)*p**2")
lemma.qed(by=[outside])

lemma = cone = Lemma(
    "the angle between two points with a margin",
    Setting(vectors="u a b"),
    hypotheses=["u@u == 1 and a@a <= 1 and b@b <= 1", "min(u@a, u@b) >= gamma > 0"],
    shows="a@b >= gamma**2 - 1",
)
lemma.qed(by=[lemma.have("(a + b - 2*gamma*u)@(a + b - 2*gamma*u) >= 0")])

WITH_MARGIN = SOFT_MARGIN + Setting(
    let={
        "mass": "tau + e",
        "loss": "E(max(0, 1 - along(v(x))/p/gamma**2) for x in D)",
        "good": "p >= tau and loss <= 2*tau/gamma**2",
    },
    given=["0 < gamma <= 1", "0 < tau <= 1/2", "0 < 10*e <= tau**3", "u@u == 1", "surely(u@v(z) >= gamma)"],
)
lemma = good_set = Lemma("the goodness of R", WITH_MARGIN, hypotheses=["flat"], shows="good")
flat = lemma.have(FLAT)
size = lemma.have(
    "tau <= p <= 6*tau/5",
    by=[lemma.average("along(0*u) == 0"), *(lemma.apply(flat, d="0*u", t=t) for t in (1, -1))],
)
along_u = [lemma.average("along(u) >= gamma*p"), lemma.apply(flat, d="u", t=0)]
long = lemma.apply(
    mean_gap,
    q="gamma*p",
    a="e*(w@u)",
    s="e**2*(w@w)",
    m="e*theta*p",
    by=[size, *along_u, lemma.average("-along(-e*w) <= e*theta*p"), lemma.apply(flat, d="-e*w", t=0)],
)
with lemma.suppose("x in D"):
    along_x = [lemma.average("along(-v(x)) == -along(v(x))"), lemma.apply(flat, d="-v(x)", t=0)]
    own = lemma.have("v(x)@v(x) <= 1 and u@v(x) >= gamma")
    with lemma.suppose("z in D"):
        angle = lemma.apply(cone, a="v(x)", b="v(z)", by=[own])
    least = lemma.average("along(v(x)) >= (gamma**2 - 1)*p", by=[angle])
    at_x = lemma.apply(one_point, total="along(v(x))", s="w@v(x)", by=[size, long, own, *along_x, least])
lemma.qed(by=[size, lemma.average("gamma**2*loss <= p + tau/2", by=[size, at_x])])

lemma = some_good_set = Lemma(
    "the existence of a good R", WITH_MARGIN, shows="any(good for w in vectors for theta in reals)"
)
with lemma.suppose("nearly_least"):
    good = lemma.apply(good_set, by=[lemma.apply(stationary)])
found = lemma.apply(
    near_minimum,
    F="objective",
    A="lambda w, theta: good",
    delta="e**2/6",
    bound="-1/(2*e) - 1/2",
    by=[lemma.apply(bounded_below), good],
)
lemma.qed(by=[found])

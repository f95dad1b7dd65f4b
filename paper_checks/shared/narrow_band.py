"""In a narrow band, the height t = |v·x|/s of an asked point is nearly uniform between 0 and 1."""

from halfspaces.audit import Lemma, Setting, axioms, facts
from paper_checks.shared.prefactor import PREFACTOR

NARROW = Setting(
    integers="d j",
    vectors="v x",
    let={"asked": "abs(v@x) <= s", "t": "abs(v@x)/s"},
    draw="x in sphere(d)",
    given=["d >= 2", "v in sphere(d)", "0 < s*sqrt(d) <= 1/4"],
)
SLOPE = PREFACTOR + Setting(let={"slope": "2/pi if d == 2 else 31/32*C(d)"})

lemma = nearly_linear = Lemma(
    "the lemma on the mass of a narrow band",
    NARROW + SLOPE,
    shows="0 < slope*s <= P[asked] <= 32/31*slope*s",
)
lemma.let(height="(1 - z**2)**((d - 3)/2)", mean="E(height for z in uniform(0, s))", phi="asin(s)")
narrow = lemma.have("s > 0 and 16*d*s**2 <= 1 and s**2 <= 1/32 and s < 1")
lemma.keep(narrow)
with lemma.suppose("d >= 3"):
    with lemma.suppose("0 <= z <= s"):
        small = lemma.have("16*d*z**2 <= 1 and z**2 < 1")
        tangent = lemma.apply(facts.log_tangent, a="1/(1 - z**2)", by=[small])
        inverse = lemma.apply(facts.log_product, a="1 - z**2", b="1/(1 - z**2)", by=[small])
        logarithm = lemma.have("0 >= log(1 - z**2) >= -1/(16*d - 1)", by=[small, tangent, inverse])
        height = lemma.have("31/32 <= exp(-1/32) <= height <= 1", by=[small, logarithm])
    integral = lemma.average("31/32 <= mean <= 1", by=[height])
    high = lemma.have("0 < slope*s <= C(d)*s*mean <= 32/31*slope*s", by=[integral])
with lemma.suppose("d == 2"):
    tangents = [lemma.apply(axioms.concave_sine, a=a, b=b) for a, b in (("phi", 0), (0, "phi"))]
    circle = lemma.have("cos(phi) >= 31/32 and s <= phi <= 32/31*s", by=tangents)
lemma.qed(by=[lemma.apply(axioms.coordinate, a="v", r="s"), high, circle])

lemma = nearly_uniform = Lemma(
    "the lemma on the law of the height",
    NARROW + SLOPE,
    hypotheses=["0 <= r <= 1"],
    shows="abs(P[t <= r] - r*P[asked]) <= r*P[asked]/31",
)
scaled = lemma.average("P[t <= r] == P[abs(v@x) <= r*s]")
with lemma.suppose("r > 0"):
    masses = [lemma.apply(nearly_linear, s=width) for width in ("s", "r*s")]
    inner = lemma.have(lemma.shows, by=[scaled, *masses])
with lemma.suppose("r == 0"):
    flat = lemma.average("P[t <= r] == P[v@x == 0]")
lemma.qed(by=[inner, flat, lemma.apply(axioms.thin_slices, a="v", r=0)])

lemma = mean_height = Lemma(
    "the lemma on the moments of the height",
    NARROW,
    shows="E[[asked]*t] >= 0.466*P[asked] and 0.308*P[asked] <= E[[asked]*t**2] <= 0.359*P[asked]",
)
# Cut t off at the level r, and raise that level from 0 to 1 in a thousand steps.
lemma.let(plain="lambda r: E[[asked]*min(t, r)]", square="lambda r: E[[asked]*min(t, r)**2]")
lemma.let(above="lambda r: P[asked] - P[t <= r]", h="1/1000")
lemma.let(
    close="lambda r: plain(r) >= P[asked]*(r - r**2/2 - r/30)"
    " and abs(square(r) - P[asked]*(r**2 - 2*r**3/3)) <= P[asked]*(r**3/45 + r/400)"
)
mass = lemma.average("P[asked] >= 0")
with lemma.suppose("0 <= r <= 1 - h"):
    layer = lemma.average(
        "plain(r + h) - plain(r) >= h*above(r + h)"
        " and (2*r*h + h**2)*above(r + h) <= square(r + h) - square(r) <= (2*r*h + h**2)*above(r)"
    )
    shares = [lemma.apply(nearly_uniform, r=level) for level in ("r", "r + h")]
    with lemma.suppose("close(r)"):
        higher = lemma.have("close(r + h)", by=[mass, layer, *shares])
start = lemma.average("plain(0) == 0 and square(0) == 0")
with lemma.suppose("0 <= j <= 999", "close(j*h)"):
    step = lemma.have("close((j + 1)*h)", by=[lemma.apply(higher, r="j*h")])
every = lemma.apply(
    axioms.induction, A="lambda j: implies(j <= 1000, close(j*h))", m=0, n=1000, by=[start, step]
)
whole = lemma.average("plain(1) == E[[asked]*t] and square(1) == E[[asked]*t**2]")
lemma.qed(by=[mass, every, whole])

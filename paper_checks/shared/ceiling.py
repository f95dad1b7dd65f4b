"""The algebra of a falling ceiling on √w, the distance from the target in units of the band.

The ceiling falls from 2Kr to Kr in each period, and a halving doubles both it and the distance. The risk is
an exponential, at the rate m, of how far the distance is below the ceiling.
"""

from halfspaces.audit import Lemma, Setting, axioms
from paper_checks.shared.exponentials import below_pole

#: The distance √w, but rounded off below r, so that it has no infinite slope at w = 0.
ROUNDED = Setting(let={"root": "lambda w: sqrt(abs(w)) if w > r**2 else (w + r**2)/(2*r)"})
CEILING = Setting(let={"ceiling": "lambda j: K*r*sqrt(abs(4 - 3*j/N))"})

lemma = concave_root = Lemma(
    "the lemma on the rounded distance",
    ROUNDED,
    hypotheses=["r > 0", "w >= 0", "w_new >= 0"],
    shows="root(w_new) <= root(w) + (w_new - w)/(2*max(root(w), r))"
    " and root(4*w) <= 2*root(w) and w <= root(w)**2 and root(w) > 0 and (root(w) > r) == (w > r**2)",
)
lemma.qed()

lemma = slow_ceiling = Lemma(
    "the lemma on the fall of the ceiling",
    CEILING,
    hypotheses=["K >= 1", "r >= 4", "N >= 6*(K*r)**2", "0 <= j <= N - 1"],
    shows="ceiling(0) == 2*ceiling(N) == 2*K*r and K*r <= ceiling(j + 1) <= ceiling(j)"
    " and ceiling(j) - ceiling(j + 1) <= 0.252/ceiling(j)",
)
with lemma.suppose("c >= 4", "n >= 6*c**2", "p >= 1", "q >= 1", "p**2 - q**2 == 3/n"):
    squares = lemma.have("0 <= (c*p)**2 - (c*q)**2 <= 1/2 and c <= c*q <= c*p")
with lemma.suppose("4 <= b <= a", "a**2 - b**2 <= 1/2"):
    gap = lemma.have("a - b <= 0.252/a")
roots = lemma.have("K*r >= 4 and N > 0 and 4 - 3*j/N >= 4 - 3*(j + 1)/N >= 1 and 4 - 3*N/N == 1")
squares = lemma.apply(
    squares, c="K*r", n="N", p="sqrt(abs(4 - 3*j/N))", q="sqrt(abs(4 - 3*(j + 1)/N))", by=[roots]
)
lemma.qed(by=[roots, squares, lemma.apply(gap, a="ceiling(j)", b="ceiling(j + 1)", by=[roots, squares])])

#: The rate of the exponential potential at the rounded distance R, for each unit of w/2.
RATE = Setting(let={"lam": "m/max(R, r)"}, given=["r > 0", "0 < m/r <= 1/20"])

lemma = small_rate = Lemma(
    "the lemma on the rate of the potential",
    RATE,
    hypotheses=["R > 0", "S >= 0", "S**2 <= R**2", "5*m <= most"],
    shows="0 < lam <= 1/20 and 5*lam*S <= most",
)
lemma.qed()

lemma = net_drift = Lemma(
    "the lemma on the drift against the ceiling",
    RATE + Setting(let={"Psi": "exp(m*(R - c))", "beta": "exp(m*(r - K*r))"}),
    hypotheses=[
        *["A >= 0", "G <= 10/9*lam*A", "implies(R > r, G <= -0.28*lam*A)", "c >= K*r"],
        *["after <= Psi + Psi*(exp(0.252*lam)*(A + G) - A)", "kappa >= 1.4*(m/r)*beta"],
    ],
    shows="after <= Psi + kappa*A",
)
lemma.let(rise="exp(0.252*lam)*(A + G) - A")
rate = lemma.have("m > 0 and 0 < lam <= m/r and kappa*A >= 0")
with lemma.suppose("0 < l <= 1/20", "0 < e <= 1/(1 - 0.252*l)"):
    growth = lemma.have(
        "implies(G <= 10/9*l*A, e*(A + G) - A <= 1.4*l*A) and implies(G <= -0.28*l*A, e*(A + G) - A <= 0)"
    )
factor = lemma.apply(below_pole, a="0.252*lam", by=[rate])
growth = lemma.apply(growth, l="lam", e="exp(0.252*lam)", by=[rate, factor])
with lemma.suppose("R > r"):
    far = lemma.have("rise <= 0 and Psi*rise <= 0", by=[growth])
with lemma.suppose("R <= r"):
    near = lemma.have("Psi <= beta and rise <= 1.4*(m/r)*A", by=[rate, growth])
    near = lemma.have("Psi*rise <= beta*(1.4*(m/r)*A) <= kappa*A", by=[near])
lemma.qed(by=[rate, far, near])

RISK = Setting(
    let={
        "r": "4*sqrt(d)/zeta",
        "m": "zeta*(d - 1)/(5*sqrt(d))",
        "w": "2*(1 - u@v)/s**2",
        "beta": "exp(-0.8*(d - 1)*(K - 1))",
        "kappa": "0.07*zeta**2*beta",
        "risk": "min(1, exp(m*(root(w) - ceiling(count))))",
    }
)
lemma = scales = Lemma(
    "the lemma on the scales of the potential",
    Setting(let={name: RISK.let[name] for name in ("r", "m", "beta", "kappa")}),
    hypotheses=["d >= 2", "0 < zeta <= 1", "K >= 1", "N >= 96*K**2*d/zeta**2"],
    shows="r >= 4*sqrt(d) >= 4 and r**2 == 16*d/zeta**2 and N >= 6*(K*r)**2 >= 1"
    " and 0 < m/r <= 1/20 and 0 < 5*m <= zeta*sqrt(d - 1) and m*(r - K*r) == -0.8*(d - 1)*(K - 1)"
    " and kappa >= 1.4*(m/r)*exp(m*(r - K*r))",
)
lemma.qed(by=[lemma.have("0 < m/r <= zeta**2/20 and m*(r - K*r) == -0.8*(d - 1)*(K - 1)")])

lemma = one_risk = Lemma(
    "the lemma on the risk after a label",
    ROUNDED + CEILING,
    hypotheses=[
        *["K >= 1", "r >= 4", "N >= 6*(K*r)**2", "0 <= j <= N - 1", "m > 0", "w >= 0", "w_new >= 0"],
        *["root(w) <= ceiling(j)", "lam == m/max(root(w), r)", "w_new - w == 2*Delta"],
        "w_2 == 4*w_new and j_2 == 0 and j + 1 == N or w_2 == w_new and j_2 == j + 1",
    ],
    shows="min(1, exp(m*(root(w_2) - ceiling(j_2))))"
    " <= exp(m*(root(w) - ceiling(j)))*exp(0.252*lam)*exp(lam*Delta)",
)
lemma.let(y="m*(root(w) - ceiling(j))")
root, ceiling = lemma.apply(concave_root), lemma.apply(slow_ceiling)
with lemma.suppose("a_2 <= 2*a", "c_2 == 2*c"):
    halving = lemma.have("min(1, exp(m*(a_2 - c_2))) <= exp(m*(a - c))")
halving = lemma.apply(
    halving,
    a_2="root(4*w_new)",
    a="root(w_new)",
    c_2="ceiling(0)",
    c="ceiling(N)",
    by=[lemma.apply(concave_root, w="w_new"), ceiling],
)
with lemma.suppose("0 < M <= c", "lam == m/M", "b <= a + 2*Delta/(2*M)", "c - c_2 <= 0.252/c"):
    rise = lemma.have("m*(b - c_2) <= m*(a - c) + 0.252*lam + lam*Delta")
rise = lemma.apply(
    rise,
    M="max(root(w), r)",
    a="root(w)",
    b="root(w_new)",
    c="ceiling(j)",
    c_2="ceiling(j + 1)",
    by=[root, ceiling],
)
sums = [
    lemma.apply(axioms.exponential, a=a, b=b) for a, b in (("y", "0.252*lam"), ("y + 0.252*lam", "lam*Delta"))
]
lemma.let(before="exp(m*(root(w_new) - ceiling(j + 1)))", after="min(1, exp(m*(root(w_2) - ceiling(j_2))))")
label = lemma.have("before <= exp(y)*exp(0.252*lam)*exp(lam*Delta)", by=[rise, *sums])
with lemma.suppose("w_2 == 4*w_new", "j_2 == 0", "j + 1 == N"):
    last = lemma.have(
        "root(w_2) == root(4*w_new) and ceiling(j_2) == ceiling(0) and ceiling(j + 1) == ceiling(N)"
    )
    last = lemma.have("after <= before", by=[last, halving])
with lemma.suppose("w_2 == w_new", "j_2 == j + 1"):
    other = lemma.have("root(w_2) == root(w_new) and ceiling(j_2) == ceiling(j + 1) and after <= before")
lemma.qed(by=[label, last, other])

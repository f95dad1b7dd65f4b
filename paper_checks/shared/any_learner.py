"""Any learner at all, and why few answers cannot bring it near a uniform target.

Its histories form a binary tree. W adds up those below a node whose hypothesis is near the target, each
discounted by K for every answer that leads to it. By Hölder's inequality, W to the power α is a potential.
"""

from halfspaces.audit import Lemma, Process, Setting, axioms, facts
from paper_checks.shared.caps import same_cap
from paper_checks.shared.holder import CONJUGATE, holder, young

LEARNER = Process(
    "any learner",
    Setting(
        integers="d h labels",
        vectors="u",
        points="omega",
        predicates="yes",
        vector_functions="v",
        draw="z in uniform(0, 1)",
        let={"answer": "[not yes(omega, h, u) if z < eta else yes(omega, h, u)]"},
    ),
    parameters="yes omega u eta",
    state={"h": ("1", "2*h + answer"), "labels": ("0", "labels + 1")},
)
SEARCH = LEARNER.setting + Setting(
    integers="L k",
    let={
        "near": "lambda k: v(omega, k)@u >= cos(pi*epsilon)",
        "arrives": "P[ever(labels <= L and near(h))]",
        "cap": "P(e_1@u >= cos(pi*epsilon) for u in sphere(d))",
    },
)
UNIT = "all(v(omega, k) in sphere(d) for k in integers)"
# The nodes m answers below k are those from 2^m k up to 2^m (k + 1), and W(k, j) counts j such layers.
TREE = SEARCH + Setting(
    integers="i j n node",
    let={
        "before": "lambda y: sum([near(n)] for n in range(ceil(y)))",
        "layer": "lambda k, m: K**m*(before(2**m*(k + 1)) - before(2**m*k))",
        "W": "lambda k, j: sum(layer(k, j - 1 - i) for i in range(j))",
    },
    given=["K > 0"],
)

lemma = branching = Lemma(
    "the recursion of the weight below a node",
    TREE,
    hypotheses=["k >= 1", "j >= 0"],
    shows="W(k, j + 1) == [near(k)] + K*(W(2*k, j) + W(2*k + 1, j))",
)
powers = [lemma.apply(facts.next_power, a=base, n="j - 1 - i") for base in (2, "K")]
halves = lemma.have("layer(k, j - i) == K*(layer(2*k, j - 1 - i) + layer(2*k + 1, j - 1 - i))", by=powers)
lower = lemma.average("sum(layer(k, j - i) for i in range(j)) == K*W(2*k, j) + K*W(2*k + 1, j)", by=[halves])
ends = lemma.have("ceil(2**0*k) == k and ceil(2**0*(k + 1)) == k + 1")
top = lemma.have("layer(k, 0) == [near(k)]", by=[ends])
last = lemma.have("W(k, j + 1) == sum(layer(k, j - i) for i in range(j)) + layer(k, 0)")
lemma.qed(by=[lower, top, last])

lemma = nonnegative = Lemma(
    "the sign of that weight", TREE, hypotheses=["k >= 1", "L >= 0"], shows="W(k, L) >= 0"
)
lemma.let(A="lambda j: all(implies(node >= 1, W(node, j) >= 0) for node in integers)")
with lemma.suppose("j >= 0", "A(j)", "node >= 1"):
    known = lemma.have("A(j)")
    children = [lemma.apply(known, node=child) for child in ("2*node", "2*node + 1")]
    parent = lemma.have("W(node, j + 1) >= 0", by=[*children, lemma.apply(branching, k="node")])
every = lemma.apply(axioms.induction, m=0, n="L", by=[parent])
lemma.qed(by=[lemma.apply(every, node="k")])

lemma = mean_weight = Lemma(
    "the mean of that weight over the targets",
    TREE + Setting(let={"most": "lambda j: cap*((2*K)**j - 1)/(2*K - 1)"}),
    hypotheses=["d >= 2", UNIT, "2*K > 1", "L >= 0"],
    shows="E(W(1, L) for u in sphere(d)) <= most(L)",
)
lemma.let(mean="lambda k, j: E(W(k, j) for u in sphere(d))")
lemma.let(A="lambda j: all(implies(node >= 1, mean(node, j) <= most(j)) for node in integers)")
leaves = lemma.average("mean(node, 0) == 0")
with lemma.suppose("j >= 0", "A(j)", "node >= 1"):
    known = lemma.have("A(j)")
    children = [lemma.apply(known, node=child) for child in ("2*node", "2*node + 1")]
    split = lemma.average(
        "mean(node, j + 1) == P(near(node) for u in sphere(d)) + K*mean(2*node, j) + K*mean(2*node + 1, j)",
        by=[lemma.apply(branching, k="node")],
    )
    share = lemma.apply(same_cap, a="v(omega, node)", c="cos(pi*epsilon)")
    series = lemma.have(
        "most(j + 1) == cap + 2*K*most(j)", by=[lemma.apply(facts.next_power, a="2*K", n="j")]
    )
    parent = lemma.have("mean(node, j + 1) <= most(j + 1)", by=[*children, split, share, series])
every = lemma.apply(axioms.induction, m=0, n="L", by=[leaves, parent])
lemma.qed(by=[lemma.apply(every, node=1)])

CHANNEL = CONJUGATE + Setting(given=["0 <= eta < 1/2", "K**(a - 1) == eta**a + (1 - eta)**a", "L >= 0"])
lemma = one_target = Lemma(
    "the chance of finding one target", TREE + CHANNEL, shows="arrives <= W(1, L + 1)**alpha"
)
lemma.let(worth="lambda k, j: max(0, W(k, j))**alpha", Phi="worth(h, L + 1 - labels) if labels <= L else 0")
lemma.let(W_0="W(2*h, L - labels)", W_1="W(2*h + 1, L - labels)")
lemma.keep(lemma.have("0 < alpha < 1"))
with lemma.suppose("h >= 1", "labels <= L"):
    signs = [lemma.apply(nonnegative, k=child, L="L - labels") for child in ("2*h", "2*h + 1")]
    split = lemma.apply(branching, k="h", j="L - labels")
    weight = lemma.have(
        "min(W_0, W_1) >= 0 and W(h, L + 1 - labels) >= [near(h)] + K*(W_0 + W_1)", by=[*signs, split]
    )
    found = lemma.have("implies(near(h), Phi >= 1)", by=[weight])
    flipped = lemma.apply(axioms.uniform_interval, a="eta")
    drifts = []
    for truth, right, wrong in [("yes(omega, h, u)", "W_1", "W_0"), ("not yes(omega, h, u)", "W_0", "W_1")]:
        with lemma.suppose(truth):
            mean = lemma.average(
                f"E[next(Phi)] <= max(0, {wrong})**alpha*P[z < eta] + max(0, {right})**alpha*(1 - P[z < eta])"
            )
            convex = lemma.apply(
                holder,
                p="eta",
                q="1 - eta",
                x=f"max(0, {wrong})",
                y=f"max(0, {right})",
                S="max(0, W(h, L + 1 - labels))",
                by=[weight],
            )
            drifts.append(lemma.have("E[next(Phi)] <= Phi", by=[mean, flipped, convex]))
ville = lemma.apply(
    axioms.ville,
    Phi="Phi",
    bad="labels <= L and near(h)",
    safe="labels > L",
    escape=False,
    I="h >= 1",
    by=[found, *drifts],
)
start = lemma.average("E[first(Phi)] == worth(1, L + 1)")
lemma.qed(by=[ville, start, lemma.apply(nonnegative, k=1, L="L + 1")])

# A concave power lies below its tangent at S, and the mean of a tangent is the tangent of the mean.
lemma = uniform_target = Lemma(
    "the chance of finding a uniform target",
    TREE + CHANNEL + Setting(let={"total": "cap*((2*K)**(L + 1) - 1)/(2*K - 1)"}),
    hypotheses=["d >= 2", UNIT, "2*K > 1", "S > 0"],
    shows="E(arrives for u in sphere(d)) <= S**alpha*(1 - alpha + alpha*total/S)",
)
lemma.let(slope="S**alpha*alpha/S", root="W(1, L + 1)")
sign = lemma.apply(nonnegative, k=1, L="L + 1")
concave = lemma.apply(young, p=1, K=1, x="root", s="root/S", w=1, by=[sign])
chance = lemma.apply(one_target, by=[sign])
each = lemma.have("arrives <= S**alpha*(1 - alpha) + slope*root", by=[concave, chance])
linear = lemma.average(
    "E(arrives for u in sphere(d)) <= S**alpha*(1 - alpha) + slope*E(root for u in sphere(d))", by=[each]
)
lemma.qed(by=[linear, lemma.have("slope > 0"), lemma.apply(mean_weight, L="L + 1")])

lemma = solved = Lemma(
    "the last bound, solved for the labels",
    Setting(let={"total": "q*(B**(L + 1) - 1)/(B - 1)", "odds": "1 + (B - 1)*S/q"}),
    hypotheses=["B > 1", "L >= 0", "min(m, alpha, S) > 0", "m <= p <= m*(1 - alpha + alpha*total/S)"],
    shows="q > 0 and L >= log(odds)/log(B) - 1",
)
enough = lemma.have("total/S >= 1 and total >= S")
power = lemma.have("log(B) > 0 and B**(L + 1) > 1 and q > 0 and B**(L + 1) >= odds > 0", by=[enough])
lemma.qed(by=[power, lemma.have("(L + 1)*log(B) >= log(odds)", by=[power])])

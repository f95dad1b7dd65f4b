"""The exponential lies below its chords. Every moment in the similarity guarantee is bounded in this way."""

from halfspaces.audit import Lemma, Setting, axioms

lemma = convexity = Lemma(
    "the convexity of the exponential", hypotheses=["0 <= v <= 1"], shows="exp(v*a) <= 1 + v*(exp(a) - 1)"
)
lemma.qed(by=[lemma.apply(axioms.exponential, a=f"{end} - v*a", b="v*a") for end in ("a", "0")])

CHORD = "lambda r, k: ((1 + k)*exp(r) + (1 - k)*exp(-r))/2"
lemma = chord = Lemma(
    "Hoeffding's lemma for a coin",
    Setting(let={"chord": CHORD}, draw="z in uniform(0, 1)"),
    hypotheses=["-1 <= c <= 1"],
    shows="exp(r*c) <= chord(r, c) <= exp(r*c + r**2/2)",
)
lemma.let(heads="z < (1 + c)/2", coin="2*[heads] - 1")
tangents = [lemma.apply(axioms.exponential, a=f"{end} - r*c", b="r*c") for end in ("r", "-r")]
below = lemma.have("exp(r*c) <= chord(r, c)", by=tangents)
bias = lemma.apply(axioms.uniform_interval, a="(1 + c)/2")
means = lemma.average(
    "P[True] == 1 and E[[True]*coin] == 2*P[heads] - 1"
    " and E[[True]*exp(r*coin)] == exp(-r) + (exp(r) - exp(-r))*P[heads]"
)
moment = lemma.apply(
    axioms.hoeffding,
    D="uniform(0, 1)",
    R="lambda z: True",
    f="lambda z: coin",
    mu="c",
    t="r",
    by=[bias, means],
)
lemma.qed(by=[below, bias, means, moment])

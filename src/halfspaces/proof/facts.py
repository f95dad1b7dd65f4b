"""Everyday facts, proved once from the axioms for any proof to apply."""

from halfspaces.proof.axioms import angle_sum, concave_sine, exponential
from halfspaces.proof.inequalities import azuma, chebyshev, hoeffding, markov, union_bound  # noqa: F401
from halfspaces.proof.lemma import Lemma
from halfspaces.proof.setting import Setting

cauchy_schwarz = Lemma(
    "the Cauchy–Schwarz inequality", Setting(vectors="a b"), shows="(a@b)**2 <= (a@a)*(b@b)"
)
cauchy_schwarz.qed()

lemma = log_tangent = Lemma("the tangent of the logarithm", hypotheses=["a > 0"], shows="log(a) <= a - 1")
lemma.qed(by=[lemma.apply(exponential, a="log(a)", b=0)])

lemma = log_product = Lemma(
    "the logarithm of a product", hypotheses=["a > 0", "b > 0"], shows="log(a*b) == log(a) + log(b)"
)
lemma.qed(by=[lemma.apply(exponential, a="log(a)", b="log(b)")])

lemma = next_power = Lemma("the rule for powers", hypotheses=["a > 0"], shows="a**(n + 1) == a * a**n")
lemma.qed(by=[lemma.apply(exponential, a="n*log(a)", b="log(a)")])

lemma = decay = Lemma(
    "exponential decay", hypotheses=["a < 1", "n >= 0"], shows="0 < (1 - a)**n <= exp(-a*n)"
)
lemma.qed(by=[lemma.have("n*log(1 - a) <= -a*n", by=[lemma.apply(log_tangent, a="1 - a")])])

lemma = half_angle = Lemma("the half-angle formula", shows="1 - cos(a) == 2*sin(a/2)**2")
lemma.qed(by=[lemma.apply(angle_sum, a="a/2", b="a/2")])

lemma = sine_ratio = Lemma(
    "the decrease of sin(a)/a", hypotheses=["0 <= a <= b <= pi"], shows="a*sin(b) <= b*sin(a) <= b*a"
)
under_tangent = lemma.apply(concave_sine)
tangent_at_zero = lemma.apply(concave_sine, b=0)
lemma.qed(by=[under_tangent, tangent_at_zero, lemma.apply(concave_sine, a=0, b="a")])

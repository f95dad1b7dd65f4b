"""Products and powers of finite sums, multiplied out into one sum."""

from halfspaces.audit import Lemma, Setting, axioms, facts

SUMS = Setting(
    integers="a b i j k m n",
    functions="f g h G T",
    let={"H": "lambda n: sum(h(m) for m in range(n))", "total": "sum(g(i) for i in range(b))"},
)

lemma = split = Lemma(
    "the splitting of a sum",
    SUMS,
    hypotheses=["a >= 0", "b >= 0"],
    shows="H(a + b) == H(a) + sum(h(a + i) for i in range(b))",
)
lemma.let(splits="lambda j: H(a + j) == H(a) + sum(h(a + i) for i in range(j))")
lemma.qed(by=[lemma.apply(axioms.induction, A="splits", m=0, n="b")])

lemma = product_of_sums = Lemma(
    "the product of two sums",
    SUMS,
    hypotheses=["n >= 0", "b >= 1", "all(h(b*m + i) == f(m)*g(i) for m in integers for i in range(b))"],
    shows="H(b*n) == sum(f(m) for m in range(n))*total",
)
lemma.let(multiplies="lambda j: H(b*j) == sum(f(m) for m in range(j))*total")
with lemma.suppose("j >= 0"):
    rows = lemma.apply(split, a="b*j")
    row = lemma.average("sum(h(b*j + i) for i in range(b)) == f(j)*total")
lemma.qed(by=[lemma.apply(axioms.induction, A="multiplies", m=0, by=[rows, row])])

# G(j) is the j-th power of the total, and T(j, m) is the product of g over the j digits of m in base b.
lemma = power_of_sum = Lemma(
    "the power of a sum",
    SUMS,
    hypotheses=[
        "b >= 1 and k >= 0 and n == b**k",
        "G(0) == T(0, 0) == 1",
        "all(G(j + 1) == G(j)*total for j in range(k))",
        "all(T(j + 1, b*m + i) == T(j, m)*g(i) for j in range(k) for m in integers for i in range(b))",
    ],
    shows="G(k) == sum(T(k, m) for m in range(n))",
)
lemma.let(
    size="lambda j: ceil(b**j)",  # a range needs an integer
    expanded="lambda j: sum(T(j, m) for m in range(size(j)))",
    expands="lambda j: implies(j <= k, size(j) == b**j and G(j) == expanded(j))",
)
start = lemma.have("size(0) == 1 and expanded(0) == sum(T(0, m) for m in range(1)) == 1")
with lemma.suppose("0 <= j < k", "expands(j)"):
    power = lemma.apply(facts.next_power, a="b", n="j")
    grown = lemma.have("size(j + 1) == b*size(j) == b**(j + 1)", by=[power])
    product = lemma.apply(product_of_sums, f="lambda m: T(j, m)", h="lambda m: T(j + 1, m)", n="size(j)")
    step = lemma.have("expands(j + 1)", by=[grown, product])
lemma.qed(by=[lemma.apply(axioms.induction, A="expands", m=0, n="k", by=[start, step])])

"""What the solver is told besides the facts of `functions.py`. This list is only for readers.

tests/proof/test_built_in.py has the kernel prove each entry, and fails if the kernel gains a fact.
"""

from halfspaces.proof.setting import Setting

NAMES = Setting(integers="m n d", vectors="u v", laws="D", functions="f", predicates="A", draw="z in D")
FACTS = {
    "integers": "m + 1 <= n or m == n or n + 1 <= m",
    "equal_arguments": "implies(a == b, f(a) == f(b) and E[f(a, z)] == E[f(b, z)])",
    "constants": "3.141592 <= pi <= 3.141593 and 0.693147 <= log(2) <= 0.693148",
    "dot_product": "(a*u + v)@u == a*(u@u) + u@v and u@u >= 0 and (u@v)**2 <= (u@u)*(v@v)",
    "sphere": "implies(d >= 1, e_1 in sphere(d))"
    " and implies(u in sphere(d) and v in sphere(d) and (a*u + v)@(a*u + v) == 1, a*u + v in sphere(d))",
    "all": "implies(all(A(k) for k in range(n)) and 0 <= m < n, A(m))",
    "any": "implies(0 <= m < n and A(m), any(A(k) for k in range(n)))",
    "sum": "sum(f(k) for k in range(m, n))"
    " == (sum(f(k) for k in range(m, n - 1)) + f(n - 1) if m < n else 0)",
    "means": "E[a] == a and 0 <= P[A(z)] <= 1 and E[exp(f(z))] > 0",
    "range": "implies(m < n, (n - m)*E(f(k) for k in range(m, n)) == sum(f(k) for k in range(m, n)))",
    "ever": "0 <= P[ever(a > 0)] <= 1 and P[ever(False)] == 0",
}

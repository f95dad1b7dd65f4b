"""The paper's notation: the target u, the hypothesis v at the angle θ from it, and a uniform point x."""

from halfspaces.audit import Setting

NOTATION = Setting(
    integers="d",
    vectors="u v x",
    draw="x in sphere(d)",
    let={
        "y": "1 if u@x >= 0 else -1",
        "wrong": "(v@x)*(u@x) < 0",  # the paper's x ∈ ξ
        "asked": "abs(v@x) <= s",
        "v_new": "v - 2*(v@x)*x",
        "good": "1 - v_new@u <= (1 - v@u)*(1 - c/d)",
    },
)
UNIT = NOTATION + Setting(given=["d >= 2", "u in sphere(d)", "v in sphere(d)"])
AT_ANGLE = UNIT + Setting(given=["u@v == cos(theta)"])

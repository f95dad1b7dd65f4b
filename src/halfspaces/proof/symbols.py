"""How a name is printed in TeX."""

import unicodedata

GREEK = {
    *["alpha", "beta", "gamma", "delta", "epsilon", "eta", "theta", "kappa", "mu", "nu", "xi", "pi", "rho"],
    *[
        "sigma",
        "tau",
        "phi",
        "chi",
        "psi",
        "omega",
        "zeta",
        "Gamma",
        "Delta",
        "Lambda",
        "Phi",
        "Psi",
        "Omega",
    ],
}
RENAMED = {"lam": r"\lambda", "lamda": r"\lambda", "epsilon": r"\varepsilon"}


def symbol(name: str) -> str:
    """v_new is v′, s_0 has a subscript, and a word stands upright, as does a letter of another alphabet."""
    if name.endswith(("_new", "′")) and name != "_new":
        return symbol(name.removesuffix("_new") if name.endswith("_new") else name[:-1]) + "'"
    if name != name.strip("_"):
        return rf"\text{{{name}}}".replace("_", r"\_")
    stem, _, index = name.partition("_")
    stem = _spelt_out(stem)
    if stem in RENAMED or stem in GREEK or (len(stem) == 1 and stem.isascii()):
        head = RENAMED.get(stem) or ("\\" + stem if stem in GREEK else stem)
    else:
        return rf"\text{{{name.replace('_', ' ')}}}"
    if index and not index.isdigit():
        index = {"plus": "+", "minus": "-"}.get(index) or symbol(index)
    return f"{head}_{{{index}}}" if index else head


def _spelt_out(stem: str) -> str:
    """μ is the same symbol as mu."""
    if len(stem) > 1 or not unicodedata.name(stem).startswith("GREEK"):
        return stem
    word = unicodedata.name(stem).split()[-1]
    word = word.title() if stem.isupper() else word.lower()
    return word if word in GREEK or word in RENAMED else stem

"""Captions and mathematics as HTML that needs no network. Everything else is escaped."""

import logging
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import ParseError

from docutils.core import publish_parts
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml
from markupsafe import Markup, escape

from halfspaces.report.formats import Line, Prose
from halfspaces.report.wrapping import wrappable

REST = {
    "math_output": "MathML",
    "raw_enabled": False,
    "file_insertion_enabled": False,
    "_disable_config": True,
}


def _spaced(html: str) -> Markup:
    """Space MathML as TeX would: browsers pad and stretch bars and slashes, and do not set `log` apart."""
    html = re.sub(r">\n *(?=</?m)(?!<math)", ">", html)
    html = re.sub(r"<mo[^>]*>(?=[|‖/{}⌈⌉⌊⌋]<)", '<mo stretchy="false" lspace="0" rspace="0">', html)
    html = re.sub(r"<mi>([a-z]{2,})</mi>", r'<mi class="function">\1</mi>', html)
    return Markup(re.sub(r"<math.*?</math>", lambda math: wrappable(math[0]), html, flags=re.DOTALL))


def caption(file: Path) -> Markup:
    parts = publish_parts(file.read_text("utf-8"), str(file), writer="html5", settings_overrides=REST)
    return _spaced(re.sub(r"</math>([.,;:])", r"<mtext>\1</mtext></math>", parts["body"]))


@cache
def formula(tex: str) -> Markup:
    braced = re.sub(r"(\\[dt]?frac|\\sqrt|[_^])\s*(\d)", r"\1{\2}", tex)  # docutils reads \frac12 x as 12/x
    try:
        return _spaced(tex2mathml(braced))
    except (MathError, ParseError, AttributeError, IndexError) as error:  # the last two: unbalanced braces
        logging.getLogger("halfspaces").warning("shown as TeX: %s (%s)", tex, error)
        return Markup("<code>{}</code>").format(tex)


def prose(text: Line) -> Markup:
    """Text with $TeX$, `code` and powers in it."""
    forms: dict[str, Callable[[str], Markup]] = {
        "text": escape,
        "math": formula,
        "code": Markup("<code>{}</code>").format,
        "power": Markup("<sup>{}</sup>").format,
        "index": Markup("<sub>{}</sub>").format,
    }
    glued = re.sub(r"\$([^$]+)\$([.,;:]?)", _with_punctuation, str(text))
    return Markup().join(forms[kind](part) for kind, part in Prose(glued).pieces())


def _with_punctuation(found: re.Match[str]) -> str:
    """Outside the formula, a full stop could begin the next line."""
    return rf"${found[1]}\text{{{found[2]}}}$" if found[2] else found[0]


def line(text: Line) -> Markup:
    """Only `Prose` is typeset, so that users' text appears as it was given."""
    return prose(text) if isinstance(text, Prose) else escape(text)


def cell_line(text: Line) -> Markup:
    """The same in a table, where an interval may move to the next line but is never broken."""
    html = str(line(text))
    return Markup(re.sub(r"\[[^\s<>\]]+, [^\s<>\]]+\]", r'<span class="interval">\g<0></span>', html))

"""Words for the page, with the mathematics in them typeset."""

import re

from markupsafe import Markup, escape

from proofsteps.report.content.wording import printable
from proofsteps.report.html.mathml import as_written, written

_SUBSCRIPT = re.compile(r"(\w[\u0300-\u036f]*)_(?:\{([^{}]+)\}|(\d+|\w)(?![^\W_]))")
_SUPERSCRIPT = re.compile(r"\^(?:\{([^{}<]*)\}|(\w)\b)")
_OPAQUE = re.compile(r"⟦([^⟦⟧]*\\[^⟦⟧]*)⟧")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": "\N{NO-BREAK SPACE}"}


def prose(words: str) -> Markup:
    """One of our sentences. What it `quotes` is the author's LaTeX if it has a command, and else a printed term."""
    parts = re.split(r"`([^`]+)`", printable(words))
    return Markup().join(_quoted(each) if place % 2 else _printed(each) for place, each in enumerate(parts))


def _quoted(source: str) -> Markup:
    typeset = as_written(source, inline=True) if "\\" in source and "⟦" not in source else None
    return Markup('<span class="value">{}</span>').format(typeset or _printed(source))


def _printed(words: str) -> Markup:
    parts = _OPAQUE.split(words)
    return Markup().join(
        written(each, inline=True) if place % 2 else _scripted(each) for place, each in enumerate(parts)
    )


def _scripted(words: str) -> Markup:
    shown = _SUBSCRIPT.sub(lambda found: f"{found[1]}<sub>{found[2] or found[3]}</sub>", str(escape(words)))
    return Markup(_SUPERSCRIPT.sub(lambda found: f"<sup>{found[1] or found[2] or ''}</sup>", shown))


def typed(words: str) -> str:
    """The author's own, between two formulas."""
    return re.sub("|".join(_LIGATURES), lambda found: _LIGATURES[found[0]], words)


def title(words: str) -> Markup:
    """A heading or a remark, which has its formulas between dollars."""
    parts = re.split(r"\$([^$]+)\$", printable(words))
    return Markup().join(written(each, inline=True) if place % 2 else typed(each) for place, each in enumerate(parts))


def word_or_sign(joint: str) -> Markup:
    return written(joint) if joint.startswith("\\") else escape(printable(joint))

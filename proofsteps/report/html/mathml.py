"""Terms as MathML. The converter's own output leaves `<` as it is, so its tree is written out here."""

import html
import re
from collections.abc import Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from proofsteps.language.chains import Side, Unread
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.printing import latex, text
from proofsteps.language.terms import Term
from proofsteps.report.content.givens import Formula
from proofsteps.report.content.wording import printable, side_text, sign_of
from proofsteps.report.html.breaking import SIGNS, pieces

_KEPT = ("columnalign", "fence", "form", "linethickness", "minsize", "maxsize", "stretchy", "width")
_OPTIMA = kinds_with(Is.OPTIMUM | Is.OPTIMISER) | {"lim"}
_WITH_LIMITS = ("∑", "∏", *_OPTIMA)
_TALL = ("mfrac", "mtable", "msqrt", "mroot")
_UNDER = {"msub": "munder", "msubsup": "munderover"}
_SYNONYMS = {r"\mathop": "", r"\bm": r"\boldsymbol", r"\mathds": r"\mathbb", r"\mathbbm": r"\mathbb"}
_SYNONYMS |= {r"\lvert": "|", r"\rvert": "|", r"\lVert": r"\|", r"\rVert": r"\|", r"\arg": r"\operatorname{arg}"}
_SYNONYMS |= {r"\nicefrac": r"\frac", r"\sfrac": r"\frac", r"\textsc": r"\text"}
_SYNONYMS |= {rf"\{size}{side}": "" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}
_FOR_THE_CONVERTER = re.compile("|".join(re.escape(each) + r"(?![A-Za-z])" for each in _SYNONYMS))
_ACCENTS = {"^": "ˆ", "~": "˜", "¯": "‾", "―": "‾"}  # the forms that maths fonts draw as accents


def typeset(side: Side, marked: Sequence[Term] = ()) -> Markup:
    """The `marked` nodes are highlighted."""
    if isinstance(side, Unread):
        return _as_text(side_text(side))

    def highlight(node: Term, shown: str) -> str:
        return rf"\class{{changed}}{{{shown}}}" if any(node is each for each in marked) else shown

    try:
        return _formula(latex(side, highlight=highlight))
    except Exception:  # the converter has an error class for each thing that it does not know
        return _as_text(text(side))


def as_written(source: str, *, inline: bool = False) -> Markup | None:
    """An author's own LaTeX. None if the converter does not know all of it."""
    try:
        shown = _formula(_FOR_THE_CONVERTER.sub(_respelled, printable(source)), inline=inline)
    except Exception:  # as in `typeset`
        return None
    return None if re.search(r">\\[A-Za-z]", shown) else shown


def written(source: str, *, inline: bool = False) -> Markup:
    return as_written(source, inline=inline) or _as_text(source)


def _respelled(found: re.Match[str]) -> str:
    return " " + _SYNONYMS[found[0]]


def part(piece: Formula | str) -> Markup:
    """Of a given: a formula, or words."""
    if isinstance(piece, str):
        return escape(printable(piece))
    try:
        return _formula(piece.latex)
    except Exception:  # as in `typeset`
        return _as_text(piece.latex)


def sign(relation: str) -> Markup:
    shown = sign_of(relation)
    return Markup("<math><mo>{}</mo></math>").format(printable(shown)) if "\\" not in shown else written(shown)


def _as_text(words: str) -> Markup:
    return Markup("<code>{}</code>").format(printable(words))


@lru_cache(maxsize=4096)
def _formula(source: str, *, inline: bool = False) -> Markup:
    source = re.sub(r"\\operatorname\*\{arg\\,", r"\\operatorname{arg", source)  # the converter trips over the space
    root = convert_to_element(source, display="block")
    for node in root.iter():
        node.text = html.unescape(node.text or "")
        variant, is_changed = node.get("mathvariant", ""), node.get("class") == "changed"
        node.attrib = {name: value for name, value in node.attrib.items() if name in _KEPT}
        if is_changed or variant.startswith("bold"):
            node.set("class", "changed" if is_changed else "bold")
        if variant == "normal":
            node.set("mathvariant", variant)
    for node in root.iter():
        _polish(node)
    rows = (tostring(row, encoding="unicode", short_empty_elements=False) for row in pieces(root))
    opening = "<math>" if inline else '<math displaystyle="true">'
    return Markup("<wbr>".join(f"{opening}{row}</math>" for row in rows))


def _polish(node: Element) -> None:
    """Nearer to what TeX would set than a browser comes by itself."""
    if node.tag in _UNDER and node[0].text in _WITH_LIMITS:
        node.tag = _UNDER[node.tag]
        node[0].set("movablelimits", "true")  # within a sentence they go to the side
    if node.tag == "msup" and node[1].text in ("′", "″", "‴"):  # a prime is raised already
        node.tag = "mrow"
    if node.tag == "mover" and node[1].text in _ACCENTS:
        node.set("accent", "true")
        node[1].text = _ACCENTS[node[1].text or ""]
        node[1].set("stretchy", "false")
    is_tall = any(each.tag in _TALL or each.text in ("∫", *_WITH_LIMITS) for each in node.iter())
    for position, child in enumerate(node):
        words = child.text or ""
        if words == "−" and (
            position == 0 or node[position - 1].get("form") == "prefix" or node[position - 1].text in SIGNS
        ):
            child.set("form", "prefix")
        if child.tag == "mo" and words in ("|", "‖"):  # a browser takes a bar within a row for a relation
            child.attrib |= {"lspace": "0", "rspace": "0"}
        if child.get("fence") == "true" and not is_tall:
            child.set("stretchy", "false")
        if child.tag in ("mi", "mo") and len(words) > 1 and words.isalpha():
            follows_factor = words in _OPTIMA or (position > 0 and node[position - 1].tag != "mo")
            child.tag = "mo"
            child.set("lspace", "0.17em" if follows_factor else "0")
            is_bare = position + 1 < len(node) and node[position + 1].tag not in ("mo", "mrow")  # as in log T
            child.set("rspace", "0.17em" if words in _OPTIMA or is_bare else "0")

r"""Laws, which are read only where one is due: after `\sim`."""

from collections.abc import Mapping

from proofsteps.language.build import div
from proofsteps.language.source import Span
from proofsteps.language.terms import Op, Term
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import Pieces, UnknownNotationError, find, shown, span_over, spelt, split
from proofsteps.read.formula.syntax.survey import letter_run

_SPELLINGS = {
    ("normal", 2): "N Normal Gaussian",
    ("bernoulli", 1): "Bernoulli Ber Bern",
    ("binomial_law", 2): "Binomial Bin Binom",
    ("poisson", 1): "Poisson Poi Pois",
    ("uniform", 2): "Uniform Unif U",
    ("exponential", 1): "Exp Exponential",
    ("rademacher", 0): "Rademacher Rad",
}
# Textbooks give these other parameters, or another start, so only a directive says which law is meant.
_IN_DIRECTIVES = {
    ("gamma_law", 2): "Gamma Gam",
    ("beta_law", 2): "Beta",
    ("geometric", 1): "Geometric Geom Geo",
}
_LAWS = {spelling: law for law, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_ALL_LAWS = _LAWS | {spelling: law for law, spellings in _IN_DIRECTIVES.items() for spelling in spellings.split()}
LAW_NAMES = (*(spellings.split()[0] for spellings in (_SPELLINGS | _IN_DIRECTIVES).values()), r"\chi^2")


def _name_and_rest(pieces: Pieces) -> tuple[str, Pieces]:
    run = letter_run(pieces, 0)
    return run or bare_letter(pieces[0].text), pieces[len(run) or 1 :]


def is_named_law(pieces: Pieces) -> bool:
    return _name_and_rest(pieces)[0] in _ALL_LAWS or bool(_degrees_of_freedom(pieces))


def named_law(parser: Parser, pieces: Pieces, laws: Mapping[str, tuple[str, int]] = _LAWS) -> Term | None:
    """One of the laws that the language has, if the pieces start with its name."""
    name, rest = _name_and_rest(pieces)
    is_declared = parser.scope.lookup(pieces[0].text) and len(pieces) == 1
    if name not in laws or is_declared or (len(name) == 1 and not rest):
        return None
    (kind, count), span = laws[name], span_over(pieces)
    if kind == "uniform" and spelt(rest).strip("()") in (r"\{\pm1\}", r"\{-1,1\}", r"\{-1,+1\}"):
        return Op("rademacher", (), span)
    counted = rest[0].inside if len(rest) == 1 and rest[0].is_bracket("(") else rest
    if kind == "uniform" and (size := _number_of_indices(counted)):
        return Op("uniform_index", (parser.term(size, span),), span)
    while len(rest) == 1 and len(rest[0].inside) == 1 and rest[0].inside[0].is_bracket("[", "(") and count == 2:
        rest = rest[0].inside
    parts = split(rest[0].inside, (",",)) if len(rest) == 1 and rest[0].is_bracket("(", "[") else []
    if len(parts) != count or len(rest) != bool(count):
        raise UnknownNotationError(f"cannot read `{shown(pieces)}`: this law takes {count} parameter(s)", span)
    return Op(kind, tuple(parser.term(part, span) for part in parts), span)


def _number_of_indices(pieces: Pieces) -> Pieces:
    r"""The n of `[n]`, of `\{1, \dots, n\}` and of `1, \dots, n`."""
    inside = pieces[0].inside if len(pieces) == 1 and pieces[0].is_bracket("[", r"\{") else pieces
    if len(inside) == len(pieces) == 1:
        return inside if pieces[0].is_bracket("[") else ()
    *first, last = split(inside, (",",))
    return last if list(map(spelt, first)) in (["1", r"\dots"], ["1", "2", r"\dots"]) else ()


def _degrees_of_freedom(pieces: Pieces) -> Pieces:
    r"""The k of `\chi^2_k`, `\chi_k^2` and `\chi^2(k)`."""
    others = [each for each in pieces[1:] if spelt([each]) != "^{2}"]
    if len(pieces) != 3 or pieces[0].text != r"\chi" or len(others) != 1:
        return ()
    return others[0].argument() if others[0].text == "_" else others[0].inside if others[0].is_bracket("(") else ()


def read_declared_law(parser: Parser, pieces: Pieces, around: Span) -> Term:
    if degrees := _degrees_of_freedom(pieces):
        return Op("gamma_law", (div(parser.term(degrees, around), 2), div(1, 2)), span_over(pieces))
    return (named_law(parser, pieces, _ALL_LAWS) if pieces else None) or read_law(parser, pieces, around)


def read_law(parser: Parser, pieces: Pieces, around: Span) -> Term:
    """A named law, a variable that is one, or a probability vector."""
    if pieces and (law := named_law(parser, pieces)):
        return law
    if find(pieces, ("^",)) is not None and spelt(pieces[-1:]) != "^{*}" and not parser.scope.knows(pieces[0].text):
        return parser.opaque(pieces, kind="thing")
    return parser.term(pieces, around)

"""Variances, covariances and correlations."""

from collections.abc import Callable

from proofsteps.language.build import mul, neg, op, power
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.shapes import element_sort_of
from proofsteps.language.sorts import Matrix, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import children
from proofsteps.read.formula.notation.chance.probability import (
    BRACKETS,
    conditioned,
    holds_random,
    is_event,
    mean_given,
    under_measure,
)
from proofsteps.read.formula.syntax.bars import split_at_bar
from proofsteps.read.formula.syntax.decoration import is_bold, is_capital
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    find,
    shown,
    spelt,
    split,
)
from proofsteps.read.formula.syntax.scope import is_draft
from proofsteps.read.formula.syntax.survey import names_in

CORRELATION_SIGNS = tuple(rf"\mathrm{{{word}}}" for word in ("Corr", "corr", "Cor", "cor"))
DEVIATION_SIGNS = (r"\mathrm{SD}", r"\mathrm{sd}", r"\mathrm{Std}", r"\mathrm{std}")
LETTER_SIGNS = ("V", r"\mathrm{V}", r"\mathsf{V}", r"\mathbf{V}")


def read_lettered(parser: Parser, cursor: Cursor) -> Term | None:
    """A V before something random. A plain V(X) is as often a potential or a value, so the document has to tell."""
    sign, bracket = cursor.peek(), cursor.peek(1)
    if parser.scope.knows(sign.text) or not bracket.is_bracket("(", "[") or not holds_random(parser, bracket):
        return None
    is_plain = sign.text in ("V", r"\mathbf{V}")
    is_random = any(map(is_capital, names_in(bracket.inside))) or bracket.inside[0].text.startswith(r"\hat")
    is_value = r"\gamma" in parser.scope.survey.signs or (is_plain and parser.scope.survey.stands_alone(sign.text))
    if is_value or not is_random:
        return None
    if is_plain and bracket.text == "(" and not parser.scope.survey.habits.writes_v_for_variance:
        return None
    parser.scope.doubt(Guessed.VARIANCE(sign=sign.text), sign.span)
    return read_variance(parser, cursor)


def read_deviation(parser: Parser, cursor: Cursor) -> Term | None:
    sign, bracket = cursor.peek(), cursor.peek(1)
    if parser.scope.knows(sign.text) or not bracket.is_bracket("(", "[") or not holds_random(parser, bracket):
        return None
    if not _are_numbers(parser, bracket) or not (variance := read_variance(parser, cursor)):
        return None
    parser.scope.doubt(Guessed.DEVIATION(sign=sign.text), sign.span)
    return Op("sqrt", (variance,), variance.span)


def read_correlation(parser: Parser, cursor: Cursor) -> Term | None:
    sign, bracket = cursor.peek(), cursor.peek(1)
    parts = split(bracket.inside, (",",))
    if parser.scope.knows(sign.text) or not bracket.is_bracket(*BRACKETS) or len(parts) != 2:
        return None
    if split_at_bar(bracket.inside) or not _are_numbers(parser, bracket):
        return None
    cursor.place += 2
    parser.scope.doubt(Guessed.CORRELATION(sign=sign.text), sign.span)
    pair = [parser.term(part, bracket.span) for part in parts]
    spread = op("mul", *(op("sqrt", op("variance", each)) for each in pair))
    return Op("div", (op("covariance", *pair), spread), cursor.since(cursor.place - 2))


def _are_numbers(parser: Parser, bracket: Piece) -> bool:
    names = names_in(bracket.inside)
    known = (parser.scope.lookup(name) or parser.scope.declared(name, indexed=True) for name in names)
    return not any(map(is_bold, names)) and not any(
        isinstance(element_sort_of(var), Vector | Matrix) for var in known if var and not is_draft(var)
    )


def read_variance(parser: Parser, cursor: Cursor) -> Term | None:
    sign = cursor.peek()
    if sign.kind == "name" and (parser.scope.knows(sign.text) or not cursor.peek(1).is_bracket(*BRACKETS)):
        return None
    start = cursor.place
    cursor.take()
    if (script := cursor.script("_")) is not None:
        if len(parser.scope.survey.measures - {"", spelt(script)}) or find(script, (r"\sim",)) is not None:
            return _variance_under(parser, cursor, script, sign, start)
        parser.scope.doubt(Guessed.COVERS_ALL(source=shown(script)), sign.span)
    if not cursor.peek().is_bracket(*BRACKETS):
        return Op("variance", (parser.factor(cursor),), cursor.since(start))
    bracket = cursor.take()
    span = cursor.since(start)

    def operands(pieces: Pieces, around: Span) -> Term:
        parts = split(pieces, (",", ";")) if sign.text == r"\Cov" else [pieces]
        return op("tuple", *(parser.term(part, around) for part in (parts if len(parts) == 2 else [pieces])))

    found, given = conditioned(parser, bracket, operands)
    values = children(found)
    if not given:
        return Op("covariance" if values[1:] else "variance", values, span)
    if len(values) == 1 and not any(map(is_event, given)):
        return Op("variance_given", (*values, *given), span)
    if not _are_numbers(parser, bracket):
        raise UnknownNotationError("cannot read this condition on a variance of vectors", span)
    product, *means = (mean_given(each, given, span) for each in (mul(values[0], values[-1]), values[0], values[-1]))
    return Op("add", (product, neg(mul(*means))), span)


def _variance_under(parser: Parser, cursor: Cursor, script: Pieces, sign: Piece, start: int) -> Term:
    """The mean of the square less the square of the mean, both over what the subscript names."""
    if not cursor.peek().is_bracket(*BRACKETS) or sign.text == r"\Cov":
        raise UnknownNotationError(f"cannot read the subscript `{shown(script)}` on `{sign.text}`", sign.span)
    bracket = cursor.peek()

    def mean_of(change: Callable[[Term], Term]) -> Term:
        return under_measure(
            parser, cursor, script, sign, lambda _: (change(parser.term(bracket.inside, bracket.span)), ())
        )

    parts = mean_of(lambda value: power(value, 2)), neg(power(mean_of(lambda value: value), 2))
    cursor.take()
    return Op("add", parts, cursor.since(start))

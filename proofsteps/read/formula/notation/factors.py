"""All that a factor may be, gathered for the grammar."""

from collections.abc import Callable

from proofsteps.language.messages.readings import Guessed
from proofsteps.language.terms import Op, Term
from proofsteps.read.formula.notation import constants
from proofsteps.read.formula.notation.binding.binders import BINDER_KINDS, read_binder
from proofsteps.read.formula.notation.binding.ranges import built_set
from proofsteps.read.formula.notation.binding.sets import read_set
from proofsteps.read.formula.notation.binding.statements import read_event, read_row
from proofsteps.read.formula.notation.calculus.derivatives import is_leibniz, read_leibniz, read_nabla
from proofsteps.read.formula.notation.calculus.integrals import (
    evaluated,
    evaluated_bracket,
    is_evaluated_bracket,
    read_integral,
    read_limit,
)
from proofsteps.read.formula.notation.calculus.multiple_integrals import COUNTS, read_multiple_integral
from proofsteps.read.formula.notation.chance import information, probability, variances
from proofsteps.read.formula.notation.operands.brackets import read_bracket
from proofsteps.read.formula.notation.operands.complex_numbers import PARTS, read_complex
from proofsteps.read.formula.notation.operands.dots import filled
from proofsteps.read.formula.notation.operands.functions import (
    FUNCTION_SIGNS,
    OF_WHOLE_NUMBERS,
    read_common,
    read_function,
    read_pair,
    read_root,
)
from proofsteps.read.formula.notation.operands.numerals import CHOICE_SIGNS, read_choices, read_numeral
from proofsteps.read.formula.notation.operands.references import is_function_name, operator_word, read_name, word_length
from proofsteps.read.formula.notation.operands.scripts import postfix
from proofsteps.read.formula.notation.operands.spectra import read_rank, read_spectral
from proofsteps.read.formula.syntax.extents import closed_end, is_loose
from proofsteps.read.formula.syntax.grammar import DOTS, Notation, Parser
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    UnknownNotationError,
    covering,
    find,
    shown,
    spelt,
    unexpected,
)
from proofsteps.read.formula.syntax.range_clauses import is_subscript_in
from proofsteps.read.formula.syntax.spelling import BIG_OPERATORS, EXPECTATION_SIGNS, OPERATOR_WORDS

# A rule gives None, and leaves the cursor alone, where its sign has no special meaning.
_Rule = Callable[[Parser, Cursor], Term | None]


def _fraction(parser: Parser, cursor: Cursor) -> Term:
    return (read_leibniz if is_leibniz(cursor.peek()) else read_pair)(parser, cursor)


def _complement(parser: Parser, cursor: Cursor) -> Term | None:
    bar = cursor.peek()
    return (
        Op("not", (parser.event(cursor.take().argument(), bar.span),), bar.span) if parser.scope.expects_event else None
    )


def _projection_or_product(parser: Parser, cursor: Cursor) -> Term | None:
    r"""`\Pi_i a_i` is a product."""
    counter = spelt(cursor.peek(1).argument()) if cursor.peek(1).text == "_" else ""
    is_used = counter in tuple("ijk") and is_subscript_in(counter, cursor.pieces[cursor.place + 2 : cursor.place + 6])
    if is_used and not parser.scope.lookup(counter) and not parser.scope.knows(r"\Pi"):
        sign = cursor.peek()
        parser.scope.doubt(Guessed.PI_AS_PRODUCT(), sign.span)
        cursor.pieces = [*cursor.pieces[: cursor.place], sign._replace(text=r"\prod", kind="sign"), *cursor.rest[1:]]
        return read_binder(parser, cursor)
    return constants.read_projection(parser, cursor)


def _differential(parser: Parser, cursor: Cursor) -> Term | None:
    """Outside an integral or a derivative, dx is a quantity of its own, and no product."""
    scope, sign, operand = parser.scope, cursor.peek(), cursor.peek(1)
    is_plain = sign.text == "d"
    if scope.knows(sign.text) or not scope.allows_opaque or operand.kind not in ("name", "bracket"):
        return None
    if is_plain and (not scope.survey.d_is_an_operator or word_length(scope, cursor) > 1):
        return None
    if operand.text.startswith(r"\mathrm") or find(operand.inside, (",", ";")) is not None:
        return None
    start = cursor.place
    cursor.place = closed_end(cursor.pieces, start + 1) or start + 2
    return parser.opaque(cursor.pieces[start : cursor.place])


def _identity_or_indicator(parser: Parser, cursor: Cursor) -> Term | None:
    return information.read_indicator(parser, cursor) or constants.read_sized(parser, cursor)


def _probability_or_projection(parser: Parser, cursor: Cursor) -> Term | None:
    return constants.read_projection(parser, cursor) or probability.read_probability(parser, cursor)


_RULES: dict[str, _Rule] = {
    **dict.fromkeys(FUNCTION_SIGNS, read_function),
    **dict.fromkeys(BINDER_KINDS, read_binder),
    **dict.fromkeys(EXPECTATION_SIGNS, probability.read_expectation),
    **dict.fromkeys((*probability.PROBABILITY_SIGNS, r"\Pr"), probability.read_probability),
    **dict.fromkeys((r"\Var", r"\Cov", r"\mathbb{V}"), variances.read_variance),
    **dict.fromkeys((r"\KL", "D", "H", "h"), information.read_divergence),
    **dict.fromkeys(variances.LETTER_SIGNS, variances.read_lettered),
    **dict.fromkeys(variances.CORRELATION_SIGNS, variances.read_correlation),
    **dict.fromkeys(("1", r"\chi", *information.SURE_INDICATORS), information.read_indicator),
    **dict.fromkeys(
        ("I", r"\mathbf{I}", r"\mathrm{I}", r"\mathbb{I}", r"\mathrm{Id}", r"\mathbf{1}"), _identity_or_indicator
    ),
    **dict.fromkeys(("e", r"\mathrm{e}", r"\pi"), constants.read_constant),
    **dict.fromkeys((r"\proj", r"\mathcal{P}"), constants.read_projection),
    **dict.fromkeys(
        ("O", "o", r"\mathcal{O}", r"\tilde{O}", r"\tilde{\mathcal{O}}", r"\Theta", r"\Omega", r"\mathrm{O}"),
        constants.note_asymptotic,
    ),
    **dict.fromkeys((r"\nabla", r"\partial"), read_nabla),
    **dict.fromkeys(("d", r"\mathrm{d}"), _differential),
    r"\Pi": _projection_or_product,
    "P": _probability_or_projection,
    **dict.fromkeys((r"\lambda", r"\sigma"), read_spectral),
    **dict.fromkeys((r"\mathrm{rank}", r"\rank"), read_rank),
    r"\Gamma": constants.read_gamma,
    **dict.fromkeys(("B", r"\mathrm{B}"), constants.read_beta),
    **dict.fromkeys((*CHOICE_SIGNS, "_", "^"), read_choices),
    **dict.fromkeys(constants.NORMAL_SIGNS, constants.read_normal_density),
    **dict.fromkeys(variances.DEVIATION_SIGNS, variances.read_deviation),
    **dict.fromkeys(constants.AXES, constants.read_axis),
    r"\delta": constants.read_kronecker,
    r"\frac": _fraction,
    r"\binom": read_pair,
    r"\sqrt": read_root,
    r"\int": read_integral,
    **dict.fromkeys(COUNTS, read_multiple_integral),
    **dict.fromkeys(OF_WHOLE_NUMBERS, read_common),
    **dict.fromkeys((r"\lim", r"\limsup", r"\liminf"), read_limit),
    r"\bar": _complement,
    r"\infty": lambda _, cursor: Op("infinity", (), cursor.take().span),
    r"\dots": lambda _, cursor: Op(DOTS.kind, (), cursor.take().span),
}
_PREFIXES = frozenset(
    {*FUNCTION_SIGNS, *BIG_OPERATORS, r"\Pr", r"\Var", r"\Cov", r"\nabla", r"\KL", r"\mathbb{E}", r"\mathbb{P}"}
)


def _atom(parser: Parser, cursor: Cursor) -> Term:
    if cursor.done:
        cursor.take()
    _join_operator_word(parser, cursor)
    if (parser.scope.context.complex_names or cursor.peek().text in PARTS) and (term := read_complex(parser, cursor)):
        return term
    piece = cursor.peek()
    if piece.kind == "bracket":
        return (evaluated_bracket if is_evaluated_bracket(cursor) else read_bracket)(parser, cursor)
    if (rule := _RULES.get(piece.text)) and (term := rule(parser, cursor)) is not None:
        return term
    if piece.kind == "name":
        return read_name(parser, cursor)
    if piece.kind == "number":
        return read_numeral(parser, cursor)
    if is_loose(piece) or not piece.text[1:].isalpha():
        raise unexpected(piece)
    raise UnknownNotationError(f"cannot read `{shown([piece])}`", piece.span)


def _join_operator_word(parser: Parser, cursor: Cursor) -> None:
    if word := operator_word(parser.scope, cursor):
        first, last = cursor.peek(), cursor.peek(len(word) - 1)
        joined = Piece(OPERATOR_WORDS[word], covering(first.span, last.span), first.space)
        cursor.pieces = [*cursor.pieces[: cursor.place], joined, *cursor.pieces[cursor.place + len(word) :]]


def _starts_function(parser: Parser, cursor: Cursor) -> bool:
    piece = cursor.peek()
    if piece.kind != "name":
        return piece.text in _PREFIXES or (piece.text == r"\frac" and is_leibniz(piece))
    return (
        piece.text in _PREFIXES
        or operator_word(parser.scope, cursor) is not None
        or is_function_name(parser.scope, cursor)
    )


NOTATION = Notation(read_row, read_event, read_set, built_set, _atom, postfix, evaluated, filled, _starts_function)

"""Functions that are written before their argument: log, sin, det and their kin; fractions and roots."""

from proofsteps.language import sorts
from proofsteps.language.build import ONE, num
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.messages.verdicts import Warned
from proofsteps.language.operators import OPERATORS, Is
from proofsteps.language.shapes import element_sort_of
from proofsteps.language.sorts import INTEGER, Matrix
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Num, Op, Term
from proofsteps.language.variables import free_variables, free_variables_of
from proofsteps.read.formula.notation.operands.brackets import read_bracket
from proofsteps.read.formula.notation.operands.scripts import is_array, is_transposing, of_array
from proofsteps.read.formula.syntax.grammar import TIMES, Parser
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    shown,
    spelt,
    split,
    texts_of,
)
from proofsteps.read.formula.syntax.scope import is_draft, known_sort

_RECORDS = {record.command: record for record in OPERATORS.values() if record.has(Is.PREFIX)}
FUNCTION_SIGNS = frozenset({*_RECORDS, r"\lg"})
OF_WHOLE_NUMBERS = {r"\gcd": "gcd", r"\mathrm{gcd}": "gcd", r"\lcm": "lcm", r"\mathrm{lcm}": "lcm"}
_DENSITIES = frozenset("pqP")
_POSTFIXES = ("^", "_", "!", "'")
_OF_ANGLES = frozenset(sign for sign, record in _RECORDS.items() if record.has(Is.OF_AN_ANGLE))
_OF_ARRAYS = frozenset(sign for sign, record in _RECORDS.items() if not record.has(Is.OF_NUMBERS))


def read_function(parser: Parser, cursor: Cursor) -> Term:
    start = cursor.place
    sign = cursor.take()
    base, exponent = cursor.limits()
    name = sign.text
    if cursor.peek().is_bracket("[") and spelt(cursor.peek().inside).isdigit() and cursor.peek(1).is_bracket("("):
        exponent = cursor.take().inside  # as the physics package has it
    inverse = _RECORDS[name].inverse if name in _RECORDS else None
    is_reciprocal = False
    if inverse and exponent and texts_of(exponent) == ("-", "1"):
        is_reciprocal = name not in _OF_ANGLES and _takes_reciprocal(parser, name, cursor.since(start))
        name, exponent = name if is_reciprocal else OPERATORS[inverse].command, None
    is_unclear = exponent and (exponent[0].text in ("-", "*") or exponent[0].is_bracket("("))
    if is_unclear or (base and name != r"\log"):
        raise UnknownNotationError(f"cannot read the scripts on `{name}`", cursor.since(start))
    argument = function_argument(parser, cursor, sign)
    span = cursor.since(start)
    if name not in _OF_ARRAYS and is_array(argument) and not (base or exponent):
        return of_array(parser, name[1:], argument, span)
    if name == r"\diag" and isinstance(known_sort(argument), Matrix | sorts.Tuple):
        raise UnknownNotationError(r"cannot read `\diag` of anything but a vector", span)
    value = _value(name, argument, parser.term(base, span) if base else None, span)
    if is_reciprocal:
        return Op("div", (ONE, value), span)
    return Op("pow", (value, parser.term(exponent, span)), span) if exponent else value


def _takes_reciprocal(parser: Parser, name: str, span: Span) -> bool:
    r"""Physicists write `\cosh^{-1} x` for 1/cosh x too."""
    return bool(parser.scope.choose("reciprocal", span, Alternative.RECIPROCAL(sign=name)))


def _value(name: str, argument: Term, base: Term | None, span: Span) -> Term:
    if base or name == r"\lg":
        return Op("log_base", (argument, base or num(2)), span)
    return Op(_RECORDS[name].kind, (argument,), span)


def function_argument(parser: Parser, cursor: Cursor, sign: Piece) -> Term:
    r"""A bracket, or else factors up to `\cdot`, a sign or the next function; other readings take more, or less."""
    start, following = cursor.place, cursor.peek(1)
    if not cursor.peek().is_bracket("(", "[", r"\{"):
        argument = _unbracketed(parser, cursor, sign)
    elif following.text == "!" or is_transposing(following) or (sign.text == r"\det" and following.text == "^"):
        return parser.factor(cursor)
    else:
        argument = read_bracket(parser, cursor)
        if sign.text == r"\exp" or not isinstance(argument, Op | Binder):
            return _with_whole_multiple(parser, cursor, sign, argument, start)
        # These brackets may be the sum's or the power's, and not the function's.
        if following.text == "^":
            taken = Guessed.POWER_OUTSIDE(sign=sign.text) if sign.text in (r"\log", r"\lg", r"\tr") else None
            if parser.scope.choose("power", following.span, Alternative.POWER_INSIDE(sign=sign.text), taken=taken):
                return parser.with_postfixes(cursor, argument, start)
        if argument.kind != "add":
            return _with_whole_multiple(parser, cursor, sign, argument, start)
    return _with_more_factors(parser, cursor, sign, argument, start)


def _unbracketed(parser: Parser, cursor: Cursor, sign: Piece) -> Term:
    start = cursor.place

    def may_end(at: Cursor) -> bool:
        """Nobody means (sin 2) x by `\\sin 2x`."""
        is_multiple = at.place == start + 1 and at.peek(-1).kind == "number" and at.peek().space != r"\,"
        return not is_multiple or sign.text in (r"\log", r"\lg")

    def stops(at: Cursor) -> bool:
        """A product of densities stays together, as in `\\log p(x | z) p(z)`."""
        is_joint = sign.text == r"\log" and {cursor.pieces[start].text, at.peek().text} <= _DENSITIES
        return at.peek().text in (*TIMES, "/") or (parser.at_function(at) and not is_joint)

    argument = parser.run_of_factors(cursor, sign, stops, may_end)
    pieces = cursor.pieces[start : cursor.place]
    if isinstance(argument, Op) and argument.kind == "mul" and _seems_to_end_sooner(argument, pieces):
        parser.scope.remarks.warnings.append(Warned.LONG_ARGUMENT(sign=sign.text, source=shown(pieces)))
    return argument


def _seems_to_end_sooner(argument: Op, pieces: Pieces) -> bool:
    return not isinstance(argument.args[0], Num) and any(
        piece.kind == "bracket" or piece.space == r"\," or piece.text == r"\sqrt" for piece in pieces[1:]
    )


def _is_multiplied(cursor: Cursor, sign: Piece, argument: Term) -> bool:
    r"""As in `\sin (n + 1) x`."""
    is_closed = cursor.peek(-1).kind == "bracket"
    return is_closed and sign.text in _OF_ANGLES and known_sort(argument) == INTEGER and cursor.peek().kind == "name"


def _with_whole_multiple(parser: Parser, cursor: Cursor, sign: Piece, argument: Term, start: int) -> Term:
    if not _is_multiplied(cursor, sign, argument):
        return argument
    return _with_more_factors(parser, cursor, sign, argument, start)


def _with_more_factors(parser: Parser, cursor: Cursor, sign: Piece, argument: Term, start: int) -> Term:
    """The argument, and the factor or divisor after it in the reading that takes that in."""
    following, is_closed = cursor.peek(), cursor.pieces[start].kind == "bracket"
    is_slash = following.text == "/"
    if not (is_slash or following.text in TIMES or parser.is_juxtaposed(cursor)) or following.text in _POSTFIXES:
        return argument
    if is_slash and not is_closed:
        is_inside = argument == ONE or (sign.text != r"\log" and not free_variables(argument))
        is_close = argument != ONE
    else:
        is_inside = _is_multiplied(cursor, sign, argument) or (
            isinstance(argument, Num) and sign.text == r"\log" and following.text in (r"\cosh", r"\sinh")
        )
        is_close = is_inside or (is_closed and following.is_bracket("(") and not following.space)
        if not is_inside and parser.at_function(cursor) and not isinstance(argument, Num):
            return argument
    source = None if is_slash else shown([cursor.peek(following.text in TIMES)])
    taken = Guessed.FACTOR_PLACED(source=source, is_inside=is_inside, sign=sign.text) if is_close else None
    other = Alternative.FACTOR_PLACED(source=source, is_inside=not is_inside, sign=sign.text)
    if parser.scope.choose("longer", following.span, other, taken=taken):
        is_inside = not is_inside
    if not is_inside:
        return argument
    cursor.accept("/", *TIMES)
    return Op("div" if is_slash else "mul", (argument, parser.factor(cursor)), cursor.since(start))


def read_common(parser: Parser, cursor: Cursor) -> Term | None:
    """A greatest common divisor or a least common multiple. Those of polynomials are not read."""
    sign, bracket = cursor.peek(), cursor.peek(1)
    if parser.scope.knows(sign.text) or not bracket.is_bracket("(") or len(parts := split(bracket.inside, (",",))) != 2:
        return None
    numbers = tuple(parser.term(part, bracket.span) for part in parts)
    for var in free_variables_of(numbers):
        if not (var.name in tuple("abcdkmnpqrN") if is_draft(var) else element_sort_of(var) == INTEGER):
            raise UnknownNotationError(f"cannot read `{sign.text}` of anything but whole numbers", sign.span)
    cursor.place += 2
    return Op(OF_WHOLE_NUMBERS[sign.text], numbers, cursor.since(cursor.place - 2))


def read_root(parser: Parser, cursor: Cursor) -> Term:
    sign = cursor.take()
    value = parser.quantity(sign.argument(), sign.span)
    if is_array(value) and len(sign.inside) == 1:
        return of_array(parser, "sqrt", value, sign.span)
    if len(sign.inside) == 1:
        return Op("sqrt", (value,), sign.span)
    return Op("root", (value, parser.argument(sign, 1)), sign.span)


def read_pair(parser: Parser, cursor: Cursor) -> Term:
    """A fraction or a binomial coefficient."""
    sign = cursor.take()
    kind, read = ("div", parser.quantity) if sign.text == r"\frac" else ("binomial", parser.term)
    return Op(kind, tuple(read(sign.argument(place), sign.span) for place in (0, 1)), sign.span)

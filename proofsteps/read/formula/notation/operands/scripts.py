"""What may follow a factor: a power, a transpose, a complement, an entry, a factorial."""

from proofsteps.language import sorts
from proofsteps.language.build import REALS, ZERO, div, integer_range, neg, num, op
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.printing import describe_sort
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import INTEGER, REAL, TRUTH, Function, Matrix, Scalar, SetOf, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, fresh
from proofsteps.read.formula.notation.operands.calls import applied, is_call_bracket
from proofsteps.read.formula.syntax.decoration import bare_letter, is_bold
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.opaque import refuse_opaque
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    covering,
    find,
    shown,
    spelt,
    texts_of,
)
from proofsteps.read.formula.syntax.scope import is_draft, known_sort
from proofsteps.read.formula.syntax.written_names import index_parts, is_label

_TRANSPOSES = (r"\top", r"\mathrm{T}", r"\mathsf{T}", r"\mathbf{T}", r"\prime")
_HALVES = (div(1, 2), neg(div(1, 2)))
_COMPLEMENTS = (r"\complement", r"\mathrm{c}", r"\mathsf{c}", r"\mathrm{C}")


def postfix(parser: Parser, cursor: Cursor, term: Term, start: int) -> Term | None:
    """The term with the next sign applied to it; None if that sign is no postfix."""
    piece = cursor.peek()
    if piece.kind == "bracket":
        return _at_arguments(parser, term, cursor.take()) if is_call_bracket(piece) and _is_function(term) else None
    if piece.text not in ("^", "_", "!", "'", r"\%"):
        return None
    cursor.take()
    span = cursor.since(start)
    if piece.text == "^":
        return raised(parser, term, piece, cursor)
    if piece.text == "_":
        return _lowered(parser, term, piece)
    if piece.text == "'":
        return _primed(parser, term, piece)
    if piece.text == r"\%":
        return Op("div", (term, num(100)), span)
    if cursor.peek().text == "!":
        raise UnknownNotationError("cannot read a double factorial", piece.span)
    return Op("factorial", (term,), span)


def _is_function(term: Term) -> bool:
    """Whether it is one, or arithmetic on some, such as af + g."""
    if isinstance(term, Op) and term.kind in kinds_with(Is.RATIONAL):
        return any(map(_is_function, term.args))
    return isinstance(known_sort(term), Function)


def _at_arguments(parser: Parser, function: Term, bracket: Piece) -> Term:
    if not isinstance(function, Op) or isinstance(known_sort(function), Function):
        return applied(parser, function, bracket)
    parts = (_at_arguments(parser, part, bracket) if _is_function(part) else part for part in function.args)
    return Op(function.kind, tuple(parts), covering(function.span or bracket.span, bracket.span))


def extreme(kind: str, values: tuple[Term, ...], span: Span) -> Term:
    """The largest or least of some numbers."""
    if any(isinstance(known_sort(value), Vector | Matrix) for value in values):
        raise UnknownNotationError(f"cannot read a {kind} that is taken entry by entry", span)
    return Op(kind, values, span)


def is_transposing(script: Piece) -> bool:
    return script.text == "^" and texts_of(script.argument()) in [(sign,) for sign in (*_TRANSPOSES, "T")]


def raised(parser: Parser, base: Term, script: Piece, cursor: Cursor) -> Term:
    span = covering(base.span or script.span, script.span)
    signs = texts_of(script.argument())
    if len(signs) == 1 + (signs[0] == "-") and _transposes(parser, base, signs[-1], cursor):
        if script.closer == "*":
            parser.scope.doubt(Guessed.ADJOINT(), script.span)
        turned = Op("transpose", (base,), span)
        return Op("pow", (turned, neg(1)), span) if signs[0] == "-" else turned
    if len(signs) == 1 and _complements(parser, base, signs[0]):
        return Op("not", (base,), span)
    if signs == ("+",) and not isinstance(known_sort(base), Vector | Matrix):
        return Op("max", (base, ZERO), span)
    if len(signs) == 1 and is_label(script.argument()) and signs != (r"\infty",):
        raise UnknownNotationError(f"cannot read the superscript `{shown(script.argument())}`", script.span)
    exponent = parser.argument(script)
    if any(isinstance(known_sort(each), SetOf) for each in (base, exponent)):
        raise UnknownNotationError("cannot read a power of a set, or to one", span)
    if base != Op("e") and not isinstance(base, Num):
        refuse_opaque(exponent, f"whether `{shown(script.argument())}` is a power", script.span)
    is_lone = isinstance(exponent, Var | Num)
    is_bracketed = signs == ("(",) and is_lone and base != Op("e") and not isinstance(base, Num)
    if is_bracketed or (isinstance(known_sort(base), Vector) and isinstance(exponent, Var)):
        raise UnknownNotationError(f"cannot tell what the superscript `{shown(script.argument())}` means", script.span)
    if base == Op("e") and is_array(exponent):
        return of_array(parser, "exp", exponent, span)
    if isinstance(known_sort(base), Matrix) and known_sort(exponent) == REAL:
        is_root = texts_of(script.argument())[signs[0] == "-" :] == ("1", "/", "2") or exponent in _HALVES
        if not is_root:
            raise UnknownNotationError("cannot read this power of a matrix", span)
        root = of_array(parser, "sqrt", base, span)
        return Op("pow", (root, neg(1)), span) if signs[0] == "-" else root
    return Op("pow", (base, exponent), span)


def is_array(term: Term) -> bool:
    """Whether a function of numbers has a usual meaning here: of a square matrix, or of each entry of a vector."""
    sort = known_sort(term)
    return isinstance(sort, Vector) or (isinstance(sort, Matrix) and sort.rows == sort.columns)


def of_array(parser: Parser, function: str, argument: Term, span: Span) -> Term:
    """The language has no such functions of arrays, so this one is unknown."""
    sort = sort_of(argument)
    if not parser.scope.allows_opaque:
        raise UnknownNotationError(f"cannot read {function} of {describe_sort(sort)}", span)
    var = Var(rf"\mathrm{{{function}}}", Function((sort,), sort), 0, span)
    parser.scope.invent(var, Guessed.SOME_FUNCTION(function=function, sort=sort))
    return Op("apply", (var, argument), span)


def _transposes(parser: Parser, base: Term, sign: str, cursor: Cursor) -> bool:
    if sign != "T":
        return sign in _TRANSPOSES
    scope, sort = parser.scope, known_sort(base)
    if sort is not None and not isinstance(sort, Scalar):
        may_count = isinstance(sort, Matrix) and is_array(base) and (scope.lookup("T") or scope.survey.counts_with_t)
        return not (may_count and scope.choose("power of T", cursor.peek(-1).span, Alternative.POWER_OF_T()))
    names = [var.name for var in free_variables(base)]
    if not (scope.lookup("T") or scope.survey.counts_with_t):
        return sort is None or (bool(names) and not isinstance(base, Var)) or is_bold("".join(names[:1]))
    if sort is not None:
        is_form = isinstance(base, Op) and base.kind == "mul" and any(map(_is_wide, base.args))
        taken = Guessed.TRANSPOSED_NUMBER()
        return is_form and not scope.choose("power of T", cursor.peek(-1).span, Alternative.POWER_OF_T(), taken=taken)
    if not is_draft(base):
        return True
    is_followed = cursor.peek().kind == "name" or cursor.peek().is_bracket("(") or cursor.peek().text == r"\nabla"
    is_latin = any(len(bare_letter(name)) == 1 or bare_letter(name) == r"\theta" for name in names)
    has_number = isinstance(base, Op) and base.kind == "add" and any(not free_variables(part) for part in base.args)
    return any(map(is_bold, names)) or (is_followed and is_latin and not has_number)


def _is_wide(term: Term) -> bool:
    return isinstance(known_sort(term), Vector | Matrix)


def _complements(parser: Parser, base: Term, sign: str) -> bool:
    if sign in _COMPLEMENTS:
        return True
    is_event = known_sort(base) == TRUTH or (isinstance(base, Op) and base.kind in kinds_with(Is.CONNECTIVE))
    is_event |= isinstance(base, Binder) and base.kind in kinds_with(Is.QUANTIFIER)
    return sign in ("c", "C") and (is_event or (is_draft(base) and parser.scope.expects_event))


def _lowered(parser: Parser, base: Term, script: Piece) -> Term:
    span = covering(base.span or script.span, script.span)
    subscript, sort = script.argument(), known_sort(base)
    if texts_of(subscript) == ("+",):
        return extreme("max", (base, ZERO), span)
    if restricted := on_places(parser, base, subscript, span):
        return restricted
    is_array = isinstance(sort, Vector | Matrix) or is_draft(base)
    if (
        is_label(subscript)
        or _is_basis(parser, subscript)
        or find(subscript, ("=", ":", r"\in", r"\ge", r"\cdot")) is not None
        or not (is_array or isinstance(sort, sorts.Tuple))
    ):
        raise UnknownNotationError(f"cannot read the subscript `{shown(subscript)}` here", script.span)
    parts = index_parts(subscript, {Vector: 1, Matrix: 2}.get(type(sort)))
    kind = "part" if isinstance(sort, sorts.Tuple) else "entry"
    return Op(kind, (base, *(parser.term(part, script.span) for part in parts)), span)


def _is_basis(parser: Parser, subscript: Pieces) -> bool:
    """The B of `[v]_B`, which gives coordinates. N, K, M and T are last indices."""
    name = spelt(subscript)
    known = parser.scope.lookup(name)
    return name in tuple("ABCESUVW") and (known is None or parser.scope.is_unknown(known))


def on_places(parser: Parser, vector: Term, subscript: Pieces, span: Span) -> Term | None:
    """x_S, or x_{S^c}. It keeps its length: where the shorter vector is meant, the sorts show that."""
    places = parser.scope.lookup(subscript[0].text) if subscript else None
    if not places or places.sort != SetOf(INTEGER) or not isinstance(sort := known_sort(vector), Vector):
        return None
    is_rest = (
        len(subscript) == 2 and subscript[1].text == "^" and spelt(subscript[1].argument()) in ("c", *_COMPLEMENTS)
    )
    if not (is_rest or len(subscript) == 1) or not parser.scope.ventures():
        return None
    place = fresh(Var("i", INTEGER), free_variables(sort.dimension))
    rest = Binder("filter", place, integer_range(1, sort.dimension), op("not", op("in", place, places)))
    return Op("restricted", (vector, rest if is_rest else places), span)


def _primed(parser: Parser, base: Term, prime: Piece) -> Term:
    """A prime on a bracket transposes an array, and differentiates an expression in one variable."""
    span = covering(base.span or prime.span, prime.span)
    if isinstance(known_sort(base), Vector | Matrix):
        return Op("transpose", (base,), span)
    refuse_opaque(base, "what this prime differentiates by", prime.span)
    variables = [var for var in free_variables(base) if isinstance(var.sort, Scalar)]
    chosen = variables if len(variables) == 1 else [var for var in variables if var.name == "x"]
    if len(chosen) != 1 or (len(variables) == 1 and chosen[0].name not in ("x", "t") and is_draft(base)):
        raise UnknownNotationError("cannot tell what this prime differentiates by", prime.span)
    if len(variables) > 1:
        parser.scope.doubt(Guessed.PRIME(), prime.span)
    return Op("derivative", (Binder("lambda", chosen[0], REALS, base, base.span), chosen[0]), span)

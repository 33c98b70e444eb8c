"""A function applied to what is in a bracket."""

from proofsteps.language import sorts
from proofsteps.language.build import ONE, num
from proofsteps.language.sorts import Function, Scalar, Tree, Vector
from proofsteps.language.terms import Op, Term
from proofsteps.read.formula.notation.operands.dots import listed
from proofsteps.read.formula.syntax.bars import split_at_bar
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import Piece, Pieces, UnknownNotationError, covering, find, split
from proofsteps.read.formula.syntax.range_clauses import is_variable
from proofsteps.read.formula.syntax.scope import is_draft, known_sort
from proofsteps.read.formula.syntax.spelling import RELATION_SIGNS

_SEPARATORS = (",", ";")


def is_call_bracket(piece: Piece) -> bool:
    return piece.is_bracket("(", "[") and piece.closer == {"(": ")", "[": "]"}[piece.text]


def _argument_pieces(bracket: Piece) -> tuple[list[Pieces], list[Pieces]]:
    """The arguments before a conditioning bar, and those after it."""
    before, after = split_at_bar(bracket.inside) or (bracket.inside, ())
    return split(before, _SEPARATORS), split(after, _SEPARATORS) if after else []


def call_shape(bracket: Piece) -> tuple[tuple[object, ...], tuple[object, ...]]:
    """What two calls of one undeclared function must have in common: for each argument, whether it is a list."""

    def lists(parts: list[Pieces]) -> tuple[object, ...]:
        if any(part and part[0].text == r"\dots" for part in parts):
            return (True,)
        return tuple(
            any(each.text == "_" and find(each.argument(), (":",)) is not None for each in part) for part in parts
        )

    before, after = _argument_pieces(bracket)
    return lists(before), lists(after)


def applied(parser: Parser, function: Term, bracket: Piece, given: tuple[Term, ...] = ()) -> Term:
    """`given` are arguments that were written as a subscript."""
    span = covering(function.span or bracket.span, bracket.span)
    written = (each for parts in _argument_pieces(bracket) for each in argument_terms(parser, parts, bracket))
    arguments = [*given, *written]
    sort = known_sort(function)
    if isinstance(sort, Tree) or (is_draft(function) and given and _is_tree(parser, function)):
        return Op("node", (function, *arguments), span)
    if isinstance(sort, Function) and len(arguments) != len(sort.arguments):
        arguments = _regrouped(arguments, sort)
    return Op("apply", (function, *arguments), span)


def _outcome(argument: Pieces) -> Pieces:
    """The value in `p(Z = z)`."""
    sides = split(argument, ("=",))
    return sides[1] if len(sides) == 2 and is_variable(sides[0]) else argument


def argument_terms(parser: Parser, parts: list[Pieces], bracket: Piece) -> list[Term]:
    r"""In `R(\ell \circ F)` or `Rel(\cdot)` the argument says which value is meant, and need not be understood."""
    parts = list(map(_outcome, parts))
    if any(find(part, RELATION_SIGNS) is not None for part in parts) or not bracket.inside:
        raise UnknownNotationError("cannot read this as the arguments of a function", bracket.span)
    if parser.scope.allows_opaque and any(map(_is_description, parts)):
        return [
            parser.opaque(part, kind="thing") if _is_description(part) else parser.term(part, bracket.span)
            for part in parts
        ]
    return listed(parser, parts, bracket.span)


def _is_description(argument: Pieces) -> bool:
    is_set = find(argument, (r"\circ", r"\setminus", r"\cup", r"\cap")) is not None
    return is_set or (len(argument) == 1 and (argument[0].text in (r"\cdot", r"\emptyset", r"\text")))


def _is_tree(parser: Parser, function: Term) -> bool:
    return any(bound.var == function and bound.by_entries for bound in parser.scope.bound)


def _regrouped(arguments: list[Term], sort: Function) -> list[Term]:
    """f(x, y) may be f at a pair or a point of the plane, and l(h, (x, y)) may be l(h, x, y)."""
    flat = [
        part for each in arguments for part in (each.args if isinstance(each, Op) and each.kind == "tuple" else (each,))
    ]
    if len(flat) == len(sort.arguments):
        return flat
    first = len(sort.arguments) - 1
    last, rest = sort.arguments[first], arguments[first:]
    if isinstance(last, sorts.Tuple) and len(last.parts) == len(rest):
        return [*arguments[:first], Op("tuple", tuple(rest))]
    if last == Vector(num(len(rest))) and all(isinstance(known_sort(each), Scalar) for each in rest):
        return [*arguments[:first], Op("matrix", (num(len(rest)), ONE, *rest))]
    return arguments

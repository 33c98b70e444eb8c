r"""Densities that share a letter. Each is a function of its own, named for its variables: `p_{x|z}`.

A mean or a divergence under one is over an unknown law that is named for it, so that the two can be tied together.
"""

import re
from itertools import groupby
from typing import NamedTuple

from proofsteps.language.opaque import is_opaque, pattern_of, slot
from proofsteps.language.terms import Op, Term
from proofsteps.read.formula.notation.operands.calls import argument_terms
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.density_calls import DensityCall, density_call
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.opaque import by_pattern
from proofsteps.read.formula.syntax.pieces import Cursor, Piece, Pieces, covering, find, span_over, spelt, split
from proofsteps.read.formula.syntax.range_clauses import is_variable
from proofsteps.read.formula.syntax.scope import Scope

_NAME = re.compile(r"([fpqP])_\{([^|]+)(?:\|([^|]+))?\}")
_AT_ANY_POINT = r"(\cdot"


class Density(NamedTuple):
    """Its arguments are the values of the variables that it is `of`, and then of those that are `given`."""

    letter: str
    of: tuple[str, ...]
    given: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.letter}_{{{'|'.join(','.join(each) for each in (self.of, self.given) if each)}}}"


def density_named(name: str) -> Density | None:
    """Also where the author has named it so, as `f_{XY}`, and for the law that it gives."""
    found = _NAME.fullmatch(pattern_of(name).partition(_AT_ANY_POINT)[0] if is_opaque(name) else name)
    if not found or (is_opaque(name) and _AT_ANY_POINT not in name):
        return None
    of, given = (
        tuple(each) if each.isalpha() and each.isupper() else tuple(filter(None, each.split(",")))
        for each in (found[2], found[3] or "")
    )
    return Density(found[1], of, given)


def is_density(scope: Scope, call: DensityCall | None) -> bool:
    return call is not None and call.name.text in scope.survey.densities and not scope.knows(call.name.text)


def read_density(parser: Parser, cursor: Cursor) -> Term | None:
    scope, length = parser.scope, 2 + (cursor.peek(1).text == "_")
    call = density_call(cursor.pieces[cursor.place : cursor.place + length])
    if not (call and call.bracket and is_density(scope, call)):
        return None
    if scope.survey.is_called(call.name.text, call.bracket, indexed=bool(call.parameter)) is False:
        return None
    cursor.place += length
    function = parser.scope.guess(_density(*call.arguments, call).name, call.name.span, shape="density")
    arguments = (each for parts in call.arguments for each in argument_terms(parser, parts, call.bracket))
    return Op("apply", (function, *arguments), covering(call.name.span, call.bracket.span))


def _density(of: list[Pieces], given: list[Pieces], call: DensityCall) -> Density:
    return Density(call.name.text, _variables(of), _variables(given))


def _variables(arguments: list[Pieces]) -> tuple[str, ...]:
    r"""The letter of each. A run such as `x_{1:t}` or `x_1, \dots, x_t` is one variable, and another than x."""
    written = [part for part in arguments if part and part[0].text != r"\dots"]
    found: list[str] = []
    for letter, group in groupby(written, key=lambda part: bare_letter(part[0].text)):
        parts, run = list(group), rf"\vec{{{letter}}}"
        is_run = len(parts) > 1 and len(written) < len(arguments)
        found += [run] if is_run else [run if _is_slice(part) else letter for part in parts]
    return tuple(found)


def _is_slice(argument: Pieces) -> bool:
    return any(piece.text == "_" and find(piece.argument(), (":",)) is not None for piece in argument)


def as_a_draw(scope: Scope, script: Pieces) -> Pieces:
    r"""`z \sim q(z | x)` for the subscripts `q(z | x)`, `z \sim q` and `q`, where the chain has one such density."""
    *point, source = split(script, (r"\sim",))
    call = density_call(source)
    if not (call and is_density(scope, call) and scope.allows_opaque) or point[1:] or (point and call.bracket):
        return script
    if not call.bracket:
        fitting = {
            spelt([each.bracket]): each.bracket
            for each in scope.survey.density_calls
            if each.bracket and (each.name.text, spelt(each.parameter)) == (call.name.text, spelt(call.parameter))
            if not point or (list(map(spelt, each.arguments[0])) == [spelt(point[0])] and not _has_rival(scope, each))
        }
        if len(fitting) != 1:
            return script
        call = call._replace(bracket=next(iter(fitting.values()))._replace(span=span_over(source)))
        source = [*source, *filter(None, [call.bracket])]
    variable, *others = call.arguments[0]
    if others or not is_variable(variable):
        return script
    return [*(piece._replace(span=script[0].span) for piece in variable), Piece(r"\sim", script[0].span), *source]


def _has_rival(scope: Scope, call: DensityCall) -> bool:
    """Beside p(z), the `p` of `z ~ p` is not p(z | x)."""
    of, given = call.arguments
    others = (each.arguments for each in scope.survey.density_calls if each.name.text == call.name.text)
    return any(list(map(spelt, each[0])) == list(map(spelt, of)) and len(each[1]) < len(given) for each in others)


def law_of_density(parser: Parser, variable: Pieces, source: Pieces) -> Term | None:
    r"""For `z \sim q(z | x)` and `z \sim q(\cdot | x)`."""
    call = density_call(source)
    if not (call and call.bracket and is_density(parser.scope, call)):
        return None
    of, given = call.arguments
    if [spelt(each) for each in of] not in ([spelt(variable)], [r"\cdot"]):
        return None
    values = argument_terms(parser, given, call.bracket)
    slots = "".join(("," if place else "|") + slot(place + 1) for place in range(len(values)))
    return by_pattern(parser.scope, f"{_density([variable], given, call).name}{_AT_ANY_POINT}{slots})", values, source)

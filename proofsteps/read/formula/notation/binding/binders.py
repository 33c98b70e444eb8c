"""Sums, products, optima and big unions, and how far each reaches."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.messages.verdicts import Warned
from proofsteps.language.operators import BINDERS, Is, kinds_with
from proofsteps.language.sorts import Matrix, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.read.formula.notation.binding.ranges import bound_over
from proofsteps.read.formula.notation.binding.sets import builder_parts
from proofsteps.read.formula.notation.operands.dots import pattern_in
from proofsteps.read.formula.notation.operands.scripts import extreme
from proofsteps.read.formula.syntax.grammar import TIMES, Parser, is_dots
from proofsteps.read.formula.syntax.mentions import mentions_in
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    covering,
    find,
    rows_of,
    shown,
    spelt,
    split,
    texts_of,
    walk,
)
from proofsteps.read.formula.syntax.range_clauses import is_subscript_in
from proofsteps.read.formula.syntax.scope import known_sort
from proofsteps.read.formula.syntax.spelling import BIG_OPERATORS, EXPECTATION_SIGNS, OPTIMA, RELATION_SIGNS, words
from proofsteps.read.formula.syntax.survey import names_in

BINDER_KINDS = {r"\sum": "sum", r"\prod": "product", r"\bigcup": "exists", r"\bigcap": "forall"}
BINDER_KINDS |= {sign: sign[1:] for sign in sorted(OPTIMA)}
_DATA = words(r"x y X Y \hat{y} \hat{Y}")
_CONSTANT = re.compile(r"[abcnN]|\\mu|\\bar\{[xyXY]\}|(?:\\hat\{)?\\(?:alpha|beta)\}?")
_LOOKAHEAD = 200
_OF_A_LIST = {kind: record.folds for kind, record in BINDERS.items() if record.has(Is.OPTIMUM) and record.folds}


def read_binder(parser: Parser, cursor: Cursor) -> Term:
    start = cursor.place
    sign = cursor.take()
    kind = BINDER_KINDS[sign.text]
    below, above = cursor.limits()
    if below is None:
        return _without_script(parser, cursor, kind, sign.span)
    if kind in kinds_with(Is.QUANTIFIER) and not parser.scope.expects_event and not parser.scope.context.declarations:
        raise UnknownNotationError(f"cannot read `{sign.text}` of sets", sign.span)

    def read_body(variables: tuple[Var, ...]) -> Term:
        if kind in _OF_A_LIST and _is_list(cursor):
            return _without_script(parser, cursor, kind, sign.span)
        return body.read(variables)

    body = Body(parser, cursor, sign.text)
    term = bound_over(parser, kind, below, above, ahead(cursor), read_body, sign.span)
    return body.around(term, start)


def ahead(cursor: Cursor) -> Pieces:
    return cursor.pieces[cursor.place : cursor.place + _LOOKAHEAD]


class Body:
    r"""The body of a binder: a product, and later terms that use a variable which means nothing outside.

    A later big operator that does not use the variables, as in `\max_i a_i \sum_j b_j`, is a factor beside the binder.
    """

    def __init__(self, parser: Parser, cursor: Cursor, sign: str) -> None:
        self.parser, self.cursor, self.sign = parser, cursor, sign
        self.height = len(parser.scope.bound)
        self.beside: tuple[str, Term] | None = None

    def read(self, variables: tuple[Var, ...]) -> Term:
        parser, cursor = self.parser, self.cursor
        start = cursor.place
        term = self._product(variables)
        if self.sign == r"\prod" and not self.beside:
            term = self._without_tail(term, variables)
        end = None if self.beside else self._reach(variables)
        if end is None:
            return term
        parts = [term]
        while cursor.place < end:
            parts.append(parser.signed(cursor))
        source = shown(cursor.pieces[start : cursor.place], 60)
        parser.scope.remarks.warnings.append(Warned.LONG_REACH(sign=self.sign, source=source))
        return parser.joined("add", parts, cursor.since(start))

    def around(self, binder: Term, start: int) -> Term:
        """The binder with its span, and with what turned out to stand beside it."""
        span = self.cursor.since(start)
        if isinstance(binder, Binder):
            own = covering(binder.span or span, _last_span(binder) or span) if self.beside else span
            binder = _stretched(binder, own)
        return Op(self.beside[0], (binder, self.beside[1]), span) if self.beside else binder

    def _product(self, variables: tuple[Var, ...]) -> Term:
        parser, cursor = self.parser, self.cursor
        start = cursor.place
        stop = _at_times_or_operator if self.sign == r"\prod" else _at_operator
        if not any(stop(_moved(cursor, step)) for step in range(1, _term_length(cursor))):
            return parser.signed(cursor)
        term = parser.signed(cursor, stop)
        if not stop(cursor):
            return term
        sign, is_plain = cursor.peek(), _at_operator(cursor)
        kind = "div" if cursor.accept("/") else "mul"
        cursor.accept(*TIMES)
        rest = parser.product(cursor)
        if _uses(rest, variables) or not _uses(term, variables):
            return Op(kind, (term, rest), cursor.since(start))
        taken = None if is_plain else Guessed.PRODUCT_ENDS(sign=sign.text)
        if parser.scope.choose("longer", sign.span, Alternative.MORE_FACTORS(sign=self.sign), taken=taken):
            return Op(kind, (term, rest), cursor.since(start))
        self.beside = kind, rest
        return term

    def _without_tail(self, term: Term, variables: tuple[Var, ...]) -> Term:
        r"""In `\prod_t (1 - a_t) x_0` the x_0 stands beside the product; in `\prod_i c^{x_i} e^{-c}` nothing does."""
        if not isinstance(term, Op) or term.kind != "mul" or self.cursor.peek(-1).span == term.span:
            return term
        count = max((place + 1 for place, factor in enumerate(term.args) if _uses(factor, variables)), default=0)
        inside, tail = term.args[:count], term.args[count:]
        if not inside or not tail:
            return term
        has_array = any(isinstance(known_sort(factor), Vector | Matrix) for factor in tail)
        is_beside = has_array or (isinstance(inside[-1], Op) and inside[-1].kind == "add")
        if not has_array and term.span:
            taken, other = Guessed.LAST_FACTOR(is_beside=is_beside), Alternative.LAST_FACTOR(is_beside=not is_beside)
            if self.parser.scope.choose("tail", term.span, other, taken=taken):
                is_beside = not is_beside
        if not is_beside:
            return term
        self.beside = "mul", _as_product(tail)
        return _as_product(inside)

    def _reach(self, variables: tuple[Var, ...]) -> int | None:
        """The place after the last later term that uses one of the variables.

        A name that also means something outside may be meant either way.
        """
        scope, cursor = self.parser.scope, self.cursor
        names = {var.name for var in variables} - {bound.name for bound in scope.bound[: self.height]}
        own = {name for name in names if not scope.declared(name)} - scope.findings.free
        end = furthest = None
        probe = _moved(cursor, 0)
        while names and probe.peek().text in ("+", "-") and probe.place < cursor.place + _LOOKAHEAD:
            probe.take()
            length = _term_length(probe)
            used = {name for name in names if _is_free_in(name, probe.pieces[probe.place : probe.place + length])}
            probe.place += length
            furthest = probe.place if used else furthest
            if used & own:
                end = probe.place
                scope.remarks.reached |= used & own
        if furthest == end:
            return end
        other = Alternative.REACHES_OVER(sign=self.sign, source=shown(cursor.pieces[cursor.place : furthest]))
        return furthest if scope.choose("reach", cursor.peek().span, other) else end


def _stretched(binder: Binder, span: Span) -> Binder:
    """One sign may make several binders, which share its span."""
    body = binder.body
    if isinstance(body, Binder) and body.span == binder.span:
        body = _stretched(body, span)
    return Binder(binder.kind, binder.var, binder.domain, body, span)


def _as_product(factors: tuple[Term, ...]) -> Term:
    first, last = factors[0].span, factors[-1].span
    return factors[0] if len(factors) == 1 else Op("mul", factors, first and last and covering(first, last))


def _uses(term: Term, variables: tuple[Var, ...]) -> bool:
    return any(var in free_variables(term) for var in variables)


def _last_span(binder: Term) -> Span | None:
    while isinstance(binder, Binder) and isinstance(binder.body, Binder) and binder.body.span == binder.span:
        binder = binder.body
    return binder.body.span if isinstance(binder, Binder) else None


def _moved(cursor: Cursor, step: int) -> Cursor:
    probe = Cursor(cursor.pieces, cursor.peek().span)
    probe.place = cursor.place + step
    return probe


def _term_length(cursor: Cursor) -> int:
    """How many pieces there are up to the next sign that is not the first."""
    length = 1
    while length < _LOOKAHEAD and (
        cursor.peek(length).text not in ("", "+", "-") or cursor.peek(length - 1).text in (*TIMES, "/")
    ):
        length += 1
    return length


def _at_operator(cursor: Cursor) -> bool:
    return cursor.peek(cursor.peek().text in (*TIMES, "/")).text in BIG_OPERATORS


def _at_times_or_operator(cursor: Cursor) -> bool:
    return cursor.peek().text in TIMES or _at_operator(cursor)


def _is_free_in(name: str, pieces: Pieces) -> bool:
    """Whether a row uses the name before a binder of its own takes it."""
    is_bound = False
    for place, piece in enumerate(pieces):
        before = [each.text for each in pieces[max(place - 2, 0) : place]]
        if piece.text in ("+", "-"):
            is_bound = is_bound and any(each.text == r"\int" for each in pieces[:place])
        elif piece.text == r"\int":
            is_bound |= any(one.text in ("d", r"\mathrm{d}") and other.text == name for one, other in pairwise(pieces))
        elif (
            piece.text == "_"
            and not BIG_OPERATORS.union(EXPECTATION_SIGNS, (r"\Pr",)).isdisjoint(before)
            and _binds(name, piece.argument())
        ):
            is_bound = True
        elif not is_bound and (_is_named(name, pieces, place) or (piece.inside and _is_free_in(name, piece.inside))):
            return True
    return False


def _is_named(name: str, pieces: Pieces, place: int) -> bool:
    """Whether the name stands here, and not another such as x_t or x^* for x."""
    if pieces[place].text != name:
        return "_" in name and _unbraced(spelt(pieces[place : place + 2])) == _unbraced(name)
    after = pieces[place + 1] if place + 1 < len(pieces) else None
    return after is None or not (
        after.text in ("_", "'") or (after.text == "^" and after.argument()[0].text in ("*", r"\prime"))
    )


def _unbraced(latex: str) -> str:
    return latex.replace("{", "").replace("}", "")


def _binds(name: str, script: Pieces) -> bool:
    sign = find(script, ("=", r"\in", r"\sim", r"\to"))
    if sign is None and len(sides := split(script, RELATION_SIGNS)) > 2:
        return any(piece.text == name for side in sides[1:-1] for piece in side)
    return any(piece.text == name for piece in walk(script[: sign or find(script, RELATION_SIGNS)]))


def _is_list(cursor: Cursor) -> bool:
    bracket = cursor.peek()
    return bracket.is_bracket("(", "[", r"\{") and find(bracket.inside, (",", ":")) is not None


def _without_script(parser: Parser, cursor: Cursor, kind: str, sign: Span) -> Term:
    r"""`\max\{a, b\}`, `\sup\{f(x) : x \in K\}`, or a sum whose counter is plain from its body."""
    bracket = cursor.peek()
    span = covering(sign, bracket.span)
    if kind in kinds_with(Is.ACCUMULATION):
        return _over_evident_counter(parser, cursor, kind, sign)
    if not bracket.is_bracket("(", "[", r"\{"):
        raise UnknownNotationError(f"`\\{kind}` has no variable", sign)
    cursor.take()
    if parts := builder_parts(bracket.inside):
        value, script = parts
        if (member := find(value, (r"\in", r"\ge", ">"))) is not None:
            value, script = value[:member], bracket.inside
        elif len(value) == 1 and is_subscript_in(value[0].text, script) and value[0].text not in texts_of(script):
            script = bracket.inside  # the last k for which a_k has some property
        read: Callable[[tuple[Var, ...]], Term] = lambda _: parser.term(value, span)  # noqa: E731
        return bound_over(parser, kind, script, None, value, read, span)
    items = [parser.term(part, span) for part in split(bracket.inside, (",",))]
    if kind not in _OF_A_LIST or len(items) < 2:
        raise UnknownNotationError(f"`\\{kind}` has no variable", sign)
    while any(map(is_dots, items)):
        found = pattern_in(items, span)
        items[found.start : found.end] = [found.binder(kind, span)]
    return items[0] if len(items) == 1 else extreme(_OF_A_LIST[kind], tuple(items), span)


def _with_counter(parser: Parser, body: Pieces, span: Span) -> Pieces:
    r"""`(x_i - \bar x) y_i` for the body of `\sum (x - \bar x) y`; nothing unless every name is data or a constant."""
    index = Piece("_", span, inside=(Piece("{", span, "", "bracket", (Piece("i", span, kind="name"),), "}"),))
    names = set(names_in(body))
    is_plain = all(name in _DATA or _CONSTANT.fullmatch(name) for name in names) and not names.isdisjoint(_DATA)
    is_taken = any(map(parser.scope.knows, (*(names & _DATA), "i"))) or parser.scope.binder_of("i")

    def counted(row: Pieces) -> Iterator[Piece]:
        for piece in row:
            yield piece._replace(inside=tuple(counted(piece.inside)))
            yield from [index] * (piece.text in _DATA)

    has_script = any(each.name in _DATA and each.script("_") for row in rows_of(body) for each in mentions_in(row))
    return tuple(counted(body)) if is_plain and not is_taken and not has_script else ()


def _over_evident_counter(parser: Parser, cursor: Cursor, kind: str, sign: Span) -> Term:
    start = cursor.place - 1
    pieces = cursor.pieces[cursor.place : cursor.place + _term_length(cursor)]
    letters = {
        each.text: each
        for piece in walk(pieces)
        if piece.text == "_"
        for each in piece.argument()
        if each.kind == "name"
    }
    counters = [piece for name, piece in letters.items() if not parser.scope.lookup(name) and name in tuple("ijknt")]
    if {each.text for each in counters} == {"i", "n"} and parser.scope.survey.stands_alone("n"):
        counters = [letters["i"]]
    if not letters and kind == "sum" and (counted := _with_counter(parser, pieces, sign)):
        parser.scope.doubt(Guessed.OVER_THE_DATA(), sign)
        cursor.pieces = [*cursor.pieces[: cursor.place], *counted, *cursor.pieces[cursor.place + len(pieces) :]]
        pieces, counters = counted, [Piece("i", sign, kind="name")]
    if len(counters) != 1 or cursor.peek(-1).text == "^":
        raise UnknownNotationError(f"cannot tell the variable of this {kind}", sign)
    body = Body(parser, cursor, "\\" + kind[:4])
    return body.around(bound_over(parser, kind, counters, None, pieces, body.read, sign), start)

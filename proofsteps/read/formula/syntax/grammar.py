"""Sums, products and factors. What a factor may be is left to a `Notation`, which the other modules fill."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.sorts import REAL, Matrix, Scalar, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Num, Op, Term, located
from proofsteps.read.formula.syntax.bars import EVALUATION, paired
from proofsteps.read.formula.syntax.cross_products import cross_product
from proofsteps.read.formula.syntax.extents import (
    ENDS_PRODUCT,
    PRODUCT_SIGNS,
    after_scripts,
    closed_end,
    is_infix,
    is_loose,
    open_end,
)
from proofsteps.read.formula.syntax.opaque import Kind, is_plain_power, opened, sealed
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    UnreadableError,
    covering,
    find,
    shown,
    spelt,
    split,
    unexpected,
)
from proofsteps.read.formula.syntax.scope import Mark, Scope, is_draft, known_sort
from proofsteps.read.formula.syntax.spelling import EXPECTATION_SIGNS

Rule = Callable[["Parser", Cursor], Term]
Stop = Callable[[Cursor], bool]
TIMES = (r"\cdot", r"\times", "*")
DOTS = Op("dots")  # stands for an ellipsis until `notation/operands/dots.py` has found its pattern

_DEEPEST = 60
_MOST_WORK = 20_000  # some brackets are read more than once, which nesting would multiply
_MOST_FACTORS = 200
_NEARBY = 40
_MOST_ENDS = 3
_OF_ARRAYS = {r"\odot": "hadamard", r"\otimes": "kronecker"}
_MARKS = ("*", r"\dagger", r"\perp", "+", "-", r"\sharp", r"\flat", "H", r"\mathrm{H}", r"\mathsf{H}")


@dataclass(frozen=True)
class Notation:
    term: Callable[[Parser, Pieces, Span], Term]  # a whole row: a statement or a sum
    event: Callable[[Parser, Pieces, Span], Term]
    set: Callable[[Parser, Pieces, Span], Term]
    built_set: Callable[[Parser, Pieces, Pieces, Span], Term]  # from the two halves of {x : ...}
    atom: Rule
    postfix: Callable[[Parser, Cursor, Term, int], Term | None]
    evaluated: Callable[[Parser, Cursor, list[Term]], list[Term]]
    filled: Callable[[Parser, str, list[Term], Span], list[Term]]  # the parts of a sum or product, without dots
    starts_function: Callable[[Parser, Cursor], bool]


class Parser:
    def __init__(self, scope: Scope, notation: Notation) -> None:
        self.scope = scope
        self.notation = notation
        self._depths = [0]
        self._work = 0

    def term(self, pieces: Pieces, around: Span) -> Term:
        """All of the pieces as one term. `around` is where to point if there are none."""
        if len(pieces) == 1 and pieces[0].kind in ("name", "number"):
            return self.notation.atom(self, Cursor(pieces, around))
        with self.nested(around):
            return self.notation.term(self, pieces, around)

    def event(self, pieces: Pieces, around: Span) -> Term:
        with self.nested(around):
            return self._or_opaque(self.notation.event, pieces, around, "thing")

    def set(self, pieces: Pieces, around: Span) -> Term:
        with self.nested(around), self.scope.expecting_event(False):
            return self._or_opaque(self.notation.set, pieces, around, "thing")

    def quantity(self, pieces: Pieces, around: Span) -> Term:
        """A term that stands by itself, as a side or a numerator does. So all of it may be opaque."""
        return self._or_opaque(Parser.term, pieces, around, "value")

    def _or_opaque(
        self, read: Callable[[Parser, Pieces, Span], Term], pieces: Pieces, around: Span, kind: Kind
    ) -> Term:
        said = self.scope.remarks.mark()
        try:
            return read(self, pieces, around)
        except UnknownNotationError as error:
            if not pieces or all(piece.text == r"\dots" for piece in pieces):
                raise
            self._forget(error, said)
            return self.opaque(pieces, error, kind)

    def _forget(self, error: UnreadableError, said: Mark) -> None:
        """Takes back what was remarked of a stretch that is to be opaque, if it may be."""
        if not self.scope.allows_opaque:
            raise error
        self.scope.remarks.undo(said)

    def opaque(self, pieces: Pieces, error: UnreadableError | None = None, kind: Kind = "value") -> Term:
        """An opaque operator for the pieces. `error` says why they are not understood."""
        with self.scope.expecting_event(False):
            if error and kind == "value" and (operands := _operands(pieces)):
                parts = [(each, self.quantity(each, each[0].span)) for each in operands]
                return opened(self.scope, pieces, parts, error)
            return sealed(self.scope, pieces, lambda part: self.term(part, part[0].span), error, kind)

    def argument(self, command: Piece, position: int = 0) -> Term:
        return self.term(command.argument(position), command.span)

    def whole(self, rule: Rule, pieces: Pieces, around: Span) -> Term:
        cursor = Cursor(paired(pieces), around)
        term = rule(self, cursor)
        if not cursor.done:
            raise unexpected(cursor.peek())
        return term

    def nested(self, span: Span, levels: int = 1) -> Parser:
        """For a `with` block that goes some levels deeper."""
        if self._depths[-1] + levels > _DEEPEST:
            raise UnreadableError("the expression is nested too deeply", span)
        self._work += 1
        if self._work > _MOST_WORK:
            raise UnreadableError("the expression takes too long to read", span)
        self._depths.append(self._depths[-1] + levels)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._depths.pop()

    def sum(self, cursor: Cursor, end: int | None = None) -> Term:
        """Signed terms, up to the place `end` or as far as they go."""
        start = cursor.place
        parts: list[Term] = []
        while not parts or (cursor.peek().text in ("+", "-") and (end is None or cursor.place < end)):
            parts.append(self.signed(cursor))
            if cursor.peek().text == EVALUATION:
                parts = self.notation.evaluated(self, cursor, parts)
        return parts[0] if len(parts) == 1 else self.joined("add", parts, cursor.since(start))

    def joined(self, kind: str, parts: list[Term], span: Span) -> Term:
        if len(parts) > 1 and any(map(is_dots, parts)):
            parts = self.notation.filled(self, kind, parts, span)
        if kind == "mul":
            parts = _with_numbers_first(parts)
        return parts[0] if len(parts) == 1 else Op(kind, tuple(parts), span)

    def signed(self, cursor: Cursor, stop: Stop | None = None) -> Term:
        start = cursor.place
        if cursor.peek().text not in ("+", "-"):
            return self.product(cursor, stop)
        signs: list[int] = []
        while sign := cursor.accept("+", "-"):
            signs += [cursor.place - 1] * (sign.text == "-")
        with self.nested(cursor.peek(start - cursor.place).span, len(signs)):
            term = self.product(cursor, stop)
        for place in reversed(signs):
            term = Op("neg", (term,), cursor.since(place))
        return term

    def product(self, cursor: Cursor, stop: Stop | None = None) -> Term:
        """Factors, from left to right, up to a sign or a place where `stop` holds."""
        start, said = cursor.place, self.scope.remarks.mark()
        try:
            return self._factors(cursor, stop)
        except UnknownNotationError as error:
            if stop or not self.scope.allows_opaque or (end := open_end(cursor.pieces, start)) is None:
                raise
            self._forget(error, said)
            cursor.place = end
            return self.opaque(cursor.pieces[start:end], error)

    def _factors(self, cursor: Cursor, stop: Stop | None) -> Term:
        start = cursor.place
        factors = [self.factor(cursor)]
        operations = 0
        while cursor.peek().text not in ENDS_PRODUCT and not (stop and stop(cursor)):
            before = cursor.since(start)
            if len(factors) > _MOST_FACTORS:
                raise UnreadableError(f"a product has more than {_MOST_FACTORS} factors", before)
            with self.nested(before, operations):
                if self._is_ratio(cursor) or cursor.accept("/"):
                    top = self.joined("mul", factors, before)
                    factors = [Op("div", (top, self._denominator(cursor, top, stop)), cursor.since(start))]
                    operations += 1
                elif sign := cursor.accept(*TIMES):
                    count = len(factors)
                    factors = self._times(cursor, factors, sign, before, None if stop else start)
                    operations += len(factors) <= count
                elif joined := self._of_arrays(cursor, factors):
                    factors[-1] = joined
                elif self._is_mixed_number(cursor, factors[-1]):
                    factors.append(Op("add", (factors.pop(), self.factor(cursor)), cursor.since(cursor.place - 2)))
                else:
                    self._refuse_two_numbers(cursor)
                    factors.append(self._next_factor(cursor, self.factor, None if stop else start))
        return factors[0] if len(factors) == 1 else self.joined("mul", factors, cursor.since(start))

    def _next_factor(self, cursor: Cursor, read: Callable[[Cursor], Term], start: int | None) -> Term:
        """A factor of the product from `start`. An operator that is not understood takes the rest of that product."""
        place, said = cursor.place, self.scope.remarks.mark()
        try:
            return read(cursor)
        except UnknownNotationError as error:
            row = cursor.pieces
            if start is None or is_infix(row, start, place) or (end := open_end(row, place)) is None:
                raise
            self._forget(error, said)
            cursor.place = end
            return self.opaque(row[place:end], error)

    def _of_arrays(self, cursor: Cursor, factors: list[Term]) -> Term | None:
        r"""`\odot` or `\otimes` between two arrays with no other beside them. Of vectors, the first is diag(u) v."""
        start, sign, (*scales, left) = cursor.place, cursor.peek().text, factors
        if sign not in _OF_ARRAYS or not isinstance(sort := known_sort(left), Vector | Matrix):
            return None
        said = self.scope.remarks.mark()
        cursor.take()
        right = self.factor(cursor)
        is_last = cursor.peek().text in (*ENDS_PRODUCT, sign)
        if is_last and all(isinstance(known_sort(each), Scalar) for each in scales):
            if sign == r"\odot" and known_sort(right) == sort and isinstance(sort, Vector):
                return Op("mul", (Op("diag", (left,), left.span), right), cursor.since(start))
            if isinstance(sort, Matrix) and isinstance(known_sort(right), Matrix) and self.scope.ventures():
                return Op(
                    _OF_ARRAYS[sign], (left, right), covering(left.span or cursor.since(start), cursor.since(start))
                )
        cursor.place = start
        self.scope.remarks.undo(said)
        return None

    def _is_ratio(self, cursor: Cursor) -> bool:
        """Takes a colon between two numbers, which divides. In a longer ratio, such as 1 : 2 : 3, it does not."""
        is_plain = cursor.peek().text == ":" and cursor.peek(-1).kind == cursor.peek(1).kind == "number"
        return is_plain and sum(piece.text == ":" for piece in cursor.pieces) == 1 and bool(cursor.take())

    def _refuse_two_numbers(self, cursor: Cursor) -> None:
        if cursor.peek().kind == cursor.peek(-1).kind == "number" and cursor.peek(1).text != "^":
            raise unexpected(cursor.peek())

    def _is_mixed_number(self, cursor: Cursor, last: Term) -> bool:
        fraction = cursor.peek()
        if not (isinstance(last, Num) and cursor.peek(-1).text.isdigit() and fraction.text == r"\frac"):
            return False
        if not all(spelt(part.inside).isdigit() for part in fraction.inside):
            return False
        taken = Guessed.NO_MIXED_NUMBER()
        other = Alternative.MIXED_NUMBER(source=shown([cursor.peek(-1), fraction]))
        return bool(self.scope.choose("mixed number", fraction.span, other, taken=taken))

    def run_of_factors(
        self, cursor: Cursor, sign: Piece, stop: Stop, may_end: Stop, *, taken: Message[Guessed] | None = None
    ) -> Term:
        """What a sign takes without brackets: factors up to a `stop`, or in other readings to where it `may_end`."""
        start = cursor.place
        ends: list[int] = []

        def note_end(at: Cursor) -> bool:
            if not (stops := stop(at)) and may_end(at):
                ends.append(at.place)
            return stops

        term = self.signed(cursor, note_end)
        others = (
            Alternative.TAKES_ONLY(sign=shown([sign]), source=shown(cursor.pieces[start:end]))
            for end in ends[:_MOST_ENDS]
        )
        if not (choice := self.scope.choose("shorter", sign.span, *others, taken=taken)):
            return term
        cursor.place = start
        return self.signed(cursor, lambda at: at.place >= ends[choice - 1])

    def _times(self, cursor: Cursor, factors: list[Term], sign: Piece, before: Span, first: int | None) -> list[Term]:
        """The factors, with the one after a product sign. A dot between vectors is their inner product."""
        start = cursor.place
        right = self._next_factor(cursor, self.operand, first)
        nearby = cursor.pieces[max(start - _NEARBY, 0) : start + _NEARBY]
        if find(nearby, (r"\dots",)) is not None and not isinstance(known_sort(right), Vector):
            return [*factors, right]
        left = self.joined("mul", factors, before)
        span = covering(before, cursor.since(start))
        if sign.text == r"\cdot" and (is_draft(left) or is_draft(right)):
            return [Op("dot", (left, right), span)]
        if sign.text == r"\times" and (cross := cross_product(left, right, span)):
            return [cross]
        if not isinstance(known_sort(left), Vector):
            return [*factors, right]
        run = [right]
        while not isinstance(known_sort(Op("mul", tuple(run))), Vector) and self.is_juxtaposed(cursor):
            run.append(self.factor(cursor))
        right = self.joined("mul", run, cursor.since(start))
        if not isinstance(known_sort(right), Vector):
            return [*factors, *run]
        if sign.text != r"\cdot":
            raise UnknownNotationError(f"cannot read `{sign.text}` between vectors", sign.span)
        return [Op("inner", (left, right), covering(before, cursor.since(start)))]

    def is_juxtaposed(self, cursor: Cursor) -> bool:
        return cursor.peek().text not in (*ENDS_PRODUCT, *TIMES, "/")

    def _denominator(self, cursor: Cursor, top: Term, stop: Stop | None) -> Term:
        """In `a/2b` the b is taken to be below the bar, and in `a/2 b` beside it; but either may be meant."""
        start = cursor.place
        factors = [self.operand(cursor)]
        takes_all = False
        while self.is_juxtaposed(cursor) and not (stop and stop(cursor)):
            following = cursor.peek()
            is_fraction = isinstance(top, Num) and isinstance(factors[-1], Num)
            is_apart = following.space == r"\," or bool(following.space and is_fraction)
            is_beside = is_apart or (bool(following.space) and cursor.peek(-1).text[0] != "\\")
            is_beside |= self.notation.starts_function(self, cursor) and following.kind != "name"
            source = shown([following])
            taken = None if is_apart else Guessed.BY_SLASH(source=source, is_beside=is_beside)
            other = Alternative.BY_SLASH(source=source, is_beside=not is_beside)
            if self.scope.choose("slash", following.span, other, taken=taken):
                is_beside, takes_all = not is_beside, True
            elif takes_all:
                is_beside = self.notation.starts_function(self, cursor)
            if is_beside:
                break
            factors.append(self.factor(cursor))
        return self.joined("mul", factors, cursor.since(start))

    def operand(self, cursor: Cursor) -> Term:
        """A factor that may have a sign, as after a slash."""
        start = cursor.place
        if cursor.accept("-"):
            return Op("neg", (self.factor(cursor),), cursor.since(start))
        return self.factor(cursor)

    def factor(self, cursor: Cursor) -> Term:
        start, said = cursor.place, self.scope.remarks.mark()
        with self.nested(cursor.span_here):
            is_braced = cursor.peek().braces is not None
            try:
                term = self.with_postfixes(cursor, self.notation.atom(self, cursor), start)
            except UnknownNotationError as error:
                if (end := closed_end(cursor.pieces, start)) is None or self.scope.expects_event:
                    raise
                self._forget(error, said)
                if cursor.place > end:  # a name of several letters, as Δx is
                    end = after_scripts(cursor.pieces, cursor.place)
                term = self._opaque_factor(cursor, start, end, error)
        return located(term, cursor.since(start)) if is_braced else term

    def _opaque_factor(self, cursor: Cursor, start: int, end: int, error: UnreadableError) -> Term:
        """A plain power or transpose at the end of a bracket, or of a call, is understood."""
        row = cursor.pieces
        is_raised = end - start > 1 and row[end - 1].text == "^" and row[end - 2].kind == "bracket"
        if is_raised and row[start].text not in EXPECTATION_SIGNS and is_plain_power(row[end - 1]):
            end -= 1
        cursor.place = end
        return self.with_postfixes(cursor, self.opaque(row[start:end], error), start)

    def with_postfixes(self, cursor: Cursor, term: Term, start: int) -> Term:
        count = 0
        while (longer := self.notation.postfix(self, cursor, term, start)) is not None:
            count += 1
            with self.nested(cursor.since(start), count):
                term = longer
        return term

    def at_function(self, cursor: Cursor) -> bool:
        return self.notation.starts_function(self, cursor)


def _with_numbers_first(factors: list[Term]) -> list[Term]:
    """A x^T y cannot be multiplied from the left, but x^T y is a number, which scales A."""
    for place, (row, column) in enumerate(pairwise(factors)):
        if place and isinstance(row, Op) and row.kind == "transpose" and known_sort(Op("mul", tuple(factors))) is None:
            number = Op("mul", (row, column), row.span and column.span and covering(row.span, column.span))
            regrouped = [*factors[:place], number, *factors[place + 2 :]]
            if known_sort(number) == REAL and known_sort(Op("mul", tuple(regrouped))):
                return regrouped
    return factors


def is_dots(term: Term) -> bool:
    return isinstance(term, Op) and (term.kind == DOTS.kind or (term.kind == "neg" and term.args[0] == DOTS))


def _operands(pieces: Pieces) -> list[Pieces]:
    r"""The parts of notation that is known to depend on their values alone: `A \otimes B`, `(A B)^*`, `[a, b]`."""
    first, last = pieces[0], pieces[-1]
    if len(pieces) == 2 and first.is_bracket("(") and last.text == "^" and spelt(last.argument()) in _MARKS:
        parts: list[Pieces] = [first.inside]
    elif len(pieces) == 1 and (first.is_bracket("[", r"\langle") or first.text.endswith("matrix}")):
        parts = [cell for cell in split(first.inside, (",", "&", r"\\")) if cell]
        parts = parts if len(parts) > 1 else []
    else:
        signs = {piece.text for piece in pieces if piece.kind == "sign" and not piece.inside} - {"'", "!"}
        parts = split(pieces, PRODUCT_SIGNS) if len(signs) == 1 and signs <= PRODUCT_SIGNS else []
    is_plain = all(part and not any(is_loose(piece) or piece.text == "|" for piece in part) for part in parts)
    return parts if is_plain else []

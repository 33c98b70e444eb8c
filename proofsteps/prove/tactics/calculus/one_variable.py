"""Inequalities between constants, and in one variable: by interval arithmetic and by the sign of a derivative."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise
from math import inf

from proofsteps.language.build import REALS, ZERO, interval, mul, neg, num, op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import REAL, Scalar
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, substitute, subterms
from proofsteps.language.verdicts import Weight
from proofsteps.prove.algebra.differentiation import derivative
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import EARLY, LATE, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, kind_of, kinds_in, open_subterms, size
from proofsteps.prove.guessing.stationary import stationary_points
from proofsteps.prove.tactics.calculus.derivatives import slope_of
from proofsteps.prove.tactics.calculus.intervals import End, Interval, enclose, point

CONSTANTS = Rule(
    "constants", "constants are compared by interval arithmetic", cited=("numerically",), weight=Weight.SIGN
)
INTERVALS = Rule(
    "interval-arithmetic",
    "on each piece of the range, interval arithmetic bounds the difference or one of its derivatives",
    cited=("calculus", "Taylor"),
)
MEAN_VALUE = Rule(
    "mean-value",
    "the inequality holds at one point, and the derivative has the right sign from there on",
    cited=("mean value theorem", "derivative", "calculus", "Taylor", "monotonicity"),
)

TRANSCENDENTAL = kinds_with(Is.TRANSCENDENTAL)
_MOST_ENCLOSURES = 400
_HIGHEST_DERIVATIVE = 4
_DIGITS = 10**6
_LARGEST = 400
_DEEPEST = 4
_FARTHEST = 200
_NARROWEST = Fraction(1, 500)


@CONSTANTS.tactic(order=EARLY)
def _constant(goal: Goal) -> Iterator[list[Term]]:
    if goal.is_scalar and goal.relation != "=":
        for form in goal.forms:
            if not free_variables(form) and (bounds := enclose(form, {})) and bounds.high < 0:
                yield []


@CONSTANTS.bounds("pi", "gamma", *TRANSCENDENTAL)
def _near(term: Op, scope: Scope) -> Iterator[Term]:
    if not free_variables(term) and (bounds := enclose(term, {})) and -inf < bounds.low <= bounds.high < inf:
        yield op(">", term, Fraction(int(bounds.low * _DIGITS // 1) - 1, _DIGITS))
        yield op("<", term, Fraction(int(bounds.high * _DIGITS // 1) + 1, _DIGITS))


def _numbers_near(var: Var, scope: Scope) -> list[Fraction]:
    """The constants that the context names beside the variable, rounded both ways."""
    declaration = scope.declared(var)
    claims = [each.claim for each in scope.context.hypotheses if free_variables(each.claim) == (var,)]
    roots = [*claims, *([declaration.domain] if declaration and declaration.domain else [])]
    parts = (part for root in roots for part in subterms(root) if not free_variables(part))
    ends = [end for part in parts if (bounds := enclose(part, {})) for end in bounds if isinstance(end, Fraction)]
    rounded = [each for end in ends for each in ([end] if end.denominator < _DIGITS**3 else _roundings(end))]
    return sorted({Fraction(0), Fraction(1), Fraction(-1), *rounded, *(-each for each in rounded)})


def _roundings(value: Fraction) -> list[Fraction]:
    return [Fraction(value * _DIGITS // 1 + step, _DIGITS) for step in (0, 1)]


def range_of(var: Var, scope: Scope) -> Interval:
    numbers = _numbers_near(var, scope)
    low = next((each for each in reversed(numbers) if scope.shows(op(">=", var, each))), -inf)
    return Interval(low, next((each for each in numbers if scope.shows(op("<=", var, each))), inf))


@INTERVALS.tactic(*TRANSCENDENTAL, order=LATE + 10)
def _piece_by_piece(goal: Goal) -> Iterator[list[Term]]:
    if not goal.is_scalar or goal.relation == "=":
        return
    for form in goal.forms[:1]:
        variables = free_variables(form)
        if len(variables) == 1 and isinstance(variables[0].sort, Scalar) and _is_elementary(form, variables[0]):
            cover = _Cover(neg(form), variables[0], goal.scope, strict=goal.relation == "<")
            if cover.covers(range_of(variables[0], goal.scope)):
                yield []


def _is_elementary(term: Term, var: Var) -> bool:
    moving = (part for part in subterms(term) if var in free_variables(part))
    kinds = ("", *kinds_with(Is.RATIONAL), "sqrt", "root", "abs", *TRANSCENDENTAL)
    return all(kind_of(part) in kinds for part in moving) and bool(kinds_in(term) & TRANSCENDENTAL)


class _Cover:
    """Shows that a function is at least 0, by splitting its range until each piece is easy."""

    def __init__(self, function: Term, var: Var, scope: Scope, *, strict: bool) -> None:
        self.strict = strict
        # No more is assumed of x than the enclosures show, so each formula is right wherever they succeed.
        self.scope = scope.over(Var(var.name), REALS)
        self.x = self.scope.variable
        self.derivatives: list[tuple[Term, tuple[Term, ...]]] = [(substitute(function, {var: self.x}), ())]
        self.budget = _MOST_ENCLOSURES

    def covers(self, whole: Interval) -> bool:
        cuts = [whole.low, *(Fraction(each) for each in (-1, 0, 1) if whole.low < each < whole.high), whole.high]
        pending = [Interval(*ends) for ends in pairwise(cuts)]
        while pending:
            piece = pending.pop()
            if not self.has_sign(0, 1, piece):
                middle = _middle(piece)
                there = self.bounds(0, point(middle))
                is_hopeless = (
                    abs(middle) > _FARTHEST and inf in map(abs, piece)
                ) or piece.high - piece.low < _NARROWEST
                if self.budget < 0 or there is None or there.high < 0 or is_hopeless:
                    return False
                pending += [Interval(piece.low, middle), Interval(middle, piece.high)]
        return True

    def bounds(self, order: int, piece: Interval) -> Interval | None:
        self.budget -= 1
        self.scope.work.spend(2)
        if order == len(self.derivatives):
            found = derivative(self.derivatives[-1][0], self.x)
            if found is None or found.smooth or size(found.value) > _LARGEST * 4:
                return None
            self.derivatives.append((self.scope.simplified(found.value), found.conditions))
        formula, conditions = self.derivatives[order]
        box: dict[Term, Interval] = {self.x: piece}
        return enclose(formula, box) if all(_certain(each, box) for each in conditions) else None

    def has_sign(self, order: int, sign: int, piece: Interval) -> bool:
        """Whether this derivative, times the sign, is at least 0 on the piece."""
        strict = self.strict and not order
        if order > _HIGHEST_DERIVATIVE or (bounds := self.bounds(order, piece)) is None:
            return False
        if _is_signed(bounds, sign, strict):
            return True
        for end, direction in ((piece.low, 1), (piece.high, -1)):
            starts_well = isinstance(end, Fraction) and _is_signed(self.bounds(order, point(end)), sign, strict)
            if starts_well and self.has_sign(order + 1, sign * direction, piece):
                return True
        return False


def _is_signed(bounds: Interval | None, sign: int, strict: bool) -> bool:
    least: End | None = bounds and (bounds.low if sign > 0 else -bounds.high)
    return least is not None and (least > 0 if strict else least >= 0)


def _certain(condition: Term, box: dict[Term, Interval]) -> bool:
    if kind_of(condition) == "or":
        return any(_certain(each, box) for each in children(condition))
    if kind_of(condition) not in (">", ">=", "!="):
        return False
    left, right = children(condition)
    bounds = enclose(op("add", left, neg(right)), box)
    return _is_signed(bounds, 1, kind_of(condition) != ">=") or (
        kind_of(condition) == "!=" and _is_signed(bounds, -1, True)
    )


def _middle(piece: Interval) -> Fraction:
    low, high = piece
    if isinstance(low, Fraction):
        return (low + high) / 2 if isinstance(high, Fraction) else 2 * low
    assert isinstance(high, Fraction)
    return 2 * high


@MEAN_VALUE.tactic(*TRANSCENDENTAL, order=LATE - 9)
def _from_a_point(goal: Goal) -> Iterator[list[Term]]:
    if not goal.is_scalar or size(gap := goal.difference) > _LARGEST:
        return
    if any(isinstance(part, Binder) or kind_of(part) in EXPECTATIONS for part in open_subterms(gap)):
        return
    for moving in _movable(gap)[:3]:
        scope, var, function = goal.scope, moving, gap
        if not isinstance(var, Var):
            scope = scope.over(Var("x"), REALS)
            var, scope = scope.variable, scope.assuming(op("=", scope.variable, moving))
            function = swapped(gap, moving, var)
        if _is_elementary(function, var) and scope.work.attempt(
            partial(_falls_away, function, goal.relation, var, scope)
        ):
            yield []


def _movable(gap: Term) -> list[Term]:
    """The names and entries inside the transcendental functions."""
    curved = (part for part in open_subterms(gap) if kind_of(part) in TRANSCENDENTAL)
    inside = (
        each
        for part in curved
        for each in open_subterms(part)
        if isinstance(each, Var) or kind_of(each) in ("at", "entry")
    )
    return [each for each in dict.fromkeys(inside) if isinstance(sort_of(each), Scalar)]


def _falls_away(gap: Term, relation: str, var: Var, scope: Scope, earlier: tuple[Term, ...] = ()) -> bool:
    """Whether `gap relation 0` holds at some anchor, and the derivative keeps it so on either side.

    `earlier` are the anchors of the functions of which this is the derivative.
    """
    for anchor in _anchors(gap, relation, var, scope, earlier):
        sides = [side for side in ((anchor, var, 1), (var, anchor, -1)) if not scope.shows(op("<=", side[1], side[0]))]
        if all(_on_one_side(gap, relation, var, side, scope, (anchor, *earlier)) for side in sides):
            return True
    return False


def _anchors(gap: Term, relation: str, var: Var, scope: Scope, earlier: tuple[Term, ...]) -> Iterator[Term]:
    """A point at which the sides meet; failing that, a stationary point or an end at which the relation holds."""

    def holds_at(anchor: Term) -> bool:
        value = substitute(gap, {var: anchor})
        tie = relation == "<" and not scope.shows(op("!=", var, anchor))
        return scope.shows(op("=" if relation == "=" else "<" if tie else "<=", value, 0), hard=True)

    def values(anchors: Iterable[Term]) -> Iterator[Term]:
        return (each for each in dict.fromkeys(anchors) if scope.is_defined(substitute(gap, {var: each})))

    others = [each for each in free_variables(gap) if each != var and isinstance(each.sort, Scalar)]
    ends = [num(each) for each in range_of(var, scope) if isinstance(each, Fraction)]
    meeting = (
        each
        for each in values((*earlier[:1], ZERO, num(1), *others[:3], *ends))
        if scope.equal(substitute(gap, {var: each}), ZERO)
    )
    if first := list(islice(filter(holds_at, meeting), 1)):
        yield from first
    elif relation != "=":
        found = derivative(gap, var) if not earlier and var.sort == REAL else None
        flat = [scope.simplified(each) for each in stationary_points(found.value, var, scope)] if found else []
        yield from islice(filter(holds_at, values((*flat, *ends))), 2)


def _on_one_side(
    gap: Term, relation: str, var: Var, stretch: tuple[Term, Term, int], scope: Scope, anchors: tuple[Term, ...]
) -> bool:
    """By the mean value theorem. The sign is 1 where the variable is the upper end of the stretch."""
    low, high, sign = stretch
    side = scope.assuming(op("<", low, high))
    closed = side.over(Var("ξ"), interval(low, high))
    opened = side.over(Var("ξ"), interval(low, high, low_closed=False, high_closed=False))
    moved = substitute(gap, {var: opened.variable})
    # An elementary function is continuous where it is defined, but for a power at 0^0.
    has_power = any(kind_of(part) == "pow" and not isinstance(children(part)[1], Num) for part in subterms(moved))
    rate = slope_of(moved, opened.variable, closed if has_power or not closed.is_defined(moved) else opened)
    if rate is None:
        return False
    rate = opened.simplified(mul(sign, rate))
    if opened.shows(op(relation, rate, 0), hard=True):
        return True
    is_curved = len(anchors) < _DEEPEST and size(rate) <= _LARGEST and _is_elementary(rate, opened.variable)
    return is_curved and _falls_away(rate, relation, opened.variable, opened, anchors)

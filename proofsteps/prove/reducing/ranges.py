"""The ranges of finite sums and products: splitting, shifting, reversing and swapping."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from proofsteps.language.build import INTEGERS, ZERO, add, div, for_every, integer_range, mul, op, sub
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, instance, substitute, with_children
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import ranges as ranges_laws
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.checker.entering import bounds_by
from proofsteps.prove.conditions.sets import limits
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.registry import EARLY, LATE, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import (
    EXPECTATIONS,
    combination,
    is_number,
    kind_of,
    kinds_in,
    open_subterms,
    size,
    slope_in,
)
from proofsteps.prove.engine.ways import Adding, Congruence, Deduction, Inside, Way
from proofsteps.prove.reducing.moves import chained, changed, equal, family, put_in, right_side, table, unchanged
from proofsteps.prove.reducing.sums import PAIRING

SPLIT = Rule(
    "split-range",
    "a sum or product splits where its range does",
    ("split", "peel off", "last term", "first term", "merge"),
)
REINDEX = Rule(
    "reindex",
    "a sum or product may be taken over a shifted or reversed index",
    ("shift", "reindex", "change of index", "telescoping", "telescope", "relabel", "reverse"),
)
SWAP = Rule(
    "swap-sums",
    "a double sum may be taken in either order",
    ("swap", "exchange the order", "order of summation", "interchange", "Fubini"),
)

_MOST_RANGES = 12


def _change_ranges(term: Term, change: Callable[[Binder, Poly, Poly], Deduction | None], scope: Scope) -> Deduction:
    """With `change` applied to each sum and product over a range that is outside all binders and expectations."""
    equations: list[Deduction] = []

    def visit(part: Term) -> Term:
        if isinstance(part, Op) and part.kind not in EXPECTATIONS:
            return with_children(part, [visit(arg) for arg in part.args])
        is_fit = kind_of(part) == "sum" or (kind_of(part) == "product" and is_number(part))
        if not isinstance(part, Binder) or not is_fit or scope.is_random(part.domain):
            return part
        if not (ends := limits(part.domain, scope)) or not (found := change(part, *ends)):
            return part
        equations.append(found)
        return right_side(found)

    new = visit(term)
    return equal(term, new, Congruence(), *equations)


def _terms(binder: Binder, low: Poly, high: Poly) -> dict[str, Term]:
    """The letters of a law about its range."""
    return {"m": low.term, "n": high.term, "x" if binder.kind == "sum" else "a": family(binder)}


def cuts_of(terms: Sequence[Term], scope: Scope) -> list[Poly]:
    """The last index of each range, and the one before its first."""
    found: list[Poly] = []

    def collect(_: Binder, low: Poly, high: Poly) -> None:
        found.extend((low - 1, high))

    for term in terms:
        _change_ranges(term, collect, scope)
    return list(dict.fromkeys(found))[:_MOST_RANGES]


def cut(term: Term, cuts: Sequence[Poly], scope: Scope) -> Deduction:
    """With each range split after every one of the cuts that is shown to fall inside it."""

    def is_before(first: Poly, second: Poly) -> bool:
        return scope.holds(second - first, ">=")

    def split(binder: Binder, low: Poly, high: Poly) -> Deduction | None:
        inside = [
            each for each in cuts if each not in (low - 1, high) and is_before(low - 1, each) and is_before(each, high)
        ]
        stops = [low - 1]
        for each in sorted(inside, key=lambda each: sum(is_before(other, each) for other in inside)):
            if is_before(stops[-1], each):
                stops.append(each)
        if len(stops) == 1:
            return None
        ends = zip(stops, (*stops[1:], high), strict=True)
        pieces = [_over(binder, before + 1, last) for before, last in ends]
        law, is_sum = ranges_laws.SPLIT[binder.kind], binder.kind == "sum"
        laws = [law.at(**_terms(binder, before + 1, high), k=stop.term) for before, stop in pairwise(stops)]
        factors = [1 if is_sum else mul(*pieces[:k]) for k in range(len(laws))]
        return equal(binder, add(*pieces) if is_sum else mul(*pieces), Adding(factors), *laws)

    return _change_ranges(term, split, scope)


def _over(binder: Binder, low: Poly, high: Poly) -> Term:
    if low == high:
        return instance(binder, low.term)
    return Binder(binder.kind, binder.var, integer_range(low.term, high.term), binder.body)


def _moved(binder: Binder, low: Poly, high: Poly, offset: Poly, direction: int, scope: Scope) -> Deduction | None:
    """Over the new index k, where the old one is `direction` k + `offset`."""
    if direction == 1 and not offset:
        return None
    ends = [((each - offset) * direction).term for each in (low, high)][::direction]
    inner = scope.over(binder.var, integer_range(*ends))
    old = inner.simplified(add(mul(direction, inner.variable), offset.term))
    law = (ranges_laws.SHIFT if direction == 1 else ranges_laws.REVERSE)[binder.kind]
    new = Binder(binder.kind, inner.variable, integer_range(*ends), instance(binder, old))
    return equal(binder, new, law.at(**_terms(binder, low, high), k=offset.term))


def _anchors(term: Term, var: Var, owner: str = "~") -> Iterator[tuple[str, Term]]:
    """The largest parts that are linear in the variable, each with the sequence that it indexes, if any."""
    if slope_in(term, var):
        yield owner, term
    elif isinstance(term, Op) and term.kind in ("at", "entry"):
        yield from (found for index in term.args[1:] for found in _anchors(index, var, key(term.args[0])))
    else:
        found = (each for child in children(term) for each in _anchors(child, var))
        yield from (each for each in found if not isinstance(term, Binder) or term.var not in free_variables(each[1]))


def anchored(term: Term, scope: Scope) -> Deduction:
    """With each index moved so that the first sequence in the summand is read at the bare index."""

    def move(binder: Binder, low: Poly, high: Poly) -> Deduction | None:
        anchors = list(_anchors(binder.body, binder.var))
        if not anchors:
            return None
        first = min(owner for owner, _ in anchors)
        linear = [each for owner, each in anchors if owner == first]
        # Beside sqrt(t - 1), a bare t is only a factor.
        linear = [each for each in linear if each != binder.var or first != "~"] or linear
        starts = [(scope.normal(substitute(each, {binder.var: ZERO})), slope_in(each, binder.var)) for each in linear]
        start, slope = min(starts, key=lambda each: (each[0].offset, key(each[0].term)))
        if not slope:
            return None
        offset = (start - start.offset) * (-1 / slope) - (start.offset // abs(slope)) * (1 if slope > 0 else -1)
        if not scope.is_integer(offset.term) or scope.is_random(offset.term):
            return None
        return _moved(binder, low, high, offset, 1 if slope > 0 else -1, scope)

    return _change_ranges(term, move, scope)


def _from_one(term: Term, scope: Scope) -> Deduction:
    return _change_ranges(term, lambda binder, low, high: _moved(binder, low, high, low - 1, 1, scope), scope)


def _cut_alike(term: Term, scope: Scope, others: Sequence[Term] = ()) -> Deduction:
    """With each range split where another with the same summand, here or in `others`, begins or ends."""

    def summand(binder: Binder) -> str:
        return key(replace(binder, domain=INTEGERS))

    binders = [part for each in (term, *others) for part in open_subterms(each) if isinstance(part, Binder)]

    def split(binder: Binder, _low: Poly, _high: Poly) -> Deduction | None:
        alike = [each for each in binders if kind_of(each.domain) == "range" and summand(each) == summand(binder)]
        return cut(binder, cuts_of(alike, scope), scope) if len(alike) > 1 else None

    return _change_ranges(term, split, scope)


@SPLIT.reduces("sum", "product", order=EARLY - 4)
def _split_and_cancel(goal: Goal) -> Iterator[Way]:
    """Only where that leaves fewer sums; otherwise the solver and the other rules go first."""
    if sum(_is_nested(part) for part in dict.fromkeys(open_subterms(goal.difference))) > 1:
        cuts = cuts_of((goal.difference,), goal.scope)
        yield from _if_simpler(goal, _cut_throughout(goal.difference, cuts, goal.scope))
    yield from _if_simpler(goal, _cut_alike(goal.difference, goal.scope))


def _is_nested(term: Term) -> bool:
    return isinstance(term, Binder) and term.kind == "sum" and "sum" in kinds_in(term.body)


def _cut_throughout(term: Term, cuts: Sequence[Poly], scope: Scope) -> Deduction:
    """The inner ranges too."""

    def inside(binder: Binder, _low: Poly, _high: Poly) -> Deduction:
        inner, body = scope.inside(binder)
        within = _cut_throughout(body, cuts, inner)
        each = Deduction(for_every(inner.variable, within.claim, binder.domain), Inside(), (within,))
        return equal(binder, Binder(binder.kind, inner.variable, binder.domain, right_side(within)), Congruence(), each)

    first = _change_ranges(term, inside, scope)
    return _then(first, cut(right_side(first), cuts, scope))


def _then(first: Deduction, second: Deduction) -> Deduction:
    return chained(children(first.claim)[0], right_side(second), first, second)


@REINDEX.reduces("sum", "product", order=EARLY - 3)
def _shift_and_cancel(goal: Goal) -> Iterator[Way]:
    scope = goal.scope
    for move in (anchored, _from_one):
        if right_side(moved := move(goal.difference, scope)) != goal.difference:
            yield from _if_simpler(goal, _then(moved, _cut_alike(scope.simplified(right_side(moved)), scope)))


def _count(term: Term) -> int:
    return len({key(part) for part in open_subterms(term) if kind_of(part) in kinds_with(Is.ACCUMULATION)})


def _if_simpler(goal: Goal, equation: Deduction) -> Iterator[Way]:
    new = right_side(equation)
    if new != goal.difference and _count(simpler := goal.scope.simplified(new)) < _count(goal.difference):
        yield changed(goal, equation, written=simpler)


def _with_sides(goal: Goal, left: Deduction, right: Deduction) -> Way:
    claim = op(goal.relation, right_side(left), right_side(right))
    return Way([claim], Adding((1, -1, 1)), (left, right, claim))


@SPLIT.reduces("sum", "product", order=LATE - 9)
def _split_as_written(goal: Goal) -> Iterator[Way]:
    cuts = cuts_of((goal.left, goal.right), goal.scope)
    sides = [cut(side, cuts, goal.scope) for side in (goal.left, goal.right)]
    if list(map(right_side, sides)) != [goal.left, goal.right]:
        yield _with_sides(goal, *sides)
    elif (
        right_side(whole := cut(goal.difference, cuts_of((goal.difference,), goal.scope), goal.scope))
        != goal.difference
    ):
        yield changed(goal, whole)


@REINDEX.reduces("sum", "product", order=LATE + 3)
def _shift_as_written(goal: Goal) -> Iterator[Way]:
    scope = goal.scope
    if len(cuts_of((goal.left, goal.right), scope)) > 2:
        sides = [_from_one(side, scope) for side in (goal.left, goal.right)]
        if list(map(right_side, sides)) != [goal.left, goal.right]:
            yield _with_sides(goal, *sides)
    elif goal.relation == "=" and _count(goal.left) and _count(goal.right):
        backwards = _change_ranges(
            goal.left, lambda each, low, high: _moved(each, low, high, low + high, -1, scope), scope
        )
        if _count(scope.simplified(sub(right_side(backwards), goal.right))) < _count(goal.difference):
            yield _with_sides(goal, backwards, unchanged(goal.right))


@bounds_by(SPLIT, "sum")
def _part_of_a_stated_total(atom: Binder, scope: Scope) -> Iterator[Deduction]:
    """Where weights add up to 1, all but one add up to 1 less that one."""
    for fact in scope.facts if kind_of(atom.body) in ("at", "entry") else ():
        match fact.claim:
            case Op("=", (Binder("sum") as total, _)) if not fact.variables:
                whole = scope.simplified(total)
                if key(whole) != key(atom) and right_side(pieces := _cut_alike(whole, scope, (atom,))) != whole:
                    yield pieces


@SPLIT.suggests("sum", "product")
def _pieces(scene: Scene) -> Iterator[Deduction]:
    """A hypothesis may speak of a sum that is one term shorter than the goal's."""
    scope, atoms = scene.scope, [atom.term for atom in scene.normal("sum", "product")]
    moves = [anchored(each, scope) for each in atoms]
    moved = [scope.simplified(right_side(each)) for each in moves]
    for terms, starts in ((atoms, map(unchanged, atoms)), (moved, moves)) if len(atoms) > 1 else ():
        for atom, term, start in zip(atoms, terms, starts, strict=True):
            pieces = _cut_alike(term, scope, terms)
            if right_side(pieces) != term or any(key(term) == key(other) for other in atoms if other is not atom):
                yield _then(start, pieces)


def _other_order(outer: Binder, scope: Scope) -> Deduction | None:
    """A sum of a multiple of a sum, in the other order."""
    if outer.kind != "sum" or not scope.is_finite_set(outer.domain):
        return None
    inside, body = scope.inside(outer)
    pairs, others = combination(body, lambda term: kind_of(term) == "sum")
    if (
        len(pairs) != 1
        or others
        or not isinstance(inner := pairs[0][1], Binder)
        or not inside.is_finite_set(inner.domain)
    ):
        return None
    innermost, summand = inside.inside(inner)
    i, j = inside.variable, innermost.variable
    terms = table(i, j, entry := mul(pairs[0][0], summand), outer.domain, inner.domain)
    if (found := _swapped_domains(terms, inner.domain, inside)) is None:
        return None
    return equal(outer, Binder("sum", j, found[0], Binder("sum", i, found[1], entry)), found[2])


def _swapped_domains(terms: Binder, inner: Term, scope: Scope) -> tuple[Term, Term, Instance] | None:
    """The domain of the inner index j, then that of the outer i, and the law."""
    assert isinstance(terms.body, Binder)
    i, j, outer = terms.var, terms.body.var, terms.domain
    if i not in free_variables(inner):
        return inner, outer, ranges_laws.RECTANGLE.at(I=outer, J=inner, z=terms)
    if not (own := limits(outer, scope)) or not (other := limits(inner, scope)):
        return None
    first, last = (each.term for each in own)
    low, high = (each.term for each in other)
    if slope_in(low, i) == 0 and slope_in(high, i) == 1:
        law = ranges_laws.UP_TO_THE_INDEX.at(y=terms, m=first, n=last, p=low, k=(lag := substitute(high, {i: ZERO})))
        return integer_range(low, substitute(high, {i: last})), integer_range(op("max", first, sub(j, lag)), last), law
    if slope_in(low, i) == 1 and slope_in(high, i) == 0:
        law = ranges_laws.FROM_THE_INDEX.at(y=terms, m=first, n=last, p=high, k=(lag := substitute(low, {i: ZERO})))
        return integer_range(substitute(low, {i: first}), high), integer_range(first, op("min", last, sub(j, lag))), law
    return None


@SWAP.reduces("sum", order=EARLY - 2)
def _one_order(goal: Goal) -> Iterator[Way]:
    """Each double sum in whichever order has the smaller normal form."""
    scope, equations = goal.scope, []
    for part in dict.fromkeys(open_subterms(goal.difference)):
        if isinstance(part, Binder) and (swap := _other_order(part, scope)):
            other = scope.simplified(right_side(swap))
            if (size(other), key(other)) < (size(part), key(part)):
                equations.append(chained(part, other, swap))
    yield from _if_simpler(goal, put_in(goal.difference, equations))


@SWAP.reduces("sum", order=LATE + 4)
def _in_the_other_order(goal: Goal) -> Iterator[Way]:
    sums = [part for part in dict.fromkeys(open_subterms(goal.forms[0])) if isinstance(part, Binder)]
    for part in sums:
        swap = _other_order(part, goal.scope)
        if not swap or not isinstance(other := right_side(swap), Binder) or key(other) == key(part):
            continue
        if any(each != part and goal.scope.equal(each.domain, other.domain) for each in sums):
            yield changed(goal, put_in(goal.forms[0], [swap]))


@PAIRING.reduces("sum", order=LATE - 10)
def _fill_the_square(goal: Goal) -> Iterator[Way]:
    sums = (part for part in dict.fromkeys(open_subterms(goal.difference)) if isinstance(part, Binder))
    halves = [half for part in sums if (half := _half_of_square(part, goal.scope))]
    filled = put_in(goal.difference, halves)
    if halves and (goal.relation == "=" or _count(right_side(filled)) <= _count(goal.difference) + 1):
        yield changed(goal, filled)


def _half_of_square(outer: Binder, scope: Scope) -> Deduction | None:
    """The sum of a symmetric term over j > i, or over j < i, is half of that over j ≠ i."""
    if outer.kind != "sum" or not is_number(outer) or not (own := limits(outer.domain, scope)):
        return None
    inside, body = scope.inside(outer)
    match combination(body, lambda term: kind_of(term) == "sum"):
        case [(scale, Binder() as inner)], [] if other := limits(inner.domain, inside):
            i = inside.variable
        case _:
            return None
    here = inside.normal(i)
    if other[0] == here + 1 and (empty := (other[1] - own[1]).constant) in (0, 1):
        side = integer_range(own[0].term, other[1].term)
    elif other[1] == here - 1 and (empty := (own[0] - other[0]).constant) in (0, 1):
        side = integer_range(other[0].term, own[1].term)
    else:
        return None
    rows = scope.over(i, side)
    square = rows.over(inner.var, side)
    row, column = square.variables[-2:]
    summand = substitute(mul(scale, instance(inner, column)), {i: row})
    if scope.is_random(side) or not square.equal(summand, substitute(summand, {row: column, column: row})):
        return None
    whole = Binder("sum", row, side, sub(Binder("sum", column, side, summand), substitute(summand, {column: row})))
    law = ranges_laws.HALF[other[0] == here + 1, int(empty or 0)]
    use = law.at(m=side.args[0], n=side.args[1], c=table(row, column, summand, side))
    return equal(outer, div(whole, 2), use) if scope.is_finite(whole) else None

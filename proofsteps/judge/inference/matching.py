"""The values of a line's general names at which it speaks of what the goal does."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from proofsteps.language.build import add, num
from proofsteps.language.context import Context
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import fits, sort_of
from proofsteps.language.sorts import INTEGER, Sort
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import alike, free_variables, instance, rewrite, substitute, subterms

_MOST_INSTANCES = 4
_LOOSE = kinds_with(Is.RATIONAL)  # too many terms look like these
Values = dict[Var, Term]


def instances(
    claim: Op, general: Sequence[Var], present: Sequence[Term], nearby: Sequence[Term], context: Context
) -> Iterator[Values]:
    """`present` are the terms of the goal, and `nearby` those of other lines.

    A name that no match gives a value stands for itself.
    """
    themselves: Values = {
        var: other
        for var in general
        for other in (Var(var.name, INTEGER), var)
        if other in context.declared and _fits(other, var.sort)
    }
    patterns = [
        part
        for part in subterms(claim)
        if isinstance(part, Op | Binder) and part is not claim and not set(general).isdisjoint(free_variables(part))
        if part.kind not in _LOOSE or part in claim.args
    ]
    matches = (
        _matched(pattern, term, general, {}) for term, pattern in product(dict.fromkeys((*present, *nearby)), patterns)
    )
    found = [each for each in matches if each]
    merged = (later | each for each in found for later in [*found[:3], {}] if _agree(each, later))
    candidates = [themselves | each for each in merged] + [themselves]
    complete = {
        tuple(each[var] for var in general): each
        for each in candidates
        if len(each) == len(general) and not any(map(_is_before_the_start, each.items()))
    }
    # The best instance has the most parts in common with the goal. At x = y a line about x and y says little.
    ranked = sorted(
        complete.values(),
        key=lambda each: (
            len(each) - len(set(each.values())),
            -sum(2 * (_at(part, each) in present) + (_at(part, each) in nearby) for part in patterns),
        ),
    )
    return islice(ranked, _MOST_INSTANCES)


def _fits(value: Term, sort: Sort) -> bool:
    return sort_of(value) == INTEGER if sort == INTEGER else fits(value, sort)


def _is_before_the_start(pair: tuple[Var, Term]) -> bool:
    var, value = pair
    return var.sort == INTEGER and isinstance(value, Num) and value.value < 0


def _at(pattern: Term, values: Values) -> Term:
    return tidied(substitute(pattern, values))


def _agree(one: Values, other: Values) -> bool:
    return all(other.get(var, value) == value for var, value in one.items())


def _matched(pattern: Term, term: Term, general: Sequence[Var], values: Values) -> Values | None:
    if set(general).isdisjoint(free_variables(pattern)):
        return values if alike(pattern, term) else None
    if isinstance(pattern, Var):
        return values | {pattern: term} if values.get(pattern, term) == term and _fits(term, pattern.sort) else None
    if (shift := shifted(pattern)) and shift[0].sort == INTEGER:
        return _matched(shift[0], plus(term, -shift[1]), general, values) if _fits(term, INTEGER) else None
    pairs: list[tuple[Term, Term]] = []
    if (
        isinstance(pattern, Op)
        and isinstance(term, Op)
        and (pattern.kind, len(pattern.args)) == (term.kind, len(term.args))
    ):
        pairs = list(zip(pattern.args, term.args, strict=True))
    elif isinstance(pattern, Binder) and isinstance(term, Binder) and pattern.kind == term.kind:
        pairs = [(pattern.domain, term.domain), (instance(pattern, term.var), term.body)]
    found: Values | None = values if pairs else None
    for own, other in pairs:
        found = None if found is None else _matched(own, other, general, found)
    is_captured = isinstance(term, Binder) and any(term.var in free_variables(each) for each in (found or {}).values())
    return None if is_captured else found


def shifted(index: Term) -> tuple[Var, int] | None:
    """(t, 1) for t + 1."""
    match index:
        case Op("add", (Var() as var, Num(value))) if value.denominator == 1:
            return var, int(value)
        case Op("add", (Var() as var, Op("neg", (Num(value),)))) if value.denominator == 1:
            return var, -int(value)
    return None


def plus(index: Term, offset: int) -> Term:
    """Written as an author would, so that t + 1 - 1 is t."""
    if isinstance(index, Num):
        return num(index.value + offset)
    base, own = shifted(index) or (index, 0)
    total = own + offset
    return base if not total else add(base, total if total > 0 else Op("neg", (num(-total),)))


def tidied(term: Term) -> Term:
    """With 1 for 0 + 1, and t for (t + 1) - 1."""

    def summed_up(part: Term) -> Term:
        if isinstance(part, Op) and part.kind == "add" and len(part.args) == 2:
            base, shift = part.args[0], shifted(add(Var(""), part.args[1]))
            if shift and (isinstance(base, Num) or shifted(base)):
                return plus(base, shift[1])
        return part

    return rewrite(term, summed_up)

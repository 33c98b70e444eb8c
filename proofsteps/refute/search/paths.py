"""A path along which a rate fails. The ratio's limit there is worked out with rigorous remainders, never sampled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product

from proofsteps.language.build import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    add,
    conjunction,
    div,
    neg,
    op,
    power,
)
from proofsteps.language.context import Context, Hypothesis
from proofsteps.language.modes import Comparison, Limit
from proofsteps.language.printing import text
from proofsteps.language.problem import pose
from proofsteps.language.shapes import dimensions_in
from proofsteps.language.sorts import INTEGER, Scalar
from proofsteps.language.sorts import Sequence as SequenceSort
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, substitute
from proofsteps.language.verdicts import Counterexample
from proofsteps.refute.search.sampler import sample

_MOST_PATHS = 12
_SPEEDS = (1, 2, 6)
_BEYOND_LOGARITHMS = Fraction(1, 50)


def failing_path(
    comparison: Comparison, context: Context, moving: Sequence[Var], limits: Sequence[Limit], *, seed: int
) -> Counterexample | None:
    """Its values give the moving names in terms of a count that grows, which is its left. Its right is the limit."""
    values = _plain_definitions(context)
    if values is None or not moving or not all(isinstance(var.sort, Scalar) for var in moving):
        return None
    context = context.mapped(lambda term: substitute(term, values))
    small, large = substitute(comparison.small, values), substitute(comparison.large, values)
    gone = [each for each in context.declarations if each.var in values or each.var in moving]
    kept = tuple(each for each in context.declarations if each not in gone)
    needs = free_variables_of(term for each in kept for term in (*each.terms(), *dimensions_in(each.var.sort)))
    formulas = tuple(each for each in context.definitions if each.var not in values)
    needs = (*needs, *(var for each in formulas for var in each.mentions()))
    has_unknown = any(isinstance(each.var.sort, SequenceSort) and not context.definitions_of(each.var) for each in kept)
    if has_unknown or any(each.var in needs or each.randomness for each in gone):
        return None
    tied = [each for each in context.hypotheses if not set(moving).isdisjoint(free_variables(each.claim))]
    allowed = [each.claim for each in tied]
    allowed += [op("in", values.get(each.var, each.var), each.domain) for each in gone if each.domain]
    fixed = Context(kept, formulas, tuple(each for each in context.hypotheses if each not in tied))
    taken = {var.name for var in context.declared}
    u = Var(next((name for name in "uvwm" if name not in taken), "u"), INTEGER, 1)
    ways = [list(_ways(var, u, context, limits, is_alone=len(moving) == 1)) for var in moving]
    for places in islice(_slowest_first(ways), _MOST_PATHS):
        path = dict(zip(moving, places, strict=True))
        if not any(u in free_variables(each) for each in places):
            continue

        def along(term: Term, path: dict[Var, Term] = path) -> Term:
            return Binder("limit", u, INFINITY, substitute(term, path))

        stays = Hypothesis(op("=", along(op("indicator", conjunction(*allowed))), 1))
        measure, bound = _measure(comparison, small, large, u)
        problem = pose(along(measure), "<" if bound == INFINITY else "=", bound, fixed.assuming(stays))
        if world := sample(problem, seed=seed, effort="quick").counterexample:
            shown = tuple((var.name, text(place)) for var, place in path.items() if u in free_variables(place))
            rest = tuple((var.name, text(place)) for var, place in path.items() if u not in free_variables(place))
            return replace(world, values=(*shown, *rest, *world.values), left=u.name, right=world.left)
    return None


def _measure(comparison: Comparison, small: Term, large: Term, u: Var) -> tuple[Term, Term]:
    """What is followed along the path, and its limit if the step holds; or ∞, if any finite one will do."""
    if comparison.manner == "equivalent":
        return div(small, large), ONE
    size = op("abs", large)
    ratio = div(op("max", small, 0), size)
    if comparison.manner == "vanishing":
        return ratio, ZERO
    if comparison.manner == "up to logarithms":  # of the names, or of the bound itself
        ratio = div(ratio, power(add(u, size, div(1, size)), _BEYOND_LOGARITHMS))
    return ratio, INFINITY


def _plain_definitions(context: Context) -> dict[Var, Term] | None:
    """The value of each defined name that is no sequence or function, in the other names. None if one is a choice."""
    values: dict[Var, Term] = {}
    for each in (each for each in context.definitions if not (each.indices or each.parameters)):
        if each.var in values:
            return None
        values[each.var] = each.body
    for _ in values:
        values = {var: substitute(body, values) for var, body in values.items()}
    return values if values.keys().isdisjoint(free_variables_of(values.values())) else None


def _slowest_first(ways: list[list[Term]]) -> Iterator[tuple[Term, ...]]:
    ranks = sorted(islice(product(*(range(len(each)) for each in ways)), 1000), key=sum)
    return (tuple(each[rank] for each, rank in zip(ways, chosen, strict=True)) for chosen in ranks)


def _ways(var: Var, u: Var, context: Context, limits: Sequence[Limit], *, is_alone: bool) -> Iterator[Term]:
    """Where no limit is named, a name goes only where every reader would send it: a count up, a fraction to 0."""
    limit = next((each for each in limits if each.var == var), None) or _usual_limit(var, context)
    if limit is None:
        yield ONE
        return
    for speed in _SPEEDS[: 1 if is_alone else None]:
        far = u if speed == 1 else power(u, speed)
        if limit.point in (INFINITY, MINUS_INFINITY):
            yield far if limit.point == INFINITY else neg(far)
        elif var.sort != INTEGER:
            for side in (limit.side,) if limit.side else (1, -1):
                step = div(1, far) if side > 0 else neg(div(1, far))
                yield step if limit.point == ZERO else add(limit.point, step)


def _usual_limit(var: Var, context: Context) -> Limit | None:
    match context.declared[var].domain:
        case Op("range", (_, high)) if high == INFINITY:
            return Limit(var, INFINITY)
        case Op("interval", (Num(low), high, _, _)) if low >= 1 and high == INFINITY:
            return Limit(var, INFINITY)
        case Op("interval", (Num(0), Num(high), _, _)) if high <= 1:
            return Limit(var, ZERO, 1)
    return None

"""Comparing by logarithms."""

from collections.abc import Iterator
from itertools import permutations

from proofsteps.language.build import ONE, add, div, mul, neg, num, op, power
from proofsteps.language.terms import Term
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.filling import listed
from proofsteps.lemmas.laws import order as order_laws
from proofsteps.prove.algebra.factors import factored, rational_gcd
from proofsteps.prove.algebra.polynomials import Poly, monomial_term
from proofsteps.prove.conditions.signs import is_product
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.registry import EARLY, LATE, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.statements import comparison
from proofsteps.prove.engine.syntax import implies, kinds_in
from proofsteps.prove.engine.ways import Adding, Deduction, Inside, Way

LOGARITHMS = Rule(
    "take-logarithms",
    "positive numbers compare as their logarithms do",
    ("take logarithms", "taking logs", "exponentiate", "monotonicity"),
    weight=Weight.STRUCTURE,
)
_OPAQUE = frozenset(("sum", "product", "sup", "expectation", "mean", "integral"))
_MOST_EXPONENT = 8


def as_one_logarithm(poly: Poly) -> tuple[Term, Term, Term, Poly] | None:
    """(k, a, b, r), if the polynomial is k log(a/b) + r wherever the arguments of its logarithms are positive."""
    groups = poly.collected(lambda atom: atom.kind == "log")
    rest = groups.pop((), Poly.number(0))
    if not groups or any(map(is_product, groups)):
        return None
    sizes = {monomial[0][0].args[0]: factored(coefficient) for monomial, coefficient in groups.items()}
    common, unit = next(iter(sizes.values()))[1], rational_gcd(number for number, _ in sizes.values())
    if not unit or any(factors != common or abs(number) > unit * _MOST_EXPONENT for number, factors in sizes.values()):
        return None
    above, below = (
        mul(
            *(
                power(value, abs(number) / unit) if abs(number) != unit else value
                for value, (number, _) in sizes.items()
                if number * side > 0
            )
        )
        for side in (1, -1)
    )
    return monomial_term(common, unit), above, below, rest


@LOGARITHMS.suggests("log")
def _of_hypotheses(scene: Scene) -> Iterator[Deduction]:
    """To solve for what stands in an exponent."""
    scope = scene.scope
    for claim in scene.sources[1:]:
        compared = comparison(claim, scope) if kinds_in(claim) & {"exp", "pow"} else None
        if compared and compared[1] != "!=" and any(atom.kind == "exp" for atom in compared[0].atoms):
            sides = compared[0].sides()
            if any(len(side.terms) == 1 for side in sides) and all(scope.holds(side, ">") for side in sides):
                law = order_laws.LOGARITHMS[compared[1].replace(">", "<")].at(x=sides[1].term, y=sides[0].term)
                yield Deduction(
                    implies(claim, op(compared[1], *(op("log", side.term) for side in sides))), Inside(), (law,)
                )


@LOGARITHMS.reduces("log", order=EARLY + 5)
def _one_logarithm(goal: Goal) -> Iterator[Way]:
    """k log U + r ≤ 0 is U ≤ exp(-r/k). That is progress if r is 0, or if U holds what only a tactic can open."""
    if not goal.is_scalar or (found := as_one_logarithm(goal.gap)) is None:
        return
    scope, (scale, above, below, rest) = goal.scope, found
    if rest and not (kinds_in(above) | kinds_in(below)) & _OPAQUE:
        return
    if scope.shows(op("<", scale, 0)):
        scale, above, below = neg(scale), below, above
    values = (atom.args[0] for atom in goal.gap.atoms if atom.kind == "log")
    if scope.shows(op(">", scale, 0)) and all(scope.shows(op(">", each, 0), hard=True) for each in values):
        excess = [op("exp", scope.simplified(div(neg(rest.term), scale)))] if rest else []
        sides = [_powers(goal.gap, scale, side, scope) for side in (1, -1)]
        sides[1] += [(each, ONE) for each in excess]
        x, y = (mul(*(power(*each) for each in side)) for side in sides)
        sums = [
            order_laws.LOG_OF_PRODUCT.at(**listed(a=[a for a, _ in side], p=[p for _, p in side])).hard
            for side in sides
        ]
        laws = order_laws.LOGARITHMS[goal.relation].at(x=x, y=y).hard, *sums
        yield Way([op(goal.relation, above, mul(below, *excess))], Adding((scale, neg(scale), scale)), laws)


def _powers(gap: Poly, scale: Term, side: int, scope: Scope) -> list[tuple[Term, Term]]:
    """The arguments of the logarithms on one side, each with its multiple of the scale."""
    groups = gap.collected(lambda atom: atom.kind == "log").items()
    shares = [
        (each[0][0].args[0], scope.normal(div(times.term, scale)).offset * side) for each, times in groups if each
    ]
    return [(value, num(share)) for value, share in shares if share > 0] or [(ONE, ONE)]


@LOGARITHMS.reduces("exp", order=EARLY + 5)
def _two_exponentials(goal: Goal) -> Iterator[Way]:
    yield from _logarithms_of_sides(goal, plainly=True)


@LOGARITHMS.reduces("exp", "product", order=LATE)
def _two_products(goal: Goal) -> Iterator[Way]:
    yield from _logarithms_of_sides(goal, plainly=False)


def _logarithms_of_sides(goal: Goal, *, plainly: bool) -> Iterator[Way]:
    """a exp(p) ≤ b exp(q) is log a + p ≤ log b + q. It is plain if a is b."""
    groups = goal.gap.collected(lambda atom: atom.kind == "exp") if goal.is_scalar else {}
    if len(groups) != 2:
        return
    for (first, a), (second, b) in permutations(groups.items()):
        if (a == -b) == plainly and goal.scope.holds(a, ">") and goal.scope.holds(-b, ">"):
            sides: list[Term] = [op("log", monomial_term(each)) for each in (first, second)]
            if not plainly:
                sides = [add(side, op("log", scale.term)) for side, scale in zip(sides, (a, -b), strict=True)]
            x, y = mul(a.term, monomial_term(first)), mul((-b).term, monomial_term(second))
            law = order_laws.BY_LOGARITHMS[goal.relation].at(x=x, y=y)
            yield Way([op(goal.relation, *map(goal.scope.simplified, sides))], law)

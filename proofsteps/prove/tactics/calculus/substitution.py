"""Changing the variable of an integral, and integrating by parts."""

from collections.abc import Iterator
from itertools import permutations

from proofsteps.language.build import add, div, mul, neg, op, sub
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Scalar
from proofsteps.language.terms import Binder, Term
from proofsteps.language.variables import free_variables, instance, subterms
from proofsteps.language.verdicts import Weight
from proofsteps.prove.algebra.factors import reduced
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Monomial, Poly, monomial_term
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import LATE, Rule
from proofsteps.prove.engine.syntax import is_number, size
from proofsteps.prove.guessing.antiderivatives import antiderivative
from proofsteps.prove.tactics.calculus.asymptotics import approached
from proofsteps.prove.tactics.calculus.derivatives import slope_of
from proofsteps.prove.tactics.calculus.integrals import (
    ENDLESS,
    Integrand,
    ends_of,
    in_order,
    integrand,
    written_integrals,
)
from proofsteps.prove.tactics.linear import may_be_shifted

SUBSTITUTION = Rule(
    "substitution-in-integral",
    "the integral of f(g(x)) g'(x) is that of f between the images of the ends",
    cited=("substitution", "change of variables", "symmetry"),
)
BY_PARTS = Rule(
    "by-parts",
    "the integral of u v' is the change in u v less that of u' v",
    ("integration by parts",),
    weight=Weight.IDEA,
)

_MOST_MAPS = 12


@SUBSTITUTION.tactic("integral", order=LATE + 1)
def _changed_variable(goal: Goal) -> Iterator[list[Term]]:
    """Bring one integral to the range of another, where that makes the two alike."""
    if not may_be_shifted(written_integrals(goal), goal.scope):
        return
    written = [each for each in written_integrals(goal) if is_number(each)][:3]
    for source, target in permutations(written, 2):
        part = integrand(source, goal.scope)
        shapes = _pieces(part, part.body).keys()
        for image in _maps(part, target):
            body = None if part.scope.equal(image, part.var) else _pulled_back(part, target, image)
            if body is not None and _pieces(part, body).keys() == shapes:
                yield [goal.about(swapped(goal.forms[0], target, part.over(body)))]


def _pieces(part: Integrand, body: Term) -> dict[Monomial, Poly]:
    return reduced(part.scope.normal(body)).collected(lambda atom: atom.mentions(part.var))


def _maps(part: Integrand, target: Binder) -> list[Term]:
    """Guesses at the target's variable, as a function of the other."""
    x, (low, high) = part.var, ends_of(target)
    found: list[Term] = [neg(x)]
    if not {part.low, part.high, low, high} & set(ENDLESS):
        share = div(sub(x, part.low), sub(part.high, part.low))
        found += [add(low, mul(share, sub(high, low))), add(high, mul(share, sub(low, high)))]
    known = set(free_variables(part.body))
    inside = (each for each in subterms(part.body) if x in free_variables(each) and set(free_variables(each)) <= known)
    found += sorted((each for each in inside if each != x and isinstance(sort_of(each), Scalar)), key=size)
    found += [
        mul(var, x) for var in free_variables(add(part.body, target)) if var != x and isinstance(var.sort, Scalar)
    ]
    return list({key(each): each for each in found}.values())[:_MOST_MAPS]


def _pulled_back(part: Integrand, target: Binder, image: Term) -> Term | None:
    """The target's integrand over the range of `part`, if a monotone map takes the one range to the other."""
    if not in_order(part.low, part.high, part.outer, "<") or any(map(part.outer.is_random, (target, image))):
        return None
    ends = [approached(image, part.var, end, side, part.outer) for end, side in ((part.low, 1), (part.high, -1))]
    for sign, wanted in ((1, ends_of(target)), (-1, ends_of(target)[::-1])):
        if all(_same_end(end, other, part) for end, other in zip(ends, wanted, strict=True)):
            rate = slope_of(image, part.var, part.scope)
            if rate is not None and any(part.scope.shows(op(order, rate, 0), hard=True) for order in (">=", "<=")):
                return mul(sign, instance(target, image), rate)
    return None


def _same_end(end: Term | None, other: Term, part: Integrand) -> bool:
    if end is None or end in ENDLESS or other in ENDLESS:
        return end == other
    return part.outer.equal(end, other)


@BY_PARTS.facts("integral")
def _by_parts(scene: Scene) -> Iterator[Term]:
    terms = [atom.term for atom in scene.normal("integral") if isinstance(atom.term, Binder)]
    for term in terms if 1 < len(terms) <= 4 else ():
        part = integrand(term, scene.scope)
        body = part.scope.normal(part.body)
        factors = next(iter(body))[0] if len(body.terms) == 1 else ()
        for chosen in (*((each,) for each in factors), ()):
            second = antiderivative(Poly.product(chosen), part.var, part.scope)
            first = monomial_term(tuple(each for each in factors if each not in chosen))
            if second is None or not factors:
                continue
            whole = part.scope.simplified(mul(first, second))
            rate = slope_of(whole, part.var, part.scope)
            if rate is not None and (change := part.change_in(whole)) is not None:
                pieces = _pieces(part, rate)
                total = add(*(mul(times.term, part.over(monomial_term(each))) for each, times in pieces.items()))
                yield op("=", total, change)

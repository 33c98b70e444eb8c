"""The signs of finite sums, hypotheses that are added up, and indicators that pick out terms."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from proofsteps.language.build import add, conjunction, mul, op, sub, summation
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import children, free_variables, instance
from proofsteps.language.verdicts import Weight
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.polynomials import Atom, Poly
from proofsteps.prove.conditions.instances import instances
from proofsteps.prove.conditions.sets import has_member, is_finite_sum, limits
from proofsteps.prove.conditions.signs import sign_of
from proofsteps.prove.engine.facts import Fact
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.statements import comparison
from proofsteps.prove.engine.syntax import combination, is_number, kind_of

TERMWISE = Rule(
    "termwise",
    "sums compare term by term",
    ("termwise", "term by term", "each term", "summing"),
    weight=Weight.STRUCTURE,
)
SUM_SIGN = Rule("sum-sign", "a sum or product has the sign that its terms give it", weight=Weight.SIGN)
PICK_TERM = Rule("pick-term", "an indicator in a sum picks out the terms where it holds", ("Kronecker",))


_MOST_SUMS = 6


def finite_sums(scene: Scene) -> list[Binder]:
    """Of numbers, in normal form."""
    sums = [atom.term for atom in scene.normal("sum") if is_finite_sum(atom.term, scene.scope)]
    return [each for each in sums if isinstance(each, Binder)][:_MOST_SUMS]


@SUM_SIGN.bounds("cardinality")
def _least_count(atom: Op, scope: Scope) -> Iterator[Term]:
    if scope.is_finite_set(atom.args[0]) and has_member(atom.args[0], scope):
        yield op(">=", atom, 1)


@SUM_SIGN.bounds("sum", "product")
def _sign(atom: Binder, scope: Scope) -> Iterator[Term]:
    if not scope.is_finite_set(atom.domain):
        return
    inner, body = scope.inside(atom)
    for relation in (">", ">=", "<", "<=") if atom.kind == "sum" else (">", ">=", "!="):
        if inner.shows(op(relation, body, 0)):
            is_strict = atom.kind == "product" or has_member(atom.domain, scope)
            yield op(relation if is_strict else relation[0] + "=", atom, 0)
            break
    for relation in (">=", "<=") if atom.kind == "product" else ():
        if inner.shows(conjunction(op(">=", body, 0), op(relation, body, 1))):
            yield op(relation, atom, 1)


@SUM_SIGN.facts("sum")
def _sign_as_written(scene: Scene) -> Iterator[Term]:
    for total in scene.binders("sum"):
        if is_number(total) and scene.scope.normal(total).atom is None:
            yield from _sign(total, scene.scope)


def summed_hypotheses(total: Binder, scope: Scope) -> Iterator[Term]:
    """What is known of every term of this sum, added up."""
    inner, body = scope.inside(total)
    for fact in scope.facts:
        for each in instances(fact, (body,), (), inner) if fact.variables else ():
            if compared := scope.work.attempt(partial(_about_each_term, each, body, inner)):
                yield op(
                    "=" if compared[1] == "=" else ">=",
                    Binder("sum", inner.variable, total.domain, compared[0].term),
                    0,
                )


def _about_each_term(fact: Fact, body: Term, inner: Scope) -> tuple[Poly, str] | None:
    if inner.variable not in free_variables(fact.claim) or not inner.shows(fact.guard):
        return None
    compared = comparison(fact.claim, inner)
    if not compared or compared[1] == "!=" or set(compared[0].atoms).isdisjoint(inner.normal(body).atoms):
        return None
    inner.work.trail += fact.notes
    # A bound on one factor of the summand is wanted times the others.
    _, factors = factored(inner.normal(body))
    weight = tuple(each for each in factors if set(Poly.of(each[0]).atoms).isdisjoint(compared[0].atoms))
    sign = 1 if compared[1] == "=" else sign_of(weight, inner, strict=False)
    return (compared[0].times(weight, sign), compared[1]) if sign else compared


@TERMWISE.facts("sum")
def _sum_of_hypotheses(scene: Scene) -> Iterator[Term]:
    sums = finite_sums(scene)
    for total in sums:
        yield from summed_hypotheses(total, scene.scope)
    for first, second in combinations(sums, 2):
        if scene.scope.equal(first.domain, second.domain):
            inner, body = scene.scope.inside(first)
            for relation in ("<=", ">="):
                if inner.shows(op(relation, body, instance(second, inner.variable))):
                    yield op(relation, first, second)


@PICK_TERM.rewrites("sum")
def _pick(total: Binder, scope: Scope) -> Term | None:
    if not scope.is_finite_set(total.domain):
        return None
    if isinstance(total.domain, Binder) and scope.is_finite_set(total.domain.domain):
        chosen = op("indicator", instance(total.domain, total.var))
        return Binder("sum", total.var, total.domain.domain, mul(chosen, total.body))
    inner, body = scope.inside(total)
    pairs, others = combination(body, lambda term: kind_of(term) == "indicator")
    for scale, indicator in pairs if len(pairs) == 1 and not others else ():
        compared = comparison(children(indicator)[0], inner)
        linear = compared and compared[0].linear_in(Atom(inner.variable))
        if compared and linear and linear[0].constant in (1, -1) and not linear[1].mentions(inner.variable):
            point = (-linear[1] * linear[0]).term
            picked = _picked(
                Binder("sum", inner.variable, total.domain, scale), point, compared[1], linear[0].constant == 1, scope
            )
            if picked is not None:
                return picked
    return None


@PICK_TERM.rewrites("cardinality")
def _count(atom: Op, scope: Scope) -> Term | None:
    match atom.args[0]:
        case Binder("filter", var, within, condition) if scope.is_finite_set(within):
            return Binder("sum", var, within, op("indicator", condition))
    return None


def _picked(total: Binder, point: Term, relation: str, is_upwards: bool, scope: Scope) -> Term | None:
    """The part of the sum where the index stands in this relation to the point, or the point to the index."""
    if (value := scope.instance(total, point)) is None or not scope.is_integer(point):
        return None
    one_term = mul(op("indicator", op("in", point, total.domain)), value)
    if relation in ("=", "!="):
        return one_term if relation == "=" else sub(total, one_term)
    if not (ends := limits(total.domain, scope)):
        return None
    low, high, gap = ends[0].term, ends[1].term, int(relation == ">")
    if is_upwards:
        return summation(total.var, op("max", low, add(point, gap)), high, total.body)
    return summation(total.var, low, op("min", high, sub(point, gap)), total.body)

"""The algebra of events."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from proofsteps.language.build import add, conjunction, div, mul, neg, op, power, sub
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import children
from proofsteps.language.verdicts import Weight
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.conditions.sets import has_member
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.registry import EARLY, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import combination, implies, kind_of, kinds_in
from proofsteps.prove.tactics.probability.averages import average, expected

EVENTS = Rule(
    "events",
    "indicators multiply over an intersection, and add to 1 with the complement",
    cited=("inclusion-exclusion", "complement", "De Morgan", "Bayes", "total probability", "union bound"),
    weight=Weight.REWRITING,
)

_MOST_EVENTS = 4
_ORDERS = kinds_with(Is.ORDER)


@EVENTS.rewrites("indicator")
def _compound(term: Op, scope: Scope) -> Term | None:
    event = term.args[0]
    if not scope.is_random(event):
        return None
    parts = [op("indicator", part) for part in children(event)]
    match kind_of(event):
        case "and":
            return mul(*parts)
        case "not":
            return sub(1, parts[0])
        case "or":
            return sub(1, mul(*(sub(1, part) for part in parts)))
        case "<":
            return sub(1, op("indicator", op("<=", *children(event)[::-1])))
        case "!=":
            return sub(1, op("indicator", op("=", *children(event))))
    if (found := as_union(event, scope) or _extreme_event(event, scope)) is None:
        return None
    family, is_complement = found
    if not scope.is_finite_set(family.domain) or scope.is_random(family.domain):
        return None
    none = Binder("product", family.var, family.domain, op("indicator", op("not", family.body)))
    return none if is_complement else sub(1, none)


def _extreme_event(event: Term, scope: Scope) -> tuple[Binder, bool] | None:
    """That a maximum is at most a level is the complement of a union."""
    if kind_of(event) == "<=" and (found := as_union(op("<", *children(event)[::-1]), scope)):
        return found[0], True
    return None


@EVENTS.rewrites("indicator")
def _each_within(term: Op, scope: Scope) -> Term | None:
    if kind_of(term.args[0]) != "<=" or not scope.is_random(term):
        return None
    small, large = children(term.args[0])
    if kind_of(small) == "max" and isinstance(small, Op):
        return mul(*(op("indicator", op("<=", each, large)) for each in small.args))
    if kind_of(large) == "min" and isinstance(large, Op):
        return mul(*(op("indicator", op("<=", small, each)) for each in large.args))
    return None


@EVENTS.rewrites("indicator")
def _solved_for_the_draw(term: Op, scope: Scope) -> Term | None:
    """A bound on a logarithm, an exponential or a power of what is random is one on its argument."""
    if kind_of(event := term.args[0]) != "<=" or not scope.is_random(event) or not scope.is_finite(event):
        return None
    groups = scope.normal(sub(*children(event))).collected(lambda atom: scope.is_random(atom.term))
    rest = groups.pop((), Poly({}))
    match list(groups.items()):
        case [(((atom, times),), scale)] if atom.kind in ("log", "exp") or times != 1:
            relation = "<=" if scope.holds(scale, ">") else ">=" if scope.holds(-scale, ">") else None
            level = div(neg(rest.term), scale.term)
        case _:
            return None
    if relation is None:
        return None
    if atom.kind == "exp" and scope.shows(op(">", level, 0)):
        return op("indicator", op(relation, mul(times, atom.args[0]), op("log", level)))
    if atom.kind == "log" and times == 1 and scope.shows(op(">", atom.args[0], 0)):
        return op("indicator", op(relation, atom.args[0], op("exp", level)))
    if times > 0 and times != 1 and scope.shows(conjunction(op(">=", atom.term, 0), op(">=", level, 0))):
        return op("indicator", op(relation, atom.term, power(level, 1 / Fraction(times))))
    return None


@EVENTS.tactic("indicator", order=EARLY - 7)
def _same_event(goal: Goal) -> Iterator[list[Term]]:
    """Each implies the other; or, for an inequality, the first implies the second."""
    match goal.left, goal.right:
        case Op("indicator", (first,)), Op("indicator", (second,)) if goal.relation != "<":
            yield [implies(first, second), *([implies(second, first)] if goal.relation == "=" else [])]


def _events_in(scene: Scene) -> list[Term]:
    """The indicators that stand as factors in expectations."""
    bodies = [average(atom.term, scene.scope).monomial or () for atom in scene.normal("expectation")]
    return list({atom: atom.term for body in bodies for atom, _ in body if atom.kind == "indicator"}.values())


@EVENTS.facts("indicator")
def _cells(scene: Scene) -> Iterator[Term]:
    """Each cell of the Venn diagram has a probability from 0, and one that no outcome reaches has 0."""
    events = _events_in(scene)
    if 1 < len(events) <= _MOST_EVENTS:
        for cell in product(*((event, sub(1, event)) for event in events)):
            yield op(">=", expected(mul(*cell)), 0)
            is_compared = sum(kind_of(children(event)[0]) in (*_ORDERS, "=") for event in events) > 1
            if is_compared and scene.scope.sure.shows(op("<=", mul(*cell), 0), hard=True):
                yield op("=", expected(mul(*cell)), 0)


def as_union(event: Term, scope: Scope) -> tuple[Binder, bool] | None:
    """A family whose union is the event, or its complement."""
    if isinstance(event, Binder) and event.kind in ("exists", "forall"):
        member = event.body if event.kind == "exists" else op("not", event.body)
        return Binder("exists", event.var, event.domain, member), event.kind == "forall"
    if not (tail := as_tail(event, scope)):
        return None
    value, level, relation = tail
    if kind_of(value) not in ("max", "sup") and not kinds_in(value).isdisjoint(kinds_with(Is.OPTIMUM)):
        value = scope.simplified(value)
    match combination(value, lambda term: kind_of(term) in ("max", "sup") and scope.is_random(term)):
        case [(scale, Binder() as best)], others if has_member(best.domain, scope) and scope.shows(op(">", scale, 0)):
            inner, body = scope.inside(best)
            member = op(relation, body if value == best else add(mul(scale, body), *others), level)
            return Binder("exists", inner.variable, best.domain, member), False
    return None


def as_tail(event: Term, scope: Scope) -> tuple[Term, Term, str] | None:
    """The event as a random term that is above, or at least, a fixed level."""
    if not isinstance(event, Op) or event.kind not in _ORDERS:
        return None
    large, small = event.args if event.kind[0] == ">" else event.args[::-1]
    relation = event.kind.replace("<", ">")
    if not scope.is_random(small):
        return large, small, relation
    excess = scope.normal(sub(large, small))
    level = -excess.collected(lambda atom: scope.is_random(atom.term)).get((), Poly({}))
    return (excess + level).term, level.term, relation

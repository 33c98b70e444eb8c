"""Taking cases: which definition applies, and which branch of a term."""

from collections.abc import Iterator

from proofsteps.language.build import ONE, ZERO, op
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import children
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.subjects import counting, probability
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.conditions.sets import limits
from proofsteps.prove.engine.definitions import defining_terms, is_optimiser, is_recurrence
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import EARLY, LATE, Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.statements import comparison
from proofsteps.prove.engine.syntax import implies, is_number, kind_of, kinds_in, negated, open_subterms
from proofsteps.prove.engine.ways import Cases, Way

BY_CASES = Rule("cases", "each case is taken in turn", ("case analysis", "cases"), weight=Weight.STRUCTURE)
_BEYOND_THE_SOLVER = frozenset(("exp", "log", "apply", "sum", "sup", "norm", "inner"))


def split_on(goal: Goal, conditions: Iterator[Term]) -> Iterator[Way]:
    """On the first condition that is still open. The others get their turn within each case."""
    scope = goal.scope
    for condition in conditions:
        if not scope.shows(condition) and not scope.shows(negated(condition)):
            cases = _sharpened(condition, scope), _sharpened(negated(condition), scope)
            if not any(key(case) == key(fact.claim) for case in cases for fact in scope.assumed):
                yield Way([implies(case, goal.claim) for case in cases], Cases(cases))
                return


def _sharpened(condition: Term, scope: Scope) -> Term:
    """Where t ≥ 1 is known, t < 2 says that t = 1, and t ≠ 1 that t > 1."""
    if (compared := comparison(condition, scope)) is None:
        return condition
    poly, relation = compared
    if relation == "!=":
        return next((op(each, poly.term, 0) for each in "><" if scope.shows(op(each + "=", poly.term, 0))), condition)
    if relation == ">" and scope.is_integer(poly.term):
        poly, relation = poly - 1, ">="
    if relation == ">=" and scope.holds(-poly, ">="):
        return op("=", *(side.term for side in poly.sides()))
    return condition


@BY_CASES.reduces(order=EARLY + 8)
def _which_definition(goal: Goal) -> Iterator[Way]:
    context = goal.scope.context

    def conditions() -> Iterator[Term]:
        for part in open_subterms(goal.difference) if context.definitions and goal.scope.unfolds else ():
            for definition, applies, _ in defining_terms(part, context):
                if not is_optimiser(definition) and not is_recurrence(definition, context):
                    yield from applies.args if isinstance(applies, Op) and applies.kind == "and" else (applies,)
            if isinstance(part, Op) and part.kind == "cases":
                yield part.args[0]

    return split_on(goal, conditions())


@BY_CASES.reduces(order=LATE + 5)
def _which_branch(goal: Goal) -> Iterator[Way]:
    scope = goal.scope

    def conditions() -> Iterator[Term]:
        for part in open_subterms(goal.difference):
            match part:
                case Op("indicator", (condition,)):
                    yield condition
                case Op("max" | "min", (first, second, *_)):
                    yield op("<=", first, second)
                case Op("log", (value,)) | Op("div", (_, value)) | Op("pow", (value, _)):
                    yield from _vanishing_factors(part, value, scope)
                case Binder("sum" | "product", _, domain) if ends := limits(domain, scope):
                    if not scope.holds(ends[1] - ends[0] + 1, ">="):
                        yield op("<=", ends[0].term, ends[1].term)
                case Binder("integral", _, Op("interval", (low, high, _, _)) as span):
                    if "infinity" not in kinds_in(span):
                        yield op("<=", low, high)
        for part in open_subterms(goal.difference):
            if isinstance(part, Op) and part.kind in ("abs", "sign") and not goal.kinds.isdisjoint(_BEYOND_THE_SOLVER):
                yield op(">=", part.args[0], 0)

    return split_on(goal, conditions())


def _vanishing_factors(part: Op, value: Term, scope: Scope) -> Iterator[Term]:
    """The normaliser leaves a logarithm, a quotient or a power alone if a factor of its argument may be 0."""
    atom = scope.normal(part).atom if is_number(part) else None
    if atom and atom.kind == part.kind and is_number(value):
        for factor, exponent in factored(scope.normal(value))[1]:
            if exponent > 0:
                yield op("=", factor.term, 0)


@rule_of(counting.BINOMIAL).reduces("binomial", order=LATE)
def _inside_or_beyond(goal: Goal) -> Iterator[Way]:
    parts = (part for part in open_subterms(goal.difference) if isinstance(part, Op) and part.kind == "binomial")
    conditions = (
        each
        for part in parts
        if all(map(goal.scope.is_integer, part.args))
        for each in (op(">=", part.args[1], 0), op(">=", *part.args))
    )
    return split_on(goal, conditions)


@rule_of(probability.MARKOV).reduces("indicator", order=EARLY - 7)
def _in_and_out(goal: Goal) -> Iterator[Way]:
    """What is left of a tail bound inside the expectation: an indicator against a function."""
    indicators = [part for part in dict.fromkeys(open_subterms(goal.forms[0])) if kind_of(part) == "indicator"]
    if len(indicators) == 1 and goal.relation == "<=" and goal.scope.is_random(indicators[0]):
        event = children(indicators[0])[0]
        inside, outside = (
            op("<=", *(swapped(side, indicators[0], value) for side in (goal.left, goal.right)))
            for value in (ONE, ZERO)
        )
        yield Way([implies(negated(event), outside), implies(event, inside)], Cases((event, negated(event))))

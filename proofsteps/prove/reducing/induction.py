"""Induction on the length of a sum, or along a recurrence."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from proofsteps.language.build import INTEGERS, ZERO, add, for_every, integer_range, op, sub
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, substitute, subterms, with_children
from proofsteps.lemmas.laws import ranges as ranges_laws
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.conditions.domains import requirement
from proofsteps.prove.conditions.sets import limits
from proofsteps.prove.engine.definitions import is_recurrence, variables_behind
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.registry import EARLY, LAST, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import implies, is_number, kind_of, negated, open_subterms, slope_in
from proofsteps.prove.engine.ways import Adding, Deduction, Inside, Way
from proofsteps.prove.guessing.arguments import places_in
from proofsteps.prove.reducing.moves import right_side
from proofsteps.prove.reducing.ranges import cut, cuts_of
from proofsteps.prove.reducing.sums import may_telescope

INDUCTION = Rule(
    "induction",
    "it holds at the start, and each step keeps it",
    ("induction", "telescoping", "telescope", "unroll", "iterate", "recursively", "geometric series", "geometric sum"),
)


@INDUCTION.reduces("pow", order=LAST - 9)
def _zero_apart(goal: Goal) -> Iterator[Way]:
    """An inequality in a whole exponent from 0 often fails between 0 and 1, where calculus would try it too."""
    scope, form = goal.scope, goal.forms[0]
    match free_variables(form):
        case (var,) if var.sort == INTEGER and goal.relation != "=" and not scope.is_random(var):
            powers = (part for part in open_subterms(form) if kind_of(part) == "pow")
            is_exponent = any(var in free_variables(children(each)[1]) for each in powers)
            if is_exponent and scope.shows(op(">=", var, 0)) and not scope.shows(op(">=", var, 1)):
                later = scope.over(Var("m", INTEGER), integer_range(1)).variable
                first, rest = (goal.about(substitute(form, {var: each})) for each in (ZERO, later))
                law = ranges_laws.ZERO_APART[goal.relation].at(n=var, a=Binder("lambda", var, INTEGERS, form))
                yield Way([first, for_every(later, rest, integer_range(1))], law)


def _induction_variables(goal: Goal) -> Iterator[tuple[Var, Poly]]:
    """Each variable that a range ends at or a sequence is read at, with the value at which there is nothing to add."""
    scope = goal.scope
    for part in sorted(open_subterms(goal.difference), key=lambda each: not isinstance(each, Binder)):
        last, first = None, Poly.number(0)
        if (
            isinstance(part, Binder)
            and part.kind in kinds_with(Is.ACCUMULATION)
            and (ends := limits(part.domain, scope))
        ):
            last, first = ends[1].term, ends[0] - 1
        elif isinstance(part, Op) and part.kind in ("at", "factorial", "apply") and is_number(part.args[-1]):
            last = part.args[-1] if _is_recursive(part, scope) else None
        elif isinstance(part, Op) and part.kind == "pow" and not isinstance(part.args[1], Num):
            last = part.args[1]
        for var in free_variables(last) if last else ():
            is_fit = last and var.sort == INTEGER and slope_in(last, var) == 1 and not scope.is_random(var)
            if last and is_fit and not (start := first - scope.normal(substitute(last, {var: ZERO}))).mentions(var):
                # An expectation would capture a random start.
                yield from () if scope.is_random(start.term) else [(var, start)]


def _is_recursive(part: Op, scope: Scope) -> bool:
    """Whether something ties this value to the one before."""
    if part.kind == "factorial":
        return True
    name = part.args[0]
    if scope.local or not isinstance(name, Var):
        return False
    if any(is_recurrence(each, scope.context) for each in scope.context.definitions_of(name)):
        return True
    return any(
        sum(place[0] == name for place, _ in places_in(fact.claim)) > 1
        for fact in scope.facts
        if len(fact.variables) == 1
    )


@INDUCTION.reduces("sum", order=EARLY + 9)
def _telescope(goal: Goal) -> Iterator[Way]:
    return islice(_induct(goal), 2 * may_telescope(goal))


@INDUCTION.reduces(order=LAST - 8)
def _induct(goal: Goal) -> Iterator[Way]:
    """On a new variable that runs up to the old one, so that whatever is known of the old one stays true."""
    scope = goal.scope
    if any(each.domain and _STAGES in subterms(each.domain) for each in scope.local):
        return
    for var, start in list(dict.fromkeys(_induction_variables(goal)))[:2]:
        bases = (start + k for k in range(4) if scope.holds(scope.normal(var) - start - k, ">="))
        for base in islice((each for each in bases if _is_readable(goal, var, each)), 2):
            yield from _induction_steps(goal, var, base)


# Added to the end of the range of an induction, where it changes nothing but shows that one is under way.
_STAGES = op("mul", 0, 0)


def _is_readable(goal: Goal, var: Var, base: Poly) -> bool:
    """Whether every entry that the goal reads exists there."""
    at_base = substitute(goal.forms[0], {var: base.term})
    entries = (part for part in open_subterms(at_base) if isinstance(part, Op) and part.kind == "at")
    return not any(goal.scope.shows(negated(requirement(entry, goal.scope))) for entry in entries)


def _is_also_a_constant(var: Var, goal: Goal) -> bool:
    """Whether a recurrence that the goal reads depends on the number of steps, as a step size 1/T does."""
    scope, names = goal.scope, set(free_variables(goal.forms[0])) - {var}
    claims = [fact.claim for fact in scope.facts if fact.variables and fact.notes]
    claims += [each.body for each in scope.context.definitions if is_recurrence(each, scope.context)]
    return any(var in free_variables(each) and not names.isdisjoint(free_variables(each)) for each in claims)


def _counted_by(stage: Var, var: Var, term: Term) -> Term:
    """With `stage` for the variable in indices, exponents and the ends of ranges only."""
    if isinstance(term, Op) and term.kind in ("at", "pow", "range"):
        return with_children(term, [term.args[0], *(substitute(each, {var: stage}) for each in term.args[1:])])
    if isinstance(term, Binder):
        return replace(term, domain=_counted_by(stage, var, term.domain))
    return with_children(term, [_counted_by(stage, var, each) for each in children(term)])


def _induction_steps(goal: Goal, var: Var, base: Poly) -> Iterator[Way]:
    domain = integer_range((base + 1).term, add(var, _STAGES))
    inner = goal.scope.over(Var("m", INTEGER), domain)
    stage, context = inner.variable, goal.scope.context
    hides = any(var in variables_behind(each, context) for each in free_variables(goal.forms[0]) if each != var)
    forms = [(form, var) for form in (goal.forms if hides else goal.forms[:1])]
    if _is_also_a_constant(var, goal):
        forms.insert(0, (_counted_by(stage, var, goal.forms[0]), stage))
    for form, moving in forms:
        first, before, now = (substitute(form, {moving: each}) for each in (base.term, sub(stage, 1), stage))
        split = cut(now, cuts_of((before,), inner), inner)
        step = implies(goal.about(before), goal.about(right_side(split)))
        ways: list[tuple[Term, list[Term]]] = [(step, [goal.about(right_side(split))])]
        bodies = [part.body for part in open_subterms(form) if isinstance(part, Binder) and part.kind == "sum"]
        is_scaled = any(
            moving in free_variables(part)
            for body in bodies
            for part in subterms(body)
            if kind_of(part) in ("pow", "exp")
        )
        if "product" not in goal.kinds and bodies and not is_scaled:
            no_worse = op("=" if goal.relation == "=" else "<=", right_side(split), before)
            ways.insert(0, (no_worse, [no_worse, goal.about(before)]))
        terms = {"x" if goal.relation == "=" else "a": Binder("lambda", stage, domain, now)}
        law = ranges_laws.INDUCTION[goal.relation].at(m=base.term, n=domain.args[1], **terms)
        for needed, parts in ways:
            later = Deduction(goal.about(now), Adding(), (split.claim, *parts))
            kept = Deduction(implies(goal.about(before), later.claim), Inside(), (later,))
            always = Deduction(for_every(stage, kept.claim, domain), Inside(), (split, kept))
            yield Way([goal.about(first), for_every(stage, needed, domain)], law, (always,))

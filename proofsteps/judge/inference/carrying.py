"""An earlier line, carried into the context of a later one: what held there and does not here becomes a condition."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from proofsteps.judge.inference.matching import plus, shifted, tidied
from proofsteps.judge.tasks import Premise, Statement
from proofsteps.language.build import INDICES, TRUE, ZERO, integer_range, op
from proofsteps.language.chains import RELATIONS
from proofsteps.language.context import Context, Declaration, Definition, Hypothesis
from proofsteps.language.messages.proofs import Label
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.opaque import names_under, opaque_in
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.problem import relevant
from proofsteps.language.shapes import dimensions_in, element_sort_of
from proofsteps.language.sorts import INTEGER, REAL, Scalar, Vector
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import alike, apart, free_variables, free_variables_of, substitute, subterms

_READING = kinds_with(Is.INDEXING) | kinds_with(Is.CALL)


@dataclass(frozen=True, slots=True)
class Carried:
    """The claim holds for all values of the `general` names that meet the `conditions`.

    It `is_trusting` if it does without one that the text only asserts, or by which it chooses a name.
    """

    lines: tuple[Label, ...]
    claim: Op
    general: tuple[Var, ...]
    conditions: tuple[Term, ...]
    is_trusting: bool = False


def behind(context: Context, terms: Sequence[Term]) -> tuple[Var, ...]:
    """The names of the terms, and those that their definitions and declarations need."""
    found = list(free_variables_of(terms))
    for var in found:
        declaration = context.declared.get(var)
        more = [*(each for definition in context.definitions_of(var) for each in definition.mentions())]
        more += free_variables_of((*(declaration.terms() if declaration else ()), *dimensions_in(var.sort)))
        found += [each for each in dict.fromkeys(more) if each not in found]
    return tuple(found)


def connected(context: Context, terms: Sequence[Term]) -> Context:
    """Without the hypotheses that share no name with the terms, nor with a hypothesis that does."""
    names, waiting = set(behind(context, terms)), list(context.hypotheses)
    while taken := [each for each in waiting if not names.isdisjoint(behind(context, [each.claim]))]:
        waiting = [each for each in waiting if each not in taken]
        names.update(behind(context, [each.claim for each in taken]))
    kept = tuple(each for each in context.hypotheses if each not in waiting or each.claim == TRUE)
    return relevant(replace(context, hypotheses=kept), tuple(terms))


def bearing_on(context: Context, terms: Sequence[Term]) -> Context:
    """With the hypotheses about the terms' names, and those that bring in no name beyond what these do.

    Counters tie everything to everything, so they count only in a hypothesis that has nothing else.
    """

    @cache
    def subjects(claim: Term) -> set[Var]:
        names = set(behind(context, [claim]))
        return {var for var in names if var.sort != INTEGER} or names

    names = set(behind(context, terms))
    first = [each.claim for each in context.hypotheses if not names.isdisjoint(subjects(each.claim))]
    names.update(behind(context, first))
    kept = tuple(each for each in context.hypotheses if subjects(each.claim) <= names)
    return relevant(replace(context, hypotheses=kept), tuple(terms))


def with_local_names(target: Context, goal: Term, premises: Sequence[Premise]) -> Context:
    """A proof may define names of its own. That changes nothing for a statement that does not have them."""
    taken = set(behind(target, [goal, *(each.claim for each in target.hypotheses)]))
    for premise in (each for each in premises if not each.is_result):
        source, claim = premise.statement.context, premise.statement.claim
        for var in behind(source, [claim]):
            definitions = source.definitions_of(var)
            is_free = var not in taken and not target.definitions_of(var)
            is_general = not definitions and isinstance(var.sort, Scalar) and var in free_variables(claim)
            if var in source.declared and not is_general and (var not in target.declared or (definitions and is_free)):
                target = target.declaring(source.declared[var])
                target = replace(target, definitions=(*target.definitions, *definitions))
    return target


def carried(premise: Premise, goal: Statement) -> Carried | None:
    """None if the line speaks of something else than the target does by the same name."""
    source, claim = premise.statement.context, premise.statement.claim
    target, names = goal.context, behind(source, [claim])
    spoken = {*names, *behind(target, [goal.claim])}
    own = connected(source, [claim]).hypotheses
    general = tuple(_general(premise, names, goal))
    conditions = [
        each.claim
        for each in source.hypotheses
        if each.claim != TRUE and (each in own or target.declared.keys() >= set(free_variables(each.claim)))
        if set(general) & set(free_variables(each.claim))
        or not any(alike(each.claim, h.claim) for h in target.hypotheses)
    ]
    trusted = [
        each
        for each in conditions
        if each in premise.trust.granted
        or (each in premise.trust.chosen and not spoken.issuperset(free_variables(each)))
    ]
    conditions = [each for each in conditions if each not in trusted]
    # A number here may be known to be whole there.
    whole = {var: Var(var.name, INTEGER) for var in source.declared if var.sort == REAL and var not in general}
    whole = {var: other for var, other in whole.items() if other in target.declared and var not in target.declared}
    # A point that "there is" has done its work once the line is rid of it.
    witnesses = {var for var, _ in premise.trust.restricted if var not in (*names, *free_variables_of(conditions))}
    for var in (each for each in source.declared if each not in witnesses):
        is_needed = var in names or var in free_variables_of(conditions)
        differs = None if var in general else _difference(var, whole.get(var, var), source, target)
        if differs is None and _is_chosen_later(var, source, target):
            differs, trusted = [], [*trusted, TRUE]
        if var in general and _starts_earlier(var, source, goal):
            conditions.append(op("in", var, integer_range(0)))
            trusted.append(TRUE)
        elif var in general and (domain := source.declared[var].domain) not in (None, whole_space(var.sort)):
            conditions.append(op("in", var, domain))
        elif var not in general and differs is None and is_needed:
            return None
        elif differs and (is_needed or var in spoken or var in premise.trust.supposed):
            conditions += differs
    moved = Op(claim.kind, tuple(substitute(side, whole) for side in claim.args))
    return Carried(
        (premise.label,),
        moved,
        general,
        tuple(substitute(each, whole) for each in dict.fromkeys(conditions)),
        bool(trusted),
    )


def standing(context: Context) -> Iterator[tuple[Hypothesis, Carried]]:
    """The hypotheses that hold for all values of some names, as if they were lines."""
    for hypothesis in context.hypotheses:
        claim, general, conditions = apart(hypothesis.claim, tuple(context.declared)), [], []
        while isinstance(claim, Binder) and claim.kind == "forall":
            general.append(claim.var)
            domain = integer_range(1) if claim.domain == INDICES else claim.domain
            conditions += [op("in", claim.var, domain)] * (domain != whole_space(claim.var.sort))
            claim = claim.body
        if general and isinstance(claim, Op) and claim.kind in RELATIONS:
            yield hypothesis, Carried((), claim, tuple(general), tuple(conditions))


def _general(premise: Premise, names: Sequence[Var], goal: Statement) -> Iterator[Var]:
    """Nothing else may be built on such a name. A line is meant of every index and argument, and a theorem of all."""
    source, claim = premise.statement.context, premise.statement.claim
    target, running = goal.context, {part.var.name for part in subterms(goal.claim) if isinstance(part, Binder)}
    fixed = {each for var in names for each in behind(source, [var])[1:] if each != var or source.definitions_of(var)}
    fixed |= {var for var, _ in premise.trust.restricted}
    hidden = {name for var in opaque_in([claim]) for name in names_under(var.name)}
    fixed |= {var for var in names if var.name in hidden}
    reads = (part for part in subterms(claim) if isinstance(part, Op) and part.kind in _READING)
    places = free_variables_of(each for part in reads for each in part.args[1:])
    is_closed = not any(var in premise.trust.open_names for var in names)
    unknown = [var for var in free_variables(claim) if var in premise.trust.open_names]
    if any(var.sort == REAL and var.name not in running for var in unknown):
        running = set()  # such a number may depend on what the goal lets run
    for var in free_variables(claim):
        declaration = source.declared.get(var)
        if not declaration or declaration.randomness or declaration.properties or source.definitions_of(var):
            continue
        is_local = var not in target.declared or bool(target.definitions_of(var))
        is_meant = var in places or is_local or var.name in running or (premise.is_result and is_closed)
        if (
            isinstance(var.sort, Scalar | Vector)
            and var not in fixed
            and (var not in unknown or (var in places and var.name in running))
            and is_meant
        ):
            yield var


def _difference(var: Var, other: Var, source: Context, target: Context) -> list[Term] | None:
    """What must be so of the target's name for it to be the source's; None if no statement can say that."""
    own, theirs = source.declared[var], target.declared.get(other)
    if theirs is None:
        return None
    definitions = source.definitions_of(var)
    equations = list(map(_equation, definitions))
    present = list(map(_equation, target.definitions_of(other)))
    lacking = [each for each in equations if not any(alike(each, one) for one in present)]
    if any(each.head != var for each in definitions) and lacking:
        return None
    # A step size may be chosen after the line, but a function that is defined later is another one.
    if present and not definitions and not isinstance(element_sort_of(var), Scalar):
        return None
    if not set(own.properties) <= set(theirs.properties) or not _is_drawn_alike(own, theirs):
        return None
    if own.domain in (None, theirs.domain, whole_space(var.sort)) or own.domain == _everything(var):
        return list(lacking)
    return [*lacking, op("in", var, own.domain)] if isinstance(var.sort, Scalar | Vector) and own.domain else None


def _equation(definition: Definition) -> Op:
    """A formula for m_{t-1} is one for m_t."""
    shifts = {found[0]: plus(found[0], -found[1]) for index in definition.indices if (found := shifted(index))}
    sides = definition.head, definition.body
    return op("=", *(tidied(substitute(side, shifts)) if shifts else side for side in sides))


def _is_chosen_later(var: Var, source: Context, target: Context) -> bool:
    """Step sizes that were taken to be positive only because they usually are, and now have a formula."""
    guess = source.declared[var].guess
    is_usual = guess is not None and guess.reason.kind is Guessed.USUALLY_POSITIVE
    return is_usual and var in target.declared and bool(target.definitions_of(var))


def _starts_earlier(var: Var, source: Context, goal: Statement) -> bool:
    """A counter that was taken to start at 1 only because no x_0 had been seen yet."""
    own, theirs = source.declared[var], goal.context.declared.get(var)
    is_default = own.guess is not None and own.guess.reason.kind is Guessed.SORT and own.domain == integer_range(1)
    ranges = [part.domain for part in subterms(goal.claim) if isinstance(part, Binder) and part.var.name == var.name]
    domains = (*ranges, theirs and theirs.domain)
    starts = (each.args[0] for each in domains if isinstance(each, Op) and each.kind == "range")
    return is_default and not own.is_placed and ZERO in starts


def _everything(var: Var) -> Term | None:
    return whole_space(getattr(var.sort, "element", var.sort))


def _is_drawn_alike(own: Declaration, theirs: Declaration) -> bool:
    randomness = own.randomness
    says_more = randomness and (randomness.law or randomness.independent_group or randomness.past_of)
    return not says_more or randomness == theirs.randomness

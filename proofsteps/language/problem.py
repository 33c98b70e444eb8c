"""A step made ready for the judges."""

from collections.abc import Iterable, KeysView
from dataclasses import dataclass, replace
from functools import lru_cache

from proofsteps.language.build import INTEGERS, TRUE, integer_range, op
from proofsteps.language.chains import Relation
from proofsteps.language.context import Context, Declaration, Hypothesis, Randomness
from proofsteps.language.derived import spelt_out
from proofsteps.language.opaque import opaque_in
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.reach import whole_in, with_starts
from proofsteps.language.shapes import dimensions_in, element_sort_of
from proofsteps.language.sorts import INTEGER, REAL
from proofsteps.language.spaces import abstract_sets_in, whole_space
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import apart, free_variables, free_variables_of, subterms


@dataclass(frozen=True, slots=True)
class Problem:
    """Is `left relation right` so in every world of `context`? Made by `pose`, which sees to it that:

    - no shorthand of `derived.py` is left, and no bound variable equals a declared one or hides another;
    - every dimension is declared, and the context holds nothing that cannot matter;
    - sequences have their `start`, definitions their `lowest`, and each "every index" its first index.

    `reach` has the other sides of the chain: hypotheses and recurrences hold up to the largest index that these or
    the step reach. `lemmas` are statements that a proof may lean on, if it names them; worlds ignore them.
    """

    left: Term
    relation: Relation
    right: Term
    context: Context
    reach: tuple[Term, ...] = ()
    lemmas: tuple[Hypothesis, ...] = ()

    @property
    def claim(self) -> Op:
        return op(self.relation, self.left, self.right)


def pose(
    left: Term,
    relation: Relation,
    right: Term,
    context: Context,
    *,
    reach: tuple[Term, ...] = (),
    lemmas: tuple[Hypothesis, ...] = (),
) -> Problem:
    """All terms must be well formed, and their names declared; only dimensions need not be."""
    reach = tuple(side for side in reach if side not in (left, right) and _has_indices(side, context))
    context = relevant(context, (left, right, *reach, *(lemma.claim for lemma in lemmas)))
    taken = (*context.declared, *(var for each in context.definitions for var in (*each.variables, *each.parameters)))

    def prepared(term: Term) -> Term:
        return apart(spelt_out(term), taken)

    left, right, *others = map(prepared, (left, right, *reach))
    context = with_starts(context.mapped(prepared), (left, right, *others))
    lemmas = tuple(replace(lemma, claim=prepared(lemma.claim)) for lemma in lemmas)
    return Problem(left, relation, right, context, tuple(others), lemmas)


def with_whole_limits(problem: Problem) -> Problem:
    """For worlds: a name declared real, as by n >= 1, is whole where a sum or product runs up to it."""
    context = problem.context
    terms = (problem.left, problem.right, *(each.claim for each in context.hypotheses))
    terms += tuple(each.body for each in context.definitions)
    ranges = (part for term in terms for part in subterms(term) if isinstance(part, Op) and part.kind == "range")
    names = dict.fromkeys(var for each in ranges for end in each.args for var in whole_in(end) if var.sort == REAL)
    free = [var for var in names if var in context.declared and not context.definitions_of(var)]
    return replace(problem, context=context.assuming(*(Hypothesis(op("in", var, INTEGERS)) for var in free)))


def _has_indices(term: Term, context: Context) -> bool:
    return any(
        (isinstance(part, Op) and part.kind in kinds_with(Is.OF_A_SEQUENCE))
        or (isinstance(part, Var) and bool(context.definitions_of(part)))
        for part in subterms(term)
    )


def relevant(context: Context, terms: tuple[Term, ...]) -> Context:
    """Without the names that neither the terms nor a hypothesis need, and that constrain no other name."""
    pending = list(free_variables_of((*terms, *(each.claim for each in context.hypotheses))))
    pending += [each.var for each in context.declarations if _constrains(each, context)]
    pending += _sort_variables(*(part.var for term in terms for part in subterms(term) if isinstance(part, Binder)))
    needed = _needed_by(pending, context)
    dimensions = free_variables_of(each for var in needed for each in dimensions_in(var.sort))
    implicit = [Declaration(var, integer_range(1)) for var in dimensions if var not in context.declared]
    return Context(
        (*implicit, *(each for each in context.declarations if each.var in needed)),
        tuple(each for each in context.definitions if each.var in needed),
        context.hypotheses,
    )


def without_facts(context: Context) -> Context:
    """Without the definitions and hypotheses that were guessed, and the sets that are not understood.

    What was random through its definition stays random.
    """

    def loosened(old: Declaration) -> Declaration:
        is_defined = any(each.guess for each in context.definitions_of(old.var))
        if not old.guess or not (is_defined or opaque_in(old.terms())):
            return old
        domain = integer_range(1) if old.var.sort == INTEGER else whole_space(element_sort_of(old.var))
        randomness = Randomness() if context.is_random(old.var) else None
        return Declaration(old.var, domain, randomness=randomness, guess=old.guess, span=old.span)

    return Context(
        tuple(map(loosened, context.declarations)),
        tuple(each for each in context.definitions if not each.guess),
        tuple(each for each in context.hypotheses if not each.guess or each.claim == TRUE),
    )


def bearing_on(context: Context, term: Term) -> set[Var]:
    """The names that the term needs, and those that a hypothesis or a range ties to them. A dimension ties nothing."""
    needed = set(_needed_by(free_variables(term), context))
    groups = [_needed_by(free_variables(each.claim), context) for each in context.hypotheses]
    groups += [_needed_by([each.var], context) for each in context.declarations if _constrains(each, context)]
    shapes = set(_sort_variables(*context.declared)) - set(free_variables(term))
    while tied := [each for each in groups if (each & needed) - shapes and not each <= needed]:
        needed = needed.union(*tied)
    return needed


def _needed_by(variables: Iterable[Var], context: Context) -> KeysView[Var]:
    pending = list(variables)
    needed: dict[Var, None] = {}
    while pending:
        if (var := pending.pop()) not in needed:
            needed[var] = None
            pending += _dependencies(var, context)
    return needed.keys()


@lru_cache(maxsize=1 << 12)
def _sort_variables(*variables: Var) -> tuple[Var, ...]:
    return free_variables_of(
        each for var in variables for each in (*dimensions_in(var.sort), *abstract_sets_in(var.sort))
    )


def _dependencies(var: Var, context: Context) -> list[Var]:
    found = list(_sort_variables(var))
    if declaration := context.declared.get(var):
        found += [each for each in free_variables_of(declaration.terms()) if each not in declaration.indices]
        if declaration.randomness:
            found += declaration.randomness.past_of
    return found + [each for definition in context.definitions_of(var) for each in definition.mentions()]


def _constrains(declaration: Declaration, context: Context) -> bool:
    """Whether some values of the other names leave none for this one, as a <= 0 does for x in (0, a)."""
    for definition in context.definitions_of(declaration.var):
        chooses = any(isinstance(part, Binder) and part.kind.startswith("arg") for part in subterms(definition.body))
        if chooses or declaration.domain is not None or declaration.properties:
            return True
    shapes = _sort_variables(declaration.var)
    for term in declaration.terms():
        for part in subterms(term):
            is_bound = isinstance(part, Op) and part.kind in kinds_with(Is.BETWEEN_ENDS)
            if (is_bound or isinstance(part, Binder)) and free_variables_of((part,)):
                return True
    parameters = [each.parameter for each in declaration.properties if each.parameter]
    if declaration.randomness and declaration.randomness.law:
        parameters.append(declaration.randomness.law)
    return any(var not in shapes for var in free_variables_of(parameters))

"""The values that a term suggests for the variables of a quantified fact."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from proofsteps.language.build import ZERO, sub
from proofsteps.language.context import Context
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import (
    free_variables,
    scoped_subterms,
    substitute,
)
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.engine.definitions import defining_terms, is_recurrence
from proofsteps.prove.engine.facts import Fact
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of, slope_in

_MOST_INSTANCES = 30
_INDEXING = kinds_with(Is.INDEXING)
_CALLING = kinds_with(Is.CALL)
_READING = _INDEXING | _CALLING
# A name, whether it is called rather than indexed, and which of its arguments is meant.
Place = tuple[Var, bool, int]


@lru_cache(maxsize=1 << 12)
def places_in(term: Term) -> tuple[tuple[Place, Term], ...]:
    """The indices and arguments that do not depend on a binder inside the term."""
    found: dict[tuple[Place, Term], None] = {}
    for part, around in scoped_subterms(term):
        if isinstance(part, Op) and part.kind in _READING and kind_of(part.args[0]) != "lambda":
            for name in free_variables(part.args[0])[:1]:
                for position, arg in enumerate(part.args[1:]):
                    if not any(binder.var in free_variables(arg) for binder in around):
                        found[(name, part.kind in _CALLING, position), arg] = None
    return tuple(found)


def _with_definitions(term: Term, context: Context) -> list[Term]:
    """The term, and the values of the defined names in it, which is how they may look in a goal."""
    found = [term]
    for part, around in scoped_subterms(term) if context.definitions else ():
        for definition, _, value in defining_terms(part, context):
            if not is_recurrence(definition, context):
                for binder in reversed(around):
                    value = Binder("lambda", binder.var, binder.domain, value)
                found += _with_definitions(value, context)
    return found


def _slots(fact: Fact, context: Context) -> list[list[tuple[Place, Term]]]:
    """For each variable, the places where it stands, each with what is added to it there."""
    places = [place for term in _with_definitions(fact.claim, context) for place in places_in(term)]
    return [
        [
            (place, ZERO if arg == var else substitute(arg, {var: ZERO}))
            for place, arg in dict.fromkeys(places)
            if slope_in(arg, var) == 1 and all(each == var for each in fact.variables if each in free_variables(arg))
        ]
        for var in fact.variables
    ]


def may_apply(fact: Fact, term: Term, others: Sequence[Term], scope: Scope) -> bool:
    """A quick look at whether the term can suggest any instance."""
    present = {place for place, _ in places_in(term)}
    slots = scope.root.remembered(("slots", fact), lambda: _slots(fact, scope.context))
    return all(
        any(place in present for place, _ in own) if own else bool(others) or var not in free_variables(fact.claim)
        for var, own in zip(fact.variables, slots, strict=True)
    )


def values_for(fact: Fact, terms: Iterable[Term], others: Iterable[Term], scope: Scope) -> Iterator[tuple[Term, ...]]:
    """The indices and arguments in `terms`. A variable that stands in no such place tries `others`."""
    slots = scope.root.remembered(("slots", fact), lambda: _slots(fact, scope.context))
    present = [place for term in terms for place in places_in(term)]
    choices = []
    for var, own in zip(fact.variables, slots, strict=True):
        values = [
            arg if offset == ZERO else scope.simplified(sub(arg, offset))
            for wanted, offset in own
            for place, arg in present
            if place == wanted
        ]
        if not own and var in free_variables(fact.claim):
            # That a side is defined matters only where the proof has entered the same binder.
            values = [each for each in others if fact.notes or fact in scope.assumed or each in scope.variables]
        elif not own:
            values = [*others, *_first_members(var, fact.guard)]
        choices.append({key(value): value for value in values if scope.can_take((var,), (value,))}.values())
    return islice(product(*choices), _MOST_INSTANCES)


def _first_members(var: Var, guard: Term) -> Iterator[Term]:
    """A variable that only the guard mentions needs just one value that meets it."""
    for part, _ in scoped_subterms(guard):
        match part:
            case Op("in", (member, Op("range", ends))) if member == var:
                yield from (end for end in ends if kind_of(end) != "infinity")

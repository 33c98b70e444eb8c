"""What is known, as statements that may be quantified."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from proofsteps.language.build import TRUE, conjunction, op
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import (
    free_variables,
    free_variables_of,
    fresh,
    instance,
)
from proofsteps.prove.engine.membership import inhabited, membership
from proofsteps.prove.engine.syntax import implies, listed_numbers, negated
from proofsteps.prove.engine.work import Notes


@dataclass(frozen=True)
class Fact:
    """For all values of `variables` that meet `guard`, `claim` holds."""

    claim: Term
    notes: Notes = ()
    variables: tuple[Var, ...] = ()
    guard: Term = TRUE

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.claim, self.guard))

    @cached_property
    def claim_and_guard(self) -> Term:
        return Op("and", (self.claim, self.guard))

    @property
    def statement(self) -> Term:
        return implies(self.guard, self.claim)

    def parts(self) -> tuple[Fact, ...]:
        """Equivalent facts, none of which is a conjunction, an implication or a `forall`."""
        return _parts(self)

    def split(self) -> Iterator[Fact]:
        match self.claim:
            case Op("true"):
                return
            case Op("in", (member, Op("integers"))) if sort_of(member) == INTEGER:
                return
            case Op("and", claims):
                smaller = [self.about(claim) for claim in claims]
            case Op("or", (Op("not", (condition,)), claim)):
                smaller = [self.about(claim, condition)]
            case Op("not", (claim,)) if negated(claim) != self.claim:
                smaller = [self.about(negated(claim))]
            case Op("in", (member, domain)) if (plain := membership(member, domain)) is not None:
                smaller = [self.about(each) for each in (plain, *_extremes(member, domain))]
            case Binder("forall", var, Op("range" | "interval") as domain, body) if var not in free_variables(body):
                smaller = [self.about(body, inhabited(domain))]
            case Binder("forall", var, domain) as binder:
                var = fresh(var, (*self.variables, *free_variables_of((self.guard, binder))))
                smaller = [self.about(instance(binder, var), op("in", var, domain), var)]
            case _:
                yield self
                return
        for fact in smaller:
            yield from fact.split()

    def about(self, claim: Term, condition: Term = TRUE, *variables: Var) -> Fact:
        guard = conjunction(*(each for each in (self.guard, condition) if each != TRUE))
        return Fact(claim, self.notes, self.variables + variables, guard)


@lru_cache(maxsize=1 << 12)
def _parts(fact: Fact) -> tuple[Fact, ...]:
    """The steps of a chain share their declarations and hypotheses."""
    return tuple(fact.split())


def _extremes(member: Term, domain: Term) -> list[Term]:
    """The bounds of a listed set of numbers, for the methods that do not split cases."""
    if not (values := listed_numbers(domain)):
        return []
    bounds: list[Term] = [op("<=", min(values), member), op("<=", member, max(values))]
    return bounds if 0 in values else [*bounds, op("!=", member, 0)]

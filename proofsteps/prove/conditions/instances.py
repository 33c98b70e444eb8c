"""The instances of a quantified fact that a term suggests."""

from collections.abc import Iterable, Iterator

from proofsteps.language.terms import Term
from proofsteps.prove.engine.facts import Fact
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.guessing.arguments import values_for


def instances(fact: Fact, terms: Iterable[Term], others: Iterable[Term], scope: Scope) -> Iterator[Fact]:
    for values in values_for(fact, terms, others, scope):
        if scope.can_take(fact.variables, values) and (found := scope.fact_at(fact, values)):
            yield found

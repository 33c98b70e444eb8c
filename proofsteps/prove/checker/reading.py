"""What a form says at an instance, and where its hypotheses have to hold."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from proofsteps.language.applications import Condition, Quality, Requirement
from proofsteps.language.build import conjunction
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.lemmas.entry import Form
from proofsteps.lemmas.filling import Filling, MisfitError, with_dimensions
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import implies, kind_of, kinds_in, open_subterms
from proofsteps.prove.tactics.probability.averages import AVERAGES, average


@dataclass(frozen=True)
class Reading:
    """`scope` is where the form is used. Its hypotheses are to be shown `within` another, if it takes a mean."""

    form: Form
    filling: Filling
    scope: Scope
    within: Scope

    def hypothesis(self, number: int) -> Requirement:
        found = self.filling.requirement(self.form.hypotheses[number])
        for term in found.args if isinstance(found, Quality) else (found,):
            sort_of(term)
        return found

    def may_stay_open(self, number: int) -> bool:
        """That X ≥ 0 in this outcome says nothing of E X. And the solver takes no quality by cases."""
        pattern = self.form.hypotheses[number]
        if isinstance(pattern, Quality):
            return False
        named = (var for part in open_subterms(pattern) for var in _own_variables(part))
        return self.form.lemma.letters.random.isdisjoint(var.name for var in named)

    def statement(self, part: int, conditions: Iterable[Condition]) -> Term:
        unshown = [each.claim for each in conditions if not each.is_shown and not isinstance(each.claim, Quality)]
        found = implies(conjunction(*unshown), self.filling.term(self.form.claims[part]))
        sort_of(found)
        if not self.scope.can_name(found):
            raise MisfitError
        return found


def _own_variables(part: Term) -> tuple[Var, ...]:
    return free_variables(part) if isinstance(part, Var) or kind_of(part) in ("forall", "exists", "sum") else ()


@cache
def _takes_a_mean(form: Form) -> bool:
    return any("expectation" in kinds_in(claim) for claim in form.claims)


def read(form: Form, values: Iterable[tuple[str, Term]], mean: Term | None, scope: Scope) -> Reading:
    """Raises MisfitError if a value has the wrong sort, or if a mean would capture one that has to be fixed."""
    given = with_dimensions(form, values)
    if not all(_is_index(given[var.name], scope) for var in form.variables if var.sort == INTEGER):
        raise MisfitError
    if not _takes_a_mean(form):
        return Reading(form, Filling(given, scope.is_random), scope, scope)
    moves: Callable[[Term], bool] = scope.is_random
    filling, within = Filling(given, scope.is_random), scope.sure
    if mean is not None:
        # Being sub-Gaussian is shown of a variable's own law, and not of a conditional one.
        is_of_a_law = any(isinstance(each, Quality) and each.name == "subgaussian" for each in form.hypotheses)
        if is_of_a_law or kind_of(mean) not in AVERAGES:
            raise MisfitError
        linear = average(mean, scope)
        filling, within, moves = Filling(given, scope.is_random, linear.wrap), linear.scope, linear.moves
    if any(moves(value) for name, value in given.items() if name not in form.lemma.letters.random):
        raise MisfitError
    return Reading(form, filling, scope, within)


def _is_index(value: Term, scope: Scope) -> bool:
    return "infinity" not in kinds_in(value) and scope.is_integer(value) and scope.is_finite(value)

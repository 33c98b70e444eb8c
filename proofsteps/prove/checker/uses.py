"""Each use of a lemma is an instance of its entry, captures no variable, and has its hypotheses met or stated."""

from proofsteps.language.applications import Application, Assuming, Over, Place, Rewriting
from proofsteps.lemmas.library import LEMMAS
from proofsteps.prove.checker.qualities import is_met
from proofsteps.prove.checker.reading import read
from proofsteps.prove.engine.scope import Equation, Scope


def is_instance(use: Application, root: Scope) -> bool:
    """`root` is the step's own scope. Raises MisfitError or MalformedError if the values make no instance."""
    forms = LEMMAS[use.lemma].forms if use.lemma in LEMMAS else []
    if use.form not in range(len(forms)):
        return False
    form = forms[use.form]
    if use.part not in range(len(form.claims)) or len(use.conditions) != len(form.hypotheses):
        return False
    reading = read(form, use.values, use.average, _scope_at(use.place, root))
    for number, condition in enumerate(use.conditions):
        if condition.claim != reading.hypothesis(number):
            return False
        if not (
            is_met(condition.claim, reading.within, hard=True) if condition.is_shown else reading.may_stay_open(number)
        ):
            return False
    return use.statement == reading.statement(use.part, use.conditions)


def _scope_at(place: Place, scope: Scope) -> Scope:
    for step in place:
        match step:
            case Over(var, domain):
                scope = scope.over(var, domain)
            case Assuming(claims):
                scope = scope.assuming(*claims)
            case Rewriting(old, new, is_word):
                scope = scope.rewriting(
                    Equation(old, new, (), next(iter(scope.array(old).terms), ()) if is_word else ())
                )
            case _:
                scope = scope.sure
    return scope

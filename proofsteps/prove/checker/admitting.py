"""From a proposed instance to the evidence for it."""

from functools import partial

from proofsteps.language.applications import Application, Condition
from proofsteps.language.source import MalformedError
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.filling import MisfitError
from proofsteps.prove.checker.qualities import is_met
from proofsteps.prove.checker.reading import read
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.work import Notes


def applications(instance: Instance, scope: Scope) -> list[tuple[Application, Notes]]:
    """One for each part of what the form says, with what its hypotheses needed. None, if one of those is not met."""
    try:
        return scope.work.recorded(partial(_applications, instance, scope))[0]
    except (MisfitError, MalformedError):
        return []


def _applications(instance: Instance, scope: Scope) -> list[tuple[Application, Notes]]:
    form, conditions, needed = instance.form, list[Condition](), Notes()
    reading = read(form, instance.values, instance.average, scope)
    for number in range(len(form.hypotheses)):
        claim = reading.hypothesis(number)
        is_shown, notes = scope.work.recorded(partial(is_met, claim, reading.within, hard=instance.effort == "hard"))
        if not is_shown and not (instance.effort == "guarded" and reading.may_stay_open(number)):
            return []
        notes = notes if is_shown else ()
        conditions.append(Condition(claim, is_shown, tuple(dict.fromkeys(note.label for note in notes if note.label))))
        needed += notes
    use = partial(Application, form.lemma.name, form.number, average=instance.average)
    return [
        (use(part, instance.values, tuple(conditions), reading.statement(part, conditions)), needed)
        for part in range(len(form.claims))
    ]

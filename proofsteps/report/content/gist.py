"""Of all that is known of a finding, what a reader needs in order to agree with it."""

from proofsteps.language import sorts
from proofsteps.language.context import Guess
from proofsteps.language.messages import Kind, Message
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.messages.verdicts import Reason, Sign, Warned
from proofsteps.language.variables import free_variables_of
from proofsteps.language.verdicts import Counterexample
from proofsteps.report.content import wording
from proofsteps.report.sentences import say
from proofsteps.run.results import CheckedStep


def reason(checked: CheckedStep) -> Message[Kind]:
    whole = checked.judgement.reason
    return whole.part("sign") if whole.kind is Reason.SUSPECT_AND_FAILS else whole


def world(checked: CheckedStep) -> Counterexample | None:
    whole = checked.judgement.counterexample
    return whole.by_hand() if whole and not _shows_in_the_writing(checked) else None


def guesses(checked: CheckedStep) -> list[str]:
    """Those that a reader could dispute. What the text says comes before the sorts of names."""
    if _shows_in_the_writing(checked):
        return []
    telling = (each for each in checked.judgement.guesses if not _goes_without_saying(each, checked))
    return list(map(wording.guess_text, sorted(telling, key=lambda each: each.reason.kind is Guessed.SORT)))


def warnings(checked: CheckedStep) -> list[str]:
    """A warning of an idle binder would only repeat a finding of one."""
    is_idle = reason(checked).kind is Sign.IDLE_BINDER
    others = (each for each in checked.judgement.warnings if not (is_idle and each.kind is Warned.IDLE_BINDER))
    return list(dict.fromkeys(map(say, others)))


def _shows_in_the_writing(checked: CheckedStep) -> bool:
    """Such a slip is seen in the tokens, whatever the names mean."""
    return checked.verdict == "suspect" and any(each.sign == reason(checked) for each in checked.step.clues)


def _goes_without_saying(guess: Guess, checked: CheckedStep) -> bool:
    """That a name is a number, or a function where it is applied; and any sort of a name that the step lacks."""
    said = guess.reason
    if said.kind is not Guessed.SORT or said.part("is_random") or said.part("is_weight"):
        return False
    sort = said.part("sort")
    entry = sort.element if isinstance(sort, sorts.Sequence) else sort
    is_evident = entry == sorts.REAL or isinstance(entry, sorts.Function | sorts.SetOf | sorts.Law | sorts.Element)
    return is_evident or said.part("name") not in free_variables_of(checked.step.sides or ())

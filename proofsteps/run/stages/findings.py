"""One slip is one finding, however many steps it breaks; and an author may dismiss it."""

from dataclasses import replace

from proofsteps.language.evidence import Feature
from proofsteps.language.messages.verdicts import Warned
from proofsteps.run.results import CheckedChain, CheckedFile, CheckedStep


def as_findings(file: CheckedFile) -> CheckedFile:
    return _with_idle_dismissals(replace(file, chains=tuple(map(_grouped, file.chains))))


def _grouped(chain: CheckedChain) -> CheckedChain:
    steps = list(chain.steps)
    first = None
    for place, checked in enumerate(chain.steps):
        if not checked.is_finding or checked.step.expected is not None:
            continue
        if first is not None and checked.step.dismissal == steps[first].step.dismissal and _is_one(chain, first, place):
            steps[place] = replace(checked, same_slip_as=steps[first].step.span)
            steps[first] = replace(steps[first], also_breaks=(*steps[first].also_breaks, checked.step.span))
        else:
            first = place
    return replace(chain, steps=tuple(steps))


def _is_one(chain: CheckedChain, first: int, later: int) -> bool:
    """One repair mends both steps, or one sign shows in both, or the later starts from the side that holds the slip."""
    one, other = chain.steps[first], chain.steps[later]
    repairs = [each.suggestions[0].edits if each.suggestions else () for each in (one, other)]
    if repairs[0] and repairs[0] == repairs[1]:
        return True
    if not (one.evidence and other.evidence):
        return False
    if one.evidence.likely and one.evidence.likely == other.evidence.likely:
        return True
    if later == first + 1 and one.evidence.mend and one.evidence.mend.on_right:
        return True
    if later > first + 1 or other.evidence.likely:
        return False
    if Feature.MENDS_BOTH in one.evidence.features and one.evidence.sign == other.evidence.sign:
        return True
    return one.evidence.likely is not None and one.evidence.likely.span.start > one.step.span.start


def _with_idle_dismissals(file: CheckedFile) -> CheckedFile:
    told = {checked.step.dismissal for checked in file.steps() if checked.is_finding} | {None}

    def warned(checked: CheckedStep) -> CheckedStep:
        if (comment := checked.step.dismissal) is None or comment in told:
            return checked
        told.add(comment)
        warnings = (*checked.judgement.warnings, Warned.IDLE_DISMISSAL(place=str(comment)))
        return replace(checked, judgement=replace(checked.judgement, warnings=warnings))

    return file.revised(warned)

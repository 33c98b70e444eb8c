"""What makes a step's failing less surprising: it may be no claim, or may not mean what it was read as."""

from proofsteps.evidence.misreadings import misreading_in
from proofsteps.evidence.weights import HINT, confidence_of
from proofsteps.language.chains import Step
from proofsteps.language.evidence import Evidence, Feature, present
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Excuse
from proofsteps.language.variables import free_variables
from proofsteps.mend.tidy import size

_LEAST_LONG = 14
_OF_FORM = (Feature.LONE, Feature.SHORT, Feature.OTHER_NAMES)
_OF_THE_READING = (Feature.MISREAD, Feature.SHORT, Feature.OTHER_NAMES)
# An equation that comes from another does stand alone, or give a name a value.
_OF_A_DERIVED_LINE = (Feature.LONE, Feature.MAY_DEFINE, Feature.IMPLIED, Feature.SOLVED)
_EXCUSES = {
    Feature.DENIED: (Excuse.DISOWNED, Excuse.CONGRUENCE, Excuse.POLE),
    Feature.SOLVED: (Excuse.SOLVED,),
    Feature.SUPPOSED: (Excuse.SUPPOSED, Excuse.PREMISE, Excuse.ALTERNATIVE, Excuse.CONDITION, Excuse.IN_SENTENCE),
    Feature.IMPLIED: (Excuse.IMPLIED, Excuse.FROM_OUTSIDE),
    Feature.MAY_DEFINE: (Excuse.REDEFINITION,),
    Feature.MISREAD: (Excuse.OTHER_INDICES,),
}
_FEATURE_OF = {kind: feature for feature, kinds in _EXCUSES.items() for kind in kinds}


def excuse_for(step: Step) -> Message[Excuse] | None:
    return step.circumstances.excuse or misreading_in(step.sides or (), (step.grounds or step).context)


def is_short(step: Step) -> bool:
    return sum(map(size, step.sides or ())) < _LEAST_LONG


def doubts_about(step: Step) -> tuple[Feature, ...]:
    """A short equation by itself is more likely one to be solved than an identity gone wrong."""
    sides, excuse = step.sides or (), step.circumstances.excuse
    is_loose = step.circumstances.is_lone or excuse is not None
    found = present(
        lone=step.circumstances.is_lone,
        short=is_loose and is_short(step),
        other_names=is_loose and len({frozenset(free_variables(side)) for side in sides} - {frozenset()}) > 1,
        misread=misreading_in(sides, (step.grounds or step).context),
        denied=step.framing.is_mistake,
    )
    return tuple(dict.fromkeys((*found, *([_FEATURE_OF[excuse.kind]] if excuse else []))))


def doubts_about_its_claim(step: Step, *, is_derived: bool) -> tuple[Feature, ...]:
    """Those that owe nothing to how its sides were read."""
    explained = (*_OF_THE_READING, *(_OF_A_DERIVED_LINE if is_derived else ()))
    return tuple(each for each in doubts_about(step) if each not in explained)


def doubted(evidence: Evidence, doubts: tuple[Feature, ...]) -> Evidence:
    """That a step is short, lone or has other names on each side only tells against a sign that chance could give."""
    by_chance = evidence.features[0] in (Feature.EDIT_MENDS, Feature.OPPOSITE_HOLDS, Feature.NEVER_EXCEEDS)
    return evidence.under(tuple(each for each in doubts if by_chance or each not in _OF_FORM))


def is_hopeless(doubts: tuple[Feature, ...]) -> bool:
    """Whether the best that a search can find would not even be a hint."""
    lasting = (each for each in doubts if each not in _OF_FORM)
    return confidence_of((Feature.EDIT_MENDS, Feature.MENDS_BOTH, *lasting)) < HINT

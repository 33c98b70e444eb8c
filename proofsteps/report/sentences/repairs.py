"""Slips, and the suggestions that mend them."""

from proofsteps.language.messages.repairs import Advised, Caution, Slip
from proofsteps.report.sentences.filling import Sentences, counted

_NOUNS = {"sqrt": "root", "abs": "absolute value", "ceil": "ceiling"}
_SIGNS = {"<=": "≤", ">=": "≥"}


def _for_positive(names: tuple[str, ...]) -> str:
    return f" for positive {names:, }" if names else ""


def _edited(changes: tuple[tuple[str, str], ...], slip: str, copies: int) -> str:
    listed = " and ".join(f"`{new}` for `{old}`" for old, new in changes)
    return f"with {listed} ({slip})" + (f", carried through {counted(copies, 'more line')}" if copies else "")


def _repaired(change: str, steps: int, verdict: str, positive: tuple[str, ...]) -> str:
    return f"{change}, {'the step is' if steps == 1 else f'the {steps} steps are'} {verdict}{_for_positive(positive)}"


SLIPS: Sentences = {
    Slip.WRONG_SIGN: "a wrong sign",
    Slip.LOST_PLUS: "a lost plus sign",
    Slip.LOST_MINUS: "a lost minus sign",
    Slip.REVERSED_DIFFERENCE: "a reversed difference",
    Slip.WRONG_CONSTANT: "a wrong constant",
    Slip.WRONG_FACTOR: "a wrong factor",
    Slip.EXTRA_FACTOR: "an extra factor",
    Slip.INVERTED_FACTOR: "an inverted factor",
    Slip.INVERTED_RATIO: "an inverted ratio",
    Slip.WRONG_ORDER: "factors in the wrong order",
    Slip.LOST_TERM: "a lost term",
    Slip.EXTRA_TERM: "an extra term",
    Slip.LOST_COMPLEMENT: "a lost complement",
    Slip.EXTRA_COMPLEMENT: "an extra complement",
    Slip.WRONG_EXPONENT: "a wrong exponent",
    Slip.EXTRA_EXPONENT: "an extra exponent",
    Slip.LOST_SQUARE: "a lost square",
    Slip.LOST_BRACKET: "a lost bracket",
    Slip.EXTRA_BRACKET: "an extra bracket",
    Slip.MISPLACED_BRACKET: "a misplaced bracket",
    Slip.WRONG_SYMBOL: "a wrong symbol",
    Slip.WRONG_CASE: "the wrong case",
    Slip.WRONG_INDEX: "a wrong index",
    Slip.LOST_INDEX: "a lost index",
    Slip.OFF_BY_ONE: "off by one",
    Slip.COUNT_OFF_BY_ONE: "an index or limit off by one",
    Slip.SHIFTED_COUNTER: "an index off by one",
    Slip.WRONG_BOUND_VARIABLE: "a wrong bound variable",
    Slip.WRONG_OPERATOR: "a wrong operator",
    Slip.LOST_OPERATOR: lambda operator: f"a lost {_NOUNS.get(operator, operator)}",
    Slip.EXTRA_OPERATOR: lambda operator: f"an extra {_NOUNS.get(operator, operator)}",
    Slip.SWAPPED_ARGUMENTS: "swapped arguments",
    Slip.MISCOPIED_PART: "a miscopied part",
    Slip.SEVERAL: "{slips: and }",
}

ADVICE: Sentences = {
    Advised.REPAIR: _repaired,
    Advised.LIKELY_TEXT: "`{old}` should probably be `{new}`",
    Advised.LIKELY_EDIT: "it is likely to be meant {change}",
    Advised.EDIT: _edited,
    Advised.RELATION: lambda old, new: f"with {_SIGNS.get(new, new)} for {_SIGNS.get(old, old)}",
    Advised.HYPOTHESIS: lambda condition, verdict, positive: (
        f"if {condition}, the step is {verdict}{_for_positive(positive)}"
    ),
}

CAUTIONS: Sentences = {
    # The finding may be none.
    Caution.OTHER_READING: "the notation may be read in another way",
    Caution.SAYS_MORE: "the step says more than its own relation, and the rest was not checked",
    Caution.GUESSED: "the finding rests on a guessed context",
    Caution.MODE: "other edits may serve as well, and the slip may lie in the words around it",
    Caution.NOT_CHECKED: "the edited step has not been checked",
    Caution.NEAR_MISTAKE: "the text around it speaks of a mistake",
    Caution.RESERVATION: 'the text near it says "{words}"',
    Caution.SUPPOSED: "the text may suppose this, and not claim it",
    Caution.EXERCISE: "it is part of an exercise",
    Caution.NOT_ASSERTED: "the text does not plainly assert it",
    Caution.LONE: "it stands alone, and may be a condition",
    Caution.TO_SOLVE: "it may be an equation to solve",
    Caution.PREMISE: 'it may rest on "{words}"',
    Caution.UNDECLARED: "the text speaks of {name}, which no directive declares",
    Caution.UNREAD_CONDITION: "the text has {condition}, which no directive gives",
    Caution.VANISHING_TERM: "the text may take the lost term to be 0",
    Caution.MISSING_HYPOTHESIS: "a missing hypothesis would mend it too",
    # The slip may lie elsewhere.
    Caution.ONLY_NUMBERS: "nothing shows which number is wrong",
    Caution.NEIGHBOUR_OPEN: "a step beside it does not pass",
    Caution.CHANGES_START: "it changes what the step starts from, and the slip may lie after that",
    Caution.EARLIER_FAILURE: "the step before it fails too, and the slip may lie there",
    Caution.RESTATED: "the document has the same expression elsewhere",
    # Another repair may be meant.
    Caution.TURNS_CHAIN: "it turns the chain round",
    Caution.WEAKENS_CLAIM: "it weakens the claim",
    Caution.OPPOSITE_SIGN: "the opposite sign would hold too",
    Caution.WEAKENS_BOUND: "it may weaken the bound more than was meant",
    Caution.LARGE_EDIT: "it is no small edit",
    Caution.RIVAL_EDIT: "another edit is about as likely",
}

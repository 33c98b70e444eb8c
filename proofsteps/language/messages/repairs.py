"""The kinds of message about slips and their repairs."""

from enum import auto

from proofsteps.language.messages import Kind


class Slip(Kind):
    """What a small edit undoes."""

    WRONG_SIGN = auto()
    LOST_PLUS = auto()
    LOST_MINUS = auto()
    REVERSED_DIFFERENCE = auto()
    WRONG_CONSTANT = auto()
    WRONG_FACTOR = auto()
    EXTRA_FACTOR = auto()
    INVERTED_FACTOR = auto()
    INVERTED_RATIO = auto()
    WRONG_ORDER = auto()
    LOST_TERM = auto()
    EXTRA_TERM = auto()
    LOST_COMPLEMENT = auto()
    EXTRA_COMPLEMENT = auto()
    WRONG_EXPONENT = auto()
    EXTRA_EXPONENT = auto()
    LOST_SQUARE = auto()
    LOST_BRACKET = auto()
    EXTRA_BRACKET = auto()
    MISPLACED_BRACKET = auto()
    WRONG_SYMBOL = auto()
    WRONG_CASE = auto()
    WRONG_INDEX = auto()
    LOST_INDEX = auto()
    OFF_BY_ONE = auto()
    COUNT_OFF_BY_ONE = auto()
    SHIFTED_COUNTER = auto()
    WRONG_BOUND_VARIABLE = auto()
    WRONG_OPERATOR = auto()
    LOST_OPERATOR = auto()
    EXTRA_OPERATOR = auto()
    SWAPPED_ARGUMENTS = auto()
    MISCOPIED_PART = auto()
    SEVERAL = auto()


class Advised(Kind):
    """What a suggestion says."""

    REPAIR = auto()
    EDIT = auto()
    RELATION = auto()
    HYPOTHESIS = auto()
    LIKELY_TEXT = auto()
    LIKELY_EDIT = auto()


class Caution(Kind):
    """Why a repair may not be written without asking."""

    # The finding may be none.
    OTHER_READING = auto()
    SAYS_MORE = auto()
    GUESSED = auto()
    NOT_CHECKED = auto()
    MODE = auto()
    NEAR_MISTAKE = auto()
    RESERVATION = auto()
    SUPPOSED = auto()
    EXERCISE = auto()
    NOT_ASSERTED = auto()
    LONE = auto()
    TO_SOLVE = auto()
    PREMISE = auto()
    UNDECLARED = auto()
    UNREAD_CONDITION = auto()
    VANISHING_TERM = auto()
    MISSING_HYPOTHESIS = auto()
    # The slip may lie elsewhere.
    ONLY_NUMBERS = auto()
    NEIGHBOUR_OPEN = auto()
    CHANGES_START = auto()
    EARLIER_FAILURE = auto()
    RESTATED = auto()
    # Another repair may be meant.
    TURNS_CHAIN = auto()
    WEAKENS_CLAIM = auto()
    OPPOSITE_SIGN = auto()
    WEAKENS_BOUND = auto()
    LARGE_EDIT = auto()
    RIVAL_EDIT = auto()

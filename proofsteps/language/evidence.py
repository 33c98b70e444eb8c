"""What speaks for a slip, and what against, as data. `evidence/` finds it and weighs it."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Self

from proofsteps.language.messages import Message
from proofsteps.language.messages.repairs import Slip
from proofsteps.language.messages.verdicts import Missing, Reason, Sign
from proofsteps.language.source import Edit, Span
from proofsteps.language.terms import Term
from proofsteps.language.variables import children
from proofsteps.language.verdicts import Judgement


class Feature(Enum):
    """One thing that a detector has noticed. Each has a weight."""

    # A name out of its scope
    IDLE_COUNTER = auto()
    IDLE_VARIABLE = auto()
    TWIN_IS_ALONE = auto()
    TWIN_IS_LAST = auto()
    COUNTED_ACROSS = auto()
    COUNTER_IN_LIMIT = auto()
    ESCAPED_COUNTER = auto()
    BESIDE_ITS_SUM = auto()
    CROSSED = auto()
    ONE_SIDED_INDEX = auto()
    HAS_TWIN = auto()
    WITHIN_SUM = auto()
    BETWEEN_SIDES = auto()
    NOWHERE_ELSE = auto()
    RECURS = auto()
    MENTIONED_NEARBY = auto()
    FREE_NEARBY = auto()
    NAMES_A_SIZE = auto()
    UNDER_AVERAGE = auto()
    IN_INEQUALITY = auto()
    IN_EXPONENT = auto()
    CROSSED_VARIABLES = auto()
    IDLE_ARGUMENT = auto()
    VALUE_FOR_PLACE = auto()
    BROKEN_RUN = auto()
    RUN_HAS_DOTS = auto()
    # A token away from a copy
    CHANGED_BACK = auto()
    RESTATED = auto()
    STRAY_NAME = auto()
    STRAY_ACCENT = auto()
    LONG_COPY = auto()
    OF_ARITHMETIC = auto()
    OUTVOTED = auto()
    # What the judges add to a sign in the writing
    FAILS = auto()
    BOTH_KINDS = auto()
    # An edit mends it
    EDIT_MENDS = auto()
    MENDS_BOTH = auto()
    BY_INEQUALITY = auto()
    LIKE_A_HYPOTHESIS = auto()
    UNLIKELY_EDIT = auto()
    MADE_TO_FIT = auto()
    ONE_LETTER_IN_MANY = auto()
    CONSTANT_SIDE = auto()
    OF_RANDOM = auto()
    UNDER_CUSTOMS = auto()
    # Its algebra, as written, works out after one change
    WORKS_OUT = auto()
    BY_EARLIER_LINE = auto()
    BY_SEVERAL_LINES = auto()
    NEARLY_STANDARD = auto()
    ONLY_IF_SQUARE = auto()
    SAME_START = auto()
    DROPS_TERMS = auto()
    AMONG_MATRICES = auto()
    AMONG_MEANS = auto()
    BY_LATER_LINE = auto()
    MAY_BE_PARALLEL = auto()
    ONLY_A_COPY = auto()
    OF_AN_INDEX = auto()
    OF_A_NAME = auto()
    OF_A_TERM = auto()
    FEW_PARTS = auto()
    # It fails in a telling way
    OPPOSITE_HOLDS = auto()
    CONSTANT_GAP = auto()
    NEVER_EXCEEDS = auto()
    AGAINST_CHAIN = auto()
    ALL_IS_SAID = auto()
    FOLLOWS_IF_EDITED = auto()
    DOES_NOT_FOLLOW = auto()
    FEW_TERMS = auto()
    OUTSIDE_PROOF = auto()
    # It may be no claim, or misread
    LONE = auto()
    SHORT = auto()
    OTHER_NAMES = auto()
    DENIED = auto()
    SOLVED = auto()
    SUPPOSED = auto()
    IMPLIED = auto()
    MAY_DEFINE = auto()
    MISREAD = auto()

    def __reduce_ex__(self, protocol: object) -> tuple[object, ...]:
        return Feature, (self.value,)  # and no call of `getattr`, which the cache refuses


@dataclass(frozen=True, slots=True)
class Rewording:
    """What the author is likely to have meant: `new` for the `old` at `span`. Both are LaTeX, and may be empty.

    The `edits` write it into the source, where that is known to be safe from macros.
    """

    old: str
    new: str
    span: Span = field(compare=False, repr=False)
    edits: tuple[Edit, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Mend:
    """What a step is likely to have been meant to say: `new` for the `old` at `path` in one of its sides."""

    on_right: bool
    path: tuple[int, ...]
    old: Term
    new: Term
    slip: Message[Slip]

    def part_of(self, sides: tuple[Term, Term]) -> Term | None:
        """`old` with the place that it has today: a mend may come from the cache."""
        part = sides[self.on_right]
        for place in self.path:
            if place >= len(children(part)):
                return None
            part = children(part)[place]
        return part if part == self.old else None


@dataclass(frozen=True, slots=True)
class Evidence:
    """One sign of a slip: what to say of it, and what to weigh. `likely` is known where it points at one token,
    and `mend` where an edit was found that the search for repairs, which knows only the step itself, would not find.

    A detector that builds worlds of its own brings the whole `verdict`, with its counterexample and its guesses.
    """

    sign: Message[Sign]
    features: tuple[Feature, ...]
    likely: Rewording | None = None
    verdict: Judgement | None = None
    mend: Mend | None = None

    def under(self, features: tuple[Feature, ...]) -> Self:
        return replace(self, features=(*self.features, *features))


@dataclass(frozen=True, slots=True)
class Examined:
    """What was found against a step that did not hold. It gets the verdict `otherwise` if that is too little."""

    otherwise: Judgement
    evidence: tuple[Evidence, ...] = ()

    @property
    def holds_by_custom(self) -> bool:
        reason = self.otherwise.reason
        return reason.kind is Reason.NEEDS_CONTEXT and reason.part("why").kind is Missing.CUSTOMS


def present(**features: object) -> tuple[Feature, ...]:
    """Those that are given a true value."""
    return tuple(Feature[name.upper()] for name, value in features.items() if value)

"""Why a step has its verdict, and what it is warned of."""

from proofsteps.language.messages.verdicts import Flaw, Missing, Reason, Sign, Unreadable, Warned
from proofsteps.language.names import legible
from proofsteps.language.operators import OPERATORS, Is, kinds_with
from proofsteps.language.verdicts import Counterexample
from proofsteps.report.sentences.filling import Sentences, counted

_OPPOSITES = {
    kind: OPERATORS[each.negation].notation.separator[1].strip() for kind, each in OPERATORS.items() if each.negation
}
_LONGEST_QUOTE = 60


def _at(values: tuple[tuple[str, str], ...]) -> str:
    listed = ", ".join(f"{legible(name)} = {value}" for name, value in values)
    return listed and f" at {listed}"


def _fails(relation: str, world: Counterexample) -> str:
    is_tie = world.left == world.right and relation in kinds_with(Is.STRICT)
    outcome = f"both sides are {world.left}" if is_tie else f"{world.left} {_OPPOSITES[relation]} {world.right}"
    return f"fails{_at(world.by_hand().values)}: {outcome}"


def _fails_along(ratio: str, world: Counterexample, manner: str) -> str:
    outcome = f"tends to {world.right}" + (", even over a small power" if manner == "up to logarithms" else "")
    return f"fails{_at(world.values)}: as {world.left} → ∞, {ratio} {outcome}"


def _differing(old: str, new: str) -> str:
    return f"`{old}` for the `{new}`" if old and new else f"a `{old}` that is not" if old else f"no `{new}`, which is"


def _abridged(shown: str) -> str:
    return shown if len(shown) <= _LONGEST_QUOTE else f"{shown[: _LONGEST_QUOTE // 2]}…{shown[-_LONGEST_QUOTE // 2 :]}"


def _with(old: str, new: str) -> str:
    return f"with `{_abridged(new)}` for `{_abridged(old)}`"


REASONS: Sentences = {
    Reason.PROVED: lambda rules, facts: f"by {rules:, }" + (f", using {facts:; }" if facts else ""),
    Reason.FROM_LINES: lambda lines, how: f"from line{'s' * (len(lines) > 1)} {lines:, }, {how}",
    Reason.BY_CHAIN: "by its chain: every step is proved, and they give the claim",
    Reason.BY_INDUCTION: "by induction: every step is proved, and they give the claim",
    Reason.TESTED: lambda worlds, sizes: f"no failure in {counted(worlds, 'world')}" + (f" ({sizes})" if sizes else ""),
    Reason.FAILS: _fails,
    Reason.FAILS_ALONG: _fails_along,
    Reason.NO_ORDER: "its order {order} is never defined: {cause}",
    Reason.NO_RATE: "no constant was found for it, and no path along which it fails",
    Reason.AS_MEANT: "as {claim}, {outcome}",
    Reason.RESTATED: "{way}, {outcome}",
    Reason.PART_FAILS: "{way}, it says that {claim}, which {failure}",
    Reason.ONLY_FROM: "it holds if {claims: and }, but the text does not say so, and it {failure}",
    Reason.LIKELY_ALONE: "by itself it is as likely as is said, but it may be meant to hold together with other bounds",
    Reason.CONFLICT: lambda proof, world: (
        f"BUG IN PROOFSTEPS, please report it: this step was proved {proof}, and also failed{_at(world.values)}"
    ),
    Reason.MALFORMED: "{cause}",
    Reason.MALFORMED_VARIANT: "is malformed",
    Reason.NEVER_DEFINED: "the {side} side is undefined in every world: {cause}",
    Reason.SUSPECT: "{sign}",
    Reason.SUSPECT_AND_FAILS: "{sign}; as guessed, it {failure}",
    Reason.DEFINITION: "a definition",
    Reason.TAKEN_AS_DEFINITION: "taken as the definition of {head}",
    Reason.GIVEN: "the text gives it as a definition or a hypothesis",
    Reason.NOT_READ: "not read: {why}",
    Reason.NEEDS_CONTEXT: "needs context: {why}",
    Reason.AMBIGUOUS: "ambiguous: {why}",
    Reason.SKIPPED: "skipped: {why}",
    Reason.SKIPPED_BY_DIRECTIVE: "skipped by a directive",
    Reason.OTHER_RELATION: "the relation {relation} is not one of = ≤ < ≥ >",
    Reason.NO_PROOF: "no proof was found",
    Reason.NOTHING_DECIDED: "no proof was found, and sampling decided nothing: {why}",
    Reason.TOO_CLOSE: "the sides could not be told apart; a smaller step may be within reach",
    Reason.ONLY_BOUNDED: "no proof was found, and no failure, but {names:, } could be tried only with bounded values",
    Reason.ONLY_TAME: (
        "no proof was found, and no failure, but {names:, } could be tried only as a sequence that repeats or settles"
        " fast"
    ),
    Reason.FEW_WORLDS: lambda worlds: (
        f"no proof was found, and no failure, but only {counted(worlds, 'world')} could be tried"
    ),
    Reason.STUCK: "no proof was found, and no failure, but every world that could be tried had {equation}",
    Reason.NULL_CONDITION: (
        "the condition {event} has probability 0, and densities given such an event are beyond reach"
    ),
    Reason.CONTRADICTORY: lambda facts: (
        f"no world meets the hypotheses: they contradict each other{f' ({facts:; })' if facts else ''};"
        " drop or mend one"
    ),
    Reason.NO_WORLD: lambda cause: (
        f"no world was found that meets the hypotheses: {cause or 'see whether they contradict each other'}"
    ),
    Reason.ONLY_AT_EDGE: "both sides are defined only at isolated points, or at the edge of the context: {undefined}",
    Reason.NO_VALUES: "no world was found in which both sides are defined: {undefined}",
    Reason.VALUES_NOT_SHOWN: "it holds where its sides are defined, but they are not shown to be: {cause}",
    Reason.RIVAL_HOLDS: "it fails as read, but holds if {variant}",
    Reason.RIVAL_MAY_HOLD: "it fails as read, but may hold if {variant}",
    Reason.COROLLARY_FAILS: "{variant} {failure}",
    Reason.COROLLARY_MAY_BE_MEANT: "it holds as read, but {variant} may be meant too, which {failure}",
    Reason.COROLLARY_OPEN: "it holds, but for {variant}: {why}",
    Reason.COROLLARY_NOT_READ: "it holds, but for {variant}: that is not read",
    Reason.COROLLARY_TESTED: "proved, but for {variant}: {tested}",
    Reason.CIRCULAR: "circular",
    Reason.LEANS_ON: "its proof leans on {lemmas: and on }",
    Reason.WEAK_LEMMA: "{lemma}, which is {verdict}",
    Reason.CIRCULAR_LEMMA: "{lemma}, which is circular",
    Reason.SEVERAL: "{reasons:; }",
    Reason.APPLIES: "it applies",
    Reason.DEFINED: "both sides are defined everywhere",
    Reason.NOT_SHOWN_DEFINED: "{side} is not shown to be defined everywhere",
    Reason.OUT_OF_TIME: "{cause}; a longer --timeout may help",
    Reason.INTERRUPTED: "{so_far}; then {why}",
    Reason.CRASHED: "the check of this step failed: {cause}",
    Reason.CRASHED_LATE: "the check of this step failed: {cause}; before that, {so_far}",
}

UNREADABLE: Sentences = {
    Unreadable.RELATION: "`{relation}` is not one of = ≤ < ≥ >",
    Unreadable.ASYMPTOTIC: "this use of O(·) or its kin is beyond reach",
    Unreadable.ONLY_LIKELY: "it is said to hold only on some event, whose probability is not read",
    Unreadable.OPAQUE: "{part}, and no proof was found that holds whatever it is",
    Unreadable.ANTIDERIVATIVE: "an antiderivative has no one value",
    Unreadable.ARRAY_ORDER: "an inequality between vectors or matrices has several meanings",
    Unreadable.LIST: "a list, or a range of entries, may be meant as a vector or a sum",
    Unreadable.IMAGINARY: "{name} may be the imaginary unit",
    Unreadable.COMPLEX: "{name} is said to be complex",
    Unreadable.OUTCOME: "{number} stands for an outcome, whose probability is not given",
    Unreadable.ASSUMPTION: "an assumption on line {line}, since {cause}",
}

MISSING: Sentences = {
    Missing.CONSTRAINT: "this is a constraint, and no claim",
    Missing.ALTERNATIVE: "this is one of several alternatives, and no claim",
    Missing.WELL_FORMED_CONTEXT: "the one given is malformed, as {cause}",
    Missing.DOMAIN: lambda condition, gap: (
        f"on a whole region only one side has a value; assume {condition or 'what gives that side a value'} ({gap})"
    ),
    Missing.EXCUSED: "it does not always hold, and need not: {excuse}",
    Missing.CUSTOMS: "no failure was found if {customs: and }; say so in directives",
    Missing.SORTS: "under the guessed sorts, {fault}",
    Missing.SIGNS: "no failure was found for positive {names:, }; say so with `let`",
    Missing.FACTS: "it depends on what is known of {names:, }",
    Missing.CONFIRMATION: "it fails, but that rests on a guess: {guesses:; }",
    Missing.EVIDENCE: "it fails under the one guessed, and the search for evidence ended: {cause}",
}

SIGNS: Sentences = {
    Sign.MENDS_BOTH: "{edit}, the steps before and after that line both hold",
    Sign.MAKES_IDENTITY: "{edit} on the {side}, it is an identity",
    Sign.EDIT: lambda new, old, slip: f"with {_abridged(new)} for {_abridged(old)} ({slip})",
    Sign.WORKS_OUT: lambda old, new: f"its algebra does not work out; {_with(old, new)}, it does",
    Sign.WORKS_OUT_FROM: lambda facts, old, new: (
        f"algebra does not give it from {' and '.join(f'`{_abridged(each)}`' for each in facts)};"
        f" {_with(old, new)}, it does"
    ),
    Sign.LOST_DERIVATIVE: lambda term: f"it is the derivative of all the terms but `{_abridged(term)}`",
    Sign.NEARLY_STANDARD: lambda name, old, new: f"a part of it is nearly {name}, and is just that {_with(old, new)}",
    Sign.ONLY_IF_SQUARE: lambda matrix, old, new: (
        f"a product in it fits only if `{matrix}` is square; {_with(old, new)}, it fits every shape"
    ),
    Sign.FOLLOWS_IF_EDITED: "it does not follow from {facts: and }; {edit}, it does exactly",
    Sign.NOT_WHAT_IS_SHOWN: "the proof shows it only {edit}",
    Sign.NOT_FROM: "it has the same quantities as {line}, but does not follow from that",
    Sign.NOT_FROM_THE_PROOF: "the proof shows {line}, from which this does not follow",
    Sign.OPPOSITE_FOLLOWS: "the lines that it is derived from give the opposite inequality",
    Sign.COMES_TO: "by {facts: and } it comes to {rest}, which is not so",
    Sign.WRONG_FACTOR: "without the factor that its sides share it says {rest}, which the text does not ensure",
    Sign.LACKS_CONDITION: "it follows from the earlier lines only if {condition}, which the text does not ensure",
    Sign.NO_SOLUTION: "this value does not satisfy {line}",
    Sign.OPPOSITE_SIGN: "what the text gives makes its two sides each other's negative",
    Sign.ALL_IS_SAID: "the text says what each of its names is, and that is not enough",
    Sign.IN_EVERY_RANGE: "it has one variable, and held on none of the ranges that were tried",
    Sign.ONE_SIDED: "the sides depend on one counter alone, and one of them never exceeds the other",
    Sign.CONSTANT_GAP: "the sides differed by {gap} in every world tried, so no hypothesis is likely to help",
    Sign.OPPOSITE_HOLDS: "the opposite inequality held in every world tried, so no hypothesis is likely to help",
    Sign.AGAINST_CHAIN: "its sign runs against all the other inequalities of its chain",
    Sign.DESPITE_CUSTOMS: "it fails even if {customs: and }; then, {sign}",
    Sign.BOTH: "{written}; {judged}",
    Sign.COUNTER_IN_LIMIT: "`{counter}` counts the terms of a `{binder}`, but also stands in its limit",
    Sign.ESCAPED_COUNTER: "`{counter}` counts the terms of a `{binder}`, but is also used outside it",
    Sign.IDLE_BINDER: "the `{binder}` over `{var}` does not use `{var}`, but has `{twin}` in it",
    Sign.ONE_SIDED_NAME: "the index `{name}` stands on one side only, and nothing ranges over it",
    Sign.CHANGED_BACK: lambda old, new: f"this line has {_differing(old, new)} in the lines before and after it",
    Sign.RESTATED: lambda old, new, line: f"it repeats line {line}, but has {_differing(old, new)} there",
    Sign.STRAY_NAME: "`{old}` occurs nowhere else, and stands where the next side has `{new}`",
    Sign.CROSSED_VARIABLES: "the `{binder}` runs over `{var}` and leaves `{twin}`, but the other side has `{var}`",
    Sign.IDLE_ARGUMENT: "the formula for `{function}` does not use its argument `{var}`, but has `{twin}` in it",
    Sign.VALUE_FOR_PLACE: "a `{binder}` over `{var}` is the best value, not the `{var}` that attains it",
    Sign.BROKEN_RUN: "the pattern of the items around it calls for `{new}` where it has `{old}`",
    Sign.STRAY_ACCENT: "`{old}` occurs nowhere else, and is one accent away from the `{new}` beside it",
}

FLAWS: Sentences = {
    Flaw.UNPROVED_STEP: "the step at line {line} is {verdict}",
    Flaw.UNCHECKED_STEPS: "{part} is not a chain of checked steps",
    Flaw.MIXED_SIGNS: "{part} mixes ≤ with ≥",
    Flaw.NO_EARLIER_ROUND: "the claim cannot be stated for the round before",
    Flaw.NO_SHARED_CONTEXT: "the steps of {part} do not share a context",
    Flaw.NOT_JOINED: "the steps of {part} do not join",
    Flaw.UNDEFINED_SIDE: "{side} is not shown to be defined",
    Flaw.OTHER_ENDS: "the ends of {part} do not give the claim",
    Flaw.ASSUMES_MORE: "{part} assumes more than the claim does",
    Flaw.NOT_AN_INTEGER: "{var} is not a declared integer",
    Flaw.LATE_START: "the induction starts at {start}, but {var} may be smaller",
    Flaw.NOT_APPLICABLE: "the claim is not shown to apply at {var} - 1",
}

WARNINGS: Sentences = {
    Warned.UNDEFINED: lambda side, values, cause: f"the {side} side is undefined{_at(values)}: {cause}",
    Warned.GUESSED_DOMAIN: "{condition} is guessed: without it one side has no value",
    Warned.UNUSABLE_LEMMA: "{lemma} cannot be used here: {cause}",
    Warned.IDLE_LEMMA: "the proof did not need {lemma}",
    Warned.IDLE_REASON: lambda words, needed: (
        f"the proof did not need the reason given ({words})" + (f"; it rests on {needed: and }" if needed else "")
    ),
    Warned.FAULTY_PROOF: "{why}",
    Warned.INCOMPLETE_PROOF: "the proof given is not complete: {flaws:; }",
    Warned.DOES_NOT_FOLLOW: "this does not follow from the display before: comparing their right sides {failure}",
    Warned.MIXED_SIGNS: "this chain mixes ≤ with ≥, so it says nothing about its ends",
    Warned.IDLE_BINDER: "the {binder} over {var} does not use {var}",
    Warned.CLOSE_CALL: "{guess}",
    Warned.LONG_ARGUMENT: "`{sign}` is read as taking all of `{source}`",
    Warned.LONG_REACH: "`{sign}` is read as reaching over `{source}`; brackets would make that plain",
    Warned.INTEGER_LIMIT: "{name} is a limit of a sum or product, so it is taken to be an integer",
    Warned.ALREADY_TRUE: "SymPy had already decided a hypothesis to be True, so it adds nothing",
    Warned.ONE_NUMBER: "in a hypothesis {name} is one number; for every {name}, use for_all",
    Warned.ONE_INDEX: "{head} is defined at that one index; for every index, use an index variable",
    Warned.IDLE_DISMISSAL: "the `dismiss` at {place} matches no finding, and can be deleted",
    Warned.WEAK_SIGN: "perhaps a slip ({confidence:.0%}): {sign}",
}

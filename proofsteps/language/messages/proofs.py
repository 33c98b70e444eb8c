"""The kinds of message that a proof holds."""

from enum import auto

from proofsteps.language.messages import Kind, Message


class Called(Kind):
    """What proofs call a fact to which its author gave no name."""

    DEFINITION = auto()
    PROPERTY = auto()
    INDUCTION_HYPOTHESIS = auto()
    STEP = auto()
    UNREAD_STEP = auto()
    NAMESAKE = auto()
    CLAIM = auto()
    ENDS = auto()
    PROOF = auto()
    BASE_CASE = auto()
    INDUCTIVE_STEP = auto()


Label = str | Message[Called]  # a string is a name that the author gave, or a statement in print


class Argued(Kind):
    """A part of a proof that is no rule of the prover: a link that the judge makes, or the idea behind a step."""

    HYPOTHESIS = auto()
    INSTANCE = auto()
    CHAIN = auto()
    CASES = auto()
    SUMMED = auto()
    UNROLLED = auto()
    MAPPED = auto()
    MULTIPLIED = auto()
    SUBSTITUTED = auto()
    INTEGRATED = auto()
    MONOTONE = auto()
    DIFFERENTIATED = auto()
    INDUCTION = auto()
    COMPLETED = auto()
    DROPPED = auto()
    ONE_CHANGE = auto()
    IMPLIED_EVENT = auto()
    WITH_CONSTANT = auto()
    IN_THE_END = auto()
    RATIO_TENDS = auto()
    TERMS_BOUNDED = auto()


class Stopped(Kind):
    """Why the prover left a goal open."""

    NO_RULE = auto()
    UNDEFINED = auto()
    INFINITE = auto()
    FAULTY_USE = auto()
    PROPERTY = auto()

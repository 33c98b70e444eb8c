"""The words of a proof that are no rule's own: the names of facts, and why it stopped."""

from proofsteps.language.messages.proofs import Argued, Called, Stopped
from proofsteps.report.sentences.filling import Sentences


def _adjective(quality: str) -> str:
    return quality.replace("_", " ").replace("lipschitz", "Lipschitz").replace("sub g", "sub-G")


BY_ALGEBRA = "Algebra."
BY_ARITHMETIC = "Arithmetic: the difference of the sides has the right sign."
BY_HYPOTHESIS = "By a hypothesis, or by what was shown before."

NAMES: Sentences = {
    Called.DEFINITION: "definition of {head}",
    Called.PROPERTY: lambda name, quality, size: f"{name} is {f'{size}-' if size else ''}{_adjective(quality)}",
    Called.INDUCTION_HYPOTHESIS: "the induction hypothesis",
    Called.STEP: "the step {claim}",
    Called.UNREAD_STEP: "a step",
    Called.NAMESAKE: "{label}′",
    Called.CLAIM: "the claim",
    Called.ENDS: "the ends of the chain",
    Called.PROOF: "its proof",
    Called.BASE_CASE: "its base case",
    Called.INDUCTIVE_STEP: "its inductive step",
}

ARGUMENTS: Sentences = {
    Argued.HYPOTHESIS: "This is a hypothesis.",
    Argued.INSTANCE: "By {lemma}, whose conditions hold here.",
    Argued.COMPLETED: "Complete the square, as for Young's inequality 2ab ≤ a² + b².",
    Argued.DROPPED: "The sides differ by one term, which is not negative.",
    Argued.ONE_CHANGE: "Monotonicity: only one part changes, and the whole moves with it.",
    Argued.IMPLIED_EVENT: "An event that implies another is at most as likely.",
    Argued.CASES: "Either {condition} or not, and each case is shown.",
    Argued.SUMMED: "A line that holds in each round is summed over the rounds.",
    Argued.UNROLLED: "A recurrence is applied round after round, back to its start.",
    Argued.MAPPED: "Both sides of a line are put through a function that keeps their order.",
    Argued.MULTIPLIED: "A line that holds in each round is multiplied over the rounds.",
    Argued.SUBSTITUTED: "One side of an equation is put for the other.",
    Argued.INTEGRATED: "A line that holds all along an interval is integrated over it.",
    Argued.MONOTONE: "The sign of the derivative says which way the function goes.",
    Argued.DIFFERENTIATED: "Both sides of an identity are differentiated.",
    Argued.WITH_CONSTANT: "{bound} for all allowed values",
    Argued.IN_THE_END: "{bound} in the end, as {var} → {point}",
    Argued.RATIO_TENDS: "{ratio} tends to {value} as {var} → {point}",
    Argued.TERMS_BOUNDED: lambda small, large, but_for_logarithms: (
        f"each term of {small} has a bounded ratio to {large}" + ", but for logarithms" * but_for_logarithms
    ),
    Argued.CHAIN: "Each step is proved, and the ends of the chain give the claim.",
    Argued.INDUCTION: "By induction: it holds for {var} = {start}, and for {var} whenever it does for {var} - 1.",
}

STOPS: Sentences = {
    Stopped.NO_RULE: "no rule applies",
    Stopped.UNDEFINED: "it is not shown to be defined",
    Stopped.INFINITE: "a side may be infinite",
    Stopped.FAULTY_USE: "a proof was found, but its use of [{lemma}] failed the recheck; this is a bug in proofsteps",
    Stopped.PROPERTY: lambda quality: f"it is not shown to be {quality.replace('_', ' ')}",
}

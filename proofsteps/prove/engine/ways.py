"""What untrusted code hands to the checker. All of it is plain data, and nothing in it is believed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from proofsteps.language.build import Operand
from proofsteps.language.terms import Term
from proofsteps.lemmas.entry import Instance


@dataclass(frozen=True, slots=True)
class Adding:
    """The given relations, each times its factor or else as it is, add up to the claim, or to more."""

    factors: Sequence[Operand] = ()


@dataclass(frozen=True, slots=True)
class Cases:
    """One of the conditions holds, and the claim under each."""

    conditions: Sequence[Term]


@dataclass(frozen=True, slots=True)
class Congruence:
    """The sides of the equation differ only in parts that are equal."""


@dataclass(frozen=True, slots=True)
class Inside:
    """The claim is a `forall` or an implication, and what is given holds within it."""


Inference = Instance | Adding | Cases | Congruence | Inside


@dataclass(frozen=True, eq=False)
class Deduction:
    """The claim follows from what is `given`: statements that are known or plain, instances, and other steps."""

    claim: Term
    by: Inference
    given: Sequence[Term | Instance | Deduction] = ()


@dataclass(frozen=True, eq=False)
class Way:
    """A step to the goal, for which the statements that it `needs` have to be proved."""

    needs: Sequence[Term]
    by: Inference
    given: Sequence[Term | Instance | Deduction] = ()

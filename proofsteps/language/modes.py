"""What a step says where its sign is not meant plainly: a rate, a likely bound, or other comparisons than its own."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from proofsteps.language.context import Context
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Alternative, Restated
from proofsteps.language.source import Span
from proofsteps.language.terms import Op, Term, Var

Manner = Literal["bounded", "up to logarithms", "vanishing", "equivalent"]


@dataclass(frozen=True, slots=True)
class Limit:
    """`side` is 1 from above, -1 from below, and 0 if that is not said."""

    var: Var
    point: Term
    side: int = 0


@dataclass(frozen=True, slots=True)
class Comparison:
    """`small` is at most a multiple of `large`; or their ratio tends to 0, or to 1."""

    small: Term
    manner: Manner
    large: Term


@dataclass(frozen=True, slots=True)
class Rate:
    """One constant serves for all values of the names in the `scales`, and of those that have `limits`.

    With `allows_exceptions`, as for O(·), a lone count is taken to be large though no limit is named.
    """

    comparisons: tuple[Comparison, ...]
    scales: tuple[Term, ...]
    limits: tuple[Limit, ...] = ()
    allows_exceptions: bool = True

    @property
    def sides(self) -> tuple[Term, ...]:
        return tuple(side for each in self.comparisons for side in (each.small, each.large))


@dataclass(frozen=True, slots=True)
class Part:
    """One of the plain comparisons that together amount to a step, and the `way` in which it comes from it.

    It may have a `context` of its own, as a converse does.
    """

    way: Message[Restated]
    claim: Op
    context: Context | None = None


@dataclass(frozen=True, slots=True)
class Meaning:
    """A `claim` of None is beyond the judges. A `note` says which of the other readings this is."""

    claim: Rate | Op | tuple[Part, ...] | None
    context: Context
    note: Message[Alternative] | None = None

    def mapped(self, change: Callable[[Context], Context]) -> "Meaning":
        claim = self.claim
        if isinstance(claim, tuple):
            claim = tuple(replace(each, context=each.context and change(each.context)) for each in claim)
        return Meaning(claim, change(self.context), self.note)


@dataclass(frozen=True, slots=True)
class Joint:
    """A likely bound together with those that share its probability, and those `before` it by themselves.

    Unless it `is_sure`, each may be meant to have that probability alone.
    """

    meaning: Meaning
    before: Meaning | None
    is_sure: bool

    def mapped(self, change: Callable[[Context], Context]) -> "Joint":
        return Joint(self.meaning.mapped(change), self.before and self.before.mapped(change), self.is_sure)


@dataclass(frozen=True, slots=True)
class Mode:
    """A step is refuted only if its `rivals` are too. One that `is_partial` says more than its `meaning`.

    Where the `rivals_cover_guesses`, they are the likely alternatives to them, so that to fail in all is evidence.
    """

    meaning: Meaning
    rivals: tuple[Meaning, ...] = ()
    is_partial: bool = False
    rivals_cover_guesses: bool = False
    joint: Joint | None = None

    def mapped(self, change: Callable[[Context], Context]) -> "Mode":
        meaning, *rivals = (each.mapped(change) for each in (self.meaning, *self.rivals))
        return replace(self, meaning=meaning, rivals=tuple(rivals), joint=self.joint and self.joint.mapped(change))


@dataclass(frozen=True, slots=True)
class Confirmation:
    """A plainer comparison that is enough for a step. If it fails, that says nothing.

    It rests on the `lines` whose signs stand at these places. One that `needs_proof` would pass almost any test.
    """

    way: Message[Restated]
    claim: Op
    context: Context
    lines: tuple[Span, ...] = field(default=(), compare=False, repr=False)
    needs_proof: bool = False

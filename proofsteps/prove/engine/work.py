"""What all the scopes of one problem share: the budget, the record of what was used, and the solver."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from proofsteps.language.applications import Application
from proofsteps.language.messages.proofs import Label
from proofsteps.language.source import MalformedError
from proofsteps.language.terms import Term
from proofsteps.prove.algebra.polynomials import TooLargeError
from proofsteps.prove.algebra.smt import Solver
from proofsteps.prove.engine.ways import Deduction

_T = TypeVar("_T")
_MOST_NESTED = 10


class OutOfBudgetError(Exception):
    pass


GIVING_UP = (OutOfBudgetError, TooLargeError, MalformedError, RecursionError)


class Note(NamedTuple):
    """A rule or a labelled fact that was needed, and the statement that it gave, with the evidence for that."""

    rule: str | None = None
    label: Label | None = None
    statement: Term | None = None
    application: Application | None = None
    step: Deduction | None = None


Notes = tuple[Note, ...]
Memory = dict[Hashable, tuple[Any, Notes]]


class Work:
    """A unit of work is about one normal form. Nothing here looks at the clock."""

    def __init__(self, budget: int) -> None:
        self.spent = 0
        self.budget = self.limit = budget
        self.interruptions = 0
        self.trail: list[Note] = []
        self.proved: dict[Hashable, tuple[Label, ...]] = {}
        self.faults: list[str] = []
        self.solver = Solver()
        self.too_weak: set[Hashable] = set()
        self.sought_squares: set[Hashable] = set()
        self._busy: dict[Hashable, None] = {}
        self._refusals = 0
        self._provisional: Memory = {}

    def spend(self, units: int = 1) -> None:
        self.spent += units
        if self.spent > self.limit:
            self.interruptions += 1
            raise OutOfBudgetError

    @contextmanager
    def share(self, fraction: float, most: int | None = None) -> Iterator[None]:
        """Within this, only that part of what is left may be spent, and no more than `most`."""
        limit = self.limit
        allowed = int((limit - self.spent) * fraction)
        self.limit = self.spent + min(allowed, most or allowed)
        try:
            yield
        finally:
            self.limit = limit

    @contextmanager
    def at_most(self, units: int) -> Iterator[None]:
        """Within this, no overdraft goes beyond so much."""
        budget, limit = self.budget, self.limit
        self.budget = self.limit = min(limit, self.spent + units)
        try:
            yield
        finally:
            self.budget, self.limit = budget, limit

    @contextmanager
    def overdraft(self, units: int) -> Iterator[None]:
        """Within this, at least so much may be spent, unless the whole budget ends first."""
        limit = self.limit
        self.limit = min(self.budget, max(limit, self.spent + units))
        try:
            yield
        finally:
            self.limit = limit

    @contextmanager
    def apart(self, units: int) -> Iterator[None]:
        """Within this, so much may be spent, and it does not count."""
        before = self.spent, self.budget, self.limit
        self.budget = self.limit = self.spent + units
        try:
            yield
        finally:
            self.spent, self.budget, self.limit = before

    def recorded(self, compute: Callable[[], _T]) -> tuple[_T, Notes]:
        """The result, and what it needed, which is kept off the trail."""
        mark = len(self.trail)
        try:
            result = compute()
            return result, tuple(dict.fromkeys(self.trail[mark:])) if len(self.trail) > mark else ()
        finally:
            del self.trail[mark:]

    def attempt(self, compute: Callable[[], _T]) -> _T:
        """What a result of None or False needed is forgotten."""
        result, notes = self.recorded(compute)
        if result is not None and result is not False:
            self.trail += notes
        return result

    def remembered(self, memory: Memory, key: Hashable, compute: Callable[[], _T]) -> _T:
        """Like `attempt`, once for each key. An answer that was cut short by `once` lasts only while that does."""
        known = memory.get(key)
        if known is None and self._provisional and (known := self._provisional.get((id(memory), key))):
            self._refusals += 1
        if known is None:
            self.spend()
            refusals, trail = self._refusals, self.trail
            mark = len(trail)
            try:  # as `recorded` does, without its call: this is the prover's innermost loop
                result = compute()
                is_bare = len(trail) == mark or result is None or result is False
                known = result, () if is_bare else tuple(dict.fromkeys(trail[mark:]))
            finally:
                del trail[mark:]
            if refusals == self._refusals or result is True:
                memory[key] = known
            elif self._busy:
                # Holding the memory itself keeps its address from being given to another.
                self._provisional[id(memory)] = memory, ()
                self._provisional[id(memory), key] = known
        self.trail += known[1]
        answer: _T = known[0]
        return answer

    @property
    def is_nested(self) -> bool:
        return bool(self._busy)

    def once(self, key: Hashable, compute: Callable[[], _T], otherwise: _T) -> _T:
        """Facts are normalised with the help of facts. One that is asked for while it is in hand gives `otherwise`."""
        if key in self._busy or len(self._busy) >= _MOST_NESTED:
            return self.refuse(otherwise)
        self._busy[key] = None
        refusals = self._refusals
        try:
            return compute()
        finally:
            del self._busy[key]
            self._refusals = refusals
            if not self._busy:
                self._provisional.clear()

    def refuse(self, otherwise: _T) -> _T:
        self._refusals += 1
        return otherwise

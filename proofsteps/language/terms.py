"""The four nodes of a step as written. `operators/` says what each operator and binder means.

Terms are immutable, compare by structure, and do no algebra when built. Spans take no part in equality.
Each keeps its hash, which does not travel in a pickle: strings hash differently in another process.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count
from typing import Any, TypeVar

from proofsteps.language.sorts import REAL, Sort
from proofsteps.language.source import Span

_serials = count()


@dataclass(frozen=True, slots=True, eq=False)
class _Node:
    """Each node starts with a serial of its own. Two that are found equal share one, and are never walked again."""

    _hash: int = field(init=False, compare=False, repr=False)
    _serial: int = field(init=False, compare=False, repr=False)

    def _structure(self) -> tuple[object, ...]:
        """All that takes part in equality."""
        raise NotImplementedError

    def __post_init__(self) -> None:
        _set_hash(self, hash(self._structure()))
        _set_serial(self, next(_serials))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self) or self._hash != other._hash:
            return False
        if self._serial != other._serial:
            if self._structure() != other._structure():
                return False
            # The older serial wins, so that all the copies of a term settle on one.
            older, newer = (self, other) if self._serial < other._serial else (other, self)
            _set_serial(newer, older._serial)
        return True


_set_hash, _set_serial = vars(_Node)["_hash"].__set__, vars(_Node)["_serial"].__set__


@dataclass(frozen=True, slots=True, eq=False)
class Num(_Node):
    value: Fraction
    span: Span | None = field(default=None, compare=False, repr=False)

    def _structure(self) -> tuple[object, ...]:
        return self.value.numerator, self.value.denominator

    def __reduce__(self) -> tuple[Any, ...]:
        return Num, (self.value, self.span)


@dataclass(frozen=True, slots=True, eq=False)
class Var(_Node):
    """A name as the user spelt it: `\\hat{\\theta}` in LaTeX, `theta_hat` in Python.

    The sort is part of its identity, so the number x and the sequence x are two variables.
    `tag` tells apart bound variables of one name; see `variables.fresh`.
    """

    name: str
    sort: Sort = REAL
    tag: int = 0
    span: Span | None = field(default=None, compare=False, repr=False)

    def _structure(self) -> tuple[object, ...]:
        return self.name, self.sort, self.tag

    def __reduce__(self) -> tuple[Any, ...]:
        return Var, (self.name, self.sort, self.tag, self.span)


@dataclass(frozen=True, slots=True, eq=False)
class Op(_Node):
    kind: str
    args: tuple[Term, ...] = ()
    span: Span | None = field(default=None, compare=False, repr=False)

    def _structure(self) -> tuple[object, ...]:
        return self.kind, self.args

    def __reduce__(self) -> tuple[Any, ...]:
        return Op, (self.kind, self.args, self.span)


@dataclass(frozen=True, slots=True, eq=False)
class Binder(_Node):
    """`var` is bound in `body`, and not in `domain`."""

    kind: str
    var: Var
    domain: Term
    body: Term
    span: Span | None = field(default=None, compare=False, repr=False)

    def _structure(self) -> tuple[object, ...]:
        return self.kind, self.var, self.domain, self.body

    def __reduce__(self) -> tuple[Any, ...]:
        return Binder, (self.kind, self.var, self.domain, self.body, self.span)


Term = Num | Var | Op | Binder
_T = TypeVar("_T", Num, Var, Op, Binder, Term)


def located(term: _T, span: Span | None) -> _T:
    return replace(term, span=span)

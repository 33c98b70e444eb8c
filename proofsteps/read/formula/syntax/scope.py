"""What the names of a formula mean: declared, bound, or still to be guessed.

A formula with undeclared names is parsed twice. The first parse gives a draft, in which each such name is a variable
with a negative tag and no true sort. `sorts/` finds the sorts from the draft, and the second parse uses them.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from proofsteps.language import sorts
from proofsteps.language.context import Context, Guess
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.messages.verdicts import Warned
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import REAL, Sort
from proofsteps.language.source import MalformedError, Span
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.read.formula.syntax.survey import Survey


class Use(NamedTuple):
    """An undeclared name, with its number of indices. `variant` tells apart uses such as p(x) and p(x, z)."""

    name: str
    indices: int = 0
    variant: int = 0

    def draft(self, span: Span) -> Var:
        return Var(self.name, sorts.Sequence(REAL, self.indices) if self.indices else REAL, -1 - self.variant, span)


def use_of(draft: Var) -> Use:
    return Use(draft.name, draft.sort.arity if isinstance(draft.sort, sorts.Sequence) else 0, -1 - draft.tag)


def is_draft(term: Term) -> bool:
    if isinstance(term, Var):
        return term.tag < 0
    if isinstance(term, Op):
        return any(map(is_draft, term.args))
    return isinstance(term, Binder) and (term.var.tag < 0 or is_draft(term.domain) or is_draft(term.body))


def known_sort(term: Term) -> Sort | None:
    """The sort, unless the term is a draft or malformed."""
    try:
        return None if is_draft(term) else sort_of(term)
    except (MalformedError, KeyError):  # the language has no sort for an ellipsis
        return None


class Bound(NamedTuple):
    """A bound variable. `by_entries`: though its sort is not known yet, a subscript picks an entry of it."""

    name: str
    var: Var
    domain: Term | None = None
    by_entries: bool = False


@dataclass
class Findings:
    """What one parse of a chain has learnt for the next."""

    sorts: dict[Use, Sort] = field(default_factory=dict)
    variants: dict[tuple[str, int], list[object]] = field(default_factory=dict)
    free: set[str] = field(default_factory=set)  # undeclared names that stand outside any binder of theirs
    vectors: set[str] = field(default_factory=set)  # undeclared names whose subscripts pick entries
    letters: dict[tuple[str, int], str] = field(default_factory=dict)  # the counter met first at an index of a sequence
    ranges: dict[str, Term] = field(default_factory=dict)  # the range that some binder gives to a letter
    has_ventured: bool = False  # a sign with several uses was given the commonest
    is_wary: bool = False  # that left the sorts at odds, so such signs stay unread


class Met(NamedTuple):
    """The first place of an undeclared name, and the reason for one that is not in the source."""

    reason: Message[Guessed] | None = None
    span: Span | None = None


class Fork(NamedTuple):
    """A place where notation has several ordinary readings. `others` describe those that were not taken.

    `taken` describes the first, where it is not much likelier than they.
    """

    kind: str
    span: Span
    others: tuple[Message[Alternative], ...]
    taken: Message[Guessed] | None = None


Mark = tuple[int, int, int]
Choices = Mapping[Fork, int]  # which of its `others` to take at a fork, from 1


@dataclass
class Remarks:
    """What a parse has to say of one expression."""

    warnings: list[Message[Warned]] = field(default_factory=list)
    doubts: list[Guess] = field(default_factory=list)  # what had to be supposed in order to read it
    forks: dict[Fork, None] = field(default_factory=dict)
    decimals: dict[Span, Fraction] = field(default_factory=dict)  # for each, a unit in its last place
    opaque: set[str] = field(default_factory=set)  # the names of its opaque operators
    reached: set[str] = field(default_factory=set)  # variables whose binder reached over a sign
    unranged: set[str] = field(default_factory=set)  # counters for which no range is written
    invented: set[str] = field(default_factory=set)  # names that are not in the source, such as a sum's unknown length
    asymptotic: bool = False
    may_commute: bool = False  # it has names that are taken for matrices only since their order seems to matter

    def mark(self) -> Mark:
        return len(self.warnings), len(self.doubts), len(self.forks)

    def undo(self, mark: Mark) -> None:
        """Takes back the warnings, doubts and forks since the mark."""
        del self.warnings[mark[0] :], self.doubts[mark[1] :]
        self.forks = dict.fromkeys([*self.forks][: mark[2]])

    @property
    def close_calls(self) -> list[Guess]:
        return [Guess(fork.taken, fork.span) for fork in self.forks if fork.taken]


class Scope:
    def __init__(self, context: Context, survey: Survey, findings: Findings, *, allows_opaque: bool = False) -> None:
        self.context = context
        self.survey = survey
        self.findings = findings
        self.allows_opaque = allows_opaque
        self.remarks = Remarks()
        self.choices: Choices = {}
        self.expects_event = False
        self.point: Var | None = None  # where functions without an argument are taken
        self.bound: list[Bound] = []
        self.guessed: dict[Var, Met] = {}
        self.weights: set[Term] = set()  # the matrices of weighted norms
        self._declared = {(var.name, isinstance(var.sort, sorts.Sequence)): var for var in context.declared}

    def declared(self, name: str, *, indexed: bool = False) -> Var | None:
        return self._declared.get((name, indexed))

    def lookup(self, name: str) -> Var | None:
        """The bound or declared variable of this name that is no sequence."""
        bound = self.binder_of(name)
        return bound.var if bound else self._declared.get((name, False))

    def binder_of(self, name: str) -> Bound | None:
        for bound in reversed(self.bound):
            if bound.name == name:
                return bound
        return None

    def knows(self, name: str) -> bool:
        return self.lookup(name) is not None or (name, True) in self._declared

    def is_in_scope(self, term: Term) -> bool:
        """Whether the variables of a term from elsewhere in the chain mean something here."""
        return all(
            self.lookup(var.name) == var or var.name not in self.survey.bound_names for var in free_variables(term)
        )

    def guess(
        self, name: str, span: Span, *, indices: int = 0, shape: object = None, reason: Message[Guessed] | None = None
    ) -> Var:
        """The variable for an undeclared name. Uses with another `shape` are another variable.

        A name that is not in the source comes with the `reason` for it.
        """
        variants = self.findings.variants.setdefault((name, indices), [None])
        if shape not in variants:
            variants.append(shape)
        use = Use(name, indices, variants.index(shape))
        sort = self.findings.sorts.get(use)
        var = use.draft(span) if sort is None else Var(name, sort, 0, span)
        if reason:
            self.remarks.invented.add(name)
        if var not in self.guessed:
            self.guessed[var] = Met(reason, span)
        return var

    def invent(self, var: Var, reason: Message[Guessed]) -> None:
        """A name that is not in the source, and whose sort is known."""
        self.remarks.invented.add(var.name)
        self.guessed.setdefault(var, Met(reason, var.span))

    def is_unknown(self, var: Var) -> bool:
        return var in self.guessed or bool(var in self.context.declared and self.context.declared[var].guess)

    def ventures(self) -> bool:
        """Whether to give a sign the commonest of its uses, which is taken back unless all the sorts then fit."""
        self.findings.has_ventured = True
        return not self.findings.is_wary

    def doubt(self, reason: Message[Guessed], span: Span) -> None:
        self.remarks.doubts.append(Guess(reason, span))

    def choose(
        self, kind: str, span: Span, *others: Message[Alternative], taken: Message[Guessed] | None = None
    ) -> int:
        """Which reading to take here: 0 for the usual one, or else one of the `others`, from 1."""
        if not others:
            return 0
        fork = Fork(kind, span, others, taken)
        self.remarks.forks[fork] = None
        return self.choices.get(fork, 0)

    @contextmanager
    def binding(self, *bound: Bound) -> Iterator[None]:
        height = len(self.bound)
        self.bound += bound
        try:
            yield
        finally:
            del self.bound[height:]

    @contextmanager
    def expecting_event(self, expected: bool) -> Iterator[None]:
        before, self.expects_event = self.expects_event, expected
        try:
            yield
        finally:
            self.expects_event = before

    @contextmanager
    def at_point(self, point: Var | None) -> Iterator[None]:
        before, self.point = self.point, point
        try:
            yield
        finally:
            self.point = before

"""A document as a proofreader sees it: the signs of each side, the names around each chain, and how common each is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from proofsteps.evidence.written.names import Names
from proofsteps.language.chains import RELATIONS
from proofsteps.language.source import Span
from proofsteps.read.document.model import Display, Document, Link, Open, Prose, TokenChain
from proofsteps.read.document.tokens import Tokens, texts
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.grouping import grouped
from proofsteps.read.formula.syntax.pieces import Piece, Pieces, UnreadableError, walk

_COMPARING = frozenset((*RELATIONS, r"\approx", r"\simeq"))
_NEAR = 3
_MOST_TALLIES = 20_000
_UNSEEN = (r"\cdot", r"\times")


class Mark(NamedTuple):
    """A name, a number, a sign or one end of a bracket. `script` is the `_` or `^` that it stands under, if any."""

    text: str
    kind: str
    span: Span
    script: str = ""


class Tally(NamedTuple):
    """What a formula adds to its page's counts. It has no places, so all formulas that are spelt alike share one."""

    names: tuple[str, ...]
    free: frozenset[str]
    sizes: frozenset[str]
    counters: frozenset[str]
    spelling: tuple[str, ...]


_tallies: dict[tuple[tuple[str, ...], ...], Tally] = {}


class Written:
    """One side. Where its brackets do not match it `is_whole` no more, and only the letters in it are known."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        if (tally := _tallies.get(spelt := (texts(tokens), tuple(map(itemgetter(2), tokens))))) is None:
            if len(_tallies) > _MOST_TALLIES:
                _tallies.clear()
            tally = _tallies[spelt] = self._tally()
        self.tally: Tally = tally
        self.spelling = tally.spelling

    def _tally(self) -> Tally:
        bindings = self.names.bindings
        return Tally(
            tuple(piece.text for piece in walk(self.pieces) if piece.kind == "name"),
            self.names.free,
            frozenset().union(*(each.last for each in bindings)),
            frozenset(each.counter.text for each in bindings if each.counter and each.operator in COUNTING),
            tuple(mark.text for mark in self.marks),
        )

    @cached_property
    def _grouped(self) -> tuple[Pieces, bool]:
        try:
            return grouped(self._tokens), True
        except UnreadableError:
            return [Piece(each.text, each.span, kind="name") for each in self._tokens], False

    @property
    def pieces(self) -> Pieces:
        return self._grouped[0]

    @property
    def is_whole(self) -> bool:
        return self._grouped[1]

    @cached_property
    def names(self) -> Names:
        return Names(self.pieces)

    @cached_property
    def is_expression(self) -> bool:
        """A word with space around it may part two statements, in whatever language it is."""
        pairs = pairwise(self.pieces[1:])
        return self.is_whole and not any(_is_word(word) and word.space and after.space for word, after in pairs)

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        return marks_of(self.pieces) if self.is_whole else ()


@dataclass(eq=False)
class Row:
    """A chain, with those that carry it on. Its conditions have the names `beside`, and the paragraphs on both sides of
    it those `nearby`. It stands at `place` in the flow of its page, in a section that has its `start` there."""

    sides: list[Written]
    links: list[Link]
    display: Display
    number: int
    beside: set[str] = field(default_factory=set)
    nearby: set[str] = field(default_factory=set)
    neighbours: list["Row"] = field(default_factory=list)
    start: int = 0
    place: int = 0
    said_after: list[Written] = field(default_factory=list)

    def is_equation_at(self, side: int) -> bool:
        return all(link.relation == "=" for link in self.links[max(side - 1, 0) : side + 1])

    def compares_at(self, side: int) -> bool:
        """Whether this side is compared with another, in a chain of nothing but expressions."""
        links = self.links[max(side - 1, 0) : side + 1]
        return all(each.is_expression for each in self.sides) and any(link.relation in _COMPARING for link in links)

    def neighbours_have(self, name: str) -> bool:
        return any(name in side.tally.free for row in self.neighbours for side in row.sides)

    def sign_of(self, side: int) -> Span:
        """That of the first step that has this side."""
        return self.links[max(side - 1, 0)].span

    def free_elsewhere(self, side: int) -> set[str]:
        return self.beside.union(*(each.names.free for place, each in enumerate(self.sides) if place != side))


class Page:
    """`inline` are the formulas within sentences, and the statements of displays that compare nothing."""

    def __init__(self, document: Document) -> None:
        self.rows: list[Row] = []
        self.inline: list[Written] = []
        self._row_of: dict[TokenChain, Row] = {}
        self._flow: list[Row | Written] = []
        self._start = 0
        before: set[str] = set()
        waiting: list[Row] = []
        for event in document.events:
            if isinstance(event, Prose):
                count = len(self.inline)
                before = self._mentioned(each.tokens for each in event.formulas)
                for row in waiting:
                    row.nearby |= before
                    row.said_after = self.inline[count:]
                waiting = []
            elif isinstance(event, Open) and event.kind == "section":
                self._start = len(self._flow)
            elif isinstance(event, Display):
                self.inline += (asides := list(map(Written, event.asides)))
                beside = set().union(*(each.tally.free for each in asides))
                for chain in event.chains:
                    waiting.append(row := self._add(chain, event))
                    row.beside |= beside | self._mentioned(_remarks(chain))
                    row.nearby |= before
        for place, row in enumerate(self.rows):
            row.neighbours = [each for each in self.rows[max(place - _NEAR, 0) : place + _NEAR + 1] if each is not row]

    def _mentioned(self, formulas: Iterable[Tokens]) -> set[str]:
        written = list(map(Written, formulas))
        self.inline += written
        self._flow += written
        return {name for each in written for name in each.tally.names}

    def _add(self, chain: TokenChain, display: Display) -> Row:
        row = self._row_of.get(chain.continues) if chain.continues else None
        if row is None:
            self.rows.append(row := Row([Written(chain.sides[0].tokens)], [], display, len(self.rows)))
            row.start, row.place = self._start, len(self._flow)
            self._flow.append(row)
        row.sides += [Written(side.tokens) for side in chain.sides[1:]]
        row.links += chain.links
        self._row_of[chain] = row
        return row

    def before(self, row: Row) -> list["Row | Written"]:
        """The chains and the formulas within sentences that its section has before it."""
        return self._flow[row.start : row.place]

    def starting_like(self, row: Row) -> list[Row]:
        """The rows of other displays that have the same first side and relation."""
        return [each for each in self._by_start[_start_of(row)] if each.display is not row.display]

    @cached_property
    def _by_start(self) -> dict[tuple[str, ...], list[Row]]:
        found = defaultdict(list)
        for row in self.rows:
            found[_start_of(row)].append(row)
        return found

    @cached_property
    def formulas(self) -> list[Written]:
        return [*self.inline, *(side for row in self.rows if not row.display.inline for side in row.sides)]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(name for each in self.formulas for name in each.tally.names)

    @cached_property
    def sides_with(self) -> Counter[str]:
        """How many formulas have each name free."""
        return Counter(name for each in self.formulas for name in each.tally.free)

    @cached_property
    def rows_in(self) -> dict[Display, list[Row]]:
        found = defaultdict(list)
        for row in self.rows:
            found[row.display].append(row)
        return found

    @cached_property
    def sizes(self) -> frozenset[str]:
        """The names in the upper limit of some sum."""
        return frozenset().union(*(each.tally.sizes for each in self.formulas))

    @cached_property
    def counters(self) -> frozenset[str]:
        """The letters that count a sum or a product somewhere."""
        return frozenset().union(*(each.tally.counters for each in self.formulas))


COUNTING = {r"\sum": "sum", r"\prod": "product"}


def _is_word(piece: Piece) -> bool:
    return piece.text == r"\text" or (piece.text.startswith(r"\mathrm{") and len(bare_letter(piece.text)) > 1)


def _start_of(row: Row) -> tuple[str, ...]:
    return (*row.sides[0].spelling, row.links[0].relation)


def _remarks(chain: TokenChain) -> Sequence[Tokens]:
    return (*chain.conditions, *(each for link in chain.links for each in link.reasons))


def marks_of(pieces: Pieces) -> tuple[Mark, ...]:
    return tuple(_marks(pieces, ""))


def _marks(pieces: Pieces, script: str) -> Iterator[Mark]:
    for piece in pieces:
        if piece.kind == "bracket":
            opener, closer = ("(", ")") if piece.text == "[" else (piece.text, piece.closer)
            yield Mark(opener, "bracket", piece.span, script)
            yield from _marks(piece.inside, script)
            yield Mark(closer, "bracket", piece.span, script)
        elif piece.text not in _UNSEEN:
            yield Mark(piece.text, piece.kind, piece.span, script)
            yield from _marks(piece.inside, piece.text if piece.text in "_^" else script)

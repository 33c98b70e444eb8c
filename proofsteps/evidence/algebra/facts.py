"""The chains of a page as parts, and the equations around each that it may come from."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from proofsteps.evidence.algebra.parts import ARITHMETIC, Equation, Part, keys_of
from proofsteps.evidence.algebra.skimming import FUNCTIONS, Habits, Skimmer, habits_in
from proofsteps.evidence.written.page import Page, Row, Written
from proofsteps.read.formula.syntax.pieces import Pieces, spelt, split

_MOST_MARKS = 500
_NEAR, _FAR = 8, 40
_MOST_INLINE = 12


class Fact(NamedTuple):
    """One that `is_near` may be any equation, and any other is a definition. If it `is_later`, it follows the step."""

    equation: Equation
    is_near: bool = True
    is_later: bool = False

    @property
    def heads(self) -> tuple[str, ...]:
        return (*self.equation[0].heads, *self.equation[1].heads)

    @property
    def text(self) -> str:
        return " = ".join(spelt(side.pieces) or side.text for side in self.equation)


class Skimmed:
    """A page. The sides that are `blamed` hold a slip: a line that disagrees with one of them is no second slip."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._habits: dict[Row, Habits] = {}
        self._readings: dict[Row, list[list[Part]]] = {}
        self._stated: dict[Row | Written, list[Equation]] = {}
        self.blamed: set[Row] = set()

    def _habits_of(self, row: Row) -> Habits:
        if row not in self._habits:
            self._habits[row] = habits_in(side.pieces for side in row.sides if side.is_whole)
        return self._habits[row]

    def readings(self, row: Row) -> list[list[Part]]:
        """Its sides, and again in the other reading if they have two."""
        if row not in self._readings:
            habits = self._habits_of(row), list(map(self._habits_of, row.neighbours))
            skimmer = Skimmer(*habits)
            self._readings[row] = [[_skim(skimmer, each) for each in row.sides]]
            if skimmer.has_chosen:
                self._readings[row].append([_skim(Skimmer(*habits, is_usual=False), each) for each in row.sides])
        return self._readings[row]

    def facts_for(self, row: Row, link: int) -> list[Fact]:
        """Nearest first: the start of its own chain, the sentence after it, and what its section has before it."""
        sides = self.readings(row)[0]
        found = [Fact(each) for each in _equations(row, sides[: link + 1])]
        rows = 0
        for source in (*row.said_after[:_MOST_INLINE], *islice(reversed(self._page.before(row)), _FAR * 4)):
            if isinstance(source, Row) and (rows := rows + 1) > _FAR:
                break
            if source not in self.blamed:
                found += (Fact(each, rows <= _NEAR, source in row.said_after) for each in self._stated_by(source, row))
        seen = {keys_of((sides[link], sides[link + 1]))}
        telling = []
        for fact in found:
            if (keys := keys_of(fact.equation)) not in seen and (
                fact.is_near or fact.equation[0].kind not in ARITHMETIC
            ):
                seen.add(keys)
                telling.append(fact)
        return [*_averages(sides[link : link + 2], telling), *telling]

    def _stated_by(self, source: Row | Written, near: Row) -> list[Equation]:
        if source not in self._stated:
            found = []
            if isinstance(source, Row):
                found = _equations(source, self.readings(source)[0])
            elif source.is_whole and len(halves := split(source.pieces, ("=",))) == 2 and all(halves):
                skimmer = Skimmer(habits_in(halves), [self._habits_of(near)])
                found = list(
                    filter(_is_telling, [(_skim_pieces(skimmer, halves[0]), _skim_pieces(skimmer, halves[1]))])
                )
            self._stated[source] = found
        return self._stated[source]


def _skim(skimmer: Skimmer, side: Written) -> Part:
    return _skim_pieces(skimmer, side.pieces if side.is_expression and len(side.marks) < _MOST_MARKS else ())


def _skim_pieces(skimmer: Skimmer, pieces: Pieces) -> Part:
    try:
        return skimmer.row(() if pieces and pieces[-1].text in FUNCTIONS else pieces)  # it has been cut short
    except RecursionError:  # each of a long run of operators holds the next
        return skimmer.row(())


def _equations(row: Row, sides: Sequence[Part]) -> list[Equation]:
    """Each run of equations ties its first side to its last, and to its second."""
    found, start = [], 0
    for place in range(1, len(sides) + 1):
        if place == len(sides) or row.links[place - 1].relation != "=":
            found += [
                (sides[start], sides[each]) for each in dict.fromkeys((place - 1, start + 1)) if start < each < place
            ]
            start = place
    return list(filter(_is_telling, found))


def _is_telling(equation: Equation) -> bool:
    """To put a value in is no algebra."""
    counts = sorted(len(set(side.heads)) for side in equation)
    is_value = not counts[0] and (counts[1] < 2 or all(side.kind != "sum" for side in equation))
    return not is_value and all(side.pieces or side.kind == "number" for side in equation)


def _averages(sides: Sequence[Part], facts: Sequence[Fact]) -> Iterator[Fact]:
    """That x̄ is the average of the x_i goes without saying."""
    parts = [part for side in sides for part in side.within]
    known = {each.equation[0].text for each in facts}
    barred = {each.text: each for each in parts if each.text.startswith(r"\bar{") and each.text not in known}
    for text, mean in barred.items() if barred else ():
        for total in (each for each in parts if each.kind == "total" and each.parts[1].text == "1"):
            counter = Part("name", text=total.letters[0])
            entry = Part("call", (), (counter,), text[len(r"\bar{") :].replace("}_", "_").removesuffix("}"), indices=1)
            entry.text = entry.text.removesuffix("_") + "_"
            if any(each.key == entry.key for each in total.within):
                average = Part("ratio", (), (total.having((entry, *total.parts[1:])), total.parts[2]), "their average")
                yield Fact((mean, average))
                break

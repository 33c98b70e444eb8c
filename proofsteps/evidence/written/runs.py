r"""One item that breaks the pattern of a run: of the terms of a sum, of a list, of a matrix, or of a display's rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from proofsteps.evidence.written.page import Mark, Page, Row, marks_of
from proofsteps.language.evidence import Evidence, Rewording, present
from proofsteps.language.messages.verdicts import Sign
from proofsteps.read.formula.syntax.pieces import Pieces, split, walk

_DOTS = (r"\dots", r"\vdots", r"\ddots")
_FEWEST = 3
Item = Sequence[Mark]


def broken_runs(page: Page, row: Row, side: int) -> Iterator[Evidence]:
    own = row.sides[side]
    runs: list[list[Item]] = [[marks_of(item) for item in run] for run in _runs(own.pieces)] if own.is_whole else []
    runs.append([[mark for side in each.sides for mark in side.marks] for each in page.rows_in[row.display]])
    for run in runs:
        yield from (each for each in _breaks(run) if each.likely and any(each.likely.span is m.span for m in own.marks))


def _runs(side: Pieces) -> Iterator[Sequence[Pieces]]:
    for row in (side, *(piece.inside for piece in walk(side) if piece.kind == "bracket")):
        lines = [split(line, ("&",)) for line in split(row, ("\\\\",)) if line]
        if len(lines) == 1 == len(lines[0]):
            yield from (split(row, (",",)), split(row, ("+", "-")))
        else:
            yield from lines
            widest = max(map(len, lines), default=0)
            yield from zip(*(each for each in lines if len(each) == widest), strict=True)


def _digit_by_digit(item: Item) -> list[Mark]:
    """The 12 of a_{12} is a row and a column."""
    return [
        mark._replace(text=text)
        for mark in item
        for text in (mark.text if mark.script == "_" and mark.kind == "number" and len(mark.text) == 2 else [mark.text])
    ]


def _frame(item: Item) -> tuple[str, ...]:
    return tuple("" if mark.kind in ("name", "number") else mark.text for mark in item)


def _is_dots(item: Item) -> bool:
    return len(item) == 1 and item[0].text in _DOTS


def _breaks(run: Sequence[Item]) -> Iterator[Evidence]:
    if len(run) < _FEWEST:
        return
    has_dots = any(map(_is_dots, run))
    items = [_digit_by_digit(item) for item in run]
    frame, count = Counter(map(_frame, items)).most_common(1)[0]
    if count < _FEWEST:
        return
    places = [place for place, item in enumerate(items) if _frame(item) == frame]
    if not all(_frame(item) == frame or _is_dots(item) for item in items[places[0] : places[-1]]):
        return  # an item of another form may take a number out of the count
    columns = list(zip(*(items[place] for place in places), strict=True))
    guide = next((each for each in columns if _counts(each)), None)
    for column in columns if guide else ():
        if (
            guide
            and (odd := _odd_one(column, guide))
            and (odd[0].script or (has_dots and _is_miscopied(odd[0], items)))
        ):
            mark, usual = odd
            features = present(broken_run=True, run_has_dots=has_dots)
            yield Evidence(Sign.BROKEN_RUN(old=mark.text, new=usual), features, Rewording(mark.text, usual, mark.span))


def _is_miscopied(mark: Mark, items: Sequence[Item]) -> bool:
    """Coefficients differ at will, the first item is often special, and factors may stand in another order."""
    own = next(item for item in items if mark in item)
    letters = {each.text for each in own if not each.script}
    return (
        mark.kind == "name" and own is not items[0] and letters != {each.text for each in items[0] if not each.script}
    )


def _counts(column: Sequence[Mark]) -> bool:
    """Scripts such as 1, 2, 3 or 1, 2, n."""
    numbers = [int(each.text) for each in column if each.text.isdecimal()]
    is_distinct = len({each.text for each in column}) == len(column)
    is_stepping = len(numbers) > 1 and all(after == before + 1 for before, after in pairwise(numbers))
    return bool(column[0].script) and is_distinct and is_stepping


def _odd_one(column: Sequence[Mark], guide: Sequence[Mark]) -> tuple[Mark, str] | None:
    """The one mark that keeps a column from counting with the guide or from staying the same, and what would fit."""
    if _counts(column[:-1]) and column[-1].kind == column[0].kind == guide[0].kind != guide[-1].kind == "name":
        offset = int(column[0].text) - int(guide[0].text) if (column[0].text + guide[0].text).isdecimal() else 0
        if offset:  # it counts behind the guide, or ahead of it
            return column[-1], f"{guide[-1].text}{offset:+}"
    usual = Counter(each.text for each in column).most_common(1)[0][0]
    for pattern in ([each.text for each in guide], [usual] * len(column)):
        odd = [(mark, text) for mark, text in zip(column, pattern, strict=True) if mark.text != text]
        if len(odd) <= 1:
            # The last of a_11, a_12, ..., a_mn leaves the first row on purpose.
            return next((each for each in odd if pattern[0] != pattern[1] or each[0].kind == column[0].kind), None)
    return None

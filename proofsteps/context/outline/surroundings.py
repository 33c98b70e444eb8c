"""The part of a document that decides what becomes of the lines at one place."""

from bisect import bisect_right
from collections.abc import Sequence

from proofsteps.context.outline.lines import Line
from proofsteps.context.outline.walk import Outline
from proofsteps.language.source import Span
from proofsteps.read.document.model import Close, Event, Open


def events_through(events: Sequence[Event], offset: int) -> tuple[Event, ...]:
    """Up to the first theorem or heading after the offset that is in no theorem or proof."""
    depth = 0
    for place, event in enumerate(events):
        if isinstance(event, Open):
            if not depth and event.kind in ("theorem", "section") and event.span.start > offset:
                return tuple(events[:place])
            depth += event.kind != "section"
        elif isinstance(event, Close):
            depth -= event.opened.kind != "section"
    return tuple(events)


def signs_around(outline: Outline, offset: int) -> list[Span]:
    """One of each block that the line at the offset is in, or those on both sides, or that these lean on in turn."""
    lines = sorted(outline.lines.values(), key=_start)
    after = bisect_right(lines, offset, key=_start)
    is_within = after > 0 and offset < lines[after - 1].display.span.end
    pending, blocks = lines[max(after - 1, 0) : after + (not is_within)], {}
    while pending:
        if id((line := pending.pop()).block) not in blocks:
            blocks[id(line.block)] = line.chain.links[0].span
            pending += (each for member in line.block for each in (*member.cited, *member.earlier))
    return list(blocks.values())


def _start(line: Line) -> int:
    return line.display.span.start

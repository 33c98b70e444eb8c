"""A file in the order of its page: the notes' own passages, with checked steps in the place of their displays."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from proofsteps.language.source import Span
from proofsteps.report.content.theorems import Fate, theorems_of
from proofsteps.report.html.graph import Graph, graph_of
from proofsteps.report.html.views import Block, Row, rows_of
from proofsteps.report.layout.excerpts import Sources
from proofsteps.run.passages import Closing, Displayed, Heading, Opening, Paragraph, Written
from proofsteps.run.project.discovery import is_program
from proofsteps.run.results import CheckedFile


@dataclass(frozen=True, slots=True)
class Unjudged:
    """The parts of a display that are no steps. `source` is given if nothing else can be shown."""

    relations: tuple[Written, ...]
    others: tuple[str, ...]
    source: str = ""
    cause: str = ""


Part = Heading | Opening | Closing | Paragraph | Unjudged | Block | Fate | Graph


@dataclass(slots=True)
class Entry:
    """Of the contents. A heading has the `rows` up to the next one, and a theorem has a `status`."""

    title: str
    anchor: str
    depth: int
    status: str = ""
    rows: list[Row] = field(default_factory=list)


@dataclass(frozen=True)
class FileView:
    file: CheckedFile
    anchor: str
    parts: list[Part]
    rows: list[Row]

    @property
    def contents(self) -> list[Entry]:
        entries: list[Entry] = []
        section, last = Entry("", "", -1), self.anchor
        for position, part in enumerate(self.parts):
            if isinstance(part, Heading):
                entries.append(section := Entry(part.title, f"{self.anchor}-at-{position}", part.depth))
            elif isinstance(part, Block):
                section.rows += part.rows
                last = part.rows[0].anchor
            elif isinstance(part, Fate):
                step = part.statement.step
                status = part.words if part.but_for else part.status
                entries.append(Entry(f"{step.theorem}, line {step.span.line}", last, section.depth + 1, status))
        return entries


def view_of(file: CheckedFile, prefix: str, sources: Sources) -> FileView:
    """`prefix` keeps the anchors of this file apart from those of others."""
    rows = rows_of(file, prefix, sources)
    parts = _in_the_notes(file, rows, sources) if file.passages else _under_titles(rows)
    return FileView(file, prefix, list(_with_results(file, rows, parts)), rows)


def _blocks(rows: list[Row]) -> Iterator[Block]:
    return (Block(list(run)) for _, run in groupby(rows, key=lambda row: id(row.chain)))


def _under_titles(rows: list[Row]) -> Iterator[Part]:
    for title, run in groupby(rows, key=lambda row: row.chain.group):
        section = list(run)
        yield from [Heading(title, 0)] if title else []
        yield from _blocks(section)
        if is_program(section[0].checked.step.span.file) and not any(row.is_statement for row in section):
            users = [row for row in section if row.facts or row.rests_on]
            yield from [graph_of(title or "the steps", users)] if users else []


def _offset(span: Span) -> tuple[int, int]:
    return span.cell or 0, span.start


def _in_the_notes(file: CheckedFile, rows: list[Row], sources: Sources) -> Iterator[Part]:
    placed = sorted(
        (_offset(each.span), position)
        for position, each in enumerate(file.passages)
        if isinstance(each, Paragraph | Displayed)
    )
    after: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        found = bisect_right(placed, _offset(row.checked.step.span), key=lambda pair: pair[0])
        after[placed[found - 1][1] if found else -1].append(row)
    causes = {_offset(each.span): each.cause for each in file.stepless}
    yield from _blocks(after[-1])
    for position, passage in enumerate(file.passages):
        if isinstance(passage, Displayed):
            yield from _display(passage, after[position], sources, causes.get(_offset(passage.span), ""))
        else:
            yield from (passage, *_blocks(after[position]))


def _display(display: Displayed, rows: list[Row], sources: Sources, cause: str) -> Iterator[Part]:
    waiting = {_offset(each.sign): each for each in display.relations}
    for row in rows:
        row.written = waiting.pop(_offset(row.checked.step.span), None)
    yield from _blocks(rows)
    if waiting or display.others:
        yield Unjudged(tuple(waiting.values()), display.others, cause=cause)
    elif not display.relations:
        yield Unjudged((), (), sources.text(display.span)[display.span.start : display.span.end], cause)


def _with_results(file: CheckedFile, rows: list[Row], parts: Iterator[Part]) -> Iterator[Part]:
    """A theorem's fate comes after its statement. Its graph comes after all that it shows, outside any proof."""
    fates = {id(each.statement): each for each in theorems_of(file)}
    due: dict[int, list[Graph]] = defaultdict(list)
    for block in _blocks([row for row in rows if row.is_statement]):
        name = block.rows[0].checked.step.theorem or block.chain.name
        if (graph := graph_of(name, block.rows)).lanes:
            due[max(row.number for row in graph.rows)].append(graph)
    depth, ready = 0, []
    for part in parts:
        yield part
        depth += isinstance(part, Opening) - isinstance(part, Closing)
        for row in part.rows if isinstance(part, Block) else ():
            yield from [fates[id(row.checked)]] if id(row.checked) in fates else []
            ready += due[row.number]
        while ready and not depth:
            yield ready.pop(0)

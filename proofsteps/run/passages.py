"""A document as its page shows it: headings, paragraphs and displays, as written but with macros expanded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from proofsteps.language.source import Span
from proofsteps.mend.requests import Document
from proofsteps.read.document import model
from proofsteps.read.document.display.layout import plain
from proofsteps.read.document.scan import scan
from proofsteps.read.document.tokens import spell


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    depth: int


@dataclass(frozen=True, slots=True)
class Opening:
    """Of a theorem or a proof. `name` is its environment's."""

    name: str
    title: str


@dataclass(frozen=True, slots=True)
class Closing:
    pass


@dataclass(frozen=True, slots=True)
class Paragraph:
    span: Span
    phrases: tuple["Phrase", ...]
    marker: str = ""
    depth: int = 0  # in lists


@dataclass(frozen=True, slots=True)
class Phrase:
    """`words` has a stretch before and after each of the `formulas`."""

    words: tuple[str, ...]
    formulas: tuple[str, ...]
    looks: frozenset[model.Look]


@dataclass(frozen=True, slots=True)
class Written:
    """The relation at `sign`, in LaTeX. `lead` ties it to the statement before, and `conditions` stand beside it."""

    sign: Span
    left: str
    relation: str
    right: str
    lead: str = ""
    conditions: tuple[str, ...] = ()
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Displayed:
    """`others` are its formulas that relate nothing. With neither those nor `relations`, it could not be read."""

    span: Span
    relations: tuple[Written, ...]
    others: tuple[str, ...]


Passage = Heading | Opening | Closing | Paragraph | Displayed


def passages_of(document: Document) -> tuple[Passage, ...]:
    """Runs in a worker."""
    scanned = scan(document.path, document.macros, text=document.text, folders=document.folders)
    return tuple(_passages(scanned.events))


def _passages(events: tuple[model.Event, ...]) -> Iterator[Passage]:
    depth = 0
    for event in events:
        match event:
            case model.Open("section"):
                yield Heading(event.title, depth)
                depth += 1
            case model.Close(model.Open("section")):
                depth -= 1
            case model.Open("theorem" | "proof"):
                yield Opening(event.name.rstrip("*"), event.title)
            case model.Close(model.Open("theorem" | "proof")):
                yield Closing()
            case model.Prose(text) if text.strip():
                item = event.item or model.Item("", 0)
                yield Paragraph(event.span, tuple(_phrases(event)), item.marker, item.depth)
            case model.Display(inline=False):
                yield _displayed(event)


def _phrases(prose: model.Prose) -> Iterator[Phrase]:
    formulas = (spell(each.tokens) for each in prose.formulas)
    for run in prose.runs:
        words = re.sub(r"\s+", " ", run.text).split(model.FORMULA_MARK)
        yield Phrase(tuple(words), tuple(next(formulas, "") for _ in words[1:]), run.looks)


def _displayed(display: model.Display) -> Displayed:
    relations = tuple(each for chain in display.chains for each in _relations(chain))
    beside = {each for written in relations for each in written.conditions}
    others = map(spell, display.asides if relations else [plain(display.tokens)])
    return Displayed(display.span, relations, tuple(each for each in others if each and each not in beside))


def _relations(chain: model.TokenChain) -> Iterator[Written]:
    """A condition holds from its link on, and is shown there only."""
    shown: tuple[str, ...] = ()
    for position, (link, (left, right)) in enumerate(zip(chain.links, pairwise(chain.sides), strict=True)):
        relation = {"left": ":=", "right": "=:"}.get(link.defines or "", link.relation)
        conditions = tuple(each for each in map(spell, link.conditions) if each not in shown)
        shown += conditions
        lead = "" if position else chain.joined_by
        yield Written(link.span, spell(left.tokens), relation, spell(right.tokens), lead, conditions, link.remark)

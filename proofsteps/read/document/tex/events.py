"""Putting what a scanner finds into the events of a document."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from operator import itemgetter
from typing import Literal, NamedTuple

from proofsteps.language.chains import RELATIONS
from proofsteps.language.faults import described
from proofsteps.language.messages.readings import Excuse
from proofsteps.language.source import InputError, Span
from proofsteps.read.document import limits, signs
from proofsteps.read.document.display.accounting import unread_relation_in
from proofsteps.read.document.display.chains import Split, split
from proofsteps.read.document.display.clauses import is_lone_name
from proofsteps.read.document.display.layout import plain
from proofsteps.read.document.model import (
    FORMULA_MARK,
    Block,
    Close,
    Directive,
    Display,
    Event,
    Formula,
    Item,
    Look,
    Open,
    Prose,
    Run,
    Side,
    TokenChain,
)
from proofsteps.read.document.project.sidecar import Sidecar
from proofsteps.read.document.tex.expander import Expander
from proofsteps.read.document.tokens import DIRECTIVE_START, Source, Token, Tokens, refusal_in, texts

_INNERMOST = 99
_MOST_UNPROVED = 5
_LONGEST_BRIDGE = 200
_TURNS = re.compile(
    r"\b(?:also|another|other|alternative\w*|similar\w*|likewise|instead|however|but|whereas|while|moreover|furthermore"
    r"|addition|second|next|example|case|if|when|suppose|consider|compare|contrast|sharper|tighter|better|stronger)\b",
    re.IGNORECASE,
)
_PROOF = re.compile(r"\W*Proof\b")
_ANOTHER_PROOF = re.compile(
    r"\b(?:another|alternat\w+|second|other|different|direct|short\w*|continued)\b", re.IGNORECASE
)
_PROVED_KIND = re.compile(r"\b(th(?:eorem|m)|lem(?:ma)?|prop(?:osition)?|cor(?:ollary)?|claim)\b", re.IGNORECASE)
_SUPPOSES = re.compile(r"\b(?:(?:suppose|assume)(?:[^.;\ufffc]{0,40} that)?|solve|solving)[:, ]*$", re.IGNORECASE)
# The words after which an inline chain is something given, not a derivation.
_GIVEN = re.compile(
    r"(?:\b(?:let|if|suppose|supposing|assume|assuming|whenever|when|such that|so that|s\.t\.|satisf\w+|provided"
    r"|unless|choose|pick|fix|take|set|setting|given|case|solve|solving|want|need|require)\b"
    r"(?:(?!\b(?:then|have|get|obtain|hence|thus|gives|yields)\b)[^.;])*|\b(?:for|with|where)(?: \w+)? ?)$",
    re.IGNORECASE,
)


class _Stated(NamedTuple):
    """A theorem or its like; `kind` is "" if its name does not tell."""

    kind: str
    events: tuple[Event, ...]


def _kind_in(words: str) -> str:
    return found[1][:2].lower() if (found := _PROVED_KIND.search(words)) else ""


@dataclass(slots=True)
class _Scope:
    opened: Open
    level: int
    first_event: int
    label: str = ""


class Events:
    """A scanner reports to this in the order of the document."""

    def __init__(self, expander: Expander, source: Source, sidecar: Sidecar) -> None:
        self._source = source
        self._sidecar = sidecar
        self.problems: list[InputError] = []
        self._expander = expander
        self._events: list[Event] = []
        self._scopes: list[_Scope] = []
        self._ends: dict[int, int] = {}
        self._statements: dict[str, tuple[Event, ...]] = {}
        self._unproved: list[_Stated] = []
        self._last_proved: _Stated | None = None
        self._informal: Open | None = None
        self._comments = self._beside(sidecar.general)
        self._unexpanded: dict[int, list[tuple[Source, Token]]] = {}
        self._text: list[str] = []
        self.looks: frozenset[Look] = frozenset()
        self._item: Item | None = None
        self._next_item: Item | None = None
        self._runs: list[tuple[str, frozenset[Look]]] = []
        self._formulas: list[Formula] = []
        self._references: list[str] = []
        self._prose_span: Span | None = None
        self._display: tuple[list[Token], Span, str] | None = None
        self._last_chain: TokenChain | None = None
        self._last_side: Side | None = None

    def read_from(self, source: Source) -> None:
        """What follows is in this file or cell."""
        self._end_display()
        self._source = source

    def text(self, text: str, span: Span) -> None:
        if self._prose_span is None:
            if not text.strip():
                return
            self._end_display()
            self._end_block()
        self._text.append(text)
        self._runs.append((text, self.looks))
        self._prose_span = span if self._prose_span is None else self._prose_span.through(span)

    def paragraph(self) -> None:
        if self._prose_span is not None:
            text = " ".join("".join(self._text).split())
            runs = (Run("".join(text for text, _ in run), looks) for looks, run in groupby(self._runs, itemgetter(1)))
            prose = Prose(text, tuple(self._formulas), self._prose_span, tuple(self._references), (*runs,), self._item)
            self._runs, self._item = [], self._next_item
            self._text, self._formulas, self._references, self._prose_span = [], [], [], None
            if _PROOF.match(text) and self._is_awaiting_proof():
                self._informal = self.open("proof", "proof", "", prose.span)
            self._events.append(prose)

    def leave_item(self, depth: int) -> None:
        """The paragraph under way is still the last item's; those after it are `depth` lists deep."""
        self._next_item = Item("", depth) if depth else None
        self._item = self._item if self._prose_span else self._next_item

    def enter_item(self, item: Item | None) -> None:
        self._item, self._next_item = item, item and replace(item, marker="")

    def _is_awaiting_proof(self) -> bool:
        """Whether a theorem's directives would be lost on a proof that no environment encloses."""
        is_outside = not self._scopes or self._scopes[-1].opened.kind == "section"
        return (
            is_outside and bool(self._unproved) and any(isinstance(event, Block) for event in self._unproved[-1].events)
        )

    def _end_informal_proof(self) -> None:
        self.paragraph()
        if self._scopes and self._scopes[-1].opened is self._informal:
            self._close_innermost()

    def directive(self, comment: Token) -> None:
        self.paragraph()
        self._end_display()
        self._comments.append((self._source, comment))

    def inline(self, written: Sequence[Token], span: Span) -> None:
        try:
            self._take_inline(written, span)
        except Exception as error:
            self.pass_over(span, described(error))

    def _take_inline(self, written: Sequence[Token], span: Span) -> None:
        expanded = self._expander.expand(written)
        tokens = plain(expanded)
        if not tokens:
            return
        is_chain = sum(map(signs.RELATIONS.__contains__, texts(tokens))) > 1
        is_chain = is_chain and not _GIVEN.search("".join(self._text[-40:])[-200:])
        self.text(FORMULA_MARK, span)
        self._formulas.append(Formula(tokens, span))
        found = split(expanded, self._between_rows).chains if is_chain else []
        if chains := tuple(filter(_is_derivation, found)):
            self.paragraph()
            self._expand_blocks()
            self._add_display(Display(chains, span, inline=True))

    def display(self, written: Sequence[Token], span: Span, problem: str = "") -> None:
        """A display waits for what comes next, since the next one may go on with its last expression."""
        if len(written) > limits.FORMULA_TOKENS:
            cause = f"this display has more than {limits.FORMULA_TOKENS} tokens"
            self.problems.append(InputError(cause, span))
            self.pass_over(span, cause)
            return
        try:
            self._take_display(written, span, problem)
        except Exception as error:
            self.pass_over(span, described(error))

    def pass_over(self, span: Span, cause: str) -> None:
        """A display that is not read. The next one cannot carry on from the one before it."""
        self._end_display()
        self._last_chain = self._last_side = None
        self._flush()
        self._events.append(Display((), span, unread=cause))

    def _take_display(self, written: Sequence[Token], span: Span, problem: str) -> None:
        tokens = self._expander.expand(written)
        if self._display and not problem and _goes_on(self._display[0], tokens):
            earlier, start, problem = self._display
            earlier += (tokens[0].respelled(signs.ROW_BREAK), *tokens)
            self._display = earlier, start.through(span), problem
        else:
            self._flush()
            self._expand_blocks()
            self._display = list(tokens), span, problem

    def label(self, name: str) -> None:
        """A label in the text, which may be a theorem's."""
        if self._scopes and not self._scopes[-1].label:
            self._scopes[-1].label = name

    def cite(self, label: str) -> None:
        self._references.append(label)
        self.mention(label)

    def mention(self, label: str) -> None:
        """Only TeX knows the number that stands for a label or a source, so the page shows its name."""
        self._runs.append((f"[{label.strip()}]", frozenset(("reference",))))

    def section(self, level: int, name: str, title: str, span: Span) -> None:
        """A heading inside a theorem or proof leaves that open."""
        self._end_informal_proof()
        while self._scopes and level <= self._scopes[-1].level < _INNERMOST:
            self._close_innermost()
        self._open(Open("section", name, title, span), level)
        self._unproved.clear()
        self._last_proved = None

    def open(
        self, kind: Literal["theorem", "proof"], name: str, title: str, span: Span, of: Sequence[str] = ()
    ) -> Open:
        """A proof belongs to the theorem that it is `of`, by label, or else to the last one without a proof, if any."""
        self._end_informal_proof()
        statement: tuple[Event, ...] = ()
        named = [self._statements[label] for label in of if label in self._statements]
        if kind == "proof" and named:
            statement = named[0]
            self._unproved = [each for each in self._unproved if each.events is not statement]
        elif kind == "proof" and not of:
            self._last_proved = self._proved_by(title)
            statement = self._last_proved.events if self._last_proved else ()
        elif kind == "theorem":
            self._last_proved = None
        opened = Open(kind, name, title, span, statement)
        self._open(opened, _INNERMOST)
        return opened

    def _proved_by(self, title: str) -> _Stated | None:
        """Another theorem's hypotheses would prove false steps, so a title that points elsewhere gets none."""
        if self._last_proved and _ANOTHER_PROOF.search(title):
            return self._last_proved
        kind = _kind_in(title)
        for place in reversed(range(len(self._unproved))):
            if not kind or self._unproved[place].kind in (kind, ""):
                return self._unproved.pop(place)
        is_again = self._last_proved and (self._last_proved.kind == kind if kind else not title)
        return self._last_proved if is_again else None

    def close(self, opened: Open) -> None:
        while self._scopes and self._close_innermost() is not opened:
            pass

    def finish(self) -> tuple[Event, ...]:
        while self._scopes:
            self._close_innermost()
        self._flush()
        self._expand_blocks()
        return tuple(self._events)

    def _open(self, opened: Open, level: int) -> None:
        self._flush()
        self._events.append(opened)
        self._scopes.append(_Scope(opened, level, len(self._events)))
        if opened.kind == "section":
            self._last_chain = self._last_side = None

    def _close_innermost(self) -> Open:
        self._flush()
        scope = self._scopes.pop()
        if scope.opened.kind == "theorem":
            self._expand_blocks()
            statement = self._own_events(scope.first_event)
            self._statements[scope.label] = statement
            if has_proof(scope.opened.name):
                self._unproved = [*self._unproved[-_MOST_UNPROVED:], _Stated(_kind_in(scope.opened.name), statement)]
        self._events.append(Close(scope.opened, scope.label))
        self._ends[scope.first_event - 1] = len(self._events)
        return scope.opened

    def _own_events(self, place: int) -> tuple[Event, ...]:
        """The events from a place on, without the scopes within."""
        own = []
        while place < len(self._events):
            if place not in self._ends:
                own.append(self._events[place])
            place = self._ends.get(place, place + 1)
        return tuple(own)

    def _flush(self) -> None:
        self.paragraph()
        self._end_display()
        self._end_block()

    def _end_block(self) -> None:
        if self._comments:
            self._unexpanded[len(self._events)] = self._comments
            self._events.append(Block(()))
            self._comments = []

    def _expand_blocks(self) -> None:
        """Directives are expanded as late as can be, so that they may stand above the macros that they use."""
        for place, comments in self._unexpanded.items():
            self._events[place] = Block(tuple(self._read_directive(*comment) for comment in comments))
        self._unexpanded.clear()

    def _between_rows(self, comment: Token) -> Directive:
        return self._read_directive(self._source, comment)

    def _read_directive(self, source: Source, comment: Token) -> Directive:
        if comment.expanded:
            source, comment = Source(comment.text), comment._replace(span=replace(comment.span, start=0))
        lead = DIRECTIVE_START.match(comment.text)
        skipped = lead.end() if lead else 0
        text = comment.text[skipped:]
        text = re.split(r"(?<!\\)%", text.removesuffix("-->") if comment.text[0] == "<" else text)[0].rstrip()
        start = comment.span.start + skipped
        tokens = plain(self._expander.expand(list(source.tokens(start, start + len(text)))))
        problem = "a directive starts with `proofsteps:`" if lead and not lead["exact"] else refusal_in(tokens)
        span = comment.span if comment.expanded else source.span(start, start + len(text))
        return Directive(text, span, () if problem else tokens, problem)

    def _end_display(self) -> None:
        if self._display is None:
            return
        (tokens, span, problem), self._display = self._display, None
        try:
            found = split(tokens, self._between_rows)
            unread = "" if found.chains else problem or unread_relation_in(tokens)
        except Exception as error:
            found, unread = Split(), described(error)
        if problem:
            self.problems.append(InputError(problem, span))
        chains = [_spoiled(chain, problem) if problem else chain for chain in found.chains]
        if chains:
            chains[0] = self._after_last(chains[0])
            lead = self._events[-1] if self._events else None
            if isinstance(lead, Prose) and len(chains[0].links) == 1 and _SUPPOSES.search(lead.text[-80:]):
                chains[0] = replace(chains[0], no_claim=Excuse.SUPPOSED())
        self._remember(chains, found)
        labels, asides = tuple(found.labels), tuple(found.asides)
        self._add_display(Display(tuple(chains), span, labels, asides=asides, unread=unread, tokens=tuple(tokens)))
        if found.left_over:
            self._events.append(Block(tuple(found.left_over)))

    def _beside(self, places: Sequence[Span]) -> list[tuple[Source, Token]]:
        source = self._sidecar.source
        return [(source, Token(source.text[span.start : span.end], span)) for span in places]

    def _add_display(self, display: Display) -> None:
        comments = self._beside(self._sidecar.at(self._source.text[display.span.start : display.span.end]))
        if not comments:
            self._events.append(display)
            return
        opened = Open("display", "display", "", display.span)
        self._events += opened, Block(tuple(self._read_directive(*each) for each in comments)), display, Close(opened)

    def _after_last(self, chain: TokenChain) -> TokenChain:
        first, last = chain.sides[0], self._last_chain
        if not first.tokens and self._last_side is not None:
            return replace(chain, sides=(self._last_side, *chain.sides[1:]), continues=last)
        opening = last
        while opening is not None and opening.continues is not None:
            opening = opening.continues
        if opening is not None and first.tokens and texts(opening.sides[0].tokens) == texts(first.tokens):
            return replace(chain, restates=last) if self._goes_straight_on() else chain
        return chain

    def _goes_straight_on(self) -> bool:
        """Whether only a few words, and no turn to another argument, have come since the last display."""
        between = list(takewhile(lambda event: not isinstance(event, Display), reversed(self._events)))
        said = " ".join(event.text for event in between if isinstance(event, Prose))
        is_plain = all(isinstance(event, Prose | Block) for event in between)
        return is_plain and len(said) <= _LONGEST_BRIDGE and not _TURNS.search(said)

    def _remember(self, chains: Sequence[TokenChain], found: Split) -> None:
        self._last_chain = chains[-1] if chains and found.lone is None else None
        self._last_side = self._last_chain.sides[-1] if self._last_chain else found.lone


def is_lasting(opened: Open) -> bool:
    """Whether what a scope brings in is meant for the text after it, as in a definition."""
    return opened.kind == "theorem" and opened.name.lower().startswith(("def", "notation", "assum", "alg"))


def has_proof(environment: str) -> bool:
    """Whether a theorem-like environment states something that a proof might follow."""
    return not re.match(r"(?i)def|rem|rmk|exa|ex$|note|notation|assum|alg", environment)


def _goes_on(earlier: Sequence[Token], later: Tokens) -> bool:
    """Whether a display breaks off in the middle of an expression that the next one finishes."""
    last, first = texts(plain(earlier[-12:])[-1:]), texts(plain(later[:12])[:1])
    if not last or not first:
        return False
    if first == ("-",):
        return last not in ((".",), (",",)) and signs.RELATIONS.isdisjoint(texts(later))
    return last[0] in signs.STEPS or last[0] in signs.OPERATORS - {"*"} or first[0] in signs.OPERATORS


def _is_derivation(chain: TokenChain) -> bool:
    r"""Two steps or more, and not a range such as `1 \le i < j \le n`, nor a setting such as `a = b = 0`."""
    if sum(link.relation in RELATIONS for link in chain.links) < 2 or not chain.sides[0].tokens:
        return False
    return not all(is_lone_name(side.tokens) for side in chain.sides[1:-1])


def _spoiled(chain: TokenChain, problem: str) -> TokenChain:
    return replace(chain, sides=tuple(replace(side, problem=problem) for side in chain.sides))

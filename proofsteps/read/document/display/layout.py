"""Taking the layout out of a formula, and keeping what it said about the steps as notes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from proofsteps.read.document import limits
from proofsteps.read.document import typesetting as known
from proofsteps.read.document.display.overlays import on_slides
from proofsteps.read.document.signs import CLOSERS, GAP, OPENERS, OPERATORS, ROW_BREAK, commands
from proofsteps.read.document.tokens import DIRECTIVE_START, Token, Tokens, refusal, texts

_ANNOTATIONS = commands("label tag eqno leqno intertext shortintertext")
_PRESCRIPT = re.compile(r"\{\}[_^]\{?\d+\}?$")
NoteKind = Literal["label", "tag", "over", "directive", "between"]


@dataclass(frozen=True, slots=True)
class Note:
    """Something taken out of a formula, which stood just before the token at `place`."""

    place: int
    kind: NoteKind
    tokens: Tokens


@dataclass(frozen=True, slots=True)
class Tidied:
    r"""A formula of which only `&`, `\\`, wide spaces and text are left as layout."""

    tokens: Tokens
    notes: tuple[Note, ...] = ()


def tidy(tokens: Sequence[Token]) -> Tidied:
    tokens = on_slides(tokens, plain)
    if _has_no_layout(texts(tokens)):
        return Tidied(tuple(tokens))
    tidier = _Tidier(tokens)
    tidier.run(0, len(tokens))
    return Tidied(tuple(tidier.out), tuple(tidier.notes))


def _has_no_layout(spelled: Sequence[str]) -> bool:
    """A quick look that spares most short formulas the work: their only braces are those of arguments."""
    present = set(spelled)
    if not _LAYOUT.isdisjoint(present) or any(len(text) > 6 and _long_handler(text) for text in present):
        return False
    braces = (place for place, text in enumerate(spelled) if text == "{") if "{" in present else ()
    return len(spelled) < 2 * limits.BRACE_DEPTH and all(spelled[place - 1] in known.ARITY for place in braces)


def without_layout(tokens: Sequence[Token]) -> Tokens:
    """Tidied tokens without their wide spaces, and without the row and column marks that are not a matrix's own."""
    if _MARKS.isdisjoint(texts(tokens)):
        return tuple(tokens)
    kept: list[Token] = []
    matrices, spaced = 0, False
    groups: list[bool] = []
    for token in tokens:
        text = token.text
        if text == "{":
            groups.append(bool(kept) and kept[-1].text == r"\substack")
        elif text == "}" and groups:
            groups.pop()
        elif len(text) > 6:
            matrices += text.startswith(r"\begin{") - text.startswith(r"\end{")
        if text == GAP or (text in ("&", ROW_BREAK) and matrices <= 0 and not (groups and groups[-1])):
            spaced = True
        else:
            kept.append(token._replace(space=r"\,") if spaced else token)
            spaced = False
    return tuple(kept)


class _Tidier:
    """Each handler takes the place of its command and the end of the group, and gives the place to go on from."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.out: list[Token] = []
        self.notes: list[Note] = []
        self._texts = texts(tokens)
        self._partner = _partners(self._texts)
        self._has_infix = not known.INFIX.keys().isdisjoint(self._texts)
        self._dissolved: set[int] = set()
        self._depth = 0
        self._space = ""

    def run(self, start: int, end: int) -> None:
        if self._depth > limits.BRACE_DEPTH and start < end:
            self._emit(refusal(f"braces nest deeper than {limits.BRACE_DEPTH}", self.tokens[start].span))
            return
        self._depth += 1
        infix = (
            next((at for at in self._level(start, end) if self._texts[at] in known.INFIX), 0) if self._has_infix else 0
        )
        if infix:
            self._emit(self.tokens[infix].respelled(known.INFIX[self._texts[infix]]))
            self._braced(start, infix, infix)
            self._braced(infix + 1, end, infix)
            start = end
        while start < end:
            text = self._texts[start]
            if handler := _HANDLERS.get(text) or (len(text) > 6 and _long_handler(text)):
                start = handler(self, start, end)
            else:
                self._emit(self.tokens[start])
                start += 1
        self._depth -= 1

    def _emit(self, token: Token) -> None:
        self.out.append(token._replace(space=self._space) if self._space else token)
        self._space = ""

    def _level(self, start: int, end: int) -> list[int]:
        """The places in a stretch that are outside its groups and environments."""
        places = []
        while start < end:
            places.append(start)
            start = self._partner.get(start, start) + 1
        return places

    def _at(self, place: int, end: int) -> str:
        return self._texts[place] if place < end else ""

    def _argument(self, place: int, end: int) -> tuple[int, int, int]:
        """Where the argument at `place` starts and ends, and the place after it."""
        if self._at(place, end) == "{" and place in self._partner:
            return place + 1, self._partner[place], self._partner[place] + 1
        return min(place, end), min(place + 1, end), min(place + 1, end)

    def _past(self, place: int, end: int, opening: str, closing: str) -> int:
        """The place after a short stretch such as `[2pt]`, if one is at `place`."""
        ahead = self._texts[place : min(place + 30, end)]
        return place + ahead.index(closing) + 1 if ahead[:1] == (opening,) and closing in ahead else place

    def _past_options(self, place: int, end: int, arguments: int) -> int:
        place += self._at(place, end) == "*"
        place = self._past(self._past(place, end, "<", ">"), end, "[", "]")
        for _ in range(arguments):
            place = self._argument(place, end)[2]
        return place

    def _braced(self, start: int, end: int, model: int) -> None:
        written = start > 0 and self._partner.get(start - 1) == end
        self._emit(self.tokens[start - 1] if written else self.tokens[model].respelled("{"))
        self.run(start, end)
        self._emit(self.tokens[end] if written else self.tokens[model].respelled("}"))

    def _note(self, kind: NoteKind, start: int, end: int) -> None:
        self.notes.append(Note(len(self.out), kind, tuple(self.tokens[start:end])))

    def drop(self, place: int, end: int) -> int:
        past = self._past(place + 1, end, "[", "]") if self._texts[place] in known.DROPPED_WITH_OPTION else place + 1
        return past if "".join(self._texts[place + 2 : past - 1]).strip("-.").replace(".", "").isdigit() else place + 1

    def end_mark(self, place: int, end: int) -> int:
        following = self._at(place + 1, len(self._texts))
        is_last = (
            following in ("", ".", "$", "}", ROW_BREAK) or following.startswith(r"\end") or following in known.DROPPED
        )
        if not (is_last or following in _ANNOTATIONS) or (self.out and self.out[-1].text in known.SIGNS | OPERATORS):
            self._emit(self.tokens[place])
        return place + 1

    def cancel(self, place: int, end: int) -> int:
        """What is struck out counts as written. What is written at it may be a power, or what is left of it."""
        start, stop, after = self._argument(place + 1, end)
        before = "".join(texts(self.out[-8:]))
        is_marked = self._at(after, end) in ("^", "_") or _PRESCRIPT.search(before)
        joins_digits = self._at(after, end).isdigit() or (before[-1:].isdigit() and self._at(start, stop).isdigit())
        if is_marked or joins_digits or self._holds_sign(start, stop):
            self._emit(refusal("what is struck out here can be read in several ways", self.tokens[place].span))
        self.unwrap(place, end)
        if self._holds_sign(start, stop):
            self._emit(refusal("what is struck out here can be read in several ways", self.tokens[place].span))
        return after

    def thin_space(self, place: int, end: int) -> int:
        run = self._texts[max(place - 2, 0) : place]
        is_doubled = not known.THIN.isdisjoint(run[-1:])
        if (len(run) == 2 and known.THIN.issuperset(run)) or (is_doubled and self._is_row_number(place + 1, end)):
            return self.wide_space(place, place)
        self._space = r"\,"
        return place + 1

    def _is_row_number(self, place: int, end: int) -> bool:
        """Whether the row ends here with a number in brackets."""
        after = self._past(place, end, "(", ")")
        is_last = after == len(self._texts) or self._texts[after].startswith((ROW_BREAK, r"\end"))
        return is_last and "".join(self._texts[place + 1 : after - 1]).replace(".", "").isdigit()

    def wide_space(self, place: int, _: int) -> int:
        self._emit(self.tokens[place].respelled(GAP))
        return place + 1

    def length(self, place: int, end: int) -> int:
        if self._texts[place] in known.LENGTHS:
            after = place + 1
            while self._at(after, end) in tuple("=-.0123456789"):
                after += 1
            if "penalty" in self._texts[place]:
                return after
            self._space = r"\,"
            return min(after + 2, end)
        start, stop, after = self._argument(self._past_options(place + 1, end, 0), end)
        if self._at(start, stop) != "-" and self._texts[stop - 2 : stop] not in (("p", "t"), ("m", "u")):
            self.wide_space(place, end)
        return after

    def vanish(self, place: int, end: int) -> int:
        return self._past_options(place + 1, end, known.VANISHING[self._texts[place]])

    def unwrap(self, place: int, end: int) -> int:
        name = self._texts[place]
        start, stop, after = self._argument(self._past_options(place + 1, end, known.WRAPPERS.get(name, 0)), end)
        if self._at(start, stop) == "$" == self._texts[stop - 1]:
            start, stop = start + 1, stop - 1
        self._space = self._space or self.tokens[place].space
        if name in (r"\boxed", r"\fbox") and self._at(after, end) == "^":
            self._braced(start, stop, place)
        else:
            self.run(start, stop)
        return after

    def brace(self, place: int, end: int) -> int:
        start, stop, after = self._argument(self._past_options(place + 1, end, 0), end)
        if self._at(after, end) == ("_" if "under" in self._texts[place] else "^"):
            low, high, after = self._argument(after + 1, end)
            if self._at(low, high) in known.TEXTS and low + 1 == high:
                after = self._argument(after, end)[2]
            if self._at(start, stop) in known.SIGNS:
                self._note("over", low, high)
        if self._at(start, stop) in OPERATORS or self._holds_sign(start, stop):
            self.run(start, stop)
        else:
            self._braced(start, stop, place)
        return after

    def _holds_sign(self, start: int, end: int) -> bool:
        return any(self._texts[place] in known.SIGNS for place in self._level(start, end))

    def group(self, place: int, end: int) -> int:
        """A group that is no known command's argument: its braces go, if they only confine a colour or a sign."""
        if place not in self._partner:
            self._emit(self.tokens[place])
            return place + 1
        start, stop, after = self._argument(place, end)
        first, last = self._at(start, stop), self._texts[stop - 1]
        opens_row = not self.out or self.out[-1].text in ("&", ROW_BREAK)
        if (
            (first == "" and self._at(after, end) not in ("^", "_"))
            or first in (r"\color", r"\overset", r"\stackrel", *known.SWITCHES, *known.SIGNS)
            or last in known.SIGNS
            or (first in OPERATORS and stop == start + 1)
            or (opens_row and self._holds_sign(start, stop))
            or (first.startswith(r"\begin{") and self._partner.get(start) == stop - 1)
        ):
            self.run(start, stop)
        else:
            self._braced(start, stop, place)
        return after

    def with_arguments(self, place: int, end: int) -> int:
        arity, after = known.ARITY[self._texts[place]], place + 1
        self._emit(self.tokens[place])
        if self._texts[place] == r"\operatorname":
            after += self._at(after, end) == "*"
        for _ in range(arity):
            start, stop, following = self._argument(after, end)
            if start > after:
                self._braced(start, stop, after)
            elif self._at(after, end).isalnum():
                self._emit(self.tokens[after])
            else:
                break
            after = following
        return after

    def switch(self, place: int, end: int) -> int:
        r"""Whoever writes `\bf{x}` means the x alone, and nobody means a font to go past the bracket that holds it."""
        self._emit(self.tokens[place].respelled(known.SWITCHES[self._texts[place]]))
        start, stop, after = self._argument(place + 1, end)
        if start == place + 1:
            stop = after = self._end_of_switch(start, end)
        self._braced(start, stop, place)
        return after

    def _end_of_switch(self, start: int, end: int) -> int:
        depth = 0
        for place in range(start, end):
            depth += (self._texts[place] in OPENERS) - (self._texts[place] in CLOSERS)
            if depth < 0 or self._texts[place] in ("&", ROW_BREAK, *known.SIGNS):
                return place - (depth < 0 and self._texts[place - 1].startswith((r"\right", r"\big", r"\Big")))
        return end

    def text(self, place: int, end: int) -> int:
        name = self._texts[place]
        start, stop, after = self._argument(place + 1, end)
        font = self._at(start, stop)
        first = start + (font in known.SWITCHES)
        inner = self._texts[first:stop]
        if inner[:1] == ("$",) == inner[-1:] and inner.count("$") == 2:
            if font in known.SWITCHES:
                self._emit(self.tokens[place].respelled(known.SWITCHES[font]))
            self._braced(first + 1, stop - 1, place)
        elif not set(inner) <= known.THIN | known.WIDE:
            token = self.tokens[place]
            self._emit(token.respelled(r"\text") if name in known.PLAIN_TEXTS else token)
            self.out += self.tokens[place + 1 : start] or [token.respelled("{")]
            self.out += self.tokens[first:stop]
            self.out += self.tokens[stop:after] or [token.respelled("}")]
        return after

    def stacked(self, place: int, end: int) -> int:
        r"""`\overset`, `\stackrel` and `\underset`: a remark on a sign, a label on a brace, or an operator's limit."""
        low, high, middle = self._argument(place + 1, end)
        start, stop, after = self._argument(middle, end)
        if self._holds_sign(start, stop) or self._at(start, stop) in (r"\overset", r"\underset"):
            self._note("over", low, high)
            self.run(start, stop)
        elif self._at(start, stop) in known.BRACES:
            self.run(start, stop)
        elif self._texts[place] == r"\underset" and self._at(start, stop) not in known.CANCELS:
            self.run(start, stop)
            self._emit(self.tokens[place].respelled("_"))
            self._braced(low, high, place)
        else:
            self._emit(self.tokens[place])
            return place + 1
        return after

    def long_equals(self, place: int, end: int) -> int:
        start, stop, after = self._argument(self._past_options(place + 1, end, 0), end)
        self._note("over", start, stop)
        self._emit(self.tokens[place].respelled("=" if "equal" in self._texts[place] else r"\to"))
        return after

    def operator(self, place: int, end: int) -> int:
        start, stop, _ = self._argument(place + 1, end)
        return place + 1 if self._at(start, stop) in known.SIGNS else self.with_arguments(place, end)

    def annotation(self, place: int, end: int) -> int:
        start, stop, after = self._argument(self._past_options(place + 1, end, 0), end)
        if "eqno" in self._texts[place] and (past := self._past(place + 1, end, "(", ")")) > place + 1:
            start, stop, after = place + 2, past - 1, past
        if "intertext" in self._texts[place]:
            self._emit(self.tokens[place].respelled(ROW_BREAK))
            self._note("between", start, stop)
        else:
            self._note("label" if self._texts[place] == r"\label" else "tag", start, stop)
        return after

    def directive(self, place: int, _: int) -> int:
        self._note("directive", place, place + 1)
        return place + 1

    def row_break(self, place: int, end: int) -> int:
        self._emit(self.tokens[place].respelled(ROW_BREAK))
        after = place + 1 + (self._at(place + 1, end) == "*" and not self.tokens[place + 1].space)
        past = self._past(after, end, "[", "]")
        unit = "".join(self._texts[after:past])[:-1]
        return past if unit.endswith(("pt", "ex", "em", "mm", "cm", "in", "px", "jot", "skip", "amount")) else after

    def environment(self, place: int, end: int) -> int:
        """Rows that only lay a chain out lose their environment; a matrix, or a system behind a brace, keeps it."""
        if place in self._dissolved:
            return place + 1
        name, stop = self._texts[place].partition("{")[2][:-1], self._partner.get(place)
        fenced = [token.text for token in self.out[-2:-1]] == [r"\left"]
        alone = name == "array" and stop is not None and not self.out and self._holds_sign(place + 1, stop)
        if stop is None or fenced or not (name in known.ROWS or alone):
            self._emit(self.tokens[place])
            return place + 1
        self._dissolved.add(stop)
        after = place + 1
        if self._texts[after : after + 3] in [("[", side, "]") for side in "tbc"]:
            after = self._past(after + 3, end, "[", "]") if name == "multlined" else after + 3
        elif name.startswith("IEEE"):
            after = self._past(after, end, "[", "]")
        return self._argument(after, end)[2] if name.rstrip("*") in known.WITH_COLUMNS else after


def _partners(words: Sequence[str]) -> dict[int, int]:
    """Where each group and environment that is properly closed ends."""
    partner: dict[int, int] = {}
    opened: list[int] = []
    for place, text in enumerate(words):
        if len(text) < 6 and text not in ("{", "}"):
            continue
        if text == "{" or text.startswith(r"\begin{"):
            opened.append(place)
        elif opened and text == ("}" if words[opened[-1]] == "{" else r"\end" + words[opened[-1]][6:]):
            partner[opened.pop()] = place
        elif text.startswith(r"\end{"):
            # A brace that was left open ends with its environment.
            while opened and words[opened[-1]] == "{":
                opened.pop()
            if opened and words[opened[-1]][6:] == text[4:]:
                partner[opened.pop()] = place
    return partner


_Handler = Callable[[_Tidier, int, int], int]
_HANDLERS: dict[str, _Handler] = {
    **dict.fromkeys(known.DROPPED | known.DROPPED_WITH_OPTION, _Tidier.drop),
    **dict.fromkeys(known.END_MARKS, _Tidier.end_mark),
    **dict.fromkeys(known.CANCELS, _Tidier.cancel),
    **dict.fromkeys(known.THIN, _Tidier.thin_space),
    **dict.fromkeys(known.WIDE, _Tidier.wide_space),
    **dict.fromkeys(known.LENGTHS | commands("hspace mspace"), _Tidier.length),
    **dict.fromkeys(known.VANISHING, _Tidier.vanish),
    **dict.fromkeys(known.WRAPPERS, _Tidier.unwrap),
    **dict.fromkeys(known.BRACES, _Tidier.brace),
    **dict.fromkeys(known.ARITY, _Tidier.with_arguments),
    **dict.fromkeys(known.SWITCHES, _Tidier.switch),
    **dict.fromkeys(known.TEXTS, _Tidier.text),
    **dict.fromkeys(commands("overset stackrel underset"), _Tidier.stacked),
    **dict.fromkeys(commands("xlongequal xrightarrow"), _Tidier.long_equals),
    **dict.fromkeys(_ANNOTATIONS, _Tidier.annotation),
    **dict.fromkeys(commands("\\ cr newline"), _Tidier.row_break),
    r"\mathop": _Tidier.operator,
    "{": _Tidier.group,
}
_LAYOUT = (_HANDLERS.keys() - known.ARITY.keys() - {"{"}) | known.INFIX.keys() | {r"\operatorname", r"\mathop"}
_MARKS = frozenset((GAP, "&", ROW_BREAK))


def _long_handler(text: str) -> _Handler | None:
    if text.startswith((r"\begin{", r"\end{")):
        return _Tidier.environment
    return _Tidier.directive if DIRECTIVE_START.match(text) else None


def plain(tokens: Sequence[Token]) -> Tokens:
    """Tokens with no layout left at all."""
    return without_layout(tidy(tokens).tokens)

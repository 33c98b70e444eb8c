r"""The words around a formula that name a limit, as in "as n \to \infty", a probability or an estimate."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from proofsteps.context.modes import chances
from proofsteps.context.prose.sentences import Sentence, sentences
from proofsteps.language.source import Span
from proofsteps.read.document.model import FORMULA_MARK, Close, Display, Event, Open, Prose, TokenChain
from proofsteps.read.document.tokens import Tokens, spell

_ARROW = r"\\(?:to|rightarrow|longrightarrow|downarrow|searrow|uparrow|nearrow)(?![a-zA-Z])"
_NAME = r"\\?[a-zA-Z]+"
_TENDS = re.compile(
    rf"(?<![\w\\^{{])(?P<names>{_NAME}(?: ?, ?{_NAME})*)[ $]*"
    rf"(?P<arrow>{_ARROW}|(?:tends?|goes|go) to|approach(?:es)?)[ $]*"
    r"(?P<point>[^$,;]+?)(?:(?:\^\{?|(?<=0))(?P<side>[+-])\}?)? *(?:[$,;]|\.?$)"
)
_SIZE = re.compile(
    rf"\b(large|small)(?: enough)?(?: values of)? \$({_NAME})\$|\$({_NAME})\$ (?:\w+ ){{0,2}}(large|small)\b"
)
_SETS_A_LIMIT = re.compile(
    r"\b(?:let|throughout|all limits|all asymptotics|from now on|in what follows)\b", re.IGNORECASE
)
_ONLY_A_LIMIT = re.compile(rf"(?:as|for|when)? ?\$?{_NAME}(?: ?, ?{_NAME})* ?{_ARROW}[^$,=<>]+\$?")
_ESTIMATES = re.compile(
    r"estimat|approximat(?!ely)|rough|crude|magnitude|lineari[sz]|simulat|numeric|iterat|expan[sd]|series|method|\brule"
    r"|taylor|newton|stirling|monte.carlo|central limit|asymptot|neglect|ignor|dominat|degrees|per ?cent",
    re.IGNORECASE,
)
_ANOTHER_I = re.compile(
    r"\$[ij]\$-?th\b|\$[ij]\^\{?[\\\w{]*th\b|_\{?[ij]\b|\$[ij]\$ (?:is|be|denotes?|ranges?|runs?)\b"
    r"|\b(?:each|every|all|any|some|index|real|integer|rate|number)(?: \w+)? \$[ij]\b"
    r"|(?<![\w\\])[ij] ?(?:[<>]|= ?\d|\\(?:in|[lg]eq?|neq?)(?![a-z]))"
)
_THE_UNIT = re.compile(r"imaginary|complex|Euler's|Fourier|[ij]\^\{?2\}? ?= ?-1|\\sqrt ?\{-1\}")
_SETS_A_CONDITION = re.compile(
    r"\b(?:(?:so|such) that|if|when\w*|where|with|provided|unless|since|case|call\w*|find|solv\w+|consider"
    r"|suppos\w+|assum\w+|requir\w+|needs?|wants?|condition)\b",
    re.IGNORECASE,
)
_ADDS_A_BOUND = re.compile(
    r"\W*(?:and\b)?\W*(?:also|hence|so(?: that)?|thus|therefore|consequently|that is|i\.e\.|in particular)?\W*"
)
_GOES_ON = re.compile(r"(?:Hence|Thus|Therefore|So|Then|Consequently|In particular|It follows)\b")
_SETS_AN_EVENT = re.compile(r"\b(?:suppose|assume|throughout|from now on|we work|the rest of)\b", re.IGNORECASE)
_TEXT = re.compile(r"\\text\{([^{}]*)\}")


@dataclass(frozen=True)
class Tending:
    """In LaTeX, as it is written."""

    name: str
    point: str
    side: int = 0


@dataclass(frozen=True)
class Wording:
    """`own` is the sentence that a formula stands in. The `chains` are those of its displays so far.

    Earlier sentences of the passage have `settled` some limits, as "let h → 0" does, and only `mentioned` others.
    It `is_rough` if the section so far, or its title, speaks of estimates.
    It `has_another_i` if the last of its earlier sentences to say what i is made it an index or a real number.
    It may be set on an `event`, or on that of some `recalled` likely bounds. A display `is_direct` if it is
    the first of its sentence, or comes after nothing but words such as "and hence".
    """

    own: str = ""
    chains: tuple[TokenChain, ...] = ()
    settled: tuple[Tending, ...] = ()
    mentioned: tuple[Tending, ...] = ()
    is_rough: bool = False
    is_inline: bool = False
    has_another_i: bool = False
    event: chances.Event | None = None
    recalled: tuple[TokenChain, ...] = ()
    is_direct: bool = True

    @property
    def sets_a_condition(self) -> bool:
        return bool(_SETS_A_CONDITION.search(self.own))

    @property
    def may_mean_the_unit(self) -> bool:
        return bool(_THE_UNIT.search(self.own)) or not (self.has_another_i or _ANOTHER_I.search(self.own))

    @property
    def speaks_of_estimates(self) -> bool:
        return self.is_rough or _has_estimates(self.own)


@lru_cache(maxsize=1 << 13)
def _has_estimates(words: str) -> bool:
    return bool(_ESTIMATES.search(words))


def wordings_of(events: Sequence[Event]) -> dict[Span, Wording]:
    """By the place of each display, and of each formula within a sentence."""
    found: dict[Span, Wording] = {}
    passage, own, occasion = Wording(), "", _Occasion()
    displays: list[Display] = []
    is_direct = True
    for event in events:
        if isinstance(event, Open | Close) and (event if isinstance(event, Open) else event.opened).kind != "display":
            is_rough = replace(passage, own=own).speaks_of_estimates
            if isinstance(event, Open) and event.kind == "section":
                is_rough = bool(_ESTIMATES.search(event.title))
            passage, own, displays, occasion = Wording(is_rough=is_rough), "", [], _Occasion()
        elif isinstance(event, Display) and not event.inline:
            is_direct = is_direct or not displays
            displays.append(event)
            here = replace(passage, own=own, chains=_chains_of(displays), is_direct=is_direct)
            found[event.span] = occasion.around(here)
        elif isinstance(event, Prose):
            for number, sentence in enumerate(sentences(event)):
                words = _written(sentence)
                if number == 0 and re.match(r"[a-z,($]", words):
                    own += ", " * own.endswith("probability") + " " + words  # the display is then that probability
                    is_direct = is_direct and bool(_ADDS_A_BOUND.fullmatch(words))
                    found |= {each.span: occasion.around(replace(found[each.span], own=own)) for each in displays}
                else:
                    occasion = occasion.after(own, displays)
                    passage, own, displays = _after(passage, own), words, []
                inline = occasion.around(replace(passage, own=own, is_inline=True))
                found |= {formula.span: inline for formula in sentence.formulas}
    return found


class _Occasion(NamedTuple):
    """The event of the last sentence, which `is_lasting` after "suppose that", or the last likely `bounds`."""

    event: chances.Event | None = None
    is_lasting: bool = False
    bounds: tuple[TokenChain, ...] = ()

    def event_of(self, sentence: str) -> chances.Event | None:
        if (named := chances.event_in(sentence)) or not self.event:
            return named
        if chances.may_leave_an_event(sentence):
            return self.event._replace(is_clear=False)
        return self.event if self.is_lasting or _GOES_ON.match(sentence) or chances.recalls_an_event(sentence) else None

    def around(self, wording: Wording) -> Wording:
        recalled = self.bounds if self.bounds and chances.recalls_an_event(wording.own) else ()
        event = self.event_of(wording.own)
        return replace(wording, event=event, recalled=recalled) if event or wording.event or recalled else wording

    def after(self, sentence: str, displays: Sequence[Display]) -> "_Occasion":
        if displays and (chance := chances.chance_in(sentence)):
            return _Occasion(bounds=() if chance.is_denied else _chains_of(displays))
        if event := chances.event_in(sentence):
            return _Occasion(event, bool(_SETS_AN_EVENT.search(sentence)))
        return self._replace(event=self.event_of(sentence))


def _chains_of(displays: Sequence[Display]) -> tuple[TokenChain, ...]:
    return tuple(chain for each in displays for chain in each.chains)


def _written(sentence: Sentence) -> str:
    formulas = iter(sentence.formulas)
    return re.sub(
        FORMULA_MARK, lambda _: f"${spell(each.tokens) if (each := next(formulas, None)) else ''}$", sentence.text
    )


@lru_cache(maxsize=1 << 13)
def _after(passage: Wording, sentence: str) -> Wording:
    said = replace(passage, own=sentence)
    passage = replace(passage, is_rough=said.speaks_of_estimates, has_another_i=not said.may_mean_the_unit)
    if not (limits := tuple(limits_in(sentence))):
        return passage
    names = {each.name for each in limits}
    settled = tuple(each for each in passage.settled if each.name not in names)
    mentioned = tuple(each for each in passage.mentioned if each.name not in names)
    if _SETS_A_LIMIT.search(sentence):
        return replace(passage, settled=(*settled, *limits), mentioned=mentioned)
    return replace(passage, settled=settled, mentioned=(*mentioned, *limits))


def words_of(condition: Tokens) -> str:
    """A condition beside a formula, like a part of a sentence."""
    return " ".join(_TEXT.sub(r" \1 ", spell(condition)).split())


def limits_in(words: str) -> Iterable[Tending]:
    for found in _TENDS.finditer(words):
        sign = found["side"] or {"do": "+", "se": "+", "up": "-", "ne": "-"}.get(found["arrow"][1:3], "")
        point = {"infinity": r"\infty", "zero": "0"}.get(found["point"], found["point"]).removeprefix("+")
        yield from (Tending(name.strip(), point, int(f"{sign}1") if sign else 0) for name in found["names"].split(","))
    for found in _SIZE.finditer(words):
        yield Tending(found[2] or found[3], r"\infty" if "large" in (found[1], found[4]) else "0")


def only_names_a_limit(words: str) -> bool:
    return bool(_ONLY_A_LIMIT.fullmatch(words))

r"""The words around a formula that name a limit, as in "as n \to \infty", a probability or an estimate."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from proofsteps.context.prose.sentences import Sentence, sentences
from proofsteps.language.source import Span
from proofsteps.read.document.model import FORMULA_MARK, Close, Display, Event, Open, Prose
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
_SETS_A_LIMIT = re.compile(r"\b(?:let|throughout)\b", re.IGNORECASE)
_PROBABILITY = r"(?:\bwith (?:a )?prob(?:ability|\.)|\bw\. ?p\.)"
_LEAST = r"(?:of )?(?:at least|no less than|(?:greater|more|larger) than|exceeding)"
_CHANCE = re.compile(rf"{_PROBABILITY} ?(?:{_LEAST})?[ $]*(?:\\geq?(?![a-z])|>)?[ $]*(?P<least>1 ?-[^$]+|0\.\d+)", re.I)
_LIKELY = re.compile(
    rf"{_PROBABILITY}(?![ $]*(?:1|one)[ $]*(?:[,.:a-z]|$))"
    r"|\bwith (?:\w+ )?(?:high|overwhelming|\w+ %) (?:probability|confidence)"
    r"|\bw\. ?h\. ?p\b|\b(?:on|under) (?:this|that|the|these)(?: \w+)? events?\b",
    re.IGNORECASE,
)
_JOINTLY = re.compile(r"\b(?:all|every|each|any|simultaneous\w*|uniform\w*|both)\b|\\forall", re.IGNORECASE)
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
_TEXT = re.compile(r"\\text\{([^{}]*)\}")


@dataclass(frozen=True)
class Tending:
    """In LaTeX, as it is written."""

    name: str
    point: str
    side: int = 0


@dataclass(frozen=True)
class Wording:
    """`own` is the sentence that a formula stands in. It `is_shared` if another display stands in it too.

    Earlier sentences of the passage have `settled` some limits, as "let h → 0" does, and only `mentioned` others.
    It `is_rough` if the section so far, or its title, speaks of estimates.
    It `has_another_i` if the last of its earlier sentences to say what i is made it an index or a real number.
    """

    own: str = ""
    is_shared: bool = False
    settled: tuple[Tending, ...] = ()
    mentioned: tuple[Tending, ...] = ()
    is_rough: bool = False
    is_inline: bool = False
    has_another_i: bool = False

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
    passage, own = Wording(), ""
    displays: list[Span] = []
    for event in events:
        if isinstance(event, Open | Close) and (event if isinstance(event, Open) else event.opened).kind != "display":
            is_rough = replace(passage, own=own).speaks_of_estimates
            if isinstance(event, Open) and event.kind == "section":
                is_rough = bool(_ESTIMATES.search(event.title))
            passage, own, displays = Wording(is_rough=is_rough), "", []
        elif isinstance(event, Display) and not event.inline:
            displays.append(event.span)
            found |= dict.fromkeys(displays, replace(passage, own=own, is_shared=len(displays) > 1))
        elif isinstance(event, Prose):
            for number, sentence in enumerate(sentences(event)):
                words = _written(sentence)
                if number == 0 and re.match(r"[a-z,($]", words):
                    own += " " + words
                    found |= {span: replace(found[span], own=own) for span in displays}
                else:
                    passage, own, displays = _after(passage, own), words, []
                inline = replace(passage, own=own, is_shared=True, is_inline=True)
                found |= {formula.span: inline for formula in sentence.formulas}
    return found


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


@lru_cache(maxsize=1 << 13)
def speaks_of_chance(words: str) -> bool:
    return bool(_LIKELY.search(words))


def least_chance(words: str) -> str | None:
    """The LaTeX of the probability, if just one is named."""
    found = _CHANCE.search(words)
    return found["least"].strip(" .,") if found and len(_LIKELY.findall(words)) == 1 else None


def speaks_of_several(words: str) -> bool:
    """Whether the probability may be that of many instances at once."""
    return bool(_JOINTLY.search(words))

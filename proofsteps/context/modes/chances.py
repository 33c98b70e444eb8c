"""The words that say how likely a statement is, or on which event it holds."""

import re
from functools import lru_cache
from typing import NamedTuple

_PROBABILITY = r"(?:\bwith (?:a )?(?P<failure>failure |error )?prob(?:ability|\.)|\bw\. ?p\.)"
_LEAST = r"at least|no less than|(?:greater|more|larger) than|exceeding|\$?(?:\\geq?(?![a-z])|>)"
_MOST = r"at most|no more than|(?:less|smaller) than|below|\$?(?:\\leq?(?![a-z])|<)"
_CHANCE = re.compile(
    rf"(?P<except>\bexcept )?{_PROBABILITY} ?(?:of )?(?:(?P<least>{_LEAST})|(?P<most>{_MOST}))? *"
    r"(?:\$(?P<formula>[^$]+)\$|(?P<bare>(?:[\d\\][^$]*?|[^$ ]+))(?:\$|, |[,.]?$| (?=[a-z]{2,}\b)))",
    re.IGNORECASE,
)
_STRICT = re.compile(r"\w+ than|exceeding|below|\$?[<>]", re.IGNORECASE)
_NEAR_ONE = re.compile(r"1 ?-|0\.[89]\d*$|[89]\d(?:\.\d+)? ?\\?%$")
_AN_EVENT = r"\b(?:on|under) (?:this|that|the|these)(?: \w+)? events?\b"
_LIKELY = re.compile(
    rf"{_PROBABILITY}(?![ $]*(?:1|one)[ $]*(?:[,.:a-z]|$))(?! *(?:[,.:]|$|where\b|which\b))"
    rf"|\bwith (?:\w+ )?(?:high|overwhelming|\w+ %) (?:probability|confidence)|\bw\. ?h\. ?p\b|{_AN_EVENT}",
    re.IGNORECASE,
)
_NAMED_EVENT = re.compile(
    r"\b(?:(?P<on>on|under|given)|if|when(?:ever)?|(?:suppose|assume)(?: that)?"
    r"|outside(?: of)?|off|unless|complement of) (?:(?:the|this)(?: \w+)? event (?:that |where )?)?"
    r"\$(?P<latex>[^$]+)\$(?P<after> (?:holds|occurs|happens|and \$|or \$)|, \$[^$]+\$,)?",
    re.IGNORECASE,
)
_LEAVES = re.compile(
    r"\b(?:otherwise|complement\w*|else\w*|outside|off|unless|not|without|fail\w*|while|whereas|probability|general"
    r"|except|false|violat\w*|always|(?:every|all) outcomes?)\b",
    re.IGNORECASE,
)
_OF_ANOTHER = re.compile(
    r"\b(?:fail(?!ure prob)\w*|violat\w*|false|wrong|break\w*|not|cannot|never|no(?! (?:less|more))|none|neither"
    r"|either|or|some|there (?:is|are|exists?)|one of|least one|condition(?:al\w*|ed|ing))\b",
    re.IGNORECASE,
)
_THIS_EVENT = re.compile(r"\b(?:on|under) (?:this|that|the same)(?: \w+)? event\b(?! \$)", re.IGNORECASE)
_JOINTLY = re.compile(r"\b(?:all|every|each|any|simultaneous\w*|uniform\w*|both)\b|\\forall", re.IGNORECASE)
_APART = re.compile(r"\b(?:each|any|likewise|same|respectively|separately|individually|either|fixed)\b", re.IGNORECASE)
_FOR_ALL = re.compile(
    r"\bfor (?:all|every|each|any) (?:(?:round|time|step|arm|action|integer|coordinate|index|indice)s? )?\$([^$]+)\$"
    r"(?!,? (?:such|with(?! (?:a |high )?prob)|for which|where|that|satisfying|in|other|except|large)\b)",
    re.IGNORECASE,
)


class Chance(NamedTuple):
    """The statement fails with at most the probability `latex`, or 1 minus that if it `is_least`.

    Where it `is_denied`, the statement is the failure. The words for this `start` at that place.
    """

    latex: str
    is_least: bool
    is_denied: bool
    start: int
    is_strict: bool


class Event(NamedTuple):
    """What may be an event that a sentence speaks of. It `is_clear` if the sentence is set on just that event."""

    latex: str
    is_clear: bool


@lru_cache(maxsize=1 << 13)
def speaks_of_chance(words: str) -> bool:
    return bool(_LIKELY.search(words))


def chance_in(words: str) -> Chance | None:
    """If just one is named. "With probability p" is no bound, but "with probability 1 - δ" is meant as one."""
    if not (found := _CHANCE.search(words)) or len(_LIKELY.findall(words)) != 1:
        return None
    latex = (found["formula"] or found["bare"]).strip(" .,")
    where = found.start(), bool(_STRICT.fullmatch(found["least"] or found["most"] or ""))
    if found["except"] or found["failure"]:
        return None if found["least"] else Chance(latex, False, False, *where)
    if found["most"]:
        return Chance(latex, False, True, *where)
    return Chance(latex, True, False, *where) if found["least"] or _NEAR_ONE.match(latex) else None


def may_be_of_another(words: str) -> bool:
    """Whether the probability may be that of the statement's failure or of a union, or a conditional one."""
    return bool(_OF_ANOTHER.search(words))


@lru_cache(maxsize=1 << 13)
def event_in(words: str) -> Event | None:
    if not (found := list(_NAMED_EVENT.finditer(words))):
        return None
    first, after = found[0], found[0]["after"] or ""
    is_held = "$" not in after and bool(first["on"] or after)
    return Event(first["latex"], is_held and len(found) == 1 and not may_leave_an_event(words))


def may_leave_an_event(words: str) -> bool:
    return bool(_LEAVES.search(words))


def recalls_an_event(words: str) -> bool:
    return bool(_THIS_EVENT.search(words))


def ranges_in(words: str) -> list[tuple[str, int]]:
    """The LaTeX after each "for all", with its place."""
    return [(found[1], found.start()) for found in _FOR_ALL.finditer(words)]


def speaks_of_several(words: str) -> bool:
    """Whether the probability may be that of many instances at once."""
    return bool(_JOINTLY.search(words))


def keeps_apart(words: str) -> bool:
    """Whether it may be that of each by itself."""
    return bool(_APART.search(words))

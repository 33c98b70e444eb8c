"""Whether a stored formula says what a text does, however a reader took it and a printer wrote it."""

import re
from functools import lru_cache

from proofsteps.language.names import GREEK

_PART = re.compile(
    r"\\(?:mathrm|operatorname|text)\*?\{([A-Za-z]{2,})\}|\\(?:backslash )?([A-Za-z]+)|([A-Za-z0-9+-])",
)
_OPERATOR = re.compile(r"sin|cos|tan|sum|prod|int|sqrt|inf|sup")
# Printed where the text has none: the counter and ends of a sum, a dimension, the range of an optimum.
_SUPPLIED = frozenset("1ijkdmnNRZ")


@lru_cache(maxsize=1 << 13)
def _parts(latex: str) -> tuple[str, ...]:
    """Its letters, digits, signs and chief operators. The letters that may be printed as operators do not count."""
    found = []
    for word, command, sign in _PART.findall(re.sub(r"given|s\.t\.", "", latex)):
        name = (word or command).removeprefix("var").replace("min", "inf").replace("max", "sup")
        found.append(sign or (name if name in GREEK or _OPERATOR.fullmatch(name) else ""))
    return tuple(each for each in found if each not in ("", "e", "E", "P"))


def says_the_same(stored: str, typed: str, printed: str) -> bool:
    """Where either reader has rearranged the text, as by spelling a notation out, only its parts are compared."""
    if _is_in_order(stored, typed) or _is_in_order(stored, printed):
        return True
    if sorted(_parts(stored)) == sorted(_parts(typed)) and _is_in_order(printed, typed):
        return False  # the same parts in another order: the line was edited
    names, own = _names(stored), _names(typed)
    supplied = _SUPPLIED | {"S"} | ({"x", "t"} if "int" in _parts(stored) else set())
    has_its_names = own <= names and names - supplied <= own | _names(printed)
    return has_its_names and _figures(stored) in (_figures(typed), _figures(printed))


def is_much_alike(stored: str, typed: str, printed: str) -> bool:
    """For a side in a notation that is spelt out when read: the letters of one are among the other's."""
    names, own = _names(stored) - _SUPPLIED, _names(typed) - _SUPPLIED
    is_nested = bool(names and own) and (names <= own or own <= names)
    return says_the_same(stored, typed, printed) or (is_nested and not _is_in_order(printed, typed))


def _is_in_order(stored: str, text: str) -> bool:
    """It has the text's parts in their order, and besides only what a reader supplies."""
    wanted = list(reversed(_parts(text)))
    for part in _parts(stored):
        if wanted and part == wanted[-1]:
            wanted.pop()
        elif part not in _SUPPLIED:
            return False
    return not wanted


def _names(latex: str) -> set[str]:
    return {each for each in _parts(latex) if each.isalpha() and (len(each) == 1 or each in GREEK)}


def _figures(latex: str) -> list[str]:
    return sorted(each for each in _parts(latex) if each in "+-023456789")

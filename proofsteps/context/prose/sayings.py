"""What the text says of its names, before any of it is parsed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from proofsteps.language.context import Guess
from proofsteps.read.document import signs
from proofsteps.read.document.tokens import Token, Tokens, group_end, texts, tokenize
from proofsteps.read.formula.syntax.spelling import LETTERS

# How the text brings a formula up. What is `given` is a definition or a hypothesis. A `bound` comes after "for all",
# and what is `supposed` after "if". A `reason` comes after "since". A `goal` is yet to be shown, or is denied.
Role = Literal["given", "bound", "supposed", "reason", "claim", "goal"]
# Why it holds: the author asserts it, or has picked a name so that it does, or it is a condition on what follows.
Manner = Literal["granted", "chosen", "supposed"]

_OF_CHANCE = re.compile(r"\\math(?:bb|bf|rm) (?:\{ )?[EP]\b|\bE \[|\b(?:V a r|C o v)\b")


class Trait(NamedTuple):
    """A word said of a name, such as "convex" or "iid", with the L of "L-smooth"."""

    word: str
    parameter: Tokens = ()
    is_denied: bool = False


class Place(NamedTuple):
    """`sections` are those that are open, outermost first. A passage is the text between two pauses."""

    sections: tuple[int, ...] = ()
    passage: int = 0
    in_proof: bool = False


_START = Place()


@dataclass(frozen=True, eq=False)
class Saying:
    """A statement, or a bare name with `traits`. Sayings of one `breath` stand in the same sentence or display.

    It holds for all that its `quantifiers` allow, and for every index unless it `is_particular`. A name `is_described`
    if it has a meaning in words that were not read, as in "let M be the number of mistakes", and `has_epithet` if such
    words come before it. What `is_lasting` stands in a definition, a standing assumption or a theorem. It `is_mention`
    if no cue leads to it, as in "we have K ≥ 2 arms", and `is_step` if it is checked as one. A name
    `is_restricted` to values that were not read, as in "for some i". What `is_event` holds where the text works on
    that event, and so never in a line about probabilities. A value `is_attained` as in "it is least at x = a".
    A claim `is_conditional` if it was made under an "if", or has a condition beside it.
    """

    tokens: Tokens
    role: Role
    guess: Guess
    traits: tuple[Trait, ...] = ()
    breath: object = None
    quantifiers: tuple[Tokens, ...] = ()
    manner: Manner = "supposed"
    is_described: bool = False
    is_restricted: bool = False
    has_epithet: bool = False
    is_particular: bool = False
    is_event: bool = False
    is_attained: bool = False
    is_mention: bool = False
    is_step: bool = False
    is_lasting: bool = False
    is_conditional: bool = False
    place: Place = _START
    base: str = ""  # of its logarithms

    @property
    def is_outright(self) -> bool:
        """Whether the text plainly makes it a definition or a condition."""
        return self.role in ("given", "bound", "supposed") and not self.is_mention

    @cached_property
    def letters(self) -> frozenset[str]:
        """For a quick look that spares most sayings their parsing."""
        written = _OF_CHANCE.sub("", " ".join(texts(self.tokens))).split()
        letters = (text[1] if len(text) == 2 else text for text in written)  # an undefined \l is read as a letter
        return frozenset(text for text in letters if text in LETTERS or (len(text) == 1 and text.isalpha()))


def is_of_chance(tokens: Tokens) -> bool:
    """Whether it has a mean, a variance or a probability in it."""
    return _OF_CHANCE.search(" ".join(texts(tokens))) is not None


def letters_in(spellings: Iterable[str]) -> frozenset[str]:
    r"""`x` is also the letter of `\hat{x}`."""
    return frozenset(letter for spelling in spellings for letter in re.findall(r"\\[A-Za-z]+|[A-Za-z]", spelling))


def spelt_at(model: Token, latex: str) -> Tokens:
    """Tokens that are not in the source, and stand in the place of one that is."""
    return tuple(model.respelled(token.text)._replace(space=token.space) for token in tokenize(latex))


def in_base(tokens: Tokens, base: str) -> Tokens:
    """With the base that the text gives to its logarithms written out."""
    found: list[Token] = []
    for token, following in zip(tokens, (*texts(tokens[1:]), ""), strict=False):
        is_bare = token.text == r"\log" and following != "_" and base not in ("", "e")
        found += (token, *spelt_at(token, f"_{{{base}}}")) if is_bare else (token,)
    return tuple(found)


def has_relation(tokens: Tokens) -> bool:
    return _has_relation(texts(tokens))


@lru_cache(maxsize=1 << 13)
def _has_relation(spelled: tuple[str, ...]) -> bool:
    return bool(_places_of(spelled, signs.RELATIONS))


def split_at(tokens: Tokens, marks: frozenset[str] | set[str]) -> tuple[list[Tokens], list[Token]]:
    """The parts between the marks that stand outside all brackets, and those marks."""
    places = _places_of(texts(tokens), marks)
    parts = [tokens[start + 1 : end] for start, end in pairwise((-1, *places, len(tokens)))]
    return parts, [tokens[place] for place in places]


def _places_of(spelled: tuple[str, ...], marks: frozenset[str] | set[str]) -> list[int]:
    places, depth = [], 0
    for place, text in enumerate(() if marks.isdisjoint(spelled) else spelled):
        depth += _nesting(text)
        if depth == 0 and text in marks:
            places.append(place)
    return places


@lru_cache(maxsize=1 << 12)
def _nesting(text: str) -> int:
    opens = text == "{" or text in signs.OPENERS or text.startswith(r"\begin{")
    return opens - (text == "}" or text in signs.CLOSERS or text.startswith(r"\end{"))


def members_of(tokens: Tokens) -> list[Tokens]:
    r"""The members of a list. `x_1, \dots, x_n` is the one member `x_i`."""
    items, _ = split_at(tokens, {","})
    if not any(item and item[0].text in signs.DOTS for item in items):
        return items[:6]
    return [general] if (general := general_entry(items[0])) else []


def general_entry(first: Tokens) -> Tokens:
    """`x_i` for `x_1`."""
    spelled = texts(first)
    if spelled.count("_") != 1 or (script := spelled.index("_") + 1) == len(first):
        return ()
    end = group_end(first, script) if spelled[script] == "{" else script + 1
    return (*first[:script], first[script].respelled("i"), *first[end:])

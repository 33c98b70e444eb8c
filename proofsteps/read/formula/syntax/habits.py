"""What a document's formulas, taken together, show of its notation. One chain alone often cannot tell.

`W^{t+1}` may be a power, `N_a(t - 1)` may be a product, and the x of `f(x)` may be a number. Each habit is
worked out when it is first asked for, from the formulas that could show it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import Any

from proofsteps.language.source import Span
from proofsteps.read.document.tokens import Token, Tokens, texts
from proofsteps.read.formula.syntax.bars import paired
from proofsteps.read.formula.syntax.decoration import bare_letter, is_bold, is_capital
from proofsteps.read.formula.syntax.grouping import grouped
from proofsteps.read.formula.syntax.mentions import Mention, mentions_in
from proofsteps.read.formula.syntax.pieces import Pieces, UnreadableError, rows_of, split, texts_of, walk
from proofsteps.read.formula.syntax.spelling import BIG_OPERATORS

_ROUNDS = frozenset(("t", "k", "T", "K", "s", r"\tau"))
_NUMBERING = frozenset(("0", "1", "i", "j", "k", "a", r"\hat{k}"))
_BASES = frozenset(("q", "z", "x", r"\gamma", r"\lambda", r"\alpha", r"\beta", r"\rho", r"\omega"))
_OF_MATRICES = (r"\tr", r"\det", r"\log")
_NOWHERE = Span("", 1, 1)
_COEFFICIENTS = (r"\beta", r"\eta")
_VARIANCE = re.compile(r"V(?:\\left)?\((?:[a-c\d]?X[-+]Y|[a-c]X|[XY](?:\\right)?\)=(?:\\sigma|.*E.*\^2))")
_IN_A_GROUP = re.compile(r"^(?:\\forall)?((?:[a-z](?:_\w)?,)*[a-z](?:_\w)?)\\in[GH]$")
_LONGEST = 600
_LEAST_ITERATES = 3
_LEAST_CALLS = 2
SOMETIMES_COUNTING = ("a", "b", "c", "l")
_VECTOR_SIGNS = frozenset((r"\|", r"\lVert", r"\Vert", r"\norm", r"\langle", r"\nabla", r"\top"))


_Question = tuple[str | bool, ...]  # the name of a habit, and its arguments


class Habits:
    """`occurrence` gives each place a number of its own."""

    def __init__(
        self, formulas: Callable[[], Iterable[Tokens]] = tuple, occurrence: Callable[[Span], int] = attrgetter("start")
    ) -> None:
        self._source = formulas
        self.occurrence = occurrence
        self._grouped: dict[tuple[str, ...], Pieces] = {}
        self._calls: dict[str, Counter[tuple[tuple[str, bool], str]]] = {}
        self._asked: dict[_Question, Any] = {}

    def answers(self) -> dict[_Question, str]:
        """To all that has been asked: no reading has taken anything else from the rest of the text."""
        worked_out = {(name,): value for name, value in vars(self).items() if name[0] != "_" and hasattr(Habits, name)}
        return {question: _shown(answer) for question, answer in (self._asked | worked_out).items()}

    def confirms(self, answers: Mapping[_Question, str]) -> bool:
        for (name, *arguments), answer in answers.items():
            if _shown(self._ask(str(name), *arguments) if arguments else getattr(self, str(name))) != answer:
                return False
        return True

    def _ask(self, habit: str, *arguments: str | bool) -> Any:
        if (question := (habit, *arguments)) not in self._asked:
            self._asked[question] = getattr(self, f"_shows_{habit}")(*arguments)
        return self._asked[question]

    @cached_property
    def _formulas(self) -> dict[tuple[str, ...], Tokens]:
        return {texts(tokens): tokens for tokens in self._source() if len(tokens) <= _LONGEST}

    @cached_property
    def _spellings(self) -> dict[tuple[str, ...], str]:
        """For a quick look by substrings. Braces are left out, as they may or may not be written."""
        return {spelled: "".join(spelled).replace("{", "").replace("}", "") for spelled in self._formulas}

    def _having(self, *parts: str) -> Iterator[Pieces]:
        """The formulas in whose spelling one of the parts occurs."""
        for spelled, spelling in self._spellings.items():
            for part in parts:
                if part in spelling:
                    yield self._pieces(spelled)
                    break

    def _pieces(self, spelled: tuple[str, ...]) -> Pieces:
        if spelled not in self._grouped:
            self._grouped[spelled] = _placeless(spelled, tuple([token.space for token in self._formulas[spelled]]))
        return self._grouped[spelled]

    def is_function(self, name: str, *, indexed: bool) -> bool:
        """Whether the name is plainly applied to something, and hardly ever an operand."""
        return bool(self._ask("function", name, indexed))

    def _shows_function(self, name: str, indexed: bool) -> bool:
        letter = bare_letter(name)
        call = re.compile(re.escape(letter) + (r"_[^(=]{1,8}" if indexed else "") + r"(?:\\\w+)?\(")
        if sum(1 for each in self._spellings.values() if letter in each and call.search(each)) < _LEAST_CALLS:
            return False
        if letter not in self._calls:
            found = (each for formula in self._having(letter) for each in _mentions(formula) if letter in each.name)
            self._calls[letter] = Counter((each.key, each.use) for each in found)
        uses, key = self._calls[letter], (name, indexed)
        return uses[key, "called"] > 2 * uses[key, "bare"] and uses[key, "called"] >= _LEAST_CALLS

    def is_iterate(self, name: str) -> bool:
        """Whether a counter raised on the name tells the round, and is no power."""
        return name != "e" and self._ask("iterate", name)

    def _shows_iterate(self, name: str) -> bool:
        """It has a recurrence; or is defined so and seldom written otherwise; or never stands without a counter."""
        defining = [_mentions_of(name, [formula]) for formula in self._defining if formula[0].text == name]
        if any(len(own) > 1 and all(map(_is_in_round, own)) for own in defining):
            return True
        if not defining and (name in _BASES or name in self._plain_letters):
            return False
        own = _mentions_of(name, self._having(bare_letter(name)))
        count = sum(map(_is_in_round, own))
        if defining:
            return count >= _LEAST_ITERATES and count > 2 * sum(not each.script("^") for each in own)
        scripts = [each.script("^") for each in own if not _is_in_round(each) and each.script("^") != ("*",)]
        return len(own) >= _LEAST_ITERATES and all(script[:1] and script[0] in _NUMBERING for script in scripts)

    @cached_property
    def _plain_letters(self) -> frozenset[str]:
        """Those that are a formula by themselves."""
        return frozenset(spelled[0] for spelled in self._formulas if len(spelled) == 1)

    @cached_property
    def _defining(self) -> list[Pieces]:
        """The formulas that start like `w_i^{t+1} =`. A lone T may transpose, unless it is also a limit."""
        starts = (
            spelled
            for spelled, spelling in self._spellings.items()
            if "^" in spelling[:24].partition("=")[0] and "=" in spelling
        )
        found = []
        for formula in map(self._pieces, starts):
            head = next(mentions_in(formula), None)
            if head and head.place == 0 and head.after == "=" and _is_in_round(head):
                found += [formula] * (
                    head.script("^") != ("T",) or any(high == "T" for *_, high in _ranges_in(formula))
                )
        return found

    @cached_property
    def transposes_with_prime(self) -> bool:
        """As a document does that has `X'X`, `x_i x_i'` or `a' M a`."""
        for row in (row for formula in self._having("'", r"\prime") for row in rows_of(formula)):
            for first, second in zip(found := list(mentions_in(row)), found[1:], strict=False):
                if first.end == second.place and (_is_transposed_pair(first, second) or _is_form(first, second)):
                    return True
        return False

    @cached_property
    def transposing_marks(self) -> tuple[str, ...]:
        """T, in a document with `A^T A` and no last round T; and the star, in one with `Q^* Q` or `u^* A u`."""
        found = []
        for mark in ("T", "*"):
            rows = (row for formula in self._having("^" + mark) for row in rows_of(formula))
            if any(_has_gram_product(row, mark) for row in rows) and not (mark == "T" and self._counts_to_t()):
                found.append(mark)
        return tuple(found)

    def _counts_to_t(self) -> bool:
        is_limit = any(high == "T" for formula in self._having("^T") for *_, high in _ranges_in(formula))
        return is_limit or any(self._having("_T", "T-1", "T+1", r"\sqrtT", r"\logT"))

    @cached_property
    def writes_v_for_variance(self) -> bool:
        """As a document does that has `V(X + Y)`, `V(aX)` or `V(X) = E(X^2) - m^2`."""
        return any(map(_VARIANCE.match, self._spellings.values()))

    @cached_property
    def group_members(self) -> frozenset[str]:
        r"""The letters of `g, h \in G`, in a document that has the inverse of one of them."""
        found = (each for spelling in self._spellings.values() for each in _IN_A_GROUP.findall(spelling))
        letters = frozenset(letter for listed in found for letter in re.findall(r"(?<![_^])[a-df-z]", listed))
        inverses = [f"{letter}^-1" for letter in sorted(letters) if letter != "f"]
        return letters if any(self._having(*inverses)) else frozenset()

    @cached_property
    def has_variations(self) -> bool:
        r"""Whether a plain δ is never a number: it always stands before a letter, as in `A + \delta A`."""
        rows = [row for formula in self._having(r"\delta") for row in rows_of(formula)]
        deltas = [each for row in rows for each in mentions_in(row) if each.key == (r"\delta", False)]
        is_number = any(each.marks or not (each.has_operand_after or each.after in _OF_MATRICES) for each in deltas)
        return not is_number and any(map(_is_variation, deltas))

    @cached_property
    def counters(self) -> frozenset[str]:
        """Letters that count in some documents only, as the arm a does."""
        found = set()
        for letter in SOMETIMES_COUNTING:
            indexed = {
                each.name
                for formula in self._having("_" + letter, "," + letter)
                for each in _mentions(formula)
                if letter in each.script("_")
            }
            found |= (
                {letter}
                if len(indexed) > 1 and any(self._having(*(rf"\{sign}_{letter}" for sign in ("sum", "max", "min"))))
                else set()
            )
        return frozenset(found)

    def ranges(self, letter: str) -> Counter[tuple[str, str]]:
        """How often sums over the letter have which ends, if those are a digit and a letter."""
        return Counter(self._ask("ranges", letter))

    def _shows_ranges(self, letter: str) -> Counter[tuple[str, str]]:
        ranges = (each for formula in self._having(f"_{letter}=") for each in _ranges_in(formula))
        return Counter((low, high) for counter, low, high in ranges if counter == letter)

    def is_vector(self, mention: Mention) -> bool:
        """Whether the name, with a subscript of this letter, is a vector wherever that shows."""
        return bool(self._ask("vector", *_sized_key(mention)))

    def _shows_vector(self, name: str, script: str) -> bool:
        key = name, script
        return key in self._vectors and self._vectors[key] > 2 * self._numbers[key]

    @cached_property
    def _vectors(self) -> Counter[tuple[str, str]]:
        formulas = self._having(*_VECTOR_SIGNS, r"\in\mathbbR^")
        return Counter(_sized_key(each) for formula in formulas for each in _shown_as_vectors(formula))

    @cached_property
    def _numbers(self) -> Counter[tuple[str, str]]:
        formulas = map(self._pieces, self._formulas)
        return Counter(_sized_key(each) for formula in formulas for each in _mentions(formula) if _is_number(each))


def _shown(answer: object) -> str:
    """The order within a set differs between processes."""
    return repr(sorted(answer) if isinstance(answer, frozenset) else answer)


@lru_cache(maxsize=1 << 12)
def _placeless(spelled: tuple[str, ...], spaces: tuple[str, ...]) -> Pieces:
    """A habit has no place, so a formula is grouped once, however often an edit moves it."""
    try:
        return grouped([Token(text, _NOWHERE, space) for text, space in zip(spelled, spaces, strict=True)])
    except UnreadableError:
        return ()


def _mentions(formula: Pieces) -> Iterator[Mention]:
    return (each for row in rows_of(formula) for each in mentions_in(row))


def _mentions_of(name: str, formulas: Iterable[Pieces]) -> list[Mention]:
    return [each for formula in formulas for each in _mentions(formula) if each.name == name]


def _is_in_round(mention: Mention) -> bool:
    script = mention.script("^")
    if script == ("T",):
        return not mention.has_operand_after
    return bool(script) and script[0] in _ROUNDS and script[1:] in ((), ("+", "1"), ("-", "1"))


def _ranges_in(formula: Pieces) -> Iterator[tuple[str, str, str]]:
    """The counter and the ends of each sum like that from t = 1 to T."""
    for row in rows_of(formula):
        for place, sign in enumerate(row):
            if sign.text in BIG_OPERATORS:
                scripts = {each.text: each.argument() for each in row[place + 1 : place + 3] if each.text in ("^", "_")}
                match texts_of(scripts.get("_", ())), scripts.get("^", ()):
                    case (counter, "=", "0" | "1" as low), [high] if high.kind == "name" or high.text == r"\infty":
                        yield counter, low, high.text


def _is_transposed_pair(first: Mention, second: Mention) -> bool:
    primes = tuple(texts_of(each.marks).count("'") for each in (first, second))
    is_same = (first.name, first.script("_")) == (second.name, second.script("_"))
    if primes == (1, 0):
        is_array = is_bold(first.name) or (is_same and is_capital(first.name))
        is_linear = first.name in _COEFFICIENTS and (
            second.name in ("x", "X") or (second.name, second.after) == ("T", "(")
        )
        return is_linear or ((is_array or bare_letter(second.name) == r"\beta") and second.use != "called")
    return primes == (0, 1) and is_same and (is_bold(first.name) or bool(first.script("_"))) and second.after != "("


def _is_form(first: Mention, matrix: Mention) -> bool:
    """As in `a' M a` and `a' J(t) a`."""
    last = matrix.row[matrix.end + (matrix.after == "(") :][:2]
    is_closed = texts_of(last[:1]) == (first.name,) and texts_of(last[1:]) != ("'",)
    return texts_of(first.marks) == ("'",) and is_capital(matrix.name) and not is_capital(first.name) and is_closed


def _is_variation(delta: Mention) -> bool:
    r"""As in `x + \delta x`, and in a `\delta A` that has brackets of its own."""
    is_added = delta.before == "+" and delta.place > 1 and delta.row[delta.place - 2].text == delta.after
    return is_added or (len(delta.row) == 2 and is_capital(delta.after))


def _has_gram_product(row: Pieces, mark: str) -> bool:
    """Whether a name with the mark is multiplied by itself without it, perhaps with one matrix between."""
    found = list(mentions_in(row))
    for place, first in enumerate(found):
        run = found[place : place + 3]
        for count in (2, 3) if first.script("^") == (mark,) else ():
            last, is_joined = run[:count][-1], all(one.end == other.place for one, other in pairwise(run[:count]))
            is_same = (last.name, last.script("_")) == (first.name, first.script("_")) and not last.script("^")
            is_array = is_capital(first.name) if count == 2 else len(run) == 3 and is_capital(run[1].name)
            if is_joined and is_same and is_array and last.after != "(":
                return True
    return False


def _sized_key(mention: Mention) -> tuple[str, str]:
    """x_t may be a vector where x_i is a number."""
    return mention.name, "".join(mention.script("_")[:1]).lower()


def _shown_as_vectors(formula: Pieces) -> Iterator[Mention]:
    for row in rows_of(formula):
        try:
            pieces = paired(row)
        except UnreadableError:
            continue
        for piece in pieces:
            if piece.is_bracket(r"\|", r"\langle"):
                yield from _last_factors(piece.inside)
        for each in mentions_in(pieces):
            if each.before == r"\nabla" and each.after == "(":
                yield from _last_factors(split(pieces[each.end].inside, (",", ";"))[0])
            elif not is_capital(each.name) and (each.script("^") == (r"\top",) or _set_after(each) == "space"):
                yield each


def _last_factors(row: Pieces) -> Iterator[Mention]:
    """In a product, all but the last factor may be numbers."""
    return (
        each
        for each in mentions_in(row)
        if each.after in ("", "+", "-", ",") and each.before != "/" and not is_capital(each.name)
    )


def _set_after(mention: Mention) -> str:
    r""" "space" after `\in \mathbb{R}^d`, and "line" after `\in \mathbb{R}` or an interval."""
    whole = mention.row[mention.end + 1 : mention.end + 3] if mention.after == r"\in" else ()
    if not whole or whole[0].text not in (r"\mathbb{R}", "[", "("):
        return ""
    sizes = texts_of(list(walk(whole[1].argument()))) if texts_of(whole[1:]) == ("^",) else ()
    return "line" if not sizes or "+" in sizes[:1] else "" if r"\times" in sizes else "space"


def _is_number(mention: Mention) -> bool:
    is_compared = mention.place == 0 and mention.after in ("<", ">", r"\le", r"\ge")
    return (
        is_compared
        or mention.script("^") == ("2",)
        or mention.before in (r"\log", "/")
        or _set_after(mention) == "line"
    )

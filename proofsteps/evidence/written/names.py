"""Where a side has its names, and which sums, optima and integrals reach over each."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from proofsteps.language.source import Span
from proofsteps.read.formula.syntax.pieces import SCRIPTS, Piece, Pieces, find, span_over, spelt, split, walk
from proofsteps.read.formula.syntax.spelling import BIG_OPERATORS, DIFFERENTIALS, OPTIMA, RELATION_SIGNS, words

Position = Literal["line", "subscript", "superscript", "argument", "limit"]

INTEGRALS = words(r"\int \iint \iiint \oint")
_RANGING = BIG_OPERATORS | INTEGRALS | words(r"\bigoplus \bigotimes \bigvee \bigwedge \bigsqcup \coprod")
_JOINING = words(r"\cup \cap \wedge \vee \oplus \otimes \times")  # set small, with limits
AVERAGES = words(r"\Pr \Var \Cov \EE \P \V E P V") | {
    rf"\{font}{{{letter}}}" for font in ("mathbb", "mathrm", "mathsf", "mathbf") for letter in "EPV"
}
_INDEX_LETTERS = frozenset("ijklmnst")
_SHORTEST_WORD = 3


@dataclass(eq=False)
class Binding:
    """A big operator. It may bind any of its `names`, and surely binds its `counter`.

    Its `limits` have some names, of which the upper one has the `last`.
    Its `reach` has the uses up to the end of its bracket, and its `body` those before the first plus or minus.
    """

    operator: str
    names: frozenset[str]
    counter: Piece | None = None
    limits: frozenset[str] = frozenset()
    last: frozenset[str] = frozenset()
    reach: list[Use] = field(default_factory=list)
    body: list[Use] = field(default_factory=list)


class Use(NamedTuple):
    """`host` is the name that has it as a script or an argument. It `is_spelling` if it is one letter of a word.

    It `is_entry` if it has a subscript itself, and `is_in_call` at any depth within the arguments of a function.
    It `is_applied` if a round bracket follows it.
    """

    name: str
    span: Span
    position: Position = "line"
    host: str = ""
    bindings: tuple[Binding, ...] = ()
    is_averaged: bool = False
    is_spelling: bool = False
    script: Piece | None = None
    is_entry: bool = False
    is_in_call: bool = False
    is_applied: bool = False

    @property
    def is_free(self) -> bool:
        return not any(self.name in each.names for each in self.bindings)


def names_in(pieces: Pieces) -> frozenset[str]:
    return frozenset(piece.text for piece in walk(pieces) if piece.kind == "name")


class Symbol(NamedTuple):
    """A `letter` with its subscript, which has the `indices`. It `is_chosen` if it stands below an optimum."""

    text: str
    letter: str
    indices: frozenset[str]
    span: Span
    is_chosen: bool


def symbols_in(row: Pieces, *, is_chosen: bool = False) -> list[Symbol]:
    found = []
    for place, piece in enumerate(row):
        if piece.kind == "name":
            whole = [piece, *(each for each in row[place + 1 : after_scripts(row, place)] if each.text == "_")]
            found.append(Symbol(spelt(whole), piece.text, names_in(whole[1:]), span_over(whole), is_chosen))
        found += symbols_in(piece.inside, is_chosen=is_chosen or (piece.text == "_" and row[place - 1].text in OPTIMA))
    return found


class Names:
    def __init__(self, row: Pieces) -> None:
        self.uses: list[Use] = []
        self.bindings: list[Binding] = []
        if row:
            self._take(row, Use("", row[0].span), ())
        self.free = frozenset(use.name for use in self.uses if use.is_free)

    def _take(self, row: Pieces, around: Use, in_bodies: tuple[Binding, ...]) -> None:
        """`around` is what a use in this row inherits."""
        bodies, in_words, place = in_bodies, _in_words(row), 0
        while place < len(row):
            piece, end = row[place], after_scripts(row, place)
            scripts = [each for each in row[place + 1 : end] if each.text in SCRIPTS]
            if piece.text in ("+", "-") and place and row[place - 1].text not in (*SCRIPTS, *_RANGING):
                bodies = in_bodies
            if binding := _binding(piece, scripts, row[end:]):
                self._take_limits(binding, scripts, around, bodies)
                around, bodies = around._replace(bindings=(*around.bindings, binding)), (*bodies, binding)
            elif piece.kind == "bracket" and (family := _family(piece, scripts)):
                self._take(piece.inside, around._replace(bindings=(*around.bindings, family)), bodies)
            else:
                is_entry = piece.kind == "name" and any(each.text == "_" for each in scripts)
                is_spelling = around.is_spelling or place in in_words
                is_applied = end < len(row) and row[end].is_bracket("(")
                own = around._replace(is_spelling=is_spelling, is_entry=is_entry, is_applied=is_applied)
                self._take_piece(piece, own, bodies)
                host = piece.text if piece.kind == "name" else ""
                for script in scripts:
                    position: Position = "subscript" if script.text == "_" else "superscript"
                    self._take(script.argument(), _within(around, position, host, script), bodies)
                if host and end < len(row) and row[end].is_bracket("(", "[") and host not in AVERAGES:
                    self._take(
                        row[end].inside, _within(around, "argument", host, row[end])._replace(is_in_call=True), bodies
                    )
                    row = (*row[:end], row[end]._replace(inside=()), *row[end + 1 :])
            around = around._replace(is_averaged=True) if piece.text in AVERAGES else around
            place = end

    def _take_piece(self, piece: Piece, around: Use, bodies: tuple[Binding, ...]) -> None:
        if piece.kind == "name":
            use = around._replace(name=piece.text, span=piece.span)
            self.uses.append(use)
            for binding in use.bindings:
                binding.reach.append(use)
            for binding in bodies:
                binding.body.append(use)
        elif piece.is_bracket(r"\langle") and find(piece.inside, (",",)) is None:
            self._take(piece.inside, around._replace(is_averaged=True), bodies)
        else:
            self._take(piece.inside, around._replace(is_spelling=around.is_spelling or piece.text == r"\text"), bodies)

    def _take_limits(self, binding: Binding, scripts: Pieces, around: Use, bodies: tuple[Binding, ...]) -> None:
        self.bindings.append(binding)
        for piece in walk(scripts):
            if (
                piece.kind == "name"
                and piece.text not in binding.names - binding.limits
                and piece is not binding.counter
            ):
                self._take_piece(piece, around._replace(position="limit", host=""), bodies)


def _within(around: Use, position: Position, host: str, script: Piece) -> Use:
    is_inherited = around.position == "subscript" or (position == "argument" and around.position == "superscript")
    return around if is_inherited else around._replace(position=position, host=host, script=script)


def after_scripts(row: Pieces, place: int) -> int:
    end = place + 1
    while end < len(row) and row[end].text in (*SCRIPTS, "'") and row[end].kind == "sign":
        end += 1
    return end


def _in_words(row: Pieces) -> set[int]:
    """The places of the letters that stand side by side as those of `max` or `in` do, and not as those of `ij`."""
    found: set[int] = set()
    for is_letter, run in groupby(range(len(row)), lambda at: row[at].kind == "name" and len(row[at].text) == 1):
        places = list(run)
        letters = {row[at].text for at in places}
        if is_letter and len(places) >= _SHORTEST_WORD and not letters <= _INDEX_LETTERS - {"m", "n"}:
            found.update(places)
    return found


def _family(bracket: Piece, scripts: Pieces) -> Binding | None:
    """A set or a sequence may range over any of its names, and so may what is evaluated between limits."""
    below = next((each.argument() for each in scripts if each.text == "_"), ())
    is_ranging = find(below, ("=", r"\in", r"\ge")) is not None or len(scripts) == 2
    is_list = bracket.text == r"\{" and find(bracket.inside, ("+", "-")) is None
    is_set = is_list or find(bracket.inside, (":",)) is not None
    return Binding(bracket.text, names_in(bracket.inside)) if is_ranging or is_set else None


def _binding(piece: Piece, scripts: Pieces, rest: Pieces) -> Binding | None:
    below = next((each.argument() for each in scripts if each.text == "_"), ())
    above = next((each.argument() for each in scripts if each.text == "^"), ())
    if piece.text in INTEGRALS:
        variables = [after for before, after in pairwise(walk(rest)) if before.text in DIFFERENTIALS]
        return Binding(piece.text, names_in(variables or rest))
    if piece.text in AVERAGES and below:
        return Binding(piece.text, names_in(below))
    if piece.text not in _RANGING and not (piece.text in _JOINING and below):
        return None
    first, *others = split(below, (*RELATION_SIGNS, r"\to", r"\ne", ":"))
    is_plain = len(first) == 1 and first[0].kind == "name" and len(others) < 2 and find(below, (",",)) is None
    # Without an upper limit, `t = s + h` is a condition on all its names.
    if is_plain and (
        not others or below[1].text in (r"\in", r"\to") or (below[1].text == "=" and (above or len(below) == 3))
    ):
        is_condition = find(above, RELATION_SIGNS) is not None
        last = frozenset(each.text for each in symbols_in(above) if each.text == each.letter and not is_condition)
        return Binding(piece.text, names_in(first), first[0], names_in((*below[1:], *above)), last)
    return Binding(piece.text, names_in(below or rest), None, names_in(above))

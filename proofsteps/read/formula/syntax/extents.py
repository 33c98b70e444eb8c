"""How far notation that is not understood reaches, as far as its shape tells. Where in doubt, it takes more."""

from collections.abc import Iterator
from itertools import pairwise

from proofsteps.read.formula.syntax.bars import EVALUATION, split_at_bar
from proofsteps.read.formula.syntax.pieces import OPERATOR, SCRIPTS, Piece, Pieces, find, rows_of, spelt, split
from proofsteps.read.formula.syntax.spelling import (
    ACCENTS,
    BIG_OPERATORS,
    DIFFERENTIALS,
    EXPECTATION_SIGNS,
    OPERATOR_WORDS,
    RELATION_SIGNS,
    is_unknown_command,
    words,
)
from proofsteps.read.formula.syntax.survey import letter_run, names_in

INTEGRALS = words(r"\int \iint \iiint \oint")
BINDING = BIG_OPERATORS | words(r"\bigoplus \bigotimes \bigodot \bigvee \bigwedge \bigsqcup \coprod") | INTEGRALS
ENDS_PRODUCT = frozenset({"", "+", "-", EVALUATION})
# These bind more loosely than a sum, or change its meaning.
LOOSE_SIGNS = RELATION_SIGNS | words(r"""
    , ; : . & \\ ? \pm \mp \bmod \pmod \mod \mid \to \dots \vdots \ddots \text \forall \exists \mapsto \approx \oplus
    \ominus \equiv \propto \coloneqq \triangleq \leftarrow \Rightarrow \implies \iff \ll \gg \lesssim \gtrsim \supset
    \supseteq \not \triangle \cup \cap \vee \wedge \setminus
""")
PRODUCT_SIGNS = words(r"\otimes \odot \oslash \boxtimes")
_INFIXES = PRODUCT_SIGNS | words(r"\circ \bullet \diamond")
_NUMBERS = words(r"\frac \sqrt \binom")
_BEFORE_A_PRODUCT = EXPECTATION_SIGNS | words(r"\Pi \Sigma \mathbb{P} \mathbb{V}")
_CALLS = frozenset(OPERATOR_WORDS.values()) - BIG_OPERATORS | words(r"\max \min \sup \inf \Pr \dim \ker \deg \gcd")


def is_loose(piece: Piece) -> bool:
    return piece.kind == "sign" and (piece.text in LOOSE_SIGNS or piece.text.startswith(r"\text{"))


def is_operand(piece: Piece) -> bool:
    """Whether a named operator before it takes it, as rank takes the A of rank A."""
    return (piece.kind == "name" and piece.closer != OPERATOR) or piece.is_bracket(r"\{")


def is_derivative_sign(piece: Piece) -> bool:
    return piece.text == r"\frac" and any(each.text in (*DIFFERENTIALS, r"\partial") for each in piece.argument()[:1])


def after_scripts(row: Pieces, place: int) -> int:
    while place < len(row) and row[place].text in (*SCRIPTS, "'", "!"):
        place += 1
    return place


def closed_end(row: Pieces, start: int) -> int | None:
    """The end of the factor at `start`, with its scripts and arguments; None if it may take in the factors after it."""
    first = row[start]
    end = after_scripts(row, start + max(len(run := letter_run(row, start)), 1))
    is_called = end < len(row) and row[end].is_bracket("(", "[", r"\{")
    if first.closer == OPERATOR and not is_called:
        is_closed = end == len(row) or not is_operand(row[end])
    elif first.text in _BEFORE_A_PRODUCT or first.text in _CALLS or run in OPERATOR_WORDS:
        is_closed = is_called and not _may_go_on(row, start, end)
    elif is_derivative_sign(first):
        is_closed = any(piece.text not in SCRIPTS for piece in first.argument()[1:])
    elif first.text in _NUMBERS:
        return end
    elif first.text in ACCENTS:
        is_closed = BINDING.isdisjoint(piece.text for piece in first.argument())
    else:
        is_closed = first.kind != "sign" or first.text == r"\emptyset"
    return None if not is_closed else after_scripts(row, end + 1) if is_called else end


def _may_go_on(row: Pieces, start: int, bracket: int) -> bool:
    """Whether the bracket may be only the first factor of what a sign takes."""
    sign = row[start].text
    if sign in EXPECTATION_SIGNS:
        return row[bracket].text == "(" and bracket + 1 < len(row)
    return sign in (r"\Pi", r"\Sigma") or (sign in BIG_OPERATORS and row[start + 1].text == "_")


def is_infix(row: Pieces, start: int, place: int) -> bool:
    """Whether the sign at `place` may join what is before it, back to `start`, with what follows."""
    piece = row[place]
    if piece.kind != "sign" or piece.text in _CALLS or piece.text in BINDING:
        return False
    if piece.text in _INFIXES or not is_unknown_command(piece.text):
        return not (piece.inside or piece.text in (r"\nabla", r"\partial") or piece.text in DIFFERENTIALS)
    after = after_scripts(row, place + 1)
    has_left = any(each.kind != "number" for each in row[start:place])
    return has_left and after < len(row) and not row[after].is_bracket("{")


def open_end(row: Pieces, start: int) -> int | None:
    """The end of the product at `start`, and of later terms that a sign in it may reach over. None: the whole row."""
    end = _product_end(row, start)
    if any(_is_loose_at(row, start, place, end) for place in range(start, end)):
        return None
    if end < len(row) and row[end].text == EVALUATION:
        return None
    first_end, bound, probe = end, set(own_variables(row[start:end])) - set(_differentials(row[start:end])), end
    while probe < len(row):
        following = _product_end(row, probe + 1)
        term = row[probe + 1 : following]
        is_unfinished = _lacks_differential(row[start:end]) and any(_differentials(row[probe:]))
        if is_unfinished or bound & set(names_in(term)) - set(own_variables(term)):
            end = following
        probe = following
    return None if any(map(is_loose, row[first_end:end])) else end


def _is_loose_at(row: Pieces, start: int, place: int, end: int) -> bool:
    """Dots between factors stay in their product. An unknown command between two may even be a relation."""
    piece = row[place]
    if piece.text == r"\dots":
        return place in (start, end - 1)
    is_strange = is_unknown_command(piece.text) and piece.text not in _INFIXES
    return is_loose(piece) or (is_strange and is_infix(row, start, place))


def _product_end(row: Pieces, start: int) -> int:
    """A sign just after an operator belongs to its operand."""
    end, is_due = start, True
    while end < len(row) and (row[end].text not in ENDS_PRODUCT or (is_due and row[end].text != EVALUATION)):
        if row[end].text not in SCRIPTS:
            is_due = row[end].kind == "sign" and not row[end].inside and row[end].text not in ("!", "'", r"\infty")
            is_due |= row[end].text in EXPECTATION_SIGNS
        end += 1
    return end


def _differentials(row: Pieces) -> Iterator[str]:
    return (after.text for piece, after in pairwise(row) if piece.text in DIFFERENTIALS and after.kind == "name")


def _lacks_differential(row: Pieces) -> bool:
    has_integral = any(piece.text in INTEGRALS for inner in rows_of(row) for piece in inner)
    return has_integral and not any(any(_differentials(inner)) for inner in rows_of(row))


def own_variables(pieces: Pieces) -> Iterator[str]:
    """The names that the notation seems to bind: under a big sign, after a differential, at the head of a set."""
    for row in rows_of(pieces):
        yield from _differentials(row)
        for place, piece in enumerate(row):
            is_binder = piece.text in BINDING - INTEGRALS or piece.text in _BEFORE_A_PRODUCT or piece.text == r"\Pr"
            if is_binder or (is_unknown_command(piece.text) and piece.text not in _INFIXES):
                scripts = row[place + 1 : after_scripts(row, place + 1)]
                yield from (name for each in scripts if each.text == "_" for name in _heads(each.argument()))
            elif piece.text in (r"\forall", r"\exists"):
                yield from _heads(row[place + 1 : place + 2])
            elif piece.is_bracket(r"\{") and (parts := split_at_bar(piece.inside) or split(piece.inside, (":",)))[1:]:
                yield from _heads(parts[0])


def _heads(script: Pieces) -> Iterator[str]:
    r"""The i and j of `1 \le i < j \le n`, and the x of `x \in K`."""
    if len(script) == 1 and script[0].text == r"\substack":
        script = script[0].argument()
    for clause in split(script, (r"\\", ",", ";")):
        sides = split(clause, RELATION_SIGNS | {r"\to"})
        is_pair = len(sides) == 2 and find(clause, (r"\sim", "<")) is not None and spelt(sides[1]) == "j"
        for side in sides[1:-1] or sides[: 1 + is_pair]:
            yield from names_in([piece for piece in side if piece.text not in SCRIPTS])

"""Each place where a row has a name, and what stands around it there."""

from collections.abc import Iterator
from typing import NamedTuple

from proofsteps.read.formula.syntax.bars import split_at_bar
from proofsteps.read.formula.syntax.pieces import SCRIPTS, Piece, Pieces, find, texts_of
from proofsteps.read.formula.syntax.spelling import RELATION_SIGNS, words

USUALLY_FUNCTIONS = words(r"f g h F J \ell \phi \varphi \psi \Phi \Psi \Gamma \zeta O")
_OPERANDS = ("(", "[", r"\nabla", r"\sum")
_NOT_ARITHMETIC = (r"\nabla", r"\partial", r"\circ", r"\in", r"\sim")


class Mention(NamedTuple):
    """The name is at `place` in the row, and its scripts and primes reach to `end`."""

    row: Pieces
    place: int
    end: int

    @property
    def name(self) -> str:
        return self.row[self.place].text

    @property
    def before(self) -> str:
        return self.row[self.place - 1].text if self.place else ""

    @property
    def after(self) -> str:
        return self.row[self.end].text if self.end < len(self.row) else ""

    @property
    def marks(self) -> Pieces:
        return self.row[self.place + 1 : self.end]

    def script(self, sign: str) -> tuple[str, ...]:
        return next((texts_of(piece.argument()) for piece in self.marks if piece.text == sign), ())

    @property
    def key(self) -> tuple[str, bool]:
        """The name with its star, and whether it has a subscript."""
        if self.end == self.place + 1:
            return self.name, False
        return self.name + "^*" * (self.script("^") == ("*",)), bool(self.script("_"))

    @property
    def has_operand_after(self) -> bool:
        return self.end < len(self.row) and (self.row[self.end].kind == "name" or self.after in _OPERANDS)

    @property
    def use(self) -> str:
        """One of "conditioned", "called", "scaled", "bracketed", "mentioned", "entry" and "bare"."""
        row, place, end = self
        if end < len(row) and row[end].is_bracket("(", "["):
            if self.name == "e" and self.script("^")[:1] not in ((), ("(",)):
                return "bare"
            if is_argument_list(row[end]):
                return "conditioned" if split_at_bar(row[end].inside) or find(row[end].inside, ("=",)) else "called"
            if self.script("^") in (("T",), (r"\top",)):
                return "bare"
            return "scaled" if place and row[place - 1].kind == "number" else "bracketed"
        before, after = self.before, self.after
        if before in ("", ",") and after in ("", ",", "="):
            return "entry" if end > place + 1 else "bare" if after == "=" else "mentioned"
        return "mentioned" if before in _NOT_ARITHMETIC or after in _NOT_ARITHMETIC else "bare"


def mentions_in(row: Pieces) -> Iterator[Mention]:
    for place, piece in enumerate(row):
        if piece.kind == "name":
            end = place + 1
            while end < len(row) and row[end].text in ("^", "_", "'"):
                end += 1
            yield Mention(row, place, end)


def is_argument_list(bracket: Piece) -> bool:
    """Whether a product would not have needed this bracket."""
    inside = bracket.inside
    if find(inside, (",", ";", *RELATION_SIGNS)) is not None or split_at_bar(inside):
        return True
    operands = [piece for piece in inside if piece.text not in (*SCRIPTS, "'")]
    if len(operands) == 2 and operands[1].is_bracket("(") and operands[0].kind == "name":
        return is_argument_list(operands[1])
    return len(operands) == 1 and (operands[0].kind in ("name", "number") or operands[0].text == r"\cdot")

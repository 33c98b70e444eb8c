"""Lines for a terminal or a log, in which a user's text can do nothing but show."""

import re
import unicodedata
from itertools import groupby

from proofsteps.language.verdicts import Verdict
from proofsteps.report.content.wording import printable

Piece = str | tuple[str, str]  # words, alone or with a style

_CODES = {
    "bold": "1",
    "faint": "2",
    "red": "31",
    "green": "32",
    "cyan": "36",
    "blue": "1;34",
    "alarm": "1;31",
    "caution": "1;33",
    "help": "1;36",
}
STYLES: dict[Verdict, str] = {
    "proved": "green",
    "follows": "cyan",
    "tested": "cyan",
    "refuted": "alarm",
    "malformed": "alarm",
    "suspect": "caution",
    "assumed": "faint",
    "unchecked": "faint",
}
# GitHub's runner obeys a line of a log that starts with `::` or holds `##[`.
_LOG_COMMAND = re.compile(r"^(\s*:)(?=:)|(##)(?=\[)")
# A short value stays with its name, and a line with its number.
_WORD = re.compile(r"(?:\S{1,6} = \S{1,8}(?!\S)|\(?line \d\S*|\S+)\s*|\s+")


def inert(words: str) -> str:
    return _LOG_COMMAND.sub(r"\g<0> ", printable(words))


def width(words: str) -> int:
    if words.isascii():
        return len(words)
    return sum(0 if unicodedata.combining(sign) else 1 + (unicodedata.east_asian_width(sign) in "WF") for sign in words)


def padded(words: str, columns: int) -> str:
    return words + " " * (columns - width(words))


def _broken(pieces: list[tuple[str, str]], columns: int, indent: int) -> list[list[tuple[str, str]]]:
    """At spaces. A word that is wider than a line is cut."""
    lines: list[list[tuple[str, str]]] = [[]]
    used = 0
    for words, style in pieces:
        for word in _WORD.findall(words):
            fits_a_line = width(word.rstrip()) <= columns - indent
            for part in [word] if fits_a_line else word:
                if part.strip() and used + width(part.rstrip()) > columns:
                    lines.append([(" " * indent, "")])
                    used = indent
                lines[-1].append((part, style))
                used += width(part)
    return [
        [("".join(words for words, _ in run), style) for style, run in groupby(line, key=lambda piece: piece[1])]
        for line in lines
    ]


class Screen:
    """No line is wider than `columns`, if that is given."""

    def __init__(self, *, colour: bool, columns: int | None = None) -> None:
        self.colour, self.columns = colour, columns
        self.lines: list[str] = []

    def line(self, *pieces: Piece, indent: int = 2) -> None:
        """What does not fit goes on after `indent` spaces."""
        styled = [(inert(piece), "") if isinstance(piece, str) else (inert(piece[0]), piece[1]) for piece in pieces]
        for line in _broken(styled, self.columns, indent) if self.columns else [styled]:
            self.lines.append(self.painted(line).rstrip())

    def painted(self, pieces: list[tuple[str, str]]) -> str:
        if not self.colour:
            return inert("".join(words for words, _ in pieces))
        return "".join(
            f"\x1b[{_CODES[style]}m{inert(words)}\x1b[0m" if style else inert(words) for words, style in pieces
        )

    def gap(self) -> None:
        if self.lines and self.lines[-1]:
            self.lines.append("")

    def __str__(self) -> str:
        return "".join(line + "\n" for line in self.lines)

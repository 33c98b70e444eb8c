"""Markdown in which a user's text can do nothing but show, and that still reads well where it is not rendered."""

import re
from collections.abc import Iterable

from proofsteps.report.content.wording import printable

# A word may hold what a message has `quoted` or [bracketed], spaces and all.
_WORD = re.compile(r"(?:`[^`]+`|\[[^\]`]*\]|\S)+")
_QUOTED = re.compile(r"(\(?)`([^`]+)`([.,;:)]*)")
# Markup, and what a code host or a site makes into a formula, a link, a mention or an emoji.
_ACTIVE = re.compile(r"[\\`*_\[\]&$~@#^]|<\S|:\S|\w\.[^\W\d]|GH-\d")


def code(words: str) -> str:
    words = printable(words).strip()
    ticks, space = "`" * (_longest_run(words) + 1), " " * ("`" in words)
    return f"{ticks}{space}{words}{space}{ticks}" if words else ""


def block(lines: Iterable[str], language: str = "") -> str:
    content = "\n".join(printable(line).rstrip() for line in lines)
    fence = "`" * max(_longest_run(content) + 1, 3)
    return f"{fence}{language}\n{content}\n{fence}"


def plain(words: str) -> str:
    """For the middle of a line. A word that could be markup is set as code, since backslashes would spoil an email."""
    return _WORD.sub(lambda found: _inert(found[0]), printable(words))


def _inert(word: str) -> str:
    if quoted := _QUOTED.fullmatch(word):
        return quoted[1] + code(quoted[2]) + quoted[3]
    if not _ACTIVE.search(word):
        return word
    core = word.rstrip(".,;:")
    return code(core) + word[len(core) :]


def _longest_run(words: str) -> int:
    return max(map(len, re.findall("`+", words)), default=0)

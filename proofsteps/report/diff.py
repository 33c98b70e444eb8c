"""A unified diff that `patch -p1` and `git apply` take."""

import difflib
import re

from proofsteps.report.content.wording import printable

_COLOURS = {"-": "31", "+": "32", "@": "36"}
_ESCAPE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")


def unified(name: str, before: str, after: str, *, colour: bool = False) -> str:
    name = printable(name).lstrip("/")
    end = "\t" if " " in name else ""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    lines = difflib.unified_diff(old, new, f"a/{name}{end}" if before else "/dev/null", f"b/{name}{end}")
    return "".join(_shown(_ESCAPE.sub("\ufffd", line), colour) for line in lines)


def _shown(line: str, colour: bool) -> str:
    words, end = line.removesuffix("\n"), "\n" if line.endswith("\n") else "\n\\ No newline at end of file\n"
    return f"\x1b[{_COLOURS[line[0]]}m{words}\x1b[0m{end}" if colour and line[0] in _COLOURS else words + end

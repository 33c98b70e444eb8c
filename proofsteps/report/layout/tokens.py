"""The tokens of the source that a repair changes, to be underlined."""

import os
import re

from proofsteps.language.chains import Step
from proofsteps.language.source import Edit, Span

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\d+|\s+|.", re.DOTALL)


def changed_by(edit: Edit, step: Step, text: str) -> tuple[int, int]:
    """Without the tokens that it writes again. An insertion has the token that it goes with."""
    start, end = _in_whole_tokens(edit.span, text)
    old = _TOKEN.findall(text, start, end)
    new = _TOKEN.findall(text[start : edit.span.start] + edit.text + text[edit.span.end : end])
    head = os.path.commonprefix([old, new])  # noqa: RUF071
    tail = os.path.commonprefix([old[len(head) :][::-1], new[len(head) :][::-1]])  # noqa: RUF071
    start, end = start + sum(map(len, head)), end - sum(map(len, tail))
    if changed := text[start:end].strip():
        start = text.index(changed, start)
        return start, start + len(changed)
    sides = (each for each in (step.left.span, step.right.span) if each and each.start <= start <= each.end)
    side = next(sides, step.span)
    tokens = [each.span() for each in _TOKEN.finditer(text, side.start, side.end) if each[0].strip()]
    before = [(low, high) for low, high in reversed(tokens) if high <= start]
    after = [(low, high) for low, high in tokens if low >= start]
    is_prefix = after and text[after[0][0]] not in ")]}" and "".join(new[len(head) :])[:1] not in "^_"
    return next(iter(after if is_prefix else before + after), (side.start, side.end))


def _in_whole_tokens(span: Span, text: str) -> tuple[int, int]:
    """An edit may begin or end within a command or a number."""
    start, end = span.start, span.end
    for token in _TOKEN.finditer(text, text.rfind("\n", 0, start) + 1):
        if token.start() >= span.end:
            break
        if token.end() >= span.start:
            start, end = min(start, token.start()), max(end, token.end())
    return start, end

"""A paragraph as sentences, each with its formulas."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from proofsteps.read.document.model import FORMULA_MARK, Formula, Prose

_END = re.compile(
    r"(?<!\bi\.e)(?<!\be\.g)(?<!\bs\.t)(?<!i\.i\.d)(?<!\b[a-z]\.[a-z])(?<!\b[Ee]q)(?<!\bCase \w)[.?!]\s+(?![a-z])"
    r"|(?<=i\.i\.d)\.\s+(?=Then|Let|We|The|For|If)"
)
_LOOKS_BACK = re.compile(
    r"(?:[a-z(]|Here|Where|Since)|.*\b(?:step|(?:in)?equality|line|above)\b.*\b(?:us(?:e|ed|es|ing)|follows|holds|since)\b"
)
_parts = lru_cache(maxsize=1 << 12)(_END.split)


@dataclass(frozen=True, eq=False)
class Sentence:
    """It `runs_on` if it has not ended where its paragraph does, as before a display."""

    text: str
    formulas: tuple[Formula, ...]
    runs_on: bool = False

    @cached_property
    def formula_at(self) -> dict[int, Formula]:
        places = (found.start() for found in re.finditer(FORMULA_MARK, self.text))
        return dict(zip(places, self.formulas, strict=False))

    @property
    def looks_back(self) -> bool:
        """Whether, after a display, it explains that display."""
        return _LOOKS_BACK.match(self.text[:300]) is not None


def sentences(prose: Prose) -> list[Sentence]:
    found, taken = [], 0
    parts = _parts(prose.text)
    for number, text in enumerate(parts, 1):
        count = text.count(FORMULA_MARK)
        runs_on = number == len(parts) and not text.endswith((".", "?", "!"))
        found.append(Sentence(text, prose.formulas[taken : taken + count], runs_on))
        taken += count
    return found

"""All the entries, and what an author means by a reason in words."""

import re
import unicodedata
from collections.abc import Iterable

from proofsteps.lemmas.laws import arrays, functions, order, ranges
from proofsteps.lemmas.subjects import convexity, counting, elementary, matrices, norms, probability, sums

SUBJECTS = tuple(module.SUBJECT for module in (elementary, counting, sums, norms, matrices, convexity, probability))
LEMMAS = {lemma.name: lemma for subject in SUBJECTS for lemma in subject.lemmas}

# Routine facts, by which the checker confirms what a tactic did. No explanation names them.
LAWS = tuple(law for module in (order, ranges, functions, arrays) for law in module.SUBJECT.lemmas)
ENTRIES = LEMMAS | {law.name: law for law in LAWS}
_STEM = 6


def _stems(words: str) -> str:
    """Spelling, accents, dashes and endings vary: "Cauchy–Schwartz's" is to match "Cauchy-Schwarz"."""
    plain = unicodedata.normalize("NFKD", words.lower().replace("\\'", "").replace('\\"', ""))
    plain = "".join(each for each in plain if not unicodedata.combining(each))
    found = re.findall(r"[a-z]+", re.sub(r"['’]s\b", "", plain))
    return " " + "".join(word.removesuffix("s")[:_STEM] + " " for word in found)


def mentions(words: str, phrases: Iterable[str]) -> bool:
    stems = _stems(words)
    return any(own.strip() and own in stems for own in map(_stems, phrases))

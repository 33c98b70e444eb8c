"""The words by which a text says that the relations near them need not hold."""

import re
from collections.abc import Iterable
from functools import lru_cache

from proofsteps.context.prose.sentences import Sentence
from proofsteps.read.document.model import FORMULA_MARK
from proofsteps.read.document.tokens import spell, texts

# After these, an equation may be something to be solved.
_SOLVING = (
    r"\b(?:we|to|now|us) solve\b|\bsolving\b|^solve\b|\bsolutions? (?:of|to)\b"
    r"|\bsetting\b.{0,80}\b(?:zero|0)\b|\bequat(?:e|ing)\b"
)
# After these, it may also be something to be refuted.
_NO_CLAIM = re.compile(
    rf"{_SOLVING}|contradict|absurd|is impossible|\bmod(?:ulo|ular)?\b"
    r"|\bin (?:binary|octal|hex\w*|base\b|boolean)"
    r"|\b(?:(?:is|be|are) false|fallacy|erroneous|nonsense|tempt\w+)\b|\bnot (?:true|hold|valid)"
    r"|\bis it true\b|\btrue or false\b|\bdisprove\b",
    re.IGNORECASE,
)
# So too after these, unless it is a learner that errs.
_ERRS = re.compile(r"\b(?:(?:is|be|are) wrong|incorrect\w*|mistake|not correct)\b", re.IGNORECASE)
_LEARNS = re.compile(
    r"classif|predict|expert|label|learner|perceptron|majority|\bround"
    r"|\b(?:on|each|every|per|makes?|made) (?:a )?mistake|mistake (?:bound|is made|occurs)",
    re.IGNORECASE,
)
_FINITE_RING = re.compile(r"(?:\\mathbb\{?[ZF]\}?|\\[ZF])(?:_\{?[1-9a-z]|/)|GF\}?\(")


def finite_ring_in(sentences: Iterable[Sentence]) -> str:
    """The ℤ_n or 𝔽_p, if any, in which the arithmetic near these sentences may be meant."""
    formulas = (formula.tokens for sentence in sentences for formula in sentence.formulas)
    return next((spell(tokens) for tokens in formulas if _FINITE_RING.search("".join(texts(tokens)))), "")


def is_finite_ring(words: str) -> bool:
    return _FINITE_RING.search(words.replace(" ", "")) is not None


@lru_cache(maxsize=1 << 13)
def disowns(text: str) -> str:
    """The words, if any, by which a text says that the relations near it need not hold."""
    found = _NO_CLAIM.search(text) or (None if _LEARNS.search(text) else _ERRS.search(text))
    return found[0].replace(FORMULA_MARK, "…") if found else ""


def speaks_of_solving(words: str) -> bool:
    """Whether words that disown a relation leave the algebra that leads up to it standing."""
    return re.fullmatch(_SOLVING, words, re.IGNORECASE) is not None

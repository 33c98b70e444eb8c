"""A product that fits only if a matrix is square, although the formula is one for a matrix that is not."""

from collections.abc import Iterator
from itertools import pairwise

from proofsteps.evidence.algebra.changes import Change
from proofsteps.evidence.algebra.parts import Part
from proofsteps.language.evidence import Evidence, Feature
from proofsteps.language.messages.verdicts import Sign
from proofsteps.read.formula.syntax.decoration import is_capital
from proofsteps.read.formula.syntax.pieces import spelt


def misfits(side: Part) -> Iterator[Evidence]:
    """Of a square A nobody writes (AᵀA)⁻¹. So only Aᵀ can follow that, and only A come before it."""
    for product in (each for each in side.within if each.kind == "product"):
        for one, other in pairwise(product.parts):
            found = [(other, first) for first, last in inverted_grams(one) if other.key == last.key]
            found += [(one, last) for first, last in inverted_grams(other) if one.key == first.key]
            for old, new in found:
                change = Change(new, "operator", old.pieces, 0, len(old.pieces), spelt(new.pieces))
                likely, matrix = change.rewording(side.pieces), old if new.kind == "transpose" else new
                sign = Sign.ONLY_IF_SQUARE(matrix=spelt(matrix.pieces), old=likely.old, new=likely.new)
                yield Evidence(sign, (Feature.ONLY_IF_SQUARE,), likely)


def inverted_grams(part: Part) -> list[tuple[Part, Part]]:
    """The first and last factors of the AᵀA or A W Aᵀ that a part inverts, perhaps with something added."""
    if part.kind != "power" or spelt(part.parts[1].pieces) != "-1":
        return []
    matrix = part.parts[0].bare
    terms = (each.bare for each in (matrix.parts if matrix.kind == "sum" else (matrix,)))
    ends = [(each.parts[0], each.parts[-1]) for each in terms if each.kind == "product"]
    grams = [pair for pair in ends if _is_transpose(*pair) or _is_transpose(*pair[::-1])]
    return grams if len(grams) == 1 and all(each.pieces for each in grams[0]) else []


def is_similarity(part: Part) -> bool:
    """As V A V⁻¹, which for numbers is just A."""
    inverted = {
        each.parts[0].key for each in part.parts if each.kind == "power" and spelt(each.parts[1].pieces) == "-1"
    }
    return part.kind == "product" and any(each.key in inverted and is_capital(each.text) for each in part.parts)


def _is_transpose(one: Part, other: Part) -> bool:
    return one.kind == "transpose" and one.parts[0].key == other.key

r"""`\times` between vectors of three entries."""

from proofsteps.language.build import ONE, mul, num, op, sub
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import free_variables, subterms
from proofsteps.read.formula.syntax.decoration import is_bold, is_capital
from proofsteps.read.formula.syntax.pieces import UnknownNotationError
from proofsteps.read.formula.syntax.scope import is_draft, known_sort

_IN_SPACE = Vector(num(3))
_MEASURES = kinds_with(Is.NORM) | {"bars", "transpose"}
_TURNS = ((2, 3), (3, 1), (1, 2))


def cross_product(left: Term, right: Term, span: Span) -> Term | None:
    """None where the sign only multiplies."""
    if isinstance(left, Op) and left.kind in ("dot", "inner") and all(map(_looks_like_vector, (left.args[1], right))):
        raise UnknownNotationError("cannot tell which of these two products comes first", span)
    if is_draft(left) or is_draft(right):
        return Op("cross", (left, right), span) if _looks_like_vector(left) and _looks_like_vector(right) else None
    if not known_sort(left) == known_sort(right) == _IN_SPACE:
        return None
    entries = (sub(*(mul(op("entry", left, i), op("entry", right, j)) for i, j in (at, at[::-1]))) for at in _TURNS)
    return Op("matrix", (num(3), ONE, *entries), span)


def _looks_like_vector(term: Term) -> bool:
    if not is_draft(term):
        return isinstance(known_sort(term), Vector)
    is_measured = any(isinstance(part, Op) and part.kind in _MEASURES for part in subterms(term))
    names = (var.name for var in free_variables(term))
    return not is_measured and any(r"\vec" in name or (is_bold(name) and not is_capital(name)) for name in names)

"""What is left of an unchecked step once its sides have cancelled what they share, and what would settle that."""

from collections import Counter
from dataclasses import replace

from proofsteps.context.directive_text import directives_for
from proofsteps.language.build import add, mul, op
from proofsteps.language.opaque import opaque_in
from proofsteps.language.printing import latex
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Scalar
from proofsteps.language.terms import Num, Op, Term
from proofsteps.language.variables import free_variables, subterms
from proofsteps.run.results import CheckedStep

_OPEN = ("needs context", "beyond reach", "no world")


def residual_of(checked: CheckedStep) -> Op | None:
    """A statement from which the step follows. None if nothing cancels, or if the step was not judged."""
    claim = checked.step.claim
    if claim is None or checked.statement is None or checked.verdict != "unchecked":
        return None
    rest = _cancelled(claim)
    return rest if len(list(subterms(rest))) < len(list(subterms(claim))) and free_variables(rest) else None


def settling_fact(checked: CheckedStep) -> Op | None:
    """The residual, if to assume it would settle the step."""
    fact = residual_of(checked)
    return None if fact is None or checked.judgement.obstacle not in _OPEN or opaque_in([fact]) else fact


def settling_directives(checked: CheckedStep) -> list[str]:
    """The fact to assume, after the declarations that its names still need."""
    if (fact := settling_fact(checked)) is None:
        return []
    return [*directives_for([replace(checked.step, preset=None)]), f"assume {latex(fact)}"]


def _cancelled(claim: Op) -> Op:
    """Terms go first. Then factors: any in an equation, and positive numbers in an inequality."""
    left, right = (Counter(_parts(side, "add")) for side in claim.args)
    if left & right and left != right:
        return _cancelled(op(claim.kind, add(*(left - right).elements()), add(*(right - left).elements())))
    left, right = (Counter(_parts(side, "mul")) for side in claim.args)
    shared = Counter(
        {
            factor: count
            for factor, count in (left & right).items()
            if isinstance(sort_of(factor), Scalar)
            and (claim.kind == "=" or (isinstance(factor, Num) and factor.value > 0))
        }
    )
    if not shared or left == right:
        return claim
    return _cancelled(op(claim.kind, *(_without(side, shared) for side in claim.args)))


def _without(product: Term, shared: Counter[Term]) -> Term:
    """Matrices keep their order."""
    waiting, kept = Counter(shared), []
    for factor in _parts(product, "mul"):
        kept += [factor] * (waiting[factor] <= 0)
        waiting[factor] -= 1
    return mul(*kept)


def _parts(term: Term, kind: str) -> tuple[Term, ...]:
    return term.args if isinstance(term, Op) and term.kind == kind else (term,)

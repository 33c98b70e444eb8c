"""A step with series or improper integrals of unknown terms holds if it does wherever they are cut off."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofsteps.context.modes.restating import is_plain, new_name
from proofsteps.language.build import INFINITY, MINUS_INFINITY, TRUE, integer_range, interval, neg, op, sub
from proofsteps.language.chains import Step
from proofsteps.language.context import Context, Declaration, Guess, Hypothesis
from proofsteps.language.messages.readings import Guessed, Restated
from proofsteps.language.modes import Confirmation
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, rewrite, subterms

_SHORTEST = 4  # beyond where series usually start
_KEEP_LIMITS = kinds_with(Is.RATIONAL) | {"abs", "pow"}


def confirmations(steps: Sequence[Step]) -> Iterator[tuple[int, Confirmation]]:
    """Series are cut off at the same counter, or else at the same entry of their sequences."""
    for place, step in enumerate(steps):
        if not (is_plain(step) and step.claim) or step.relation in kinds_with(Is.STRICT):
            continue
        endless = [part for part in subterms(step.claim) if isinstance(part, Binder) and _is_endless(part)]
        outermost = [each for side in step.claim.args for each in _outermost(side)]
        if len(endless) < 2 or endless != outermost or not all(_has_unknown(each, step.context) for each in endless):
            continue
        end = new_name("N", INTEGER, step.context)
        guess = Guess(Guessed.CONVERGENT(), step.span)
        context = step.context.declaring(Declaration(end, integer_range(_SHORTEST))).assuming(
            Hypothesis(TRUE, guess=guess, span=step.span)
        )
        for claim in dict.fromkeys(_cut_off(step.claim, end, by_entries=each) for each in (False, True)):
            yield place, Confirmation(Restated.FINITE_RANGES(), claim, context)


def _is_endless(binder: Binder) -> bool:
    ends = (
        children(binder.domain)[:2]
        if isinstance(binder.domain, Op) and binder.domain.kind in kinds_with(Is.BETWEEN_ENDS)
        else ()
    )
    return binder.kind in ("sum", "integral") and ends[1:] == (INFINITY,)


def _outermost(term: Term) -> Iterator[Binder]:
    """Those whose limits may be taken last: under another limit or a mean, the order would matter."""
    if isinstance(term, Binder) and _is_endless(term):
        yield term
    elif isinstance(term, Op) and term.kind in _KEEP_LIMITS:
        yield from (each for part in term.args for each in _outermost(part))


def _has_unknown(binder: Binder, context: Context) -> bool:
    """In each of its terms, or else it is no guess whether it converges."""
    if isinstance(binder.body, Op) and binder.body.kind == "add":
        return all(_has_unknown(replace(binder, body=each), context) for each in binder.body.args)
    reads = (part for part in subterms(binder.body) if isinstance(part, Op) and part.kind in kinds_with(Is.LOOKUP))
    heads = (part.args[0] for part in reads if binder.var in free_variables(part))
    return any(
        isinstance(var, Var)
        and var in context.declared
        and context.declared[var].guess
        and not context.definitions_of(var)
        for var in heads
    )


def _cut_off(claim: Op, end: Var, *, by_entries: bool) -> Op:
    def cut(term: Term) -> Term:
        if not (isinstance(term, Binder) and _is_endless(term)):
            return term
        low = neg(end) if (start := children(term.domain)[0]) == MINUS_INFINITY else start
        if term.kind == "integral":
            return Binder(term.kind, term.var, interval(low, end), term.body)
        shift = _shift_of(term) if by_entries else None
        return Binder(term.kind, term.var, integer_range(low, sub(end, shift) if shift else end), term.body)

    return op(claim.kind, *(rewrite(side, cut) for side in claim.args))


def _shift_of(series: Binder) -> Term | None:
    """The 2 of a series whose first entry is a_{k+2}."""
    for part in subterms(series.body):
        match part:
            case Op("at", (_, Op("add", (counter, Num() | Op("neg", (Num(),)) as shift)))) if counter == series.var:
                return shift
    return None

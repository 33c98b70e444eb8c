"""The signs that go without saying, as a name's use shows them."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from proofsteps.language.build import INFINITY, ONE, ZERO, add, interval, op
from proofsteps.language.context import Declaration
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER, REAL
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, instance, scoped_subterms, subterms
from proofsteps.read.formula.notation.operands.brackets import SOME_NORM

POSITIVE = interval(ZERO, INFINITY, low_closed=False, high_closed=False)
OFTEN_NEGATIVE = frozenset("xyzuvw")
_FRACTION = interval(ZERO, ONE, low_closed=False, high_closed=False)
_FROM_ONE = interval(ONE, INFINITY, high_closed=False)
_COUNTS = ("n", "N", "T")
_ALWAYS_POSITIVE = (r"\epsilon", r"\varepsilon", r"\delta")
_STEP_SIZES = (r"\alpha", r"\gamma")
_MODULI = ("L", "G", "D", "R", r"\beta", r"\mu", r"\sigma")
_WEIGHTS = (r"\lambda", r"\theta", r"\alpha", r"\gamma", r"\rho", "t", "p")


def usual_ranges(terms: Sequence[Term], *, is_inequality: bool) -> dict[Var, tuple[Term, Guessed]]:
    """For some names, a domain and the reason for it. An equation seldom depends on a sign, so it gets few."""
    parts = [part for term in terms for part in subterms(term)]
    found: dict[Var, tuple[Term, Guessed]] = {}
    if is_inequality:
        has_vectors = any(isinstance(part, Op) and part.kind in ("norm", "inner", "gradient") for part in parts)
        for var in free_variables_of(terms):
            is_step = var.name == r"\eta" or (has_vectors and var.name in _STEP_SIZES)
            if is_step or (var.name.rstrip("'") in _ALWAYS_POSITIVE + _MODULI * has_vectors and var.sort == REAL):
                found[var] = POSITIVE, Guessed.USUALLY_POSITIVE
            if var.name in _COUNTS and var.sort == REAL:
                found[var] = _FROM_ONE, Guessed.USUALLY_A_COUNT
        for var in _factors(parts, ("div",), 1):
            if var.sort == REAL and var not in found and var.name not in {*OFTEN_NEGATIVE, "a", "b", "h"}:
                found[var] = POSITIVE, Guessed.DIVISOR
        found = dict.fromkeys(_factors(parts, ("sqrt",), 0), (POSITIVE, Guessed.UNDER_ROOT)) | found
        found |= dict.fromkeys(_complemented(parts), (_FRACTION, Guessed.COMPLEMENTED))
    found |= {var: (POSITIVE, Guessed.USUALLY_POSITIVE) for var in free_variables_of(terms) if var.name == r"\hbar"}
    for var in _factors(parts, kinds_with(Is.LOGARITHM), 0):
        found.setdefault(var, (POSITIVE, Guessed.UNDER_LOGARITHM))
    return found | dict.fromkeys(_ratios(parts), (_FRACTION, Guessed.RATIO))


def _factors(parts: Sequence[Term], kinds: Container[str], place: int) -> Iterator[Var]:
    """The letters that are factors of one argument of these operators."""
    waiting = [part.args[place] for part in parts if isinstance(part, Op) and part.kind in kinds]
    while waiting:
        match waiting.pop():
            case Var() as var:
                yield var
            case Op(kind, factors) if kind in kinds_with(Is.MULTIPLICATIVE):
                waiting += factors
            case Op("sqrt" | "at", (base, *_)):
                waiting.append(base)
            case Op("pow", (base, _)) if place:
                waiting.append(base)


def _complemented(parts: Sequence[Term]) -> Iterator[Var]:
    for factor in (
        each
        for part in parts
        if isinstance(part, Op) and part.kind in kinds_with(Is.MULTIPLICATIVE)
        for each in part.args
    ):
        match factor:
            case Op("add", (first, Op("neg", (Var() as var,)))) if first == ONE and var.name in _WEIGHTS:
                yield var


def _ratios(parts: Sequence[Term]) -> Iterator[Var]:
    for series in parts:
        if isinstance(series, Binder) and series.kind == "sum" and INFINITY in subterms(series.domain):
            for part in subterms(series.body):
                match part:
                    case Op("pow", (Var() as base, power)) if series.var in subterms(power) and base.name in _WEIGHTS:
                        yield base


def ordered_limits(term: Term) -> Iterator[Term]:
    """That each sum's range does not run backwards, unless that is plain for counters from 1."""
    for part in subterms(term):
        match part:
            case Binder("sum" | "product", _, Op("range", (low, high))) if INFINITY not in (low, high):
                shifts = [each for each in subterms(high) if isinstance(each, Num) and each.value > 1]
                is_plain = low in (ZERO, ONE) and not shifts and len(free_variables_of((high,))) < 2
                if not is_plain and free_variables_of((low, high)):
                    yield op("<=", low, add(high, ONE))


def among_the_rivals(claim: Op, terms: Sequence[Term]) -> Iterator[Term]:
    """That the j of x_j is one of those over which the largest x_j is taken."""
    reads = {
        part for part, around in scoped_subterms(claim) if not around and isinstance(part, Op) and part.kind == "at"
    }
    for term in terms if reads else ():
        for part in _optima_over_an_index(term):
            indices = (var for each in reads for var in free_variables(each) if var.sort == INTEGER)
            yield from (
                op("in", var, part.domain)
                for var in indices
                if instance(part, var) in reads and var not in free_variables(part.domain)
            )


@lru_cache(maxsize=4096)
def _optima_over_an_index(term: Term) -> tuple[Binder, ...]:
    optima = (part for part in subterms(term) if isinstance(part, Binder) and part.kind in kinds_with(Is.OPTIMUM))
    return tuple(each for each in optima if each.var.sort == INTEGER)


def dual_bounds(claim: Op) -> Iterator[Term]:
    """Hölder's inequality for each inner product with a factor whose dual norm is taken."""
    duals = [
        part for part in subterms(claim) if isinstance(part, Op) and part.kind == "apply" and _is_dual(part.args[0])
    ]
    for part, around in scoped_subterms(claim) if duals and claim.kind != "=" else ():
        match part:
            case Op("inner", (left, right)) | Op("mul", (*_, Op("transpose", (left,)), right)):
                for dual, other in (
                    (each, b) for each in duals for a, b in ((left, right), (right, left)) if each.args[1] == a
                ):
                    bound: Term = op("<=", op("abs", op("inner", left, right)), op("mul", dual, op("norm", other)))
                    for binder in reversed(around):
                        bound = (
                            Binder("forall", binder.var, binder.domain, bound)
                            if binder.var in free_variables(bound)
                            else bound
                        )
                    yield bound


def _is_dual(function: Term) -> bool:
    return isinstance(function, Var) and function.name == SOME_NORM + "_{*}"


def counts_from_zero(terms: Sequence[Term]) -> list[Var]:
    """The t of x_{t+1}, where some sequence is read at 0."""
    reads = [part for term in terms for part in subterms(term) if isinstance(part, Op) and part.kind == "at"]
    if not any(ZERO in part.args[1:] for part in reads):
        return []
    indices = (index for part in reads for index in part.args[1:])
    return [var for index in indices for var in free_variables(index) if index == add(var, ONE)]


def is_some_length(declaration: Declaration | None) -> bool:
    """Whether it is the end that the reader gives to a sum that states none."""
    return bool(declaration and declaration.guess and declaration.guess.reason.kind is Guessed.SOME_LENGTH)

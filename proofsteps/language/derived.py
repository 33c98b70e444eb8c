"""Shorthands spelt out in the core language, so that each has one meaning for both judges."""

from functools import lru_cache

from proofsteps.language.build import ONE, div, mul, neg, num, op, power, sub, summation
from proofsteps.language.information import divergence, entropy
from proofsteps.language.operators import OPERATORS
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.language.sorts import INTEGER, Law, Scalar
from proofsteps.language.terms import Op, Term, Var, located
from proofsteps.language.variables import children, free_variables_of, fresh, rewrite, with_children


def spelt_out(term: Term) -> Term:
    """A well-formed term without shorthands, and with exp(x) for e^x and an inverse for a matrix to the power -1."""
    if not _has_shorthand(term):
        return term
    term = with_children(term, map(spelt_out, children(term)))
    return term if (core := _core(term)) is None else located(core, term.span)


def in_core_functions(term: Term) -> Term:
    """With only the shorthands for functions of one number spelt out: sec x is 1/cos x. It need not be well formed."""

    def core(part: Term) -> Term:
        is_defined_so = isinstance(part, Op) and part.kind in _MEANINGS and len(part.args) == 1
        return located(_core(part) or part, part.span) if is_defined_so else part

    return rewrite(term, core)


@lru_cache(maxsize=1 << 16)
def _has_shorthand(term: Term) -> bool:
    return _core(term) is not None or any(map(_has_shorthand, children(term)))


def _core(term: Term) -> Term | None:
    match term:
        case Op("pow", (Op("e"), exponent)):
            return op("exp", exponent)
        case Op("pow", (base, exponent)) if exponent in _MINUS_ONE and not isinstance(sort_of(base), Scalar):
            return op("inverse", base)
        case Op(kind, parts) if kind in _MEANINGS:
            return _MEANINGS[kind](*parts)
        case Op("entropy", (law,)) if isinstance(sort_of(law), Law):
            return entropy(law)
        case Op("kl", (law, other)) if isinstance(sort_of(law), Law):
            return divergence(law, other)
        case Op("entropy", (p,)):
            return neg(_mean_log(p))
        case Op("kl", (p, q)):
            return _mean_log(p, q)
        case Op("probability", (event,)):
            return _mean(op("indicator", event))
        case Op("probability_if", (event, given)):
            return div(_mean(op("indicator", op("and", event, given))), _mean(op("indicator", given)))
        case Op("expectation_if", (value, given)):
            return div(_mean(mul(op("indicator", given), value)), _mean(op("indicator", given)))
        case Op("variance" | "variance_given", (value, *given_terms)):
            return _covariance(value, value, *given_terms)
        case Op("covariance", (left, right)):
            return _covariance(left, right)
    return None


_MEANINGS = {kind: record.meaning for kind, record in OPERATORS.items() if record.meaning}
_MINUS_ONE = (neg(1), num(-1))


def _mean(value: Term, *given: Term) -> Term:
    return op("expectation_given", value, *given) if given else op("expectation", value)


def _covariance(left: Term, right: Term, *given: Term) -> Term:
    first, second = (sub(value, _mean(value, *given)) for value in (left, right))
    if not isinstance(sort_of(right), Scalar):
        return _mean(mul(first, op("transpose", second)), *given)
    return _mean(power(first, 2) if left == right else mul(first, second), *given)


def _mean_log(p: Term, q: Term | None = None) -> Term:
    """The sum of p_i log p_i, or of p_i log(p_i / q_i)."""
    index = fresh(Var("i", INTEGER), free_variables_of((p, q or p)))
    length, _ = shape_of(sort_of(p)) or (ONE, ONE)
    weight = op("entry", p, index)
    ratio = weight if q is None else div(weight, op("entry", q, index))
    return summation(index, 1, length, mul(weight, op("log", ratio)))

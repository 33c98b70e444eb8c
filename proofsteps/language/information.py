"""The entropies of named laws, and the divergences between two of one family, in natural logarithms."""

from proofsteps.language.build import add, div, mul, neg, op, power, sub
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Matrix
from proofsteps.language.terms import Op, Term


def _log(value: Term) -> Term:
    return op("log", value)


def entropy(law: Term) -> Term | None:
    """For a law with a density, the differential entropy."""
    circle = mul(2, op("pi"), op("exp", 1))
    match law:
        case Op("normal", (_, variance)) if isinstance(sort := sort_of(variance), Matrix):
            return div(add(mul(sort.rows, _log(circle)), _log(op("det", variance))), 2)
        case Op("normal", (_, variance)):
            return div(_log(mul(circle, variance)), 2)
        case Op("bernoulli", (p,)):
            return neg(add(*(mul(each, _log(each)) for each in (p, sub(1, p)))))
        case Op("geometric", (p,)):
            return neg(div(add(*(mul(each, _log(each)) for each in (p, sub(1, p)))), p))
        case Op("exponential", (rate,)):
            return sub(1, _log(rate))
        case Op("uniform", (low, high)):
            return _log(sub(high, low))
        case Op("uniform_index", (count,)):
            return _log(count)
    return None


def divergence(law: Term, other: Term) -> Term | None:
    match law, other:
        case Op("normal", (m, s)), Op("normal", (n, t)) if isinstance(sort := sort_of(t), Matrix):
            precision, gap = op("inverse", t), sub(n, m)
            volumes = sub(_log(op("det", t)), _log(op("det", s)))
            form = op("inner", gap, mul(precision, gap))
            return div(add(op("trace", mul(precision, s)), form, neg(sort.rows), volumes), 2)
        case Op("normal", (m, s)), Op("normal", (n, t)):
            return div(add(div(add(s, power(sub(m, n), 2)), t), -1, _log(t), neg(_log(s))), 2)
        case Op("bernoulli", (p,)), Op("bernoulli", (q,)):
            return add(*(mul(a, _log(div(a, b))) for a, b in ((p, q), (sub(1, p), sub(1, q)))))
        case Op("exponential", (a,)), Op("exponential", (b,)):
            return add(_log(a), neg(_log(b)), div(b, a), -1)
        case Op("poisson", (a,)), Op("poisson", (b,)):
            return add(mul(a, _log(div(a, b))), b, neg(a))
    return None

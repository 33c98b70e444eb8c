"""Sums of a power of k against binomial weights."""

from math import factorial

from proofsteps.language.build import add, div, mul, op, power, sub
from proofsteps.language.terms import Binder, Term
from proofsteps.language.variables import children, substitute
from proofsteps.prove.algebra.polynomials import Poly, partitions
from proofsteps.prove.engine.parts import without_power
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of, kinds_in
from proofsteps.prove.tactics.calculus.series import geometric_part, is_index
from proofsteps.prove.tactics.linear import of_binder
from proofsteps.prove.tactics.probability.laws import MOMENTS

_MOST_MISSING = 2


@MOMENTS.rewrites("sum")
def _binomial_moment(total: Binder, scope: Scope) -> Term | None:
    """The sum of k^m r^k / (k! (n - k)!) up to n. Factorials of shifted counts have this normal form too."""
    if (
        "factorial" not in kinds_in(total.body)
        or kind_of(total.domain) != "range"
        or not scope.is_finite_set(total.domain)
    ):
        return None
    linear, (low, n) = of_binder(total, scope), children(total.domain)
    inner, k = linear.scope, linear.scope.variable
    degree, others = without_power(linear.monomial or (), k)
    factor, ratio, others = geometric_part(others, k, inner)
    weights = inner.normal(div(1, mul(op("factorial", k), op("factorial", sub(n, k)))))
    first = scope.normal(low).constant
    if not degree or not is_index(n, scope) or weights != Poly.product(others) or first not in range(_MOST_MISSING + 1):
        return None
    assert first is not None
    if not scope.shows(op("and", op(">", ratio, 0), op(">=", n, max(int(first) - 1, 0))), hard=True):
        return None
    whole = add(
        *(
            mul(
                partitions(degree, blocks),
                *(mul(sub(n, used), ratio) for used in range(blocks)),
                power(add(1, ratio), sub(n, blocks)),
            )
            for blocks in range(degree + 1)
        )
    )
    head = (
        div(mul(j**degree, power(ratio, j)), mul(factorial(j), op("factorial", sub(n, j))))
        for j in range(1, int(first))
    )
    scale = div(substitute(factor, {k: low}), power(ratio, low))
    return mul(scale, sub(div(whole, op("factorial", n)), add(*head)))

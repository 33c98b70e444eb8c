"""Both judges take these formulas on trust, so each is checked against the integral or the sum that it stands for."""

from fractions import Fraction

import mpmath as mp
import pytest

from proofsteps.language.build import op
from proofsteps.language.information import divergence, entropy
from tests.language.test_operators import number

THIRD, QUARTER = Fraction(1, 3), Fraction(1, 4)
# Each with its density, the way in which to add over it, and two choices of its parameters.
FAMILIES = {
    "normal": (lambda x, m, v: mp.npdf(x, m, mp.sqrt(v)), lambda f: mp.quad(f, [-40, 0, 40]), (1, 3), (-2, 5)),
    "exponential": (lambda x, a: a * mp.exp(-a * x), lambda f: mp.quad(f, [0, 5, 60]), (2,), (3,)),
    "uniform": (lambda x, a, b: 1 / (b - a), lambda f: mp.quad(f, [1, 4]), (1, 4), None),
    "uniform_index": (lambda k, n: 1 / n, lambda f: mp.nsum(f, [1, 5]), (5,), None),
    "bernoulli": (lambda k, p: p if k else 1 - p, lambda f: f(0) + f(1), (THIRD,), (QUARTER,)),
    "geometric": (lambda k, p: p * (1 - p) ** (k - 1), lambda f: mp.nsum(f, [1, 200]), (THIRD,), None),
    "poisson": (lambda k, a: mp.exp(-a) * a**k / mp.factorial(k), lambda f: mp.nsum(f, [0, 90]), (2,), (5,)),
}


@pytest.mark.parametrize("kind", FAMILIES)
def test_the_formulas_agree_with_the_densities(kind):
    density, total, first, second = FAMILIES[kind]

    def mean_log(parameters):
        return float(total(lambda x: density(x, *map(float, first)) * mp.log(density(x, *map(float, parameters)))))

    if kind != "poisson":
        assert number(entropy(op(kind, *first))) == pytest.approx(-mean_log(first))
    if second:
        assert number(divergence(op(kind, *first), op(kind, *second))) == pytest.approx(
            mean_log(first) - mean_log(second)
        )


def test_independent_coordinates_add_up_whichever_way_they_are_turned():
    turn = op("div", op("matrix", 2, 2, 3, -4, 4, 3), 5)

    def turned(means, variances):
        spread = op("mul", turn, op("diag", op("matrix", 2, 1, *variances)), op("transpose", turn))
        return op("normal", op("mul", turn, op("matrix", 2, 1, *means)), spread)

    one, other = turned((1, 2), (3, 4)), turned((0, 5), (2, 7))
    pairs = [(op("normal", 1, 3), op("normal", 0, 2)), (op("normal", 2, 4), op("normal", 5, 7))]
    assert number(entropy(one)) == pytest.approx(sum(number(entropy(each)) for each, _ in pairs))
    assert number(divergence(one, other)) == pytest.approx(sum(number(divergence(*pair)) for pair in pairs))

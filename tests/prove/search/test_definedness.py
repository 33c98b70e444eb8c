import pytest

from proofsteps.prove.search.definedness import definedness_needs, prove_defined
from proofsteps.prove.search.undefined import show_undefined
from tests.reading import problem

CONTEXT = r"let n \in \mathbb{N}; let x \in \mathbb{R}; let y > 0; let a_i \in \mathbb{R}; let p \in \Delta_n"
LEADER = r"let T \in \mathbb{N}; let S set; let f_t : S \to \mathbb{R}"


@pytest.mark.parametrize(
    ("side", "is_defined"),
    [
        (r"\frac{1}{1 + x^2} + \log y", True),
        (r"\frac{x}{x}", False),
        (r"\sum_{k=1}^n \frac{a_k}{\sqrt{k}}", True),
        (r"\sum_{k=1}^n \frac{1}{k - 1}", False),
        (r"\sum_{i=1}^n p_i \log p_i", True),
        (r"\sum_{i=1}^n \log p_i", False),
        (r"\max_{1 \le i \le n} a_i", True),
        (r"\max_{2 \le i \le n} a_i", False),
        (r"\min_{z > 0} z", False),
        (r"\sup_{z > 0} z - \sup_{z > 0} z^2", False),
        (r"x^{y}", False),
    ],
)
def test_defined_in_every_world(side, is_defined):
    posed = problem(CONTEXT, side + " = 0")
    assert prove_defined(posed.left, posed) == is_defined


def test_a_minimum_is_attained_at_a_defined_minimiser():
    step = r"\min_{s \in S} \sum_{t=1}^T f_t(s) = f_1(x_{T+1})"
    for last, is_defined in (("t-1", True), ("t+1", False)):
        posed = problem(LEADER + rf"; define x_t = \arg\min_{{s \in S}} \sum_{{r=1}}^{{{last}}} f_r(s)", step)
        assert prove_defined(posed.left, posed) == is_defined


def test_the_hypotheses_that_make_a_side_defined_are_named():
    posed = problem(CONTEXT + "; assume x > 2; assume y < 3", r"\log(x - 1) = 0")
    assert definedness_needs(posed.left, posed) == ("x > 2",)


def test_undefined_in_every_world():
    posed = problem(CONTEXT, r"\sum_{k=1}^n \frac{1}{k - 1} = \sum_{k=2}^n \frac{1}{k - 2}")
    cause, _ = show_undefined(posed.left, posed)
    assert "at k = 1" in cause
    assert "division by zero" in cause
    # With n = 1 the second sum is empty.
    assert show_undefined(posed.right, posed) is None

"""Notation of notes without directives, as it is read."""

import pytest

from proofsteps.language.verdicts import PASSES
from tests.judge.test_confirming import last
from tests.read.formula.syntax.test_habits import read


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"{|x - a|}^2 = 1", "|x - a|² ; 1"),
        (r"e^{-x} [y]_2^3 = e", "e^(-x) (3 - 2) ; e"),
        (r"1 + \frac{dg}{dx}(a) = 1", "1 + g′(a) ; 1"),
        (r"f(x) + \frac{df}{dx} = 1", "f(x) + f′(x) ; 1"),
        (r"\frac{dx}{dt} + 1 = k x (M - x)", "d/dt (x(t)) + 1 ; k x(t) (M - x(t))"),
        (r"\Delta x (a + b) = 1", "Δx (a + b) ; 1"),
        (r"1 + C (60)^2 = C + 1", "1 + C · 60² ; C + 1"),
        (r"a_{11} + a_{21} = 1", "a_{1,1} + a_{2,1} ; 1"),
        (r"\sum_{t=0}^\infty \frac{\theta^t}{t!} = 1", "Σ_{t=0}^∞ θ^t/t! ; 1"),
        (r"E_\theta[X] = g(\theta) + 1", "E[X] ; g(θ) + 1"),
        (r"|f(x) - g(x)| \le \|f - g\|_S", "|f(x) - g(x)| ; norm_S(f - g)"),
        (r"2 \langle u, v \rangle_M = 1", "2 ⟨u, M v⟩ ; 1"),
        (r"a_1 + 2 a_2 (x - x_0) + 3 a_3 (x - x_0)^2 + \cdots = 1", "Σ_{k=1}^∞ k a_k (x - x_0)^(k - 1) ; 1"),
        (r"\sum_{i=0}^d b_i^2 = b^\top b", "Σ_{i=0}^d b_i² ; bᵀ b"),
        (r"1 + (f + 2 g)(x) = 1 + f(x)", "1 + (f(x) + 2 g(x)) ; 1 + f(x)"),
        (r"\sum (x - \bar{x}) y = 1", "Σ_{i=1}^{N_i} (x_i - x̄) y_i ; 1"),
        (r"1,000 + 0,25 = 1", "1000 + 1/4 ; 1"),
        (r"\sin 30^\circ = 1", "sin(30 π/180) ; 1"),
        (r"{}_5C_2 = 1", "C(5, 2) ; 1"),
        (r"\sum_{j=1}^n \delta_{ij} = 1", "Σ_{j=1}^n 1{i = j} ; 1"),
        (r"2 \vc{x}^\top \vc{y} = 1", "2 𝐱ᵀ 𝐲 ; 1"),
        (r"2 \symbfup{x}^\top \symbfit y = 1", "2 𝐱ᵀ 𝐲 ; 1"),
        (r"V[X + Y] = 1", "Var(X + Y) ; 1"),
        (r"2 p(x \mid z) p(z) = 1", "2 p_x|z(x, z) p_z(z) ; 1"),
        (r"\lim a_n = 1", "lim_{n → ∞} a_n ; 1"),
    ],
)
def test_it_is_read_as_meant(written: str, expected: str) -> None:
    assert read(rf"\[ {written} \]") == expected


GROUP = r"Take $g, h \in G$, and form $g^{-1}$."


@pytest.mark.parametrize(
    ("words", "true", "false"),
    [
        (GROUP, r"(g h g^{-1})^2 = g h^2 g^{-1}", r"g h g^{-1} = h"),
        (GROUP, r"g h h^{-1} g^{-1} = e", r"g h g^{-1} h^{-1} = e"),
        ("", r"(A + B)^2 = A^2 + AB + BA + B^2", r"AB - BA = 0"),
        ("", r"\vec{a} \times \vec{b} = -\vec{b} \times \vec{a}", r"\vec{a} \times \vec{b} = \vec{b} \times \vec{a}"),
        ("", r"2 \mathbf{i} \times \mathbf{j} = 2 \mathbf{k}", r"2 \mathbf{j} \times \mathbf{i} = 2 \mathbf{k}"),
        ("", r"(u v)' = u' v + u v'", r"(u v)' = u' v'"),
        ("", r"(e^{2x} y)' = e^{2x} (y' + 2 y)", r"(e^{2x} y)' = e^{2x} (y' + y)"),
        ("", r"\frac{d}{dt} (m \dot{x}^2) = 2 m \dot{x} \ddot{x}", r"\frac{d}{dt} (m \dot{x}^2) = 2 m \dot{x}"),
        ("", r"\frac{\delta}{\delta x} x^2 = 2 x", r"\frac{\delta}{\delta x} x^2 = x"),
        ("", r"\frac{\delta x + \delta^2}{\delta x} = 1 + \delta / x", r"\frac{\delta x + \delta^2}{\delta x} = 1"),
        ("", r"\sum x_i = x_1 + \sum_{i=2}^n x_i", r"\sum x_i = \sum_{i=2}^n x_i"),
        ("", r"\sum (x_i - m_n) = \sum x_i - n m_n", r"\sum (x_i - m_n) = \sum x_i - m_n"),
        ("", r"x^2 \Big]_1^2 = 3", r"x^2 \Big]_1^2 = 4"),
        ("", r"(x^2 + x)_0^1 = 2", r"(x^2 + x)_0^1 = 1"),
    ],
)
def test_only_what_is_true_of_such_things_passes(words: str, true: str, false: str) -> None:
    assert last(words, true).verdict in PASSES
    assert last(words, false).verdict not in PASSES


@pytest.mark.parametrize(
    "written",
    [
        r"\langle a | H | a \rangle = 1",
        r"(x * y)[0] = x[0] y[0]",
        r"\sum_{k+1=1}^\infty x^k = 1",
        r"[2 \mathbf{v}]_B = 1",
    ],
)
def test_what_is_not_understood_is_opaque(written: str) -> None:
    assert "⟦" in read(rf"\[ {written} \]")

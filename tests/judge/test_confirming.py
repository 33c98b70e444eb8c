"""Steps of notes without directives that hold by a plainer comparison, each beside a false neighbour."""

import pytest

from proofsteps.language.verdicts import PASSES
from proofsteps.report.sentences import say
from tests.judging import judged
from tests.reading import notes

APART = "\n\nSo much for that.\n\nWe go on.\n\n\\section{Later}\n\n"


def last(words, step):
    return judged(notes(rf"{words} \[ {step} \]"))[1].judgements[-1]


def assert_only_the_first_passes(words, step, true, false):
    assert last(words, step.replace("?", true)).verdict in PASSES
    assert last(words, step.replace("?", false)).verdict not in PASSES


@pytest.mark.parametrize(
    ("words", "step", "true", "false"),
    [
        (r"We get \[ E[X] = \frac12 \] and \[ E[XY] = 1 \]" + APART, r"E[XY] - E[X]^2 = 1 - \frac1?", "4", "2"),
        (r"Then \[ a_{k+2} = \frac{a_k}{k + 2} \]" + APART, r"\frac{a_4}{6} = \frac{a_2}{?}", "24", "12"),
        (r"Here \[ R^\top R = M \]" + APART, r"b^\top M a = (R b)^\top (?)", "R a", r"R^\top a"),
        (r"So \[ y = 2 + C e^{-t} \]", r"3 y(0) = 6 + ? C", "3", "2"),
        (r"Try $y = e^{2x}$.", r"y'' + y' = ? e^{2x}", "6", "4"),
        (r"Let $M = x^2 y$.", r"M_x + M_y = ? x y + x^2", "2", "3"),
    ],
)
def test_an_equation_of_the_text_is_put_in(words, step, true, false):
    assert_only_the_first_passes(words, step, true, false)


def test_a_step_follows_from_the_line_that_it_puts_in():
    found = last(r"We get \[ E[X] = 3 \]" + APART, r"2 E[X] + 1 = 7")
    assert (found.verdict, say(found.reason).startswith("from line")) == ("follows", True)


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (r"We get \[ E[X] = 3 \] and for another die \[ E[X] = 4 \]" + APART, r"2 E[X] = 6"),
        (r"We get \[ E[X] = 3 \] Now let $X$ be the number of heads." + APART, r"2 E[X] = 6"),
        (r"If $p = 1$, then \[ E[X] = 3 \]" + APART, r"2 E[X] = 6"),
        (r"We get \[ E[X] = 3 \quad \text{for } p = 1 \]" + APART, r"2 E[X] = 6"),
        (r"Put \[ u_i = \text{cost of round $i$} + 0 i \]" + APART, r"u_1 - u_2 = 0"),
        (r"Let $x = 3$." + APART, r"2 x = 6"),
        (r"We get \[ f(x) = 0 \]" + APART, r"2 f(y) = 0"),
        (r"We get \[ E[X^2] = E[X]^2 \]" + APART, r"E[X^2] = E[X]^2"),
        (r"We get \[ \hat{u} = a + b \]" + APART, r"2 E[\hat{u}] = 2 a + 2 b"),
        (r"We get \[ \hat{u} = x_i \]" + APART, r"\sum_{i=1}^n x_i \hat{u} = \sum_{i=1}^n x_i^2"),
    ],
)
def test_an_equation_that_is_stale_or_says_less_is_not(words, step):
    assert last(words, step).verdict not in PASSES


@pytest.mark.parametrize(
    ("step", "true", "false"),
    [
        (r"\sum_{i=1}^n (x_i - \bar{x})^2 = \sum_{i=1}^n x_i^2 - ? \bar{x}^2", "n", "(n - 1)"),
        (r"E[(X - \mu)^2] = E[X^2] ? \mu^2", "-", "+"),
        (r"E[X^2] = \sigma_X^2 + ?", r"\mu_X^2", r"\mu_X"),
        (r"E[X^2] = \int_{-\infty}^\infty ? f_X(x) \, dx", "x^2", "x"),
        (r"E[X^2] = \int_{?}^\infty x^2 f(x) \, dx", r"-\infty", "0"),
        (r"E[Y] = \sum_x ? P(X = x)", r"E[Y \mid X = x]", r"E[Y \mid X \le x]"),
        (r"P(X > t) = ?", "1 - F_X(t)", "F_X(t)"),
        (r"\Phi(-t) + \Phi(t) = ?", "1", "0"),
        (r"1 - \sigma(t) = \sigma(?)", "-t", "1 - t"),
        (r"2 \cdot 3 - 1 \ne ?", "0", "5"),
        (r"2 + \frac1n = \frac{2n + 1}{n} \to ?", "2", "1"),
        (r"0 \le \frac{?}{n} \to 0", "c", "S"),
        (r"3 \cdot 4 = ? \text{ metres}", "12", "13"),
        (r"3 \cdot 4 = 12 \text{ ?}", "euros", "million"),
        (r"10 \sqrt{2} \approx ? \text{ metres}", "14.1", "14.3"),
        (r"\sum_{k=0}^\infty \frac{x^k}{k!} = 1 + x + \frac{x^2}{2} + \frac{x^3}{?} + \cdots", "6", "3"),
        (r"c + \frac{c}{6} x + \frac{c}{180} x^2 + \cdots = c (1 + \frac{x}{6} + \frac{x^2}{?} + \cdots)", "180", "18"),
        (r"\log p(x, z) - \log p(z \mid x) = \log p(?)", "x", "z"),
        (r"\arg\min_w (w - a)^2 = \arg\min_w (w^2 ? 2 a w)", "-", "+"),
        (r"\int_0^\infty (x + c) f(x) dx = \int_0^\infty x f(x) dx + ? \int_0^\infty f(x) dx", "c", "2 c"),
        (r"\sum_{k=2}^\infty k a_k x^{k-2} = \sum_{k=0}^\infty (k + ?) a_{k+2} x^k", "2", "1"),
        (r"\frac{d}{dx} f(g(x)) = f'(g(x)) ?", "g'(x)", "g(x)"),
        (r"(1, 2) + (3, 4) = (4, ?)", "6", "5"),
        (r"(x + 1)^2 \equiv x^2 + ? x + 1", "2", "1"),
    ],
)
def test_a_usual_notation_is_spelt_out(step, true, false):
    assert_only_the_first_passes("", step, true, false)


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("", r"(1 + x + \cdots)^2 = 1 + 2x + x^2 + \cdots"),
        ("", r"(1 - x)(1 + x + x^2 + \cdots) = 1 - x^3 + \cdots"),
        ("", r"\sum_{k=1}^\infty \frac{(-1)^{k+1}}{k} = 1 + \frac13 - \frac12 + \cdots"),
        ("", r"1 + \frac12 + \frac14 + \cdots = 1 + \frac38 + \frac38 + \cdots"),
        ("", r"\int_\infty^0 g(x) dx + \int_0^\infty g(x) dx = \int_\infty^5 g(x) dx + \int_0^\infty g(x) dx"),
        ("", r"2 \cdot 3 = 6 \text{ hundred}"),
        ("", r"7 \ne 2 \pmod{5}"),
        ("", r"0 \le \frac{1}{1 + T} \to 0 \quad (T \to 0)"),
        (r"Suppose that $n p = 1$. Then", r"0 \le \frac{1}{n p^2} \to 0"),
        (r"We let $T \to 0$. We obtain", r"0 \le \frac{1}{1 + T} \to 0"),
    ],
)
def test_a_plainer_comparison_that_says_less_proves_nothing(words, step):
    assert last(words, step).verdict != "proved"


def test_a_series_of_numbers_is_compared_term_by_term():
    step = r"\frac12 + \frac14 + \frac18 + \cdots = \frac12 (1 + \frac12 + \frac1? + \cdots)"
    assert_only_the_first_passes("", step, "4", "3")


def test_a_point_under_an_expectation_is_not_taken_for_its_variable():
    assert last("", r"P(X \le X) = \sum_x P(X \le x) P(X = x)").verdict not in PASSES


def test_two_series_are_not_exchanged_for_being_cut_off():
    step = r"\sum_{i=1}^\infty \sum_{j=1}^\infty a_{ij} = \sum_{j=1}^\infty \sum_{i=1}^\infty a_{ij}"
    assert "finite ranges" not in say(last("", step).reason)


def test_only_an_analytic_identity_carries_over_to_complex_numbers():
    assert_only_the_first_passes(r"Let $z \in \mathbb{C}$.", r"? - 1 = (z - 1)(z + 1)", "z^2", "|z|^2")


def test_a_fact_that_is_not_understood_does_not_hide_a_step():
    words = r"Let $u = \oint_C f$ and $v = \oint_C g$."
    assert_only_the_first_passes(
        words, r"\lfloor u + v \rfloor ? \lfloor u \rfloor + \lfloor v \rfloor", r"\ge", r"\le"
    )

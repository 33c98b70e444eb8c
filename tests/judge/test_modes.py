"""Rates and likely bounds, from the text to the verdict."""

import pytest

from proofsteps.report.sentences import say
from tests.judging import judged
from tests.reading import document, notes

COUNTS = r"let n, d \in \mathbb{N}"
SMALL = r"let x \in (-1, 1); let a > 0"
AS_N, AS_X = r" \quad (n \to \infty)", r" \quad \text{as } x \to 0"
TAILS = r"let \delta \in (0, 1/3); let X, Y \ge 0 random; assume \Pr(X > 1) \le \delta; assume \Pr(Y > 1) \le \delta"


def verdicts(directives, text):
    return judged(notes(document(directives) + text))[1].judgements


def verdict(directives, step, words=""):
    return verdicts(directives, rf"{words} \[ {step} \]")[-1]


# Each true rate, and a false one that is close to it.
NEIGHBOURS = [
    (COUNTS, r"3n^2 + n \log n = O(n^2)", r"3n^2 + n \log n = O(n \log n)"),
    (COUNTS, r"\sum_{k=1}^n \frac{1}{k} = \log n + O(1)", r"\sum_{k=1}^n \frac{1}{k} = 2 \log n + O(1)" + AS_N),
    (COUNTS, r"\sum_{k=1}^n \sqrt{k} = \Theta(n^{3/2})", r"\sum_{k=1}^n \sqrt{k} = \Theta(n^2)"),
    (COUNTS, r"\log(n!) = n \log n + O(n)", r"\log(n!) = n \log n + O(\log n)"),
    (COUNTS, r"\sqrt{n d} = O(n + d)", r"n d = O(n + d)"),
    (COUNTS, r"2^n = \Omega(n^5)", r"n^5 = \Omega(2^n)"),
    (COUNTS, r"\sqrt{n} \log n = \tilde{O}(\sqrt{n})", r"n^{2/3} = \tilde{O}(\sqrt{n})"),
    (COUNTS, r"\sqrt{n} + \sqrt{d} \lesssim \sqrt{n d}", r"n + \sqrt{d} \lesssim \sqrt{n} d"),
    (COUNTS + r"; assume d \le n", r"\frac{d}{n} \lesssim \sqrt{d/n}", r"\frac{d}{n} \gtrsim \sqrt{d/n}"),
    (COUNTS, r"n - n^2 \le O(n)", r"n^2 - n \le O(n)"),
    (COUNTS, r"n + O(\sqrt{n}) = O(n)", r"n + O(n^2) = O(n)"),
    (COUNTS, r"n \sin n = O(n)", r"n (2 + \sin n) = O(\sqrt{n})"),
    (COUNTS, r"\binom{2n}{n} \sim \frac{4^n}{\sqrt{\pi n}}" + AS_N, r"\binom{2n}{n} \sim \frac{4^n}{\sqrt{n}}" + AS_N),
    (COUNTS, r"(1 + 1/n)^n = e - \frac{e}{2n} + O(n^{-2})", r"(1 + 1/n)^n = e + \frac{e}{2n} + O(n^{-2})"),
    (COUNTS + r"; assume d \le n", r"\log(n + 1) = \log n + O(1/n)" + AS_N, r"\log(2 n) = \log n + O(1/n)" + AS_N),
    (SMALL, r"\sin x = x - x^3/6 + O(x^5)" + AS_X, r"\sin x = x - x^3/3 + O(x^5)" + AS_X),
    (SMALL, r"(1 + x)^a = 1 + a x + o(x)" + AS_X, r"(1 + x)^a = 1 + x + o(x)" + AS_X),
    (SMALL, r"|x| = x + O(x^2) \quad (x \to 0^+)", r"|x| = x + O(x^2)" + AS_X),
]
_WITH = r" \quad \text{w.p. at least } 1 - "
_DRAWS = r"let n \in \mathbb{N}; let \delta \in (0, 1); let X_i \in [-1, 1] random"
_SUM = r"\sum_{i=1}^n X_i \le \sqrt{%s n \log(1/\delta)}" + _WITH + r"\delta"
LIKELY = [
    (TAILS, r"X + Y \le 2" + _WITH + r"2\delta", r"X + Y \le 2" + _WITH + r"\delta"),
    (_DRAWS + r", iid; assume \mathbb{E}[X_1] = 0", _SUM % "2", _SUM % "0.5"),
    (_DRAWS + r"; assume \mathbb{E}[X_i \mid X_{1:i-1}] = 0", _SUM % "2", _SUM % "0.01"),
    (
        _DRAWS + r"; assume \Pr(X_i > 0) \le \delta",
        r"\max_{1 \le i \le n} X_i \le 0" + _WITH + r"n \delta",
        r"\max_{1 \le i \le n} X_i \le 0" + _WITH + r"\delta",
    ),
]


@pytest.mark.parametrize(("directives", "true", "false"), NEIGHBOURS)
def test_a_rate_is_proved_and_its_neighbour_refuted(directives, true, false):
    assert verdict(directives, true).verdict == "proved"
    assert verdict(directives, false).verdict == "refuted"


@pytest.mark.parametrize(
    ("directives", "step"),
    [
        ("let x > 0", "x^2 = O(x)"),  # true at 0, false at infinity
        (COUNTS, "n^2 = O(1)"),
        (COUNTS, r"R = O(\sqrt{n})"),  # R may depend on n
        (COUNTS + r"; assume d \le n", "d n = O(n)"),
        (COUNTS + r"; assume n \le 10", r"n^2 = o(n)"),
        (COUNTS, r"n \lesssim n \log n"),  # false at n = 1 alone
        (COUNTS, r"n \ge O(n^2)"),
        (COUNTS, r"2^{n} = 2^{O(n)}"),
        (COUNTS, r"2n \sim n"),
        (COUNTS + r"; let X_i \in [0, 1] random", r"\sum_{i=1}^n X_i = O(\sqrt{n})"),
        (COUNTS + r"; let a_i > 0", r"a_n = O(1)" + AS_N),
    ],
)
def test_no_verdict_where_conventions_disagree(directives, step):
    assert verdict(directives, step).verdict == "unchecked"


def test_the_words_say_which_limit_is_meant():
    step = "x^2 = O(x)"
    assert verdict("let x > 0", step, r"As $x \to 0$,").verdict == "proved"
    assert verdict("let x > 0", step, r"Let $x \to 0$. Then").verdict == "proved"
    assert verdict("let x > 0", step, "For large $x$,").verdict == "refuted"
    assert verdict("let x > 0", step, r"We saw what happens as $x \to 0$. Now").verdict == "unchecked"


def test_the_evidence_is_a_constant_or_a_path():
    assert "≤ 5 √(n d)" in say(verdict(COUNTS, r"2\sqrt{n} + 3\sqrt{d} \lesssim \sqrt{n d}").reason)
    assert say(verdict(COUNTS, r"n^2 \lesssim n").reason) == "fails at n = u: as u → ∞, n²/n tends to ∞"


def test_a_likely_bound_is_judged_by_its_probability():
    assert verdict(TAILS, r"X + Y \le 2", r"With probability at least $1 - 2\delta$,").verdict == "proved"
    assert verdict(TAILS, r"X + Y \le 2 \quad \text{w.p. at least } 1 - 2\delta").verdict == "proved"
    assert verdict(TAILS, r"X + Y \le 1", r"With probability at least $1 - 2\delta$,").verdict == "refuted"
    assert verdict(TAILS, r"X + Y \le 2", "With high probability,").verdict == "unchecked"
    assert verdict(TAILS, r"X + Y \le 2", "With probability one,").verdict == "refuted"


@pytest.mark.parametrize(("directives", "true", "false"), LIKELY)
def test_a_likely_bound_is_proved_and_its_neighbour_refuted(directives, true, false):
    assert verdict(directives, true).verdict == "proved"
    assert verdict(directives, false).verdict == "refuted"


def test_bounds_that_share_a_probability_are_not_proved_one_by_one():
    found = verdicts(TAILS, r"With probability at least $1 - \delta$, \[ X \le 1 \] and \[ Y \le 1. \]")
    assert [each.verdict for each in found] == ["unchecked", "unchecked"]


def test_nothing_is_proved_from_a_bound_that_is_only_likely():
    first, second = verdicts(TAILS, r"With probability at least $1 - \delta$, \[ X \le 1. \] Hence \[ X^2 \le 1. \]")
    assert first.verdict == "proved"
    assert second.verdict != "proved"


@pytest.mark.parametrize(
    ("directives", "step"),
    [
        (r"let z \in \mathbb{C}", r"\sqrt{z^2} = z"),
        (r"let z \in \mathbb{C}; define w = \log z", r"|w| = w"),
        (r"let A \in \mathbb{R}^{n \times n}", r"\operatorname{tr}(A) = \sum_{i=1}^n \lambda_i(A)"),
    ],
)
def test_notation_beyond_the_judges_is_neither_proved_nor_a_finding(directives, step):
    found = verdict(directives, step)
    assert found.verdict == "unchecked" or (found.guessed and found.verdict != "proved")

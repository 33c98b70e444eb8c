"""Rates and likely bounds, from the text to the verdict."""

import pytest

from proofsteps.report.sentences import say
from tests.judge.rates_and_chances import AS_N, COUNTS, LIKELY, RATES, TAILS
from tests.judging import judged
from tests.reading import document, notes


def verdicts(directives, text):
    return judged(notes(document(directives) + text))[1].judgements


def verdict(directives, step, words=""):
    return verdicts(directives, rf"{words} \[ {step} \]")[-1]


@pytest.mark.parametrize(("directives", "true", "false"), RATES)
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
    assert verdict("let x > 0", step, r"All limits are as $x \to 0$. Then").verdict == "proved"
    assert verdict("let x > 0", step, "For large $x$,").verdict == "refuted"
    assert verdict("let x > 0", step, r"We saw what happens as $x \to 0$. Now").verdict == "unchecked"


def test_an_order_that_is_never_defined_is_malformed():
    curvatures = r"let T \in \mathbb{N}; let a_t > 0; let R > 0; define A_t = \sum_{s=1}^t a_s"
    found = verdict(curvatures, r"R \le O\left(\sum_{t=1}^T \frac{1}{A_{t-1}}\right)")
    assert found.verdict == "malformed"
    assert "never defined" in say(found.reason)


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


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (r"With probability at least $1 - 2\delta$,", ["proved", "proved"]),
        (r"With probability at least $1 - \delta$,", ["proved", "refuted"]),
        (r"With probability at least $1 - \delta$ each,", ["unchecked", "unchecked"]),
        (r"With probability at least $1 - \delta/2$,", ["refuted", "refuted"]),
    ],
)
def test_the_bounds_of_a_sentence_share_its_probability(words, expected):
    assert [each.verdict for each in verdicts(TAILS, words + r" \[ X \le 1 \] and \[ Y \le 1. \]")] == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (r"With probability at least $1 - n\delta$, for all $i \in [n]$,", "proved"),
        (r"With probability at least $1 - \delta$, for all $i \in [n]$,", "refuted"),
        (r"For every $1 \le i \le n$, with probability at least $1 - \delta$,", "proved"),
        (r"With probability at least $1 - \delta$, for all even $i$,", "unchecked"),
    ],
)
def test_a_quantifier_after_the_probability_shares_it(words, expected):
    many = r"let n \in \mathbb{N}; let \delta \in (0, 1); let X_i \in [0, 2] random; assume \Pr(X_i > 1) \le \delta"
    assert verdict(many, r"X_i \le 1", words).verdict == expected


@pytest.mark.parametrize(
    ("words", "step", "expected"),
    [
        (r"With probability at most $\delta$,", "X > 1", "proved"),
        (r"With probability at most $\delta$,", r"X \le 1", "refuted"),
        (r"Except with probability $\delta$,", r"X \le 1", "proved"),
        (r"With probability at least $2/3$,", r"X \le 1", "proved"),
        (r"With probability $\delta$,", "X > 1", "unchecked"),
        (r"With probability greater than $1 - \delta$,", r"X \le 1", "refuted"),
        (r"With probability greater than $1 - 2\delta$,", r"X \le 1", "proved"),
        (r"With probability no less than $1 - \delta$,", r"X \le 1", "proved"),
        (r"With probability $0.3$,", r"X \le 1", "unchecked"),
        (r"This bound fails with probability at most $\delta$:", r"X \le 1", "unchecked"),
        (r"This bound fails with probability at most $\delta$:", "X > 1", "unchecked"),
        (r"With probability at least $1 - \delta$ we do not have", "X > 1", "unchecked"),
        (r"Conditionally on $Y$, with probability at least $1 - \delta$,", r"X \le 1", "unchecked"),
        (r"With probability at most $\delta$,", r"1 < X \le 5", "unchecked"),
        (r"With probability at most $\delta$, \[ X > 1 \] and", r"Y \le 1", "unchecked"),
        ("Except on $E$,", r"X^2 \le 1", "unchecked"),
        (r"On the event that $X \le 1$ is false,", r"X^2 \le 1", "unchecked"),
        (r"On the event $X \le 1$, $Y \le 1$,", r"X + Y \le 2", "unchecked"),
        ("On $E$,", r"X^2 \le 1", "proved"),
        ("On the event $E$,", r"X + Y \le 2", "refuted"),
        (r"On the event that $Y \le X$,", r"Y^2 \le X^2", "proved"),
        (r"Suppose that $E$ holds. We square.", r"X^2 \le 1", "proved"),
        (r"On $E$ little happens. We square.", r"X^2 \le 1", "refuted"),
        ("Outside $E$,", "X > 1", "unchecked"),
        (r"Suppose that $E$ holds. Then little happens. Otherwise,", "X > 1", "unchecked"),
        (r"Suppose that $E$ holds. Now suppose that it does not. Then", r"X \le 1", "unchecked"),
        (r"With probability $1 - \delta$, \[ X \le 1, \] and likewise", r"Y \le 1", "unchecked"),
        (r"With probability $1 - \delta$, the bound \[ Y \le 1 \] implies", r"X + Y \le 2", "unchecked"),
        (r"With probability $1 - \delta$, \[ X \le 1. \] On this event,", r"X^2 \le X", "proved"),
        (r"With probability $1 - \delta$, \[ X \le 1. \] On this event,", r"Y \le 1", "unchecked"),
    ],
)
def test_the_words_say_how_likely_or_on_which_event(words, step, expected):
    assert verdict(TAILS + r"; define E = \{X \le 1\}", step, words).verdict == expected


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

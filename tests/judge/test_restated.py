"""Steps that amount to other comparisons than their own, from the text to the verdict."""

import pytest

from proofsteps import check
from proofsteps.report.sentences import say
from tests.judge.restated_steps import (
    BLOCKS,
    COMPLEX,
    DENSITY,
    DISC,
    HERMITIAN,
    LINE,
    MODEL,
    NEIGHBOURS,
    REAL,
    SQUARE,
    WHOLE,
    blocks,
)
from tests.judging import judged
from tests.reading import document, notes


def verdict(directives, step, words=""):
    return judged(notes((document(directives) if directives else "") + rf"{words} \[ {step} \]"))[1].judgements[-1]


@pytest.mark.parametrize(("directives", "true", "false"), NEIGHBOURS)
def test_a_step_is_proved_and_its_neighbour_refuted(directives, true, false):
    assert verdict(directives, true).verdict == "proved"
    assert verdict(directives, false).verdict == "refuted"


@pytest.mark.parametrize(
    ("directives", "step", "words"),
    [
        ("", r"\sqrt{2} \approx 1.4145", ""),
        ("", r"e^{0.2} \approx 1.20", ""),
        ("", r"10! \approx 3{,}598{,}696", ""),
        ("", r"3 \times 1609 \approx 4.8", "In kilometres,"),
        (LINE, r"x + \int e^{-x^2} dx = x + \sqrt{\pi}", ""),
        (LINE, r"x^2 > 4 \iff x \in (2, \infty)", "Let $x > 0$. Then"),
        (BLOCKS, r"\det" + blocks(r"2I & C \\ 0 & D") + r"= 2 \det D", ""),
        (BLOCKS, r"\det" + blocks(r"M & A \\ A & B") + r"= \det(M) \det(B - A M^{-1} A)", ""),
        ("", r"\iint_{0 \le r \le 1} r \, dr \, d\theta = \pi", ""),
        ("", r"\iint_{x + y \le 1} 2 \, dx \, dy = 1", ""),
        ("", r"1900 \approx 1000", ""),
        ("", r"\sqrt{10} \approx 3.5", "One round of Newton's method gives"),
        ("", r"\int_0^1 x^2 dx \approx 0.344", ""),
        ("", r"\arctan 2 \approx 63.4", ""),
        ("", r"\cos 10 \approx 0.985", ""),
        ("", r"\log 1000 \approx 9.97", ""),
        ("", r"\frac{1}{400} \approx 2.5 \text{ ms}", ""),
        (REAL, r"\frac{\sin x}{x} \approx 1", ""),
        ("", r"17 = 2 \bmod 5", ""),
        ("", r"3^{-1} = 5 \bmod 7", ""),
        ("", r"3^{-1} \equiv 5 \pmod 7", ""),
        ("", r"-7 \bmod 3 = -1", ""),
        (r"let x \in \mathbb{R}", r"x^2 \equiv -1 \pmod{x^2 + 1}", ""),
        ("", r"\int \sqrt{x^2} \, dx = \frac{x^2}{2} + C", ""),
        ("", r"\int \frac{dy}{y} = k x + C", ""),
        (REAL, r"\int 0 \cdot x \, dx = \lfloor x \rfloor + C", ""),
        (REAL, r"x \int 2x \, dx = x^3 + C", ""),
        (REAL, r"\int \frac{dx}{x} = \ln(2x) + C = \ln x + C", ""),
        ("", r"e^{i} \ge 1 + i \cos 0", ""),
        (HERMITIAN, r"\langle z u, v \rangle = z \langle u, v \rangle", ""),
        (COMPLEX, r"\log(z w) = \log z + \log w", ""),
        (COMPLEX, r"\sqrt{z^2} = |z|", ""),
        (COMPLEX, r"(e^z)^t = e^{z t}", ""),
        (COMPLEX, r"z \le z + 1", ""),
        ("", r"(5 \pm 0.1)^2 = 25 \pm 1", ""),
        (LINE, r"\gcd(x^2 - 1, x + 1) = x + 1", ""),
        (MODEL.replace(" iid", ""), r"\mathbb{E}[Z \mid X = x] = 0", ""),
        (MODEL, r"\mathbb{E}[X \mid Y = x] = 0", ""),
        ("", r"\iint_{[0,1] \times [0,2]} x y^2 \, dy \, dx = 2/3", ""),
        (SQUARE, r"w \odot M w = M (w \odot w)", ""),
        (SQUARE, r"M - M^\top \succeq 0", ""),
        ("", r"\frac{4 \pm \sqrt{20}}{-2} = -2 \pm \sqrt{5}", ""),
        ("", r"\frac{3}{4} \approx 45", "In minutes,"),
        ("", r"3x \equiv x \pmod 2", "For all real $x$,"),
        (REAL, r"\log x = \frac{\ln x}{\ln 10}", ""),
        (WHOLE + r"; let \theta > 0", r"p(n \mid \theta) \propto \theta^n / n! \propto \theta^n", ""),
        ("let A, B finite set", r"|A \cup B| = |A| + |B| - |A \cap B|", ""),
        ("", r"\sum_{k=4}^n 2k = n(n+1) - 12", ""),
        ("", r"|e^{i\theta}| = 1", "The $i$-th rate is real, and"),
        ("", r"|e^{i\theta}| = 1", "Let $i$ be a real number. Then"),
        ("", r"|e^{i\theta}| = 1", "The interest is $i > 0$ a year. It is paid at once. Then"),
        ("", r"|e^{i\theta}| = 1", "The weights $w_i$ are fixed. Then"),
        (WHOLE, r"n = 2k \quad \text{for some } k \in \mathbb{Z}", "If $n$ is even, then"),
        (WHOLE, r"3 \mid n + 1", "Let $n$ be such that"),
        (SQUARE, r"\lambda_1(A) = \lambda_{\min}(A)", ""),
        (SQUARE, r"\lambda_1(A) = \lambda_{\max}(A)", ""),
        (SQUARE, r"A \otimes M = M", ""),
        (SQUARE, r"\|M\|_\infty \le \|M\|_F", ""),
        (LINE, r"(x + m)^2 \ne x^2 + m^2", ""),
        (LINE, r"x + m \in (0, 1)", "Choose $m$ so that"),
        (r"let X \sim \mathrm{Bernoulli}(1/2)", r"H(X) = 1", ""),
        (BLOCKS + r"; let S \subseteq [n]", r"w_S^\top D w_S \ge 0", ""),
    ],
)
def test_what_hangs_on_a_convention_is_neither_proved_nor_refuted(directives, step, words):
    assert verdict(directives, step, words).verdict not in ("proved", "refuted", "malformed")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\[ \int x \cos x \, dx = x \sin x + \cos x + C \]", "proved"),
        (r"\[ \int x \cos x \, dx = x \sin x - \cos x + C \]", "suspect"),
        (r"\[ \int \frac{dx}{\sqrt{1-x^2}} = \arccos x + C \]", "suspect"),
        (r"It would be wrong to write \[ \int x^2 dx = x^3 + C \]", "unchecked"),
        (r"\[ \int \sqrt{1 - \sin^2 x} \, dx = -\sin x + C \]", "unchecked"),
        (r"\[ \int \max(x, 5000) \, dx = x^2/2 + C \]", "unchecked"),
        (r"\[ \int \sqrt{x^2} \, dx = -x^2/2 + C \]", "unchecked"),
    ],
)
def test_an_antiderivative_without_directives_is_at_worst_suspect(tmp_path, text, expected):
    (path := tmp_path / "notes.tex").write_text(text)
    (step,) = check(path, cache=False, suggest=False).steps
    assert (step.verdict, step.guessed) == (expected, True)


def test_a_sum_that_starts_late_is_proved_where_the_text_keeps_its_end_from_being_early():
    assert verdict("", r"\sum_{k=4}^n 2k = n(n+1) - 12", r"Let $n \ge 3$. Then").verdict == "proved"
    assert verdict("", r"\sum_{k=m}^n 1 = n - m + 1").verdict == "proved"


def test_a_premise_does_not_follow_from_that_of_an_earlier_display():
    text = r"\[ |x| < 1 \implies x < 1 \] \[ x^2 < 4 \implies x < 2 \]"
    assert judged(notes(document(LINE) + text))[1].judgements[2].verdict != "follows"


def test_a_failure_says_which_comparison_fails():
    found = verdict(REAL, r"\int 2x \, dx = x^3 + C")
    assert say(found.reason).startswith("differentiated by x, it says that 2 x = ")
    assert found.counterexample


def test_each_alternative_of_a_conclusion_is_proved_with_it():
    found = judged(notes(document(LINE) + r"\[ x^2 = x + 2 \iff x = 2 \text{ or } x = -1 \]"))[1].judgements
    assert [each.verdict for each in found[1:]] == ["proved", "proved"]


def test_a_premise_does_not_come_from_another_premise():
    text = r"\[ x > 1 \implies x > 0 \] Dividing by two, \[ 2m > 2 \iff m > 1 \]"
    assert judged(notes(document(LINE) + text))[1].judgements[2].guessed


def test_algebra_under_a_supposition_that_no_world_meets_is_proved_without_it():
    impossible = WHOLE + "; assume n^2 = 2 m^2"
    assert verdict(impossible, "(3n - m)^2 = 9n^2 - 6nm + m^2").verdict == "proved"
    assert verdict(impossible, "(3n - m)^2 = 9n^2 - 3nm + m^2").verdict == "unchecked"


@pytest.mark.parametrize(
    ("directives", "true", "unsupported"),
    [
        (
            r"let a, b \in (0, 1); assume a(1-b) > 1/4; assume b(1-a) > 1/4",
            r"a(1-b) \cdot b(1-a) > 1/16",
            "a > 2",
        ),
        (WHOLE + r"; let k \in \mathbb{N}; assume n^2 = 2 m^2; assume n = 2k", "m^2 = 2 k^2", "m^2 = 3 k^2"),
        (LINE + "; assume x > m^2; assume x < -1", "x > -1/2", "x = 7"),
    ],
)
def test_a_step_towards_a_contradiction_is_proved_only_from_what_some_world_meets(directives, true, unsupported):
    assert [verdict(directives, each).verdict for each in (true, unsupported)] == ["proved", "unchecked"]


def test_alternatives_that_are_drawn_from_the_hypotheses_are_one_claim():
    def first(step):
        return judged(notes(document(LINE + "; assume x^2 = 4") + rf"Hence \[ {step} \]"))[1].judgements[0]

    assert first(r"x = 2 \text{ or } x = -2").verdict == first(r"x = \pm 2").verdict == "proved"
    assert first(r"x = \pm 3").verdict == "unchecked"
    lost = first(r"x = 2 \text{ or } x = -4")
    assert (lost.verdict, lost.guessed) == ("refuted", False)


def test_a_name_after_for_all_in_the_sentence_needs_no_directive():
    entries = r"let n \in \mathbb{N}; let a_i \in [0, 1]"
    assert verdict(entries, r"a_i^2 \le a_i", r"For all $i = 1, \dots, n$,").verdict == "proved"
    assert verdict(entries, r"a_i \le 1", r"For all $i \in [n]$,").verdict == "proved"
    assert verdict(entries, r"a_i \le 1", "Then").verdict == "malformed"


def test_the_sentence_may_name_the_variable_of_a_proportion():
    words = "As a function of $x$,"
    assert verdict(LINE, r"e^{-(x - m)^2} \propto e^{2 m x - x^2}", words).verdict == "proved"
    assert verdict(LINE, r"e^{-(x - m)^2} \propto e^{m x - x^2}", words).verdict == "refuted"


def test_a_probability_that_is_displayed_is_no_likely_bound():
    assert verdict("", r"1 - 0.9^{10} \approx 0.651", "One of them fails with probability").verdict == "proved"
    both = r"It fails with probability \[ 1/3 \approx 0.33, \] and else with probability"
    assert verdict("", r"2/3 \approx 0.97", both).verdict == "refuted"


@pytest.mark.parametrize(
    ("step", "is_true"),
    [
        (r"x \le m \iff \forall t > 0: x < m + t", True),
        (r"x \le m \iff x < m + t \quad \text{for all } t > 0", True),
        (r"x < m \iff x < m + t \quad \text{for all } t > 0", False),
        (r"\forall t > 0: x < m + t \implies x \le m", True),
        (r"(\forall s \in \mathbb{R}: s^2 + x s + m \ge 0) \iff m \ge 0", False),
        (r"\forall u \in \mathbb{R} \; \exists y \in \mathbb{R}: y > u", True),
        (r"\exists s \in \mathbb{R}: s^2 + 1 \le m", False),
    ],
)
def test_a_quantifier_binds_its_name_in_the_one_statement_that_has_it(step, is_true):
    assert verdict(LINE + "; let t > 0", step).verdict in (("tested", "proved") if is_true else ("refuted",))


@pytest.mark.parametrize(
    ("words", "sign", "is_guessed"),
    [
        ("So", r"\forall", False),
        ("So", "", True),
        ("Find $x$ with", r"\forall", True),
    ],
)
def test_for_all_declares_its_name_in_what_the_sentence_claims(words, sign, is_guessed):
    found = verdict(LINE, rf"t^2 \le x \quad {sign} t \in [0, 1]", words)
    assert (found.verdict, found.guessed) == ("refuted", is_guessed)


def test_a_gap_that_may_never_close_shows_no_existence():
    assert verdict(LINE, r"\exists s \in \mathbb{R}: e^s \le 0").verdict == "unchecked"
    assert verdict(LINE, r"\exists s \in \mathbb{R}: 1/s = 0").verdict == "unchecked"


def test_a_counterexample_gives_the_parameters_of_a_density():
    values = dict(verdict(DENSITY, r"\int_0^1 p(u)^2 du \le 1").counterexample.values)
    assert {"p", r"\mathrm{centre}(p)", r"\mathrm{scale}(p)"} == set(values)


def test_a_double_integral_is_taken_over_a_defined_set():
    assert verdict(DISC, r"\iint_D (x^2 + y^2) \, dA = \pi a^4/2").verdict in ("tested", "proved")
    assert verdict(DISC, r"\iint_D (x^2 + y^2) \, dy \, dx = 2 \pi a^3/3").verdict == "refuted"

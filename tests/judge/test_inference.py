"""Lines that follow from other lines, and theorems that follow from their proofs."""

import re

import pytest

from tests.judging import judged
from tests.reading import notes

FAR_AWAY = "\n\nMore words.\n\n" * 20
LEMMA = r"\begin{lemma}\label{gap} We have \[ a + c \le b \label{bound} \] \end{lemma}"


def verdicts(source, name="notes.tex"):
    return [each.verdict for each in judged(notes(source, name))[1].judgements]


def theorem(statement, proof):
    return rf"\begin{{theorem}} {statement} \end{{theorem}} \begin{{proof}} {proof} \end{{proof}}"


def in_proof(lines):
    return rf"\begin{{proof}} {lines} \end{{proof}}"


@pytest.mark.parametrize(
    "source",
    [
        r"\[ a \le b \le c \] So \[ 2a \le 2c \]",
        r"\[ m a = 2 b \] So for $m \in \N$, \[ 2 m a = 4 b \]",
        r"\[ y + z \le w \label{far} \]" + FAR_AWAY + r"By \eqref{far}, \[ y + z - 1 \le w \]",
        LEMMA + in_proof("Easy.") + r"By Lemma \ref{gap}, \[ a + c - 1 \le b \]",
        r"Let $0 < q < 1$. \[ u \le q u + w \] Rearranging, \[ u \le \frac{w}{1 - q} \]",
        r"\[ a + b \le c \] and \[ 2d \le a \] Adding, \[ b + 2d \le c \]",
        r"Let $s > 0$. \[ e^{s u} \le n e^{w} \] Taking logarithms, \[ s u \le \log(n e^{w}) \]",
        r"\[ 2a_t \le d_t - d_{t+1} + c \] Summing, \[ \sum_{t=1}^T 2a_t \le d_1 - d_{T+1} + cT \]",
        r"Let $q > 0$. \[ u_{t+1} \le q u_t \] Iterating, \[ u_n \le q^n u_0 \]",
        r"For all $x$, \[ g(x) \le 2 x \] In particular \[ g(y + 1) \le 2 y + 2 \]",
        r"Let $z_t > 0$. \[ z_t \le c_t \] Multiplying, \[ \prod_{t=1}^T z_t \le \prod_{t=1}^T c_t \]",
        r"\[ g(x) \le x^2 \] Integrating, \[ \int_0^1 g(x) \, dx \le \int_0^1 x^2 \, dx \]",
        r"Let $s > 0$. For all $t$, \[ w'(t) \le 0 \] Hence \[ w(s) \le w(0) \]",
        r"Let $c, d, x \in \R^n$. \[ c + d = 2 x \] So \[ \|c + d\|^2 + 1 = 4 \|x\|^2 + 1 \]",
        r"Let $h > 0$. \[ 2 u = a - h b \] So \[ |2 u| \le |a| + h |b| \]",
        r"\[ 2 e_j \le c \] Adding up, \[ \sum_{j=0}^{N-1} 2 e_j \le N c \]",
        r"Let $a, b, x \in \R^n$. \[ 2 b = 0 \] \[ (a - 2 b)^\top x \ge \|x\|^2 \] So \[ a^\top x + 1 \ge \|x\|^2 \]",
        r"Let $q > 0$. \[ \E[D_{t+1} \mid D_t] \le q D_t \] Iterating, \[ \E[D_n] \le q^n \E[D_0] \]",
        r"Let $X$ be a random variable, and $a > 0$. \[ a \E[F(X)] \le b + \E[G(X)] \] So"
        r" \[ \E[F(X)] \le (b + \E[G(X)]) / a \]",
        r"Let $g_k$ be a random variable, and $w_{k+1} = w_k - g_k$. \[ \E[F(w_{k+1})] \le \E[F(w_k)] - c \] Summing,"
        r" \[ \sum_{k=0}^{K-1} c \le F(w_0) - \E[F(w_K)] \]",
        r"\[ u + v \le b \] and \[ u + v \ge -b \] So \[ |u + v| \le b \]",
        r"\[ R \le a + b \] \[ p + q \le 1 \] \[ u + v \le 1 \] Therefore \[ R \le a + b + 1 \]",
    ],
)
def test_a_line_follows_from_earlier_ones(source):
    assert verdicts(source)[-1] == "follows"


def test_a_reference_in_markdown_is_a_citation():
    source = "$$ y + z \\le w $$ {#eq-far}" + FAR_AWAY + "Using @eq-far,\n$$ y + z - 1 \\le w $$"
    assert verdicts(source, "notes.qmd")[-1] == "follows"


@pytest.mark.parametrize(
    "source",
    [
        r"\[ y + z \le w \]" + FAR_AWAY + r"So \[ y + z - 1 \le w \]",
        r"\[ u \le q u + w \] Rearranging, \[ (1 + q) u \le w \]",
        r"For real $m \in \R$, \[ a + b \le c \] Multiplying, \[ m (a + b) \le m c \]",
        r"\[ a + b \le c \] and \[ a + b \ge c + 1 \] So \[ a + 7 b \le 3 c \]",
        LEMMA + in_proof(r"By \eqref{bound}, \[ a + c - 1 \le b \]"),
        LEMMA + r"Proof. By \eqref{bound}, \[ a + c - 1 \le b \]",
        in_proof(r"Case 1: $x > 0$. Then \[ y + x \le z \] Case 2: $x \le 0$. So \[ y + x \le z + 1 \]"),
        in_proof(
            r"Suppose, for contradiction, that $u > 0$. Then \[ y + u \le z \] which is absurd. "
            r"So \[ y + u \le z + 1 \]"
        ),
        r"\begin{lemma} For $0 \le x \le 1$, \[ g(x) \le x \] \end{lemma} By the lemma, \[ g(2) + 1 \le 3 \]",
        r"\[ z_t \le c_t \] Multiplying, \[ \prod_{t=1}^T z_t \le \prod_{t=1}^T c_t \]",
        r"Let $s \in \R$. For all $t$, \[ w'(t) \le 0 \] Hence \[ w(s) \le w(0) \]",
        r"For $x \in [0, 1]$, \[ g(x) \le x^2 \] Integrating, \[ \int_0^2 g(x) \, dx \le \int_0^2 x^2 \, dx \]",
        r"\[ g(x) \le x^2 \] Differentiating, \[ \frac{d}{dx} g(x) \le 2 x \]",
        r"\[ u + v \le b \] So \[ |u + v| \le b \]",
    ],
)
def test_what_only_looks_plausible_does_not_follow(source):
    assert verdicts(source)[-1] not in ("proved", "follows")


def test_only_the_wrong_line_is_blamed():
    source = (
        "% proofsteps: let x, y \\in \\R\n" r"\[ (x+y)^2 \le x^2 + y^2 \] Therefore \[ (x+y)^2 + 1 \le x^2 + y^2 + 1 \]"
    )
    assert verdicts(source) == ["refuted", "follows"]


def test_a_step_names_the_lines_that_it_rests_on():
    planned, conclusion = judged(notes(r"\[ a + b \le c \] and \[ u + v \le w \] Hence \[ 2a + 2b \le 2c \]"))
    assert conclusion.supports[-1] == (planned.entries[0],)


@pytest.mark.parametrize(
    ("statement", "proof"),
    [
        (
            r"We have $R \le 2 \sqrt{T}$.",
            r"For any $s > 0$, \[ R \le s + T/s. \] Choose $s = \sqrt{T}$. \[ R \le s + T/s = 2\sqrt{T} \]",
        ),
        (
            r"For all $n \ge 0$, $u_n \le u_0 + 2n$.",
            r"For every $n \ge 0$, \[ u_{n+1} \le u_n + 2. \] The claim follows by induction.",
        ),
        (
            r"Let $x \in \R$. Then $g(x) \le |x|$.",
            r"Case 1: $x \ge 0$. Then $g(x) \le x$. Case 2: $x < 0$. Then $g(x) \le -x$.",
        ),
    ],
)
def test_a_theorem_follows_from_its_proof(statement, proof):
    assert verdicts(theorem(statement, proof))[0] == "follows"


@pytest.mark.parametrize(
    ("statement", "proof"),
    [
        (r"We have $R \le \sqrt{T}$.", r"\[ R \le 2 \sqrt{T} \]"),
        (r"We have $s \ge \max\{1, c\}$.", r"If the trial is accepted, then $s \ge 1$. Otherwise $s \ge c$."),
        (r"Let $x \in \R$. Then $g(x) \le |x|$.", r"Case 1: $x \ge 0$. Then $g(x) \le x$."),
        (r"Let $x \in \R$. Then $g(x) \le x$.", r"Suppose that $x \ge 1$. Then \[ g(x) \le x - 1 \]"),
        (
            r"For all $n \ge 1$, $u_n \le n$.",
            r"Assume that the claim holds for $n$. Then \[ u_{n+1} \le u_n + 1 \le n + 1 \]",
        ),
    ],
)
def test_a_theorem_that_its_proof_does_not_show(statement, proof):
    assert verdicts(theorem(statement, proof))[0] not in ("proved", "follows")


def test_a_named_sum_telescopes_over_a_projected_recurrence():
    setting = (
        r"Let $K \subseteq \R^d$ be closed and convex, $u, x_1 \in K$ and $\eta > 0$. "
        r"Set $x_{t+1} = \Pi_K(x_t - \eta g_t)$ and $R = \sum_{t=1}^T a_t$. "
    )
    lines = r"\[ a_t \le \|x_t - u\|^2 - \|x_{t+1} - u\|^2 \] Summing, \[ R \le \|x_1 - u\|^2 - \|x_{T+1} - u\|^2 \]"
    assert verdicts(setting + in_proof(lines))[-1] == "follows"


def test_a_second_moment_is_carried_through_a_noisy_recurrence():
    setting = (
        r"Let $Z_1, Z_2, \dots$ be i.i.d. with mean $0$ and variance $v$, $w_{t+1} = q w_t + Z_{t+1}$, "
        r"and $m_t = \E[w_t^2]$. "
    )
    assert verdicts(setting + in_proof(r"Squaring, \[ m_{t+1} = q^2 m_t + v \]"))[-1] == "proved"


@pytest.mark.parametrize(
    ("counter", "supposition"), [("H", "If the formula holds for $H$"), ("n", "Assume it holds for $n$")]
)
def test_an_induction_may_run_on_any_letter(counter, supposition):
    statement = r"For each integer $n \ge 0$, \[ \sum_{j=0}^n \frac{j}{2^j} = 2 - \frac{n+2}{2^n} \]"
    step = r"\[ \sum_{j=0}^{n+1} \frac{j}{2^j} = 2 - \frac{n+2}{2^n} + \frac{n+1}{2^{n+1}} = 2 - \frac{n+3}{2^{n+1}} \]"
    statement, step = (re.sub(r"(?<![a-z])n(?![a-z])", counter, each) for each in (statement, step))
    assert verdicts(theorem(statement, f"{supposition}, then {step}"))[0] == "proved"


@pytest.mark.parametrize(
    "source",
    [
        theorem(
            r"Let $u_1 \le 1$ and $u_{k+1} \le u_k / 2 + 1$ for all $k$. For all $k \ge 1$, \[ u_k \le 2 \]",
            r"If the bound holds for some $k \ge 1$, then \[ u_{k+1} \le \frac{u_k}{2} + 1 \le 2 \]",
        ),
        theorem(
            r"Let $r_0 \le 1$. For all $k \ge 0$, \[ r_k \le 2^{-k} \]", r"For $k \ge 1$ we get \[ r_k \le 2^{-k} \]"
        ),
    ],
)
def test_a_theorem_rests_on_a_step_for_some_k_and_on_its_first_value(source):
    assert verdicts(source)[0] in ("proved", "follows")


def test_a_label_of_bookdown_is_no_part_of_its_line():
    source = "$$ y + z \\le w. (\\#eq:far) $$" + FAR_AWAY + "Using \\@ref(eq:far),\n$$ y + z - 1 \\le w $$"
    assert verdicts(source, "notes.Rmd")[-1] == "follows"


def test_a_strict_bound_on_an_absolute_value_stays_strict():
    assert verdicts(r"\[ |u + v| < b \] So \[ u + v < b \]")[-1] == "follows"


def test_what_is_said_of_a_special_point_is_not_said_of_every_point():
    lines = r"Let $y$ be a point where $g$ is least. Then \[ g(y) \le m + 1 \] So \[ g(z + 1) \le m + 1 \]"
    assert verdicts(in_proof(lines))[-1] not in ("proved", "follows")


def test_the_first_value_is_a_case_of_its_own():
    statement = r"Let $r_0 \le 2$. For all $k \ge 0$, \[ r_k \le 2^{-k} \]"
    assert verdicts(theorem(statement, r"For $k \ge 1$ we get \[ r_k \le 2^{-k} \]"))[0] not in ("proved", "follows")


@pytest.mark.parametrize(("bound", "passes"), [("n / 2", True), ("2 n", False)])
def test_a_step_is_tried_under_the_facts_that_it_does_not_name(bound, passes):
    setting = rf"Let $n$ and $r$ be integers with $0 < r \le {bound}$, and let $p = r / n$."
    step = r"\[ \sum_{i=0}^n \binom{n}{i} p^i (1-p)^{n-i} \ge \sum_{i=0}^1 \binom{n}{i} p^i (1-p)^{n-i} \]"
    assert (verdicts(setting + in_proof(step))[-1] in ("proved", "tested")) == passes


def test_an_abbreviation_outlasts_its_sentence():
    assert verdicts(r"With $z = h c$ it reads \[ y + z \le 1 \]" + "\n\n" + r"Now \[ z^2 = h^2 c^2 \]")[-1] == "proved"


@pytest.mark.parametrize(
    "source",
    [
        r"Let $S \sim \mathrm{Bin}(n, p)$ with $p \in [0, 1]$. Put $Z = S + 1$. \[ \mathbb{E} Z = n p + 1 \]",
        r"Newton's method for $f(x) = x^2 - 2$ needs \[ f(y + 1) - f(y) = 2 y + 1 \]",
    ],
)
def test_a_law_and_a_function_are_taken_from_their_sentence(source):
    assert verdicts(source)[-1] in ("proved", "tested")

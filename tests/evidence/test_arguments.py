"""Slips that show only against the argument around them, beside their mended twins."""

import pytest

FACTOR = (
    r"Let $0 < \mu \le L$, and let $y_j$ be the output of stage $j$. Put $k = \lceil \sqrt{%s L / \mu} \rceil$."
    r"\begin{proof} \[ g(y_{j+1}) \le \frac{4 L}{\mu k^2} g(y_j) \le \frac12 g(y_j) \] \end{proof}"
)
UNROLLED = (
    r"Let $0 < q < 1$, and let $d_t$ be the gap in round $t$. \begin{proof} \[ d_{t+1} = q d_t \]"
    r" and iterating, \[ d_t = q^{%s} d_0 \] \end{proof}"
)
SQUARED = (
    r"Let $n \ge 1$, and let $D > 0$ be the gap of our arm. \begin{proof} \[ D \le 2 \sqrt{2 / n} \]"
    r" Squaring both sides, \[ D^2 \le \frac{%s}{n} \] \end{proof}"
)
COUNTED = (
    r"Let $n \ge 2$, $c > 0$ and $m = n \ln n + %s$. \begin{proof} Open the first $m$ boxes."
    r" \[ n \left(1 - \frac1n\right)^m \le n e^{-m/n} \le n e^{-\ln n - c} \] \end{proof}"
)
LISTED = (
    r"A shop pays $K > 0$ per order and $h > 0$ per unit. \begin{proof} Take $q = \sqrt{%s K / h}$. Then"
    r" \[ \frac{2K}{2q} + \frac{hq}{2} = \frac{K}{q} + \frac{hq}{2} = \sqrt{2Kh} \] \end{proof}"
)
PRICES = (
    r"Let $w > 0$ and $p_1, p_2 > 0$. \begin{proof} Put $a = w / p_1$ and $b = w / p_%s$. Then"
    r" \[ p_1 a + p_2 b = w + w = 2 w \] \end{proof}"
)

TELESCOPED = (
    r"Let $d_k$ be the distance and $r_k$ the residual. \begin{proof} \[ d_{k+1}^2 \le d_k^2 - r_k^2 \]"
    r" Summing, \[ \sum_{k=1}^n r_k^2 \le d_1^2 - d_{%s}^2 \] \end{proof}"
)
BALANCED = (
    r"Let $a, c > 0$. \begin{proof} For any $B > 0$, \[ R \le a B + c / B \] Equating the terms gives"
    r" $B = \sqrt{%s}$, and \[ R \le a B + c / B = 2 \sqrt{a c} \] \end{proof}"
)
PLUGGED_IN = (
    r"Let $R$ be the risk, $a > 0$ and $x > %s$. \begin{proof} For any $s > 0$, \[ R \le a s^2 - 2 (x - a) s \]"
    r" Plugging in $s = (x - a) / a$, \[ R \le -\frac{(x - a)^2}{a} \] \end{proof}"
)
REVERSED = r"Let $y$ be the yield. \begin{proof} \[ G(y) \le (y + 1)^2 + y^2 %s 2 (y + 1)^2 + 2 y^2 + 1 \] \end{proof}"
SOLVED = (
    r"Let $a, b, c > 0$, and let $q$ be the output. \begin{proof} By symmetry \[ b q + c = a - b q \] so"
    r" \[ q = \frac{a - c}{2 b} \] The price is \[ P = a - b q + b^2 = b^2 + \frac{a + %s}{2} \] \end{proof}"
)
SOLVED_FOR = (
    r"Let $0 < a < 1$, $s > 0$, $d > 0$, and let $k > 0$ be the steady state. \begin{proof} \[ s k^a = d k \]"
    r" so that \[ k = \left(\frac{s}{d}\right)^{\frac{1}{%s}} \] \end{proof}"
)
ABBREVIATED = (
    r"Let $u$ be the gain, $v$ be the loss, and $0 < m < M$. \begin{theorem}"
    r" \[ u^2 (v + 1) \le \frac{(M %s m)^2}{M m} \]"
    r" \end{theorem} \begin{proof} Write $a = u^2$ and $b = v + 1$. Then"
    r" \[ a b \le \frac{(M + m)^2}{M m} \] \end{proof}"
)


@pytest.mark.parametrize(
    "setting",
    [
        r"Let $M$ be the loss of the method, and $W$ the total weight. Fix $0 < c < 1$ and $m > 0$.",
        r"Take a tree of weight $W$. Fix $0 < c < 1$ and $m > 0$.",
    ],
)
def test_a_name_that_only_words_explain_raises_no_alarm(project, setting):
    source = setting + r"\begin{proof} Hence \[ W + m \ge (1 - c)^m + 2 c m^2 + c \] \end{proof}"
    assert verdicts(project, source) == ["unchecked"]


def verdicts(project, source):
    project.write("notes.tex", source)
    return project.run("check", "notes.tex", "--no-suggest", "--format", "json").verdicts


@pytest.mark.parametrize(
    ("source", "slip", "mend"),
    [
        (FACTOR, "4", "8"),
        (SOLVED_FOR, "a - 1", "1 - a"),
        (ABBREVIATED, "-", "+"),
        (PLUGGED_IN, "0", "a"),
        (REVERSED, r"\ge", r"\le"),
        (SOLVED, "b c", "c"),
        (UNROLLED, "t+1", "t"),
        (SQUARED, "4", "8"),
        (COUNTED, "c", "c n"),
        (LISTED, "", "2"),
        (PRICES, "1", "2"),
        (TELESCOPED, "n", "n+1"),
        (BALANCED, "a / c", "c / a"),
    ],
    ids=[
        "factor",
        "solved for",
        "abbreviated",
        "plugged in",
        "reversed",
        "solved",
        "unrolled",
        "squared",
        "counted",
        "listed",
        "prices",
        "telescoped",
        "balanced",
    ],
)
def test_a_slip_is_suspect_and_its_mend_is_not(project, source, slip, mend):
    assert "suspect" in verdicts(project, source % slip)
    assert "suspect" not in verdicts(project, source % mend)


def test_a_relative_clause_may_say_what_makes_a_step_true(project):
    setting = r"Let $A$ be a symmetric $n \times n$ matrix whose eigenvalues lie in $[0, M]$, where $M > 0$."
    assert verdicts(project, setting + r"\begin{proof} \[ \|A\| \le M \] \end{proof}") == ["unchecked"]


def test_a_slip_between_two_steps_of_a_proof_is_one_finding(project):
    project.write(
        "notes.tex",
        r"Let $x, g \in \mathbb{R}^d$, $\eta > 0$ and $\|g\| \le G$. \begin{proof} \[ \|x - \eta g\|^2"
        r" = \|x\|^2 - 2 \eta \langle x, g \rangle + \eta \|g\|^2"
        r" \le \|x\|^2 - 2 \eta \langle x, g \rangle + \eta^2 G^2 \] \end{proof}",
    )
    assert "1 finding." in project.run("check", "notes.tex", "--no-suggest").out


@pytest.mark.parametrize(
    "source",
    [
        r"In what follows $p, q > 1$ are conjugate, that is, $1/p + 1/q = 1$."
        r" \begin{proof} \[ \frac{2}{2p} + \frac{2}{2q} = \frac1p + \frac1q = 1 \] \end{proof}",
        r"For an integer $n \ge 1$ put $x_i = i / n$. \begin{proof} \[ x_{i+1}^2 \le x_{i+1} \le 1 \] \end{proof}",
    ],
)
def test_what_is_explained_or_goes_without_saying_raises_no_alarm(project, source):
    assert "suspect" not in verdicts(project, source)


def test_an_equation_at_the_end_of_a_given_chain_is_not_forgotten(project):
    given = (
        r"\begin{definition} A partition has points such that \[ a = x_0 < x_1 < \cdots < x_n = b \] \end{definition}"
    )
    step = r"Let $b > a$. \begin{proof} \[ \sum_{i=1}^n (x_i - x_{i-1}) = x_n - x_0 = b - a \] \end{proof}"
    assert "suspect" not in verdicts(project, given + step)


@pytest.mark.parametrize(
    "source",
    [
        r"\begin{lemma} Let $c > 0$. If $c < 1$, then \[ c^2 \le c \] If $c > 1$, then $c$ is large. \end{lemma}",
        r"\begin{lemma} Let $a, b > 0$. Suppose $a$ and $b$ are rational and \[ a + 1 = 2 b \] Then \[ a < 2 b \]"
        r" \end{lemma}",
        r"\[ 0 = L(x) + L(1/x) \] So \[ \lim_{x \to 0} L(x) = \lim_{x \to 0} -L(1/x) = \lim_{x \to \infty} -L(x) \]",
    ],
)
def test_a_later_part_a_second_supposition_and_a_change_of_variable_are_no_slips(project, source):
    assert "suspect" not in verdicts(project, source)


def test_a_short_claim_is_held_against_the_proof_that_a_directive_gives_it(project):
    source = "\n".join(
        (
            r"% proofsteps: let x \in [0, 1]",
            r"% proofsteps: define R = \sin(\sin(x)) \Gamma(x + 1)^x - \operatorname{erf}(x) / 9",
            r'% proofsteps: claim "Bound"',
            r"\[ R \le x \]",
            r"% proofsteps: prove",
            r"\[ R \le x + x = 2 x \]",
        )
    )
    assert verdicts(project, source)[0] == "suspect"

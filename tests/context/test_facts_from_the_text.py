import pytest

from proofsteps.context.notes import notes_of
from proofsteps.language.chains import Chain, Step
from proofsteps.language.printing import text
from proofsteps.read.document.scan import scan_text
from proofsteps.report.sentences import say


def last_step(source: str, name: str = "notes.tex") -> Step:
    return [step for item in notes_of(scan_text(source, name)).items if isinstance(item, Chain) for step in item.steps][
        -1
    ]


def facts(source: str, name: str = "notes.tex") -> set[str]:
    """What the last step takes from the text, without spaces."""
    context = last_step(source, name).context
    found = [f"{text(each.head)}:={text(each.body)}" for each in context.definitions]
    found += [text(each.claim) for each in context.hypotheses]
    for each in context.declarations:
        if each.guess and say(each.guess.reason).startswith(("the text", "a display")):
            words = [quality.kind for quality in each.properties]
            words += ["iid"] * bool(each.randomness and each.randomness.identical)
            found.append(f"{text(each.var)}:{','.join(words) or (each.domain and text(each.domain))}")
    return {each.replace(" ", "") for each in found}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"Let $y = 2x$. \[ y^2 = 4x^2 \]", {"y:=2x"}),
        (r"\[ y^2 = 4x^2, \] where $y = 2x$.", {"y:=2x"}),
        (r"\[ y = 2x \] Now \[ y^2 = 4x^2 \]", {"y:=2x"}),
        (r"Let $y = 3x$. Now let $y = 2x$. \[ y^2 = 4x^2 \]", {"y:=2x"}),
        (r"Let $y = 2x$. Now let $y \in \R$. \[ y^2 = 4x^2 \]", set()),
        (r"Put $f(u) := u^2$. \[ 1 + f(x) = 1 + x^2 \]", {"f(u):=u²"}),
        (r"Let $f_t(x_t) = x_t z_t$. \[ 1 + f_1(u) = 1 + u z_1 \]", {"f_t(x):=xz_t"}),
        (r"Set $w_{1,i} = 1$, $w_{t+1,i} = 2 w_{t,i}$. \[ 1 + w_{2,1} = 3 \]", {"w_{1,i}:=1", "w_{t+1,i}:=2w_{t,i}"}),
        (r"\[ \sum_{i=1}^n a_i = \sum_{i=1}^k a_i + \sum_{i=k+1}^n a_i \]", {"k+1≤n+1"}),
        ("If it is low, let $a_{k+1} = a_k$.\n\nSo far so good.\n\n\\[ 2 a_2 = a_1 \\]", set()),
        (r"Update $x_{t+1} \leftarrow x_t - g_t$. \[ x_2 - x_1 = -g_1 \]", {"x_{t+1}:=x_t-g_t"}),
        (r"We rescale by $Z = a + b$. So far so good. \[ 2 Z = 2a + 2b \]", {"Z:=a+b"}),
        (r"Let $x^+ = x - g$. \[ 2 x^+ = 2x - 2g \]", {"x^+:=x-g"}),
        (r"\begin{align} u &= 2 s \\ u + 1 &= 2 s + 1 \end{align}", {"u:=2s"}),
        (r"We see $b \ge 2$ labelled examples. \[ b^2 \ge b \]", {"b:{2,…}"}),
        (r"Let $p$ be the probability of heads. \[ p^2 \le p \]", {"p:[0,1]"}),
        (r"Let $|g(u)| \le B$. \[ B \le 2 B \]", {"B:[0,∞)"}),
        ("For $h > 0$ set \\[ D = 1 / h. \\] So much.\n\nLater, \\[ h \\le 2 h \\]", {"h:(0,∞)"}),
        (r"If $r \le 1$ we stop, so assume $r > 1$. \[ r \le r^2 \]", {"r:(1,∞)"}),
        (r"Let $X$ be random with positive variance. \[ X \le 2 X \]", set()),
        (r"\[ a \le u^2 + c \] Call this bound $g(u)$. \[ 1 + g(2) = 5 + c \]", {"g(u):=u²+c"}),
        (r"Let $b_1 \ge \dots \ge b_n > 0$. \[ b_j \le 2 b_1 \]", {"b:(0,∞)", "b_1≥b_iforeveryi"}),
        (r"Let $z_1, \dots, z_m$ be real. \[ 1 + \sum_i z_i = 1 + z_1 \]", {"N_i:=m"}),
        (r"\begin{lemma} Let $S_n = \sum_{j=1}^n j^2$. \end{lemma} \[ 1 + S_2 = 6 \]", {"S_n:=Σ_{j=1}^nj²"}),
        (r"Let $|f''| \le K$. \[ f''(u) \le K \]", {"|d/dx(f′(x))|_{x=u}|≤K", "K:[0,∞)"}),
        (r"Let $G$ be the event that $|Y| \le r$. \[ \Pr(|Y| > r) \le 2 e^{-r} \]", set()),
        ("The cost is \\[ J = q x^2, \\qquad q > 0. \\] So much.\n\nLater, \\[ q \\le 2 q \\]", {"q:(0,∞)"}),
        (
            r"Let $c = s (1 - s)$. \begin{lemma} It is largest at $s = a$: \[ c \le 1 \] \end{lemma}"
            r"\begin{proof} \[ s - s^2 \le a \] \end{proof}",
            set(),
        ),
        (
            r"Let $y = a + u$. \begin{lemma} \[ J \ge 1 \] and the input $u = 2 x$ attains it. \end{lemma}"
            r"\begin{proof} \[ u^2 + 1 \ge 2 x \] \end{proof}",
            set(),
        ),
        (
            r"\begin{lemma} \[ J \ge 1 \] with equality at $c^* = 2 x$. \end{lemma}"
            r"\begin{proof} \[ 1 + c^* = 2 x + 1 \] \end{proof}",
            {"c*:=2x"},
        ),
        (r"It leaves the variance, so for any $b$ \[ b^2 \ge b \]", set()),
        (r"It is largest at $b = a$. Hence \[ U(b) \ge U(a) \]", set()),
        ("For $n = 2^k$ we define $c = 3 n$.\n\nSo far so good. \\[ 2 n = 2^{k+1} \\]", {"n:=2^k"}),
        ("For instance, $g(x) = x^2$ is convex.\n\nIn general \\[ 1 + g(0) = 1 \\]", set()),
        (r"For example, take $g(x) = x^2$. Then \[ 1 + g(0) = 1 \]", {"g(x):=x²"}),
        (r"We have $\mathbb{E}[Y] = m$ with variance $v$. \[ v = 2 v \]", set()),
        (r"\section{A} Set $\delta = 2 c$. \section{B} \[ 2 \delta = 4 c \]", set()),
        (r"Logarithms are to base two, and $y = \log x$. \[ 2^y = x \]", {"y:=log_2(x)"}),
        (r"For $k = 1, 2$, \[ k^2 \le 2 k \]", {"k:{1,2}"}),
        (r"Let $X$ take values in $[0, 1]$. \[ X^2 \le X \]", {"X:[0,1]"}),
        (r"Let $\kappa = 2 n$. More than $\kappa$ is pointless. \[ 2 \kappa = 4 n \]", {"κ:=2n"}),
        (r"For $\eta > 0$, \[ \eta x^2 \ge 0 \]", {"η:(0,∞)"}),
        (r"Fix $p \in [0, 1]$. \[ p^2 \le p \]", {"p:[0,1]"}),
        (r"Let $a_1, \dots, a_n \ge 0$. \[ \sum_{i=1}^n a_i \ge 0 \]", {"a:[0,∞)"}),
        (r"\[ a + c \le b + c \quad \text{(since $a \le b$)} \]", {"a≤b"}),
        (r"If $x > 0$, fine. If $x < 0$, then \[ x^3 \le 0 \]", {"x:(-∞,0)"}),
        (r"Suppose $f$ is convex. \[ 2 f(x) \le f(x - y) + f(x + y) \]", {"f:convex"}),
        (r"Take a convex function $f$. \[ 2 f(x) \le f(x - y) + f(x + y) \]", {"f:convex"}),
        (r"Let $f$ be $L$-smooth. \[ \|\nabla f(x) - \nabla f(y)\| \le L \|x - y\| \]", {"f:smooth", "L:(0,∞)"}),
        (r"Here $\nabla f$ is $2$-Lipschitz. \[ \|\nabla f(x) - \nabla f(y)\| \le 2 \|x - y\| \]", {"f:smooth"}),
        (r"Here $f$ is not convex. \[ 2 f(x) \le f(x - y) + f(x + y) \]", set()),
        (r"We show that $f$ is convex. \[ 2 f(x) \le f(x - y) + f(x + y) \]", set()),
        (r"Let $A$ be a symmetric matrix. \[ x^\top A y = y^\top A x \]", {"A:symmetric"}),
        (r"Let $X_1, \dots, X_n$ be i.i.d. \[ 2 \mathbb{E}[X_1] = \mathbb{E}[X_1 + X_2] \]", {"X:iid"}),
        (r"Let $y = 2x$. Let $x = 2y$. \[ 4y = 2x \]", {"x:=2y", "y=2x"}),
        (r"Let $g = 2t$. \[ \sum_{t=1}^n g = n g \]", set()),
    ],
)
def test_what_is_taken_from_the_text(source: str, expected: set[str]) -> None:
    assert facts(source) == expected


def test_a_proof_has_the_hypotheses_of_its_theorem_but_not_its_claim() -> None:
    theorem = r"\begin{lemma} If $a \le b$, then $c = 2a$ and \[ d = 2b. \] \end{lemma}"
    assert facts(theorem + r"\begin{proof} \[ a + c \le b + d \] \end{proof}") == {"a≤b"}
    assert facts(theorem + r"\begin{proof} \end{proof} \[ a + c \le b + d \]") == set()
    assert facts("**Lemma 1.** If $a \\le b$, then\n$$d = 2b$$\n\n**Proof.**\n$$a + b \\le b + d$$", "n.md") == {"a≤b"}


def test_a_step_is_not_its_own_premise() -> None:
    assert facts(r"Hence $a + 1 \le b^2$, that is, \[ a + 1 \le b^2 \]") == set()


def test_a_guess_has_its_place() -> None:
    (definition,) = last_step("Words.\nLet $y = 2x$.\n\\[ y^2 = 4x^2 \\]").context.definitions
    assert definition.guess is not None
    assert definition.guess.span is not None
    assert (definition.guess.span.line, definition.guess.span.column) == (2, 5)


@pytest.mark.parametrize(
    ("step", "positive"),
    [
        (r"\frac{a}{2L} \le \frac{a}{L}", {"L"}),
        (r"\frac{1}{x} \le \epsilon", {r"\epsilon"}),
        (r"\sqrt{L^2} / L = 1", set()),
    ],
)
def test_signs_that_go_without_saying(step: str, positive: set[str]) -> None:
    declarations = last_step(rf"\[ {step} \]").context.declarations
    assert {each.var.name for each in declarations if each.guess and "positive" in say(each.guess.reason)} == positive


def test_directives_leave_nothing_to_guess() -> None:
    assert not last_step("% proofsteps: let x, y \\in \\R\nLet $y = 2x$. \\[ y^2 = 4x^2 \\]").context.guesses


@pytest.mark.parametrize(
    ("source", "is_assumed"),
    [
        (r"\[ y = 2x \]", True),
        (r"Suppose that \[ x^2 \le y \]", True),
        (r"Let $y = 2x$. Then \[ y = x + x \]", False),
        (r"Then, by the condition, \[ x^2 \le y \]", False),
        (r"\[ x = x^2 + 1 \]", False),
        (r"\begin{theorem} We have \[ y = 2x \] \end{theorem}", False),
    ],
)
def test_definitions_and_hypotheses_are_assumed(source: str, is_assumed: bool) -> None:
    preset = last_step(source).preset
    assert (preset is not None and preset.verdict == "assumed") == is_assumed


FAR_AWAY = "\n\nMore words.\n\n" * 20


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"Suppose $a + b = c + d = 1$. Then \[ 2(c + d) = 2 \]", {"c+d=1"}),
        (r"Let $c_1 = \dots = c_n = 2$. \[ \sum_{i=1}^n c_i = 2n \]", {"c_i=2foreveryi"}),
        (r"Let $D_1(i) = 1/m$. \[ m D_1(j) = 1 \]", {"D_1(i):=1/m"}),
        (r"Losses $\ell_t(i) \in [0, 1]$." + FAR_AWAY + r"\[ \sum_{j=1}^K \ell_t(j) \le K \]", {"ℓ:ℝ→[0,1]"}),
        (r"If $f(x) > 0$, then \[ f(x) + f(y) > f(y) \]", {"f(x)>0"}),
        (r"Let $u$ be a minimizer of $f$ over $K$. \[ f(u) \le f(v) \]", {"u:=argmin_{z∈K}f(z)"}),
        (r"Let $u$ be a local minimizer of $f$. \[ f(u) \le f(v) \]", set()),
        (r"So $a + 1 \le b + c \le d$", set()),
        (r"\[ \langle g, x \rangle \le \|g\|_* \|x\| \]", {"|⟨g,x⟩|≤norm_*(g)‖x‖"}),
    ],
)
def test_standing_assumptions(source: str, expected: set[str]) -> None:
    assert facts(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"The noise $Z$ has zero mean. \[ \mathbb{E}[Z + c] = c \]", {"E[Z]=0"}),
        (r"Let $Y_1, \dots, Y_n$ have mean $m$. \[ \sum_{i=1}^n \mathbb{E}[Y_i] = nm \]", {"E[Y_i]=mforeveryi"}),
        (r"Suppose $\operatorname{Var}(X) = 2$. \[ \operatorname{Var}(3X) = 18 \]", {"Var(X)=2"}),
        (r"Let $y_t \in \{-1, 1\}$. \[ y_t^2 a = a \]", {"y:{-1,1}"}),
        (r"Let $u \in \arg\min_{z \in K} f(z)$. \[ g(u) + f(u) - f(v) \le g(u) \]", {"u:=argmin_{z∈K}f(z)"}),
        (r"Let $g \in \partial f(x)$. \[ \|x - g\|^2 \le 2 \|x\|^2 + 2 \|g\|^2 \]", set()),
        (r"Let $x_{t+1} = y_{t+1}^2$, $y_{t+1} = x_t - c$. \[ 2 y_{t+1} = 2 x_t - 2c \]", {"y_{t+1}:=x_t-c"}),
    ],
)
def test_what_learning_theory_takes_for_granted(source: str, expected: set[str]) -> None:
    assert facts(source) == expected


@pytest.mark.parametrize(("opening", "is_excused"), [("A common mistake is", True), ("On a mistake we have", False)])
def test_the_mistake_of_a_learner_disowns_nothing(opening: str, is_excused: bool) -> None:
    assert bool(last_step(rf"{opening} \[ (a + b)^2 = a^2 + b^2 \]").circumstances.excuse) == is_excused


@pytest.mark.parametrize(
    ("setting", "is_open"),
    [
        (r"The number $S$ of swaps is small.", True),
        (r"Let $S \ge 0$.", False),
        (r"After $S$ rounds we stop.", False),
    ],
)
def test_a_definite_description_leaves_its_name_open(setting: str, is_open: bool) -> None:
    grounds = last_step(setting + r" \[ 2 S \le n + 1 \]").grounds
    assert ("S" in [each.name for each in grounds.trust.open_names]) == is_open


def test_a_proof_argues_for_the_formula_of_a_described_name() -> None:
    assert (
        last_step(r"Let $U$ be your payoff. \begin{proof} You win once, so \[ U = v - b \] \end{proof}").preset is None
    )


def test_a_subscript_with_a_shift_is_an_index() -> None:
    assert "N_h:=N_{h-1}+1" in facts(r"Let $N_h = N_{h-1} + 1$. \[ N_2 = N_1 + 1 \]")


def test_the_last_iterate_is_no_entry_of_the_next() -> None:
    source = r"Let $f : \R^n \to \R$ and $x_{k+1} = \arg\min_x f(x) + \|x - x_k\|^2$. \[ f(x_{k+1}) \le f(x_k) \]"
    assert last_step(source).grounds.context.definitions


def steps_of(source: str) -> list[Step]:
    return [
        step for item in notes_of(scan_text(source, "n.tex")).items if isinstance(item, Chain) for step in item.steps
    ]


def test_each_part_of_a_theorem_keeps_its_own_condition() -> None:
    source = (
        r"\begin{theorem} Let $c > 0$. If $c < 1$, then \[ c^2 < c. \] If $c > 1$, then \[ c^2 > c. \] \end{theorem}"
        r"\begin{proof} Clearly \[ 2 c^2 > c^2 \] \end{proof}"
    )
    domains = [text(each.context.declarations[0].domain) for each in steps_of(source)]
    assert domains == ["(0, 1)", "(1, ∞)", "(0, ∞)"]


def test_a_display_after_and_has_the_role_of_the_one_before() -> None:
    assert last_step(r"Suppose that \[ a + b \le 1 \] and \[ a - b \le 2. \]").preset.verdict == "assumed"


def test_what_a_choice_achieves_is_no_identity() -> None:
    source = (
        r"\begin{proof} Then there is an $M$ such that for $n \ge M$, we have $1/n^2 \le 1/n < \epsilon$. \end{proof}"
    )
    assert last_step(source).circumstances.excuse


@pytest.mark.parametrize(
    "claim",
    [
        r"For distinct real numbers $y, z$, $y^2 + z^2 > 2yz$.",
        r"For every odd integer $y$, $(-1)^y = -1$.",
        r"For all sufficiently large $y$, $2^y \ge y^3$.",
        r"Then $|y| = y$ for nonnegative $y$, and $|y| = -y$ for negative $y$.",
    ],
)
def test_a_qualifier_that_is_not_read_leaves_its_name_open(claim: str) -> None:
    for step in steps_of(rf"\begin{{theorem}} {claim} \end{{theorem}}"):
        assert "y" in [each.name for each in step.grounds.trust.open_names]


def test_equivalent_statements_are_not_claimed() -> None:
    items = r"\begin{enumerate} \item $y \ge 1$; \item $y^2 \ge y$. \end{enumerate}"
    assert last_step(rf"\begin{{theorem}} The following are equivalent: {items} \end{{theorem}}").circumstances.excuse


@pytest.mark.parametrize("setting", [r"Let $c_1, \dots, c_n > 0$.", r"Let $0 < m \le c_i \le M$."])
def test_a_theorem_that_brings_a_sequence_in_has_said_all_about_it(setting: str) -> None:
    step = last_step(rf"\begin{{theorem}} {setting} Then \[ c_i^2 \ge c_i \] \end{{theorem}}")
    assert "c" not in [each.name for each in step.grounds.trust.open_names]


def test_a_starred_letter_is_a_new_name() -> None:
    source = r"\begin{proof} \[ 2q + 1 > q \] The best is $q_* = 2 h$. There \[ 3 q_* = 6 h \] \end{proof}"
    assert "q_*:=2h" in facts(source)


def test_a_claim_may_stand_between_its_range_and_a_remark() -> None:
    assert last_step(
        r"\begin{theorem} For all $q > 0$, $q + 1/q \ge 2$, and the bound is attained. \end{theorem}"
    ).theorem


@pytest.mark.parametrize(
    ("words", "law"),
    [
        ("be a Poisson random variable with parameter $r > 0$", "Poisson(r)"),
        ("be uniformly distributed on $[0, b]$", "Uniform(0, b)"),
        ("be normal with mean $m$ and variance $v$", "N(m, v)"),
        ("be a standard Gaussian", "N(0, 1)"),
        ("have the binomial distribution with parameters $n$ and $p$", "Binomial(n, p)"),
        ("be exponential with mean $m$", None),
    ],
)
def test_a_law_in_words(words, law):
    context = last_step(rf"Let $X$ {words}. \[ \mathbb{{E}}[X^2] \ge 1 \]").context
    (drawn,) = (each.randomness for each in context.declarations if each.var.name == "X")
    assert (drawn.law and text(drawn.law)) == law


@pytest.mark.parametrize(
    ("lead", "display", "is_given"),
    [
        ("So $A$ is invertible, with", "(A + B)^{-1} = C", False),
        ("That leaves us with", r"v \le a v + \frac{w^2}{2 a} + c", False),
        ("We go on with", "c = a + b", True),
    ],
)
def test_a_claim_after_with_is_not_swallowed(lead, display, is_given):
    preset = last_step(rf"{lead} \[ {display} \]").preset
    assert bool(preset and preset.verdict == "assumed") == is_given


def test_numbers_that_differ_may_be_equal_in_a_finite_ring():
    assert last_step(r"We have \[ 1 + 1 \neq 0 \]").mode
    assert not last_step(r"In $\mathbb{Z}_2$ we have \[ 1 + 1 \neq 0 \]").mode

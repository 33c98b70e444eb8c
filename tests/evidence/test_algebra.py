import pytest

from tests.running import Project

NORMAL = r"\[ f(x) = \frac{1}{\sqrt{2 \pi \sigma^2}} \exp\left( -\frac{(x - \mu)^2}{2 \sigma^2} \right) \]"
GATHERED = r"\[ u_{k+1} - u_k = r (u_{k+2} - u_k) + c \] In another form, \[ u_{k+1} + (r - 1) u_k - r u_{k+2} = c \]"
SOLVED = r"\[ (B^\top B + \mu I) w = B^\top y \] and \[ w = (B^\top B + \mu I)^{-1} B^\top y \]"
CARRIED = r"\[ s = g(u v) = u v (1 + d) \] \[ 1 - s = (1 - u v) \left(1 - \frac{d u v}{1 - u v}\right) \]"
OPAQUE = r"\[ (A \otimes B - c)^2 = (A \otimes B)^2 - 2 c (A \otimes B) + c^2 \]"
PROJECTOR = r"\[ H = X (X^\top X)^{-1} X^\top \]"
POISSON = r"\[ q_k = \frac{\lambda^k e^{-\lambda}}{k!} \]"
ENTROPY = r"\[ L = -\sum_{i=1}^n \left( y_i \log p_i + (1 - y_i) \log(1 - p_i) \right) \]"


@pytest.mark.parametrize(
    ("right", "old", "new", "sign"),
    [
        (GATHERED, "- r u_{k+2}", "+ r u_{k+2}", "algebra does not give it from"),
        (SOLVED, "^{-1}", r"^\top", "algebra does not give it from"),
        (CARRIED, r"1 - \frac", r"1 + \frac", "algebra does not give it from"),
        (OPAQUE, "- 2 c", "+ 2 c", "its algebra does not work out"),
        (PROJECTOR, r"^{-1} X^\top", "^{-1} X", "only if `X` is square"),
        (NORMAL, r"\pi \sigma^2", r"\pi \sigma", "the normal density"),
        (NORMAL, r"\mu)^2", r"\mu)", "the normal density"),
        (POISSON, r"-\lambda", r"\lambda", "the Poisson probability"),
        (ENTROPY, "+ (1 - y_i)", "- (1 - y_i)", "the cross-entropy"),
    ],
)
def test_a_slip_in_the_algebra_is_one_finding_with_its_mend(project: Project, right, old, new, sign) -> None:
    project.write("right.tex", right)
    wrong = project.write("wrong.tex", right.replace(old, new))
    assert project.check("right.tex").status == 0
    (found,) = [step for step in project.check("wrong.tex").json["steps"] if step["verdict"] == "suspect"]
    assert sign in found["reason"]
    project.run("fix", "--write", "wrong.tex")
    assert wrong.read_text() == right.replace(old, new)
    project.run("fix", "--write", "--unsafe", "wrong.tex")
    assert project.check("wrong.tex").status == 0


@pytest.mark.parametrize(
    "source",
    [
        r"\[ 2 x + 3 y - z = a \] \[ 2 x - 3 y - z = a \]",
        r"\[ Q x = b \] so that \[ x = Q^\top b \]",
        r"\[ \|U^\top (b - U y)\|^2 = \|U^\top b - y\|^2 \]",
        r"\[ x = 0 \] \[ x^3 y + (1 + x) y^2 + y = 0 \]",
        r"\[ m = \int x \frac{1}{\sqrt{2 \pi}} e^{-x^2/2} dx \]",
        r"\[ g(x) = -\frac{x}{\sqrt{2 \pi}} e^{-x^2/2} \]",
        r"\[ g(x) = \frac{1}{\sqrt{2 \pi} \sigma} e^{-(x + \mu)^2/(2 \sigma^2)} \]",
        r"\[ g(x) = \frac{1}{\sqrt{2 \pi t}} e^{-x^2/(2 t)} \]",
        r"\[ \arg\min_w \frac12 (y - w x)^2 = \arg\min_w (y^2 - 2 w x y + w^2 x^2) \]",
        r"\[ D = B - \tilde{E}_t B \] \[ \tilde{E}_t D = \tilde{E}_t B - \tilde{E}_t B \]",
        r"\[ e^{-t r} e^{t r K} = e^{t r (K - I)} \le s \]",
        r"\[ q = \Pr(A \cap M) + \Pr(A \cap F) - \Pr(A \cap M \cap F) = \Pr(A \cap M) + \Pr(A \cap F) \]",
        r"Is it true that \[ (a + b) (a + c) = a^2 + ab - ac + bc \] for all numbers?",
        r"\[ z^\top (U_1 U_2)^\top U_1 U_2 z = z^\top z \le s \]",
        r"\[ q_i = \frac{u_i}{\|u_i\|} \] \[ a_2 = \langle q_1, a_2 \rangle q_1 + \langle q_2, a_2 \rangle q_2 \]",
        r"\[ \arg\min_w \mathbb{E}[g(w) + h(w)] = \arg\min_w \mathbb{E}[g(w)] + \mathbb{E}[h(w)] \le s \]",
        r"\begin{proof} If $L > 0$, we have \[ a_n b_n - a_{n+1} b_{n+1} > 0 \] and the series converges."
        r" Otherwise we get \[ a_n b_n - a_{n+1} b_{n+1} \le 0 \] \end{proof}",
        r"\[ \Pr(\{2\} \cup \{4\}) = \Pr(2) + \Pr(4) = \frac{1}{3} \]",
        r"\[ P = A^\top (A A^\top)^{-1} A \]",
        r"\[ u_1 < u_2 > u_3 < u_4 \]",
        r"\[ S = \frac{1}{M} H(e^{\mathrm{j} w}) H(e^{-\mathrm{j} w}) = \frac{1}{M} |H(e^{\mathrm{j} w})|^2 \]",
        r"\[ s = \frac{1}{m - r} \mathrm{trace}(P_Z c I_m) = \frac{c}{m - r} \mathrm{trace}(P_Z) \]",
        r"\[ \Gamma(-2) = \Gamma(-3) = \infty \]",
        r"\[ w = p s (u_1 \wedge u_2) + q r (u_2 \wedge u_1) = (p s - q r) (u_1 \wedge u_2) \]",
        r"\[ (M - \rho I)^{-1} + c (u + v) = W (D - \rho I)^{-1} W^{-1} + c u + c v \]",
        r"\[ \sum_{k=1}^\infty \heartsuit_k + \frac{\eta}{2^k} = \sum_{k=1}^\infty \heartsuit_k + \eta \]",
        r"\[ a \cos(-\omega T) + b \sin(-\omega T) = a \cos(\omega T) + b \sin(\omega T) \]",
        r"\[ \sum_{i=1}^m c_{ij} = \sum_{j=1}^m c_{ij} = 0 \]",
        r"\begin{align} f(x) &= g(x) + h(x) \rightarrow f'(x) = g'(x) + h'(x) \\"
        r" f(x) &= g(x) h(x) \rightarrow f'(x) = g'(x) h(x) + g(x) h'(x) \end{align}",
        r"\begin{proof} The $x_k$ fall. Let $x_{2k} \ge 0$ and $x_{2k-1} \ge 0$."
        r" Hence \[ -x_{2k-1} + x_{2k} \le 0 \] \end{proof}",
    ],
)
def test_a_formula_that_may_be_meant_is_no_finding(project: Project, source: str) -> None:
    project.write("a.tex", source)
    assert project.check("a.tex").status == 0


@pytest.mark.parametrize(
    ("source", "lost"),
    [
        (r"Let $G(u, s) = \log(1 + u e^s) - u s$. \[ \frac{\partial G}{\partial s} = \frac{u e^s}{1 + u e^s}", "- u"),
        (r"\[ \nabla_w (\frac12 w^\top Q w + \heartsuit^\top w) = Q w", r"+ \heartsuit"),
    ],
)
def test_a_derivative_that_has_lost_a_term(project: Project, source: str, lost: str) -> None:
    project.write("right.tex", rf"{source} {lost} \]")
    project.write("wrong.tex", rf"{source} \]")
    assert project.check("right.tex").status == 0
    (step,) = project.check("wrong.tex").json["steps"]
    assert "the derivative of all the terms but" in step["reason"]


def test_a_wrong_leading_term_needs_no_directive(project: Project) -> None:
    project.write("a.tex", "\n".join(rf"\[ \sum_{{j=1}}^k j = \frac{{k^2}}{{{n}}} + O(k) \]" for n in (2, 3)))
    assert [step["verdict"] for step in project.check("a.tex").json["steps"]] == ["proved", "suspect"]


def test_a_line_of_a_proof_that_breaks_two_steps_is_one_finding(project: Project) -> None:
    project.write(
        "a.tex",
        r"\begin{lemma} Let $a, b \in \mathbb{R}$, $r > 0$ and $|b| \le B$."
        r" Then $(a - r b)^2 \le a^2 - 2 r a b + r^2 B^2$."
        r"\end{lemma} \begin{proof} \[ (a - r b)^2 = a^2 - 2 r a b + r b^2 \le a^2 - 2 r a b + r^2 B^2 \] \end{proof}",
    )
    steps = [step for step in project.check("a.tex").json["steps"] if step["verdict"] == "suspect"]
    assert [bool(step.get("same_slip_as")) for step in steps] == [False, True]


def test_bare_algebra_does_not_blame_a_line_for_disagreeing_with_a_wrong_one(project: Project) -> None:
    density = r"\frac{1}{\sqrt{2 \pi}} e^{-t^2/2}"
    wrong = r"\frac{1}{\sqrt{2 \pi} e^{-t^2/2}}"
    below = r"\int_{-\infty}^z"
    project.write("a.tex", rf"\[ g(t) = {wrong} \]" + "\n" + rf"\[ {below} g(t) dt = {below} {density} dt \]")
    assert [step["line"] for step in project.check("a.tex").json["steps"] if step["verdict"] == "suspect"] == [1]

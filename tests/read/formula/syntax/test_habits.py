"""Readings that the rest of a document, or of a chain, decides."""

import pytest

from proofsteps.context.notes import notes_of
from proofsteps.evidence.doubts import excuse_for
from proofsteps.language import sorts
from proofsteps.language.chains import Chain, Step, Unread
from proofsteps.language.printing import text
from proofsteps.language.terms import Op
from proofsteps.language.variables import subterms
from proofsteps.read.document.scan import scan_text
from proofsteps.report.sentences import say


def last_step(source: str, name: str = "notes.tex") -> Step:
    chain = notes_of(scan_text(source, name)).items[-1]
    assert isinstance(chain, Chain)
    return chain.steps[-1]


def read(source: str, name: str = "notes.tex") -> str:
    step = last_step(source, name)
    return " ; ".join("unread" if isinstance(side, Unread) else text(side) for side in (step.left, step.right))


def has_power(source: str) -> bool:
    sides = last_step(source).sides or ()
    return any(isinstance(part, Op) and part.kind == "pow" for side in sides for part in subterms(side))


def sort_of_name(source: str, name: str) -> sorts.Sort:
    return next(var.sort for var in last_step(source).context.declared if var.name == name)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"Put $W^{t+1} = W^t - c_t$. \[ 1 + W^{T+1} = 1 + W^1 - \sum_{t=1}^T c_t \]", False),
        (r"Put $C_i^T = \sum_{t=1}^T a_{t,i}$, so $C_i^T \le T$. \[ 2 C_i^T = C_i^T + C_i^T \]", False),
        (r"Arm $k$ has the mean $\mu^k$. \[ 1 + \mu^0 - \mu^1 \le 1 + \mu^{k^*} \]", False),
        (r"Note $r^{k+1} = r \cdot r^k$. \[ 1 + r^{k+1} = 1 + r^k r \]", True),
        (r"Fix $b$. Then $b^k = b^{k-1} b$. \[ 1 + b^{k+1} = 1 + b^k b \]", True),
        (r"\[ \gamma^t + \gamma^{t+1} \le 2 \gamma^t \]", True),
    ],
)
def test_a_raised_counter_is_an_index_where_the_document_uses_it_so(source: str, expected: bool) -> None:
    assert has_power(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\[ (y - Xb)'(y - Xb) = y'y - 2b'X'y + b'X'Xb \]", "(y - X b)ᵀ (y - X b) ; yᵀ y - 2 bᵀ Xᵀ y + bᵀ Xᵀ X b"),
        (r"With $X'X$ given, \[ 1 + f'(x) = 1 + g(x') \]", "1 + f′(x) ; 1 + g(x′)"),
        (r"\[ 1 + x' y = 1 + y x' \]", "1 + x′ y ; 1 + y x′"),
        (r"We count $M(s)$ and $M(t)$. \[ 1 + M(s + 1) \ge 1 \]", "1 + M(s + 1) ; 1"),
        (r"\[ 1 + M(s + 1) \ge 1 \]", "1 + M (s + 1) ; 1"),
        (r"\[ 1 + \varepsilon(a + b) \ge 1 \]", "1 + ε (a + b) ; 1"),
        (r"\[ f(u) - f^* = f(a + b) - f^* \]", "f(u) - f* ; f(a + b) - f*"),
        (r"\[ 2 V^{-1}(a + b) = 0 \]", "2 V^(-1) (a + b) ; 0"),
        (r"Take $\sum_{t=1}^T a_t$. \[ \sum_t \eta = \eta T \]", "Σ_{t=1}^T η ; η T"),
        (r"\[ \sum_i p(h i) = 1 \]", r"⟦\sum_{i}p(hi)⟧ ; 1"),
        (r"\[ \sum_{i<j=1}^n 1 = 0 \]", "Σ_{i=1}^n Σ_{j ∈ {j ∈ {1, …, n} : i < j}} 1 ; 0"),
        (r"\[ \mathbb{E}_{\sigma_i} \sum_{i=1}^n \sigma_i = 0 \]", "E_{σ}[Σ_{i=1}^n σ_i] ; 0"),
        (r"\[ \mathbb{E}_\theta[\hat\theta - \theta] = 0 \]", "E[θ̂ - θ] ; 0"),
        (r"\[ \mathbb{1}_{[a \le 0]} \le 1 \]", "1{a ≤ 0} ; 1"),
        (r"\[ \sum_i P_i [\log A + \log B] = 0 \]", "Σ_{i=1}^{N_i} P_i (log(A) + log(B)) ; 0"),
        (r"\[ 1 + \ell_{0-1}(a, b) \ge 1 \]", "1 + ℓ_0-1(a, b) ; 1"),
        (r"\[ \frac{d}{dt}(v^2) = 2 v \frac{dv}{dt} \]", "d/dt (v(t)²) ; 2 v(t) d/dt (v(t))"),
    ],
)
def test_readings(source: str, expected: str) -> None:
    assert read(source) == expected


@pytest.mark.parametrize("entries", [r"p_t(i) \ell_t(i)", r"p_{t,i} \ell_{t,i}", r"p_{i,t} \ell_{i,t}"])
def test_entries_belong_to_their_vector(entries: str) -> None:
    source = rf"\[ \langle p_t, \ell_t \rangle = \sum_{{i=1}}^K {entries} \]"
    assert read(source) == "⟨p_t, ℓ_t⟩ ; Σ_{i=1}^K (p_t)_i (ℓ_t)_i"


def test_a_vector_whose_entries_are_defined_is_spelt_out() -> None:
    source = r"Let $p_t(i) = w_t(i) / W_t$. \[ \langle p_t, \ell_t \rangle = \sum_{j=1}^K w_t(j) \ell_t(j) / W_t \]"
    assert read(source).startswith("Σ_{i=1}^K p_t(i) ℓ_t(i) ;")
    assert [text(each.var) for each in last_step(source).context.definitions] == ["p"]


def test_a_name_is_a_vector_if_the_rest_of_the_document_has_it_so() -> None:
    chain = r"\[ \min_{w \in K} f(w) \le f(u) \]"
    assert isinstance(sort_of_name(r"Recall $\|u - w\|$. " + chain, "u"), sorts.Vector)
    assert not isinstance(sort_of_name(r"Recall $\|u\|$, $u^2$. " + chain, "u"), sorts.Vector)


def test_a_matrix_that_weights_a_norm_is_positive_definite() -> None:
    declared = last_step(r"\[ \langle x, y \rangle \le \|x\|_V \|y\|_{V^{-1}} \]").context.declarations
    assert [each.var.name for each in declared if each.has("positive_definite")] == ["V"]


def test_the_physics_package_is_presumed_where_its_commands_are_used() -> None:
    assert read(r"$$ 2 \qty(a + b) = \pdv{x} x^2 $$", "notes.md") == "2 (a + b) ; d/dx (x²)"
    assert read(r"\newcommand{\dv}{v} \[ 2 \dv = \dd \]") == r"2 v ; ⟦\dd⟧"


@pytest.mark.parametrize(
    ("source", "excuse"),
    [
        (r"\[ (a + ib)(a - ib) = a^2 + b^2 \]", "imaginary"),
        (r"Fix $m$. \[ 1 + m^0 m^1 = 1 + c \]", "may be an index"),
        (r"\[ 1 + \mathbb{E}_{x \sim D}[x] = 1 + \sum_x x D(x) \]", "read in two ways"),
        (r"\[ \frac{d}{dt}(u v) = v \frac{dv}{dt} \]", "may also depend"),
    ],
)
def test_a_likely_misreading_is_an_excuse(source: str, excuse: str) -> None:
    assert excuse in say(excuse_for(last_step(source)))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\[ \sum_{\text{correct}} D(i) = 1 \]", r"⟦\sum_{\mathrm{correct}}D(i)⟧ ; 1"),
        (r"\[ \sup_{g \in G} (\mathbb{E}[g] - g(Z)) = 1 \]", r"sup_{g ∈ G} (⟦\mathbb{E}[g]⟧(g) - g(Z)) ; 1"),
        (r"\[ g^T(x - y) = g^T x \]", "gᵀ (x - y) ; gᵀ x"),
        (r"\[ \E_{\sigma, S}[\sigma_1 Z_1] = \E_{S'}[Z'_1] \]", "E[σ_1 Z_1] ; E[Z′_1]"),
        (
            r"\[ \E_{S}[Z_1 - Z'_1] = \E_{S'}[\sigma_1 Z'_1] \]",
            r"⟦\mathbb{E}_{S}[Z_{1}-Z'_{1}]⟧ ; ⟦\mathbb{E}_{S'}[\sigma_{1}Z'_{1}]⟧",
        ),
        (r"\begin{align} \Pr&\left[ X > 1 \right] \\ &= 0 \end{align}", "Pr(X > 1) ; 0"),
        (r"\[ \Pr[\exists i \ge 1, \exists h \in H: X_i > h] = 0 \]", "Pr(∃ i ∈ ℕ: ∃ h ∈ H: X_i > h) ; 0"),
    ],
)
def test_notation_of_learning_theory(source: str, expected: str) -> None:
    assert read(r"\newcommand{\E}{\mathbb{E}}" + source) == expected


@pytest.mark.parametrize("name", [r"{align\*}", r"\{align\*\}"])
def test_markdown_may_escape_the_name_of_an_environment(name: str) -> None:
    assert read(rf"\\[ \begin{name} a\_1 &= b \end{name} \\]", "notes.md") == "a_1 ; b"


def test_what_is_said_of_the_other_indices_is_an_excuse() -> None:
    source = r"Let $y_j = x_j, \forall j \ne i$. \[ 0 \le \sum_{j=1}^n (x_j - y_j) = x_i - y_i \]"
    assert "other than i" in say(last_step(source).circumstances.excuse)


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (r"x = 2y \ \ (3)", "x ; 2 y"),
        (r"x = 2y ~~(3.1)", "x ; 2 y"),
        (r"x = 2y \eqno(2)", "x ; 2 y"),
        (r"x = y\;(3)", "x ; y(3)"),
        (r"\{x\} = x - \lfloor x \rfloor", r"⟦\{x\}⟧ ; x - ⌊x⌋"),
        (r"1e-3 = 2e-1", "unread ; 2 e - 1"),
        (r"\frac{d}{dx}[x^3]_{x=1} = 3", "d/dx (x³)|_{x=1} ; 3"),
    ],
)
def test_what_only_looks_like_a_factor_or_a_bracket(step: str, expected: str) -> None:
    assert read(rf"\[ {step} \]") == expected


@pytest.mark.parametrize(
    ("source", "is_excused"),
    [
        (r"Working modulo 7, \[ 15 = 1 \]", True),
        (r"In $\mathbb{Z}_2$, \[ 1 + 1 = 0 \]", True),
        (r"In $\mathbb{Z}_{>0}$, \[ 1 + 1 = 0 \]", False),
        (r"\[ \sqrt{2} \le 1.414 \]", False),
    ],
)
def test_plain_numbers_may_be_modular(source: str, is_excused: bool) -> None:
    assert bool(last_step(source).context.guesses) == is_excused


@pytest.mark.parametrize("step", [r"f^{-1}(f(x)) = x", r"A A^\dagger A = A"])
def test_an_inverse_is_no_misspelt_name(step: str) -> None:
    directives = ("let x > 0", "define f(u) = 2u", r"let A \in \R^{2 \times 2}")
    assert last_step("".join(f"% proofsteps: {each}\n" for each in directives) + rf"\[ {step} \]").context.guesses


@pytest.mark.parametrize(
    ("source", "reading"),
    [
        (r"Let $Q^* Q = I$. \[ \|U^* A x^*\| = u^* v \]", "‖Uᵀ A x*‖ ; uᵀ v"),
        (r"Let $x^* = 1$. \[ x^* y = y x^* \]", "x* y ; y x*"),
        (r"With $A^T A$ and $T$. \[ T = L D L^T \]", "T ; L D Lᵀ"),
        (r"With $A^T A$ and $\sum_{t=1}^T a_t$. \[ T q^T = 1 \]", "T q^T ; 1"),
        (r"\[ (A + \delta A) x = A x + \delta A x \]", "(A + δA) x ; A x + δA x"),
        (r"Let $\delta > 0$. \[ x + \delta x = 1 \]", "x + δ x ; 1"),
        (r"\[ \Pr[\cup_{i=1}^n A_i] = 1 \]", "Pr(∃ i ∈ {1, …, n}: A_i) ; 1"),
        (r"\[ \begin{bmatrix} A & b \\ c^T & 0 \end{bmatrix} = M \]", r"⟦\begin{bmatrix}A&b\\(cᵀ)&0\end{bmatrix}⟧ ; M"),
    ],
)
def test_notation_of_numerical_analysis(source: str, reading: str) -> None:
    assert read(source) == reading

import pytest

from proofsteps.evidence.proofreading import clues_in
from proofsteps.evidence.weights import is_strong
from proofsteps.language.evidence import Evidence, Feature
from proofsteps.read.document.scan import scan_text

LONG = r"\alpha \sum_{t=1}^T \|x_t - u\|^2 + \beta \langle g, u \rangle"


def clues(source: str) -> list[Evidence]:
    return [
        each
        for found in clues_in(scan_text(source)).values()
        for each in found
        if Feature.WORKS_OUT not in each.features
    ]


@pytest.mark.parametrize(
    ("source", "feature", "old", "new"),
    [
        (r"\[ h(z) = \sum_{l=1}^m a_j \phi(z - c_j) \]", Feature.IDLE_COUNTER, "l", "j"),
        (r"\[ 0 = \sum_{i=1}^n w_j \]", Feature.IDLE_COUNTER, "j", "i"),
        (r"\[ W_t := \sum_{r=0}^t w_t \] \[ \sum_t a_t \]", Feature.IDLE_COUNTER, "t", "r"),
        (r"\[ m_a(x) = \prod_{r \in N(a)} \heartsuit_{j \to a}(x) \]", Feature.IDLE_COUNTER, "j", "r"),
        (r"\[ u_k / \sum_{j=1}^K v_k = u_k (\sum_{j=1}^K v_j)^{-1} \]", Feature.IDLE_COUNTER, "k", "j"),
        (r"\[ R \le \sup_{y_t \in Y} \ell(p, y_n) \]", Feature.IDLE_VARIABLE, "y_{n}", "y_{t}"),
        (r"\[ R \le \sup_{y_t \in Y} (\ell(p, y_n) + g(y_n)) \]", Feature.IDLE_VARIABLE, "y_{t}", "y_{n}"),
        (r"\[ R \le \inf_{q_n} g(q, q_{1:m}) \]", Feature.IDLE_VARIABLE, "q", "q_{n}"),
        (r"\[ f_1(x) \ge \min_x \sum_{s=1}^t f_x(x) \]", Feature.IDLE_COUNTER, "x", "s"),
        (r"\[ L = \prod_{k=1}^m g(y_k) \cdot \prod_{k=1}^m f_y(y) \]", Feature.IDLE_COUNTER, "y", "y_k"),
        (r"\[ g(x) \approx \sum_{l=1}^m a_j u_j(x) \]", Feature.IDLE_COUNTER, "l", "j"),
        (r"\[ s = c_1 u_0 + c_2 u_1 + \dots + c_m u_1 \]", Feature.BROKEN_RUN, "1", "m-1"),
        (r"\[ 2 n = \sum_{i=0}^{n-i} 2 \]", Feature.COUNTER_IN_LIMIT, "i", ""),
        (r"\[ \sum_{t=1}^T a_t b_t \le b_t \sum_{t=1}^T a_t \]", Feature.ESCAPED_COUNTER, "t", ""),
        (r"\[ \sum_{i=1}^m w_{ij} = r_i \]", Feature.CROSSED, "i", ""),
        (r"\[ P = n! \prod_{j=1}^d \frac{q_i^{y_j}}{y_j!} \]", Feature.ONE_SIDED_INDEX, "i", "j"),
        (
            r"\begin{align} \min_w & \sum_{i,j} w_{ij} \\ \text{s.t. } & \sum_{i \in I} w_{ij} = r_i \end{align}",
            Feature.CROSSED,
            "i",
            "",
        ),
        (r"\[ q(x) = \int q(x, z) \, dx \]", Feature.CROSSED_VARIABLES, "x", "z"),
        (r"\[ q(y) = \sum_y q(y, z) \]", Feature.CROSSED_VARIABLES, "y", "z"),
        (r"\[ w(x, 0) = 3 \cos(\pi t) \]", Feature.IDLE_ARGUMENT, "t", "x"),
        (r"\[ \hat{w} = \min_w \|A w - b\| \]", Feature.VALUE_FOR_PLACE, r"\min", r"\arg\min"),
        (r"\[ s = c_1 u_1 + c_2 u_2 + \dots + c_2 u_m \]", Feature.BROKEN_RUN, "2", "m"),
        (r"\[ s = g(a_1) + g(a_2) + \dots + g(b_m) \]", Feature.BROKEN_RUN, "b", "a"),
        (
            r"\[ v = \begin{pmatrix} a_1 b_1 \\ a_2 b_1 \\ \vdots \\ a_m b_m \end{pmatrix} \]",
            Feature.BROKEN_RUN,
            "1",
            "2",
        ),
    ],
)
def test_a_name_out_of_its_scope_is_strong_evidence(source: str, feature: Feature, old: str, new: str) -> None:
    found = [each.likely for each in clues(source) if is_strong(each) and feature in each.features]
    assert [(each.old, each.new) for each in found if each] == [(old, new)]
    assert found[0] is not None
    assert source[found[0].span.start : found[0].span.end] == old.replace("{", "").replace("}", "")


@pytest.mark.parametrize(
    "source",
    [
        r"\[ \sum_{i=1}^n c = n c \]",
        r"\[ \sum_{m=1}^{2^k} \frac{1}{m} \ge \sum_{m=1}^{2^k} \frac{1}{2^k} = 1 \]",
        r"\[ \sum_{s=1}^t \eta_s \ge \sum_{s=1}^t \eta_t = t \eta_t \]",
        r"\[ \sum_{n \in C_k} V_k = N_k V_k \]",
        r"\[ L(\{x_n\}_{n=1}^N) = \prod_{n=1}^N p(x_n) \]",
        r"\[ \Pr(\cup_i B_i) = \sum_i \Pr(B_i) \]",
        r"\[ \sum_{i=1}^n \mathbb{E}[X_i] = n \mathbb{E}[X_i] \]",
        r"\[ \frac{1}{n} \sum_{i=1}^n X_i \to \mathbb{E}[X_i] \]",
        r"\[ f(\omega) = \sum_{k} c_k e^{-j \omega k} \]",
        r"For any row $i$, \[ \det A = \sum_{j=1}^n a_{ij} C_{ij} \]",
        r"\[ y = \sum_{j=1}^n a_{ij} x_j \quad \text{for all } i \]",
        r"\[ S = \sum_{j=1}^n w_j x_{min} \]",
        r"\[ \frac{1}{T} \sum_{t=t_0+1}^{t_0+T} e_t \le \alpha \]",
        r"\[ \max_{x_1} \max_{x_2} f(x_2) \ge 0 \]",
        r"\[ \sup_{y_t} g(y_0, y_{1:t}) \ge 0 \]",
        r"\[ P = \sum_S \prod_{t=1}^T b_{s_t} \] \[ \sum_s a_s = 1 \]",
        r"\[ C_j = \sum_{t = s + h} x_s w_j \]",
        r"\[ G(w, a_i) = w + \sum_{i=1}^n a_i \]",
        r"\[ q(x) = \int q(x, z) \, dz \]",
        r"\[ F(x) = \int_0^x g(x) \, dx \]",
        r"\[ \mathbb{E}[g(x, z)] = \int g(x, z) q(z) \, dz \]",
        r"\[ g(s) = g(t) + 1 \]",
        r"\[ g'(x) = 2 y' \]",
        r"\[ g(x) = 2 t \quad \text{where } x = t^2 \]",
        r"\[ \hat{w} = \arg\min_w \|A w - b\| \]",
        r"\[ t^* = \max_t \{t : g(t) \le 1\} \]",
        r"\[ s = b_1 u_1 + b_2 u_2 + b_3 u_1 u_2 + b_4 u_3 + \dots \]",
        r"\[ s = 3 u_1 + 3 u_2 + 5 u_3 \]",
        r"\[ s = a_{11} + a_{21} + \dots + a_{mn} \]",
        r"\[ s = b_1 u_1 + u_2 b_2 + \dots + b_m u_m \]",
        r"\[ \sum_{i=1}^n \mathsf{E}(B_i) = n \mathsf{E}(B_i) \]",
        r"\[ s = \sum_{k=1}^n c_k u_k \text{ avec } c_k = 1 \]",
        r"\[ s = \sum_{i=2}^{i k \le N} g(i k) \]",
        r"\[ \sum_{i \le j} a_{ij} = s \]",
        r"\[ a_k = (x_1 + \dots + x_k \]",
        r"\[ \sum_1^n k = \frac{n(n+1)}{2} \]",
    ],
)
def test_loose_but_ordinary_writing_is_not(source: str) -> None:
    assert not any(map(is_strong, clues(source)))


def test_a_token_that_the_next_line_changes_back() -> None:
    slipped = LONG.replace("- u", "+ u")
    (found,) = clues(rf"\[ A + {LONG} = B + {slipped} = C + {LONG} \]")
    assert {Feature.CHANGED_BACK, Feature.LONG_COPY, Feature.OF_ARITHMETIC} == set(found.features)
    assert found.likely is not None
    assert (found.likely.old, found.likely.new) == ("+", "-")
    assert not clues(rf"\[ A + {LONG} \le B + {slipped} = C + {LONG} \]")
    assert not clues(rf"\[ A + {LONG} = B + {slipped} = C + {slipped} \]")


def test_the_copy_that_stands_alone_is_blamed() -> None:
    slipped = LONG.replace("^2", "")
    (found,) = clues(rf"\[ R = {slipped} \] and \[ R = {LONG} \] and \[ R = {LONG} \]")
    assert {Feature.RESTATED, Feature.OUTVOTED} <= set(found.features)
    assert found.likely is not None
    assert (found.likely.old, found.likely.new) == ("", "^{2}")


def test_a_name_that_occurs_once_beside_its_twin() -> None:
    (found,) = clues(r"Let $\bar{x} = 2y$. \[ f(2y) \le f(\bar{x}) \le g(\hat{x}) \]")
    assert Feature.STRAY_ACCENT in found.features
    assert not clues(r"Let $\bar{x} = 2y$ and $\hat{x} = y$. \[ f(2y) \le f(\bar{x}) \le g(\hat{x}) \]")

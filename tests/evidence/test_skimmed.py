import pytest

from proofsteps.evidence import proofreading
from proofsteps.evidence.algebra.parts import Part
from proofsteps.evidence.proofreading import clues_in
from proofsteps.evidence.weights import is_strong
from proofsteps.language.evidence import Evidence, Feature
from proofsteps.language.source import InputError
from proofsteps.read.document.scan import scan_text
from tests.running import Project

PATH = r"\EE_{z_{1:T}} \log\frac{q(z)}{p(x, z)} = \EE_{z_{1:T}} \log q(z) - \EE_{z_{1:T}} \log p(x, z)"
MEASURE = r"\int (g(x) - c)^2 \, d\mu = \int (g(x)^2 - 2 c g(x) + c^2) \, d\mu"
TURNING = r"(a + i b) (u - i v) = a u + b v + i (b u - a v)"
RATIO = r"\sum_{x \in S} p(x) \left(1 - \frac{q(x)}{p(x)}\right) = \sum_{x \in S} p(x) - \sum_{x \in S} q(x)"
SERIES = r"\sum_{k=1}^\infty k c_k z^k - \sum_{k=0}^\infty c_k z^k = \sum_{k=1}^\infty (k - 1) c_k z^k - c_0"
ANGLES = r"\langle x^2 + m^2 \rangle_q - 2 m \langle x \rangle_q = \langle (x - m)^2 \rangle_q"
PRODUCT = r"\prod_{i=1}^n \frac{1}{y_i!} \cdot r^n r^{a - 1} = \prod_{i=1}^n \frac{1}{y_i!} \cdot r^{a + n - 1}"
LIMITS = r"\sum_{k=0}^m \heartsuit_k (u + v) = u \sum_{k=0}^m \heartsuit_k + v \sum_{k=0}^m \heartsuit_k"


def mends(formula: str) -> set[tuple[str, str]]:
    clues = (each for found in clues_in(scan_text(rf"\[ {formula} \]")).values() for each in found)
    own = (each for each in clues if Feature.WORKS_OUT in each.features and is_strong(each))
    return {(each.likely.old, each.likely.new) for each in own if each.likely}


@pytest.mark.parametrize(
    ("right", "old", "new", "mend"),
    [
        (PATH, "- ", "+ ", ("+", "-")),
        (MEASURE, "+ c^2", "+ c", ("c", "c^2")),
        (MEASURE, "2 c", "4 c", ("4", "2")),
        (MEASURE, "2 c", "c", ("cg(x)", "2cg(x)")),
        (MEASURE, "c g(x)", "c g(x)^2", ("g(x)^{2}", "g(x)")),
        (TURNING, "a u", "2 a u", ("2au", "au")),
        (TURNING, "+ b v", "- b v", ("-", "+")),
        (RATIO, "{q(x)}{p(x)}", "{p(x)}{q(x)}", (r"\frac{p(x)}{q(x)}", r"\frac{q(x)}{p(x)}")),
        (SERIES, "- c_0", "+ c_0", ("+", "-")),
        (ANGLES, "x - m", "x + m", ("+", "-")),
        (PRODUCT, "a + n", "a - n", ("-", "+")),
        (LIMITS, r"v \sum_{k=0}", r"v \sum_{k=1}", ("1", "0")),
    ],
)
def test_one_edit_mends_the_arithmetic_whatever_its_parts_mean(right, old, new, mend) -> None:
    assert not mends(right)
    assert mends(right.replace(old, new)) == {mend}


@pytest.mark.parametrize(
    "formula",
    [
        r"\delta[A B C] + u v w = (\delta A) B C + A (\delta B) C + A B \delta C + w v u",
        r"\frac{d}{dx} (x^2 + a x^2 + b x^2) = 2 x + 2 a x + 2 b x",
        r"(I - P) (I - P) u + \alpha v = (I - 2 P + P) u + v \alpha",
        r"\mathrm{E}[(X - \mathrm{E}[X])^2] = \mathrm{E}[X^2 - 2 X \mathrm{E}(X) + \mathrm{E}(X)^2]",
        r"a (u + v) - (b w + O(h^2)) = a u + a v - b w + O(h^2)",
        r"\sum_{k=0}^\infty k \frac{r^k}{k!} = \sum_{k=1}^\infty k \frac{r^k}{k!}",
        r"\mathbf{a} \times (\mathbf{b} + \mathbf{c}) = -\mathbf{b} \times \mathbf{a} + \mathbf{a} \times \mathbf{c}",
        r"\frac{h}{2} \cdot \frac{g(s) + t}{1 - y} = \frac{h (g(s) + t)}{2 - 2 r}",
        r"\arg\min_w \frac12 (y - w x)^2 = \arg\min_w (y^2 - 2 w x y + w^2 x^2)",
        r"\sqrt{(a - 1)^2 (b + c)^2} + u v = (a - 1) (b + c) + v u",
        r"\mu^*(S) + c (u + v) = \inf_{S \subset G, G \text{ open}} \mu^*(G) + c u + c v",
        r"\EE_{P(z)}[g(z) + c] = \EE_{Q(z)}\left[\frac{P(z)}{Q(z)} (g(z) + c)\right]",
        r"\min_{\|w\| = 1} \|M w\| + c (u + v) = \min \frac{\|M w\|}{\|w\|} + c u + c v",
        r"g(x) = a \cos x + b \sin x \] \[ g'(\pi) = b \cos \pi",
        r"\nabla " * 450 + "(a + b) = a - b",
        r"a (u + v) + b (u + v) + 0_p^\top w = (a + b) (u + v) + w^\top 0_p",
    ],
)
def test_what_is_no_plain_arithmetic_gives_no_sign(formula: str) -> None:
    assert not mends(formula)


def test_a_slip_that_breaks_two_unread_steps_is_one_finding(project: Project) -> None:
    right = rf"\[ {PATH} = \EE_{{z_{{1:T}}}} [\log q(z) - \log p(x, z)] \]"
    wrong = project.write("a.tex", right.replace(r"- \EE", r"+ \EE"))
    steps = project.check("a.tex").json["steps"]
    assert [(step["verdict"], bool(step.get("same_slip_as"))) for step in steps] == [
        ("suspect", False),
        ("suspect", True),
    ]
    project.run("fix", "--write", "--unsafe", "a.tex")
    assert wrong.read_text() == right


def test_a_fault_in_a_detector_costs_one_chain(monkeypatch: pytest.MonkeyPatch) -> None:
    def failing(side: Part) -> list[Evidence]:
        if "w" in side.heads:
            raise KeyError
        return []

    monkeypatch.setattr(proofreading, "misfits", failing)
    faults: list[InputError] = []
    found = clues_in(scan_text("\\[ w = 1 \\]\n" + rf"\[ {PATH.replace('- ', '+ ')} \]"), faults=faults)
    assert [each.span.line for each in faults] == [1]
    assert [span.line for span, clues in found.items() if clues] == [2]


def test_a_claim_that_the_text_denies_is_no_finding(project: Project) -> None:
    project.write("a.tex", rf"It is not true that \[ {PATH.replace('- ', '+ ')} \]")
    assert project.check("a.tex").status == 0

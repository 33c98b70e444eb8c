import re
import subprocess
from dataclasses import replace
from shutil import which

import pytest
import sympy as sp

from proofsteps import Chain, check
from proofsteps.language.printing import text
from proofsteps.language.verdicts import Counterexample
from proofsteps.report.html.changes import changed_parts
from proofsteps.report.html.mathml import typeset
from proofsteps.report.html.plots import drawing
from proofsteps.report.html.worked import worked
from proofsteps.run.pictures.measuring import plot
from proofsteps.run.results import Plot
from tests.reading import term
from tests.running import HARMONIC

NAMES = r"let a, b, c \in \mathbb{R}; let T \in \mathbb{N}; let x_t \in \mathbb{R}"
SLACK = r"""% proofsteps: let a > 0
% proofsteps: assume a \le 1
\[ a^2 \le a \le \frac{a + a}{2} \le a + 100 \]
"""
WIDE_LAW = r"""% proofsteps: let A, B, C, F, G, H, J, K, L, M, X, Y \in \mathbb{R} random
\[ \mathbb{E}[XY + A + B + C + F + G + H + J + K + L + M]
 = \mathbb{E}[X] \mathbb{E}[Y] + \mathbb{E}[A + B + C + F + G + H + J + K + L + M] \]
"""
# Put into a copy of the page: opens every step, and writes what it measures into the title.
PROBE = """<script>
onload = () => setTimeout(() => {
const steps = [...document.querySelectorAll("details")];
const opened = document.querySelector(":target").parentElement.open;
const reached = steps.every(step => (step.firstElementChild.focus(), document.activeElement.tagName == "SUMMARY"));
steps.forEach(step => step.open = true);
document.body.style.width = "360px";
const fits = document.body.scrollWidth <= 360;
const [above, below] = [...document.querySelector("mfrac").children].map(part => part.getBoundingClientRect());
document.title = `opened ${opened}, reached ${reached}, fits ${fits}, typeset ${above.bottom <= below.top}`;
}, 500);
</script>"""


@pytest.mark.parametrize(
    ("before", "after", "lost", "gained"),
    [
        ("a + b + c", "c + a - 2b", ["b"], ["2 b"]),
        (r"2 \sum_{t=1}^T (x_t + a)", r"2 \sum_{t=1}^T (x_t + b)", ["a"], ["b"]),
        (r"8 a \sum_{t=1}^T \frac{1}{t}", r"8 a \log T", ["Σ_{t=1}^T 1/t"], ["log(T)"]),
        ("a b", "a b", [], []),
        (r"\exp(2 \sum_{t=1}^T (x_t + a + c)^2)", r"\exp(\sum_{t=1}^T (x_t + a + c)^2)^b", ["2"], ["b"]),
    ],
)
def test_only_what_changed_is_marked(before, after, lost, gained):
    marked = changed_parts(term(NAMES, before), term(NAMES, after))
    assert [list(map(text, nodes)) for nodes in marked] == [lost, gained]


def test_a_long_formula_can_break_inside_its_brackets_and_loses_nothing():
    body = " + ".join(f"x_{{t+{n}}}" for n in range(1, 12))
    side = term(NAMES, rf"\sum_{{t=1}}^T ({body})")
    shown = typeset(side, [side])
    assert shown.count("<math") == shown.count('class="changed"') == 11
    assert re.sub("<[^>]*>", "", shown) == "∑t=1T(" + re.sub("[ _{}]", "", body) + ")"


def test_a_counterexample_is_worked_through():
    world = Counterexample((("T", "2"), ("x_1", "-1/2"), ("x_2", "3"), ("a", "≈ 1.4")), "", "")
    assert text(worked(term(NAMES, r"a \sum_{t=1}^T t x_{T+1-t}"), world)) == "a (1 · 3 + 2 (-1/2))"
    assert worked(term(NAMES, "a + b"), world) is None


@pytest.mark.parametrize(
    ("side", "values", "expected"),
    [
        (r"c \max_{u \in K} u", {"c": "2", "K": "[0, 1]"}, "2 max_{u ∈ K} u"),
        (r"c \sup_{u \in K} u", {"c": "2", "K": "(0, 1)"}, "2 sup_{u ∈ K} u"),
        (r"v v^\top", {"v": "(1, 2)"}, "[1; 2] [1; 2]ᵀ"),
        (r"c + \max_{c \in K} c", {"c": "2"}, "2 + max_{c ∈ K} c"),
    ],
)
def test_a_value_is_put_in_only_as_what_it_is(side, values, expected):
    names = r"let c > 0; let K \subseteq \mathbb{R}; let v \in \mathbb{R}^d"
    assert text(worked(term(names, side), Counterexample(tuple(values.items()), "", ""))) == expected


def test_a_counterexample_to_a_converse_is_not_put_into_the_step(project):
    project.write("a.tex", "% proofsteps: let y \\in \\mathbb{R}\n\\[ y = 3 \\iff y^2 = 9 \\]")
    page = project.run("check", "a.tex", "--format", "html", "--jobs", "1", "--no-suggest").out
    assert "the converse" in page and "Its left side is <strong>-3" in page and "that is" not in page


def test_a_plot_passes_through_the_counterexample_beside_it(project):
    project.write("a.tex", "% proofsteps: let a, b > 0\n\\[ a b \\le a + b \\]")
    (step,) = check("a.tex", jobs=1, suggest=False).files[0].steps()
    world = step.judgement.counterexample
    assert plot(step.statement, world, 0) and not plot(step.statement, replace(world, values=(("a", "77"),)), 0)


@pytest.mark.parametrize("scale", [0, 1e-200, 1, 1e300])
def test_a_plot_stays_in_its_frame_at_any_scale(scale):
    drawn = drawing(Plot("T", ((1, scale, 0), (2, -scale, scale))), "<=")
    left, top, right, bottom = drawn.frame
    assert all(left <= x <= right and top <= y <= bottom for x, y in drawn.left + drawn.right)
    assert [label for _, label in drawn.x_ticks] == ["1", "2"] and len(drawn.failures) == (scale == 1 or scale > 1)


@pytest.fixture
def page(project):
    project.write("a.tex", HARMONIC + SLACK)
    return project.run("check", "a.tex", "--format", "html", "--jobs", "1").out


def test_the_page_stands_alone_and_shows_the_evidence(page):
    assert not re.search(r"<script|<link|src=|url\(|href=\"[^#]", page)
    words = " ".join(re.sub(r"<style>.*?</style>|<[^>]*>", " ", page, flags=re.DOTALL).split())
    for part in ("✗ refuted", "✓ proved", "Take T = 1", "Repair", "Why it holds", "a ≤ 1"):
        assert part in words
    assert 'class="marked"' in page and 'aria-label="Both sides against T"' in page and 'class="changed"' in page
    assert "step 3 tight in every world" in words and re.search(r"step 4 (99|100)% of the gap", words)
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))


def browse(project, *arguments):
    offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking"]
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--window-size=500,800", f"--user-data-dir={project.cache}"]
    return subprocess.run(["chromium", *flags, *offline, *arguments], capture_output=True, text=True)


@pytest.mark.skipif(not which("chromium"), reason="chromium is not installed")
def test_in_a_browser_it_is_typeset_fits_a_phone_and_works_by_keyboard(project):
    project.write("a.tex", HARMONIC + SLACK + WIDE_LAW)
    page = project.run("check", "a.tex", "--format", "html", "--jobs", "1", "--no-suggest").out
    assert "<table" in page
    probed = project.write("probed.html", re.sub(r"<meta http-equiv[^>]*>", "", page) + PROBE)
    done = browse(project, "--dump-dom", "--virtual-time-budget=5000", probed.as_uri() + "#step-1-2")
    assert "<title>opened true, reached true, fits true, typeset true</title>" in done.stdout


def test_a_notebook_shows_chains_and_reports_alike(project):
    x = sp.Symbol("x", positive=True)
    chain = Chain(x).lt(2 * x)
    view = chain._repr_html_()
    assert view == check(chain)._repr_html_() and "<math" in view and "<html" not in view


def test_a_step_that_is_tight_or_false_has_no_share_of_the_gap(project):
    project.write("a.tex", "% proofsteps: let a \\in \\{0, 1\\}\n\\[ 2a \\le a \\]")
    page = project.run("check", "a.tex", "--format", "html", "--jobs", "1", "--no-suggest").out
    assert "gives nothing" in page and "of the gap" not in page


@pytest.mark.skipif(not (which("chromium") and which("pdftotext")), reason="chromium or pdftotext is not installed")
def test_on_paper_a_chain_shows_its_hypotheses(project):
    project.write("a.tex", "% proofsteps: let a \\ge 7319\n\\[ 2a \\ge a \\]")
    project.run("check", "a.tex", "--format", "html", "--jobs", "1", "--output", "a.html")
    browse(project, "--print-to-pdf=a.pdf", (project.root / "a.html").as_uri())
    printed = subprocess.run(["pdftotext", "a.pdf", "-"], capture_output=True, text=True).stdout
    assert "7319" in printed and "Why it holds" not in printed


def test_a_proof_says_what_it_proves(project):
    claim = '% proofsteps: let a > 0\n% proofsteps: claim "growth"\n\\[ a < 3a \\]\n'
    project.write("a.tex", claim + "% proofsteps: prove\n\\[ a < 2a < 3a \\]\n")
    assert "Proof of growth: line 5" in project.run("check", "a.tex", "--format", "html", "--jobs", "1").out

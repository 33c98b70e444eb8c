"""The page of a document shows the document."""

import re

import pytest

from proofsteps.language.names import legible
from proofsteps.language.printing import latex, text
from proofsteps.report.html.words import prose
from tests.cli.test_theorems import PROOF
from tests.reading import term

NOTES = r"""\newcommand{\gap}{\Delta}
\section{Squares of $\gap$}
A square <b>is</b> never negative, for any real $\gap$. % a private remark
\[ (\gap + 1)^2 = \gap^2 + 2\gap + 1 \]
and, going on,
\[ \ge 2\gap + 1 \]
We keep \[ \bigl\{ \gap, \omega \bigr\} \] for later.
\subsection{Sums}
\[ \sum_{k=1}^n \frac{1}{n - 1} \ge 0 \]
"""


def page_of(project, notes, *arguments):
    project.write("a.tex", notes)
    page = project.run("check", *(arguments or ["a.tex"]), "--format", "html", "--jobs", "1").out
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))
    return page.partition("<main")[2]


def words_of(markup):
    return " ".join(re.sub(r"<[^>]*>", "", markup).split())


def test_prose_and_steps_come_in_the_order_of_the_notes(project):
    page = page_of(project, NOTES)
    words = words_of(page.partition('class="notes"')[2])
    parts = (
        "Squares of Δ",
        "A square &lt;b&gt;is",
        "=Δ2+2Δ+1",
        "proved",
        "and, going on,",
        "≥2Δ+1",
        "{Δ,ω}",
        "for later",
    )
    places = [words.index(each) for each in parts]
    assert places == sorted(places) and "private" not in page and "\\" not in words


@pytest.mark.parametrize(
    ("name", "notes"),
    [
        (
            "a.tex",
            r"A \emph{real $x$} is {\bf never} odd, by \ref{odd}: \begin{enumerate} \item one"
            r"\begin{itemize} \item inner \end{itemize} \item two \end{enumerate} \par Last \[ 1 = 1 \]",
        ),
        ("a.md", "A *real $x$* is __never__ odd, by \\ref{odd}: 2 * 3\n\n1. one\n   - inner\n2. two\n\nLast $$1 = 1$$"),
    ],
)
def test_prose_keeps_its_emphasis_its_references_and_its_lists(project, name, notes):
    project.write(name, notes)
    page = project.run("check", name, "--format", "html", "--jobs", "1").out
    assert [words_of(each) for each in re.findall(r"<em>(.*?)</em>", page)] == ["real x"]
    assert re.search("<strong> ?never</strong> odd", page) and "[odd]" in page and re.search("<p> ?Last", page)
    items = re.findall(r'class="item" style="margin-left: ([\d.]+)em">(.*?)</p>', page)
    assert [(indent, words_of(each)) for indent, each in items] == [
        ("1.8", "1. one"),
        ("3.6", "• inner"),
        ("1.8", "2. two"),
    ]


def test_sections_and_warnings_can_be_found(project):
    page = page_of(project, "% proofsteps: let n \\in \\N\n" + NOTES)
    navigation = dict(re.findall(r'<nav aria-label="(\w+)">(.*?)</nav>', page, re.DOTALL))
    assert "Squares of Δ 2 steps Sums 1 step" in words_of(navigation["Contents"])
    assert "undefined at n = 1" in navigation["Warnings"] and page.count('class="warned"') == 1


def test_a_theorem_has_its_fate_and_after_its_proof_a_graph(project):
    page = page_of(project, PROOF % "2")
    before, graph = page.split('<figure class="graph">')
    assert "established but for line 7" in words_of(before) and before.rstrip().endswith("</section>")
    nodes = list(map(words_of, re.findall(r"<a .*?</a>", graph)))
    assert "line 7" in nodes[0] and nodes[-1] == "⊢ theorem"
    assert re.search(rf'class="link arrow" style="[^"]*grid-row: \d / {len(nodes)}"', graph)


def test_one_chain_comes_without_the_prose(project):
    assert "never negative" not in page_of(project, NOTES, "a.tex:9")


def test_a_plot_says_what_is_held_fixed(project):
    page = page_of(project, "% proofsteps: let a, b > 0\n\\[ a b \\le a + b \\]")
    (varied,), (fixed,) = re.findall(r'against (\w)"', page), re.findall(r"Held fixed: (\w) = ", page)
    assert {varied, fixed} == {"a", "b"} and page.count('<circle class="marked"') == 2


def test_latex_in_a_sentence_is_typeset():
    shown = prose(r"the text has `\eta_t \le \arg z`, and ⟦\ell\circ F⟧ < x_{10}")
    assert words_of(shown) == "the text has ηt≤argz, and ℓ∘F &lt; x10" and shown.count("<math") >= 2


@pytest.mark.parametrize(
    ("key", "shown"),
    [("z_bar_1", "z̄_1"), ("Theta", "Θ"), ("ell(X#1, 2)", "ℓ(X#1, 2)"), (r"\eta_{12}", "η_{12}"), ("x^*", "x*")],
)
def test_a_value_is_named_as_in_formulas(key, shown):
    assert legible(key) == shown


def test_a_bound_pair_is_shown_by_its_members():
    summed = term(r"let S \subseteq \mathbb{R} \times \mathbb{R} finite", r"\sum_{(u, v) \in S} u v")
    assert text(summed).endswith("∈ S} u v") and latex(summed).endswith("_{2}")


def test_a_counterexample_names_no_value_that_plays_no_part(project):
    given = "".join(f"% proofsteps: {each}\n" for each in ("let a, b, z > 0", r"assume z \ge 3", r"assume b \le a"))
    project.write("a.tex", given + r"\[ a^2 \le a \]")
    (step,) = project.check("a.tex", "--no-suggest").json["steps"]
    assert set(step["counterexample"]) == {"a", "b", "z"} and re.findall(r"(\w) = ", step["reason"]) == ["a", "b"]

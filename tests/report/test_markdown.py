from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from proofsteps.report.layout.markup import block, code, plain
from tests.running import SLIP, SQUARE

PARSER = MarkdownIt("commonmark").enable(["strikethrough", "table"])
PIECES = [*"`*_[]()<>&\\!#~|$ \nax", "```", "<b>", "&amp;", "@me", "https://a.example", "[a](b)", "`a b`"]
HOSTILE = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def errata(project, *arguments):
    return project.run("check", "-j1", "--format", "markdown", *arguments)


def test_an_erratum_has_its_place_both_wordings_and_why(project):
    project.write("a.tex", SLIP)
    result = errata(project, "a.tex")
    blocks = [token.content for token in PARSER.parse(result.out) if token.type == "fence"]
    assert blocks == ["(a - b)^2 &= a^2 - 3ab + b^2\n", "(a - b)^2 &= a^2 - 2ab + b^2\n"]
    assert "## 1. `a.tex`, line 3: a false step" in result.out and "- Why: fails at a = " in result.out
    assert result.status == 1


def test_two_errata_of_one_line_are_told_apart_and_show_their_rows(project):
    sums = r"$$\sum_{t=1}^n \sup_{y_{t}} g(y_{n})$$" + "\n" + r"$$= 1$$ and $$(a - b)^2$$ $$= a^2 + 2ab + b^2$$"
    project.write("a.md", sums + "\n")
    out = errata(project, "a.md").out
    blocks = [token.content for token in PARSER.parse(out) if token.type == "fence"]
    assert out.count("line 2, column") == 2 and "$$" not in out
    assert blocks[:2] == [rf"\sum_{{t=1}}^n \sup_{{y_{{t}}}} g(y_{{{each}}})" + "\n= 1\n" for each in "nt"]


def test_what_fails_nothing_is_no_erratum_and_an_error_is_told(project):
    project.write("a.tex", SQUARE + "% proofsteps: dismiss\n" + SLIP)
    out = errata(project, "a.tex", "lost_*file*.tex").out
    assert "It says" not in out and "- `lost_*file*.tex`, line 1: cannot open" in out


def test_the_list_may_be_written_again_until_someone_adds_to_it(project):
    project.write("a.tex", SLIP)
    assert [errata(project, "a.tex", "-o", "errata.md").status for _ in range(2)] == [1, 1]
    project.write("errata.md", "Dear author,\n\n" + (project.root / "errata.md").read_text())
    assert errata(project, "a.tex", "-o", "errata.md").status == 2


@given(st.lists(HOSTILE, min_size=10, max_size=10))
def test_a_users_text_stays_text(texts):
    for words in texts:
        for line in (plain(words), code(words)):
            _, inline, _ = PARSER.parse(f"Why: {line}")
            assert {child.type for child in inline.children} <= {"text", "code_inline"}
            shown = "".join(child.content for child in inline.children)
            assert "".join(shown.replace("`", "").split()) == "Why:" + "".join(words.replace("`", "").split())
            assert not any(sign in each.content for each in inline.children if each.type == "text" for sign in "@#$/")
        assert [token.type for token in PARSER.parse(block(words.split("\n")))] == ["fence"]

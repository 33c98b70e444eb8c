import json
from dataclasses import replace
from pathlib import Path

import pytest

from proofsteps import check
from proofsteps.language.verdicts import Counterexample, Table
from proofsteps.report.layout.terminal import width
from proofsteps.report.recognising import is_report
from proofsteps.report.text import render
from tests.running import HARMONIC, SLIP, SQUARE

LECTURE = Path(__file__).parents[2] / "examples/lecture.tex"


def test_a_finding_reads_like_a_compilers(project):
    project.write("a.tex", HARMONIC)
    expected = r"""
refuted: fails at T = 1: 1 > 0
 --> a.tex:2:31
  |
2 | \[ \sum_{t=1}^{T} \frac{1}{t} \le \log T \]
  |    -------------------------- --- ^^^^--
  = read as: Σ_{t=1}^T 1/t ≤ log(T)
"""
    out = project.run("check", "a.tex").out
    advice, before, after = out.partition(expected.lstrip())[2].splitlines()[:3]
    assert advice.startswith("help: with ") and before == "2 - " + HARMONIC.splitlines()[1]
    assert after.startswith(r"2 + \[ \sum") and after[4:] != before[4:]
    assert out.endswith("1 step: 1 refuted, 0 unchecked. 1 finding.\n")


def test_passing_steps_take_a_line_each_only_if_verbose(project):
    project.write("a.tex", SQUARE)
    total = "2 steps: 2 proved, 0 unchecked. No findings."
    first, second, _, last = project.run("check", "a.tex", "-v").out.splitlines()
    assert first.split()[:2] == ["a.tex:3:14", "proved"] and "≤ 3 a² + 3 b²" in second and last == total
    assert project.run("check", "a.tex", "-q").out == project.run("check", "a.tex").out == total + "\n"
    assert project.run("check", "a.tex", "-q", "-v").status == 2


def test_it_says_whether_the_conclusion_survives(project):
    project.write("a.tex", SLIP)
    assert "conclusion is proved anyway\n             (a - b)² ≤ 3 a² + 3 b²" in project.run("check", "a.tex").out
    assert project.check("a.tex").json["conclusions"][0]["verdict"] == "proved"


def test_the_summary_says_what_was_left_unchecked_and_why(project):
    project.write("a.tex", SQUARE + "\\[ a \\approx b \\] \\[ b \\approx 1 \\]\n% proofsteps: skip\n\\[ a = b \\]")
    assert "(40%). The rest: 2 not read, 1 skipped.\n" in project.run("check", "a.tex").out
    out = project.run("check", "a.tex", "--verbose").out
    assert (
        "Checked 2 of 5 steps (40%). The rest:\n  2 not read\n    2 × `\\approx` is" in out and "\n  1 skipped\n" in out
    )


def test_sure_findings_come_before_suspects(project):
    project.write("a.tex", SLIP.partition("\n")[2])
    project.write("b.tex", HARMONIC)
    out = project.run("check", ".", "--quiet", "--no-suggest").out
    assert out.index("refuted: ") < out.index("suspect: ")


def test_a_table_is_laid_out(project):
    report = check(project.write("a.tex", HARMONIC), suggest=False)
    world = Counterexample((), "1", "0", (Table("the loss", (("", "y = 0"), ("f₁", "1/2"))),))
    file = report.files[0].revised(lambda each: replace(each, judgement=replace(each.judgement, counterexample=world)))
    lines = [line[15:] for line in render(replace(report, files=(file,))).splitlines()]
    assert "\n   │ y = 0\n───┼──────\nf₁ │ 1/2\n" in "\n".join(lines)


def test_a_notebook_names_the_cell_and_a_long_line_is_cropped(project):
    source = "% proofsteps: let a > 0".replace("%", "<!--") + " -->\n" + "word " * 200 + "$$a < a$$"
    cells = [{"cell_type": "code", "source": ""}, {"cell_type": "markdown", "source": source}]
    project.write("a.ipynb", json.dumps({"cells": cells, "nbformat": 4}))
    lines = project.run("check", "a.ipynb", "--quiet", "--no-suggest").out.splitlines()
    assert lines[1] == " --> a.ipynb:cell 2:2:1005"
    assert len(lines[3]) < 120 and lines[3][lines[4].index("^")] == "<"


def test_the_demo_shows_a_slip_its_mend_and_a_theorem_on_one_screen(project):
    project.write("a.tex", LECTURE.read_text())
    out = project.run("check", "a.tex").out
    assert "proofsteps:" not in LECTURE.read_text() and len(out.splitlines()) <= 24
    assert out.count("suspect: ") == 1 and r"\eta^2 \norm{g}^2" in out and "): established\n" in out


@pytest.mark.parametrize("columns", [40, 61, 80])
def test_it_fits_the_terminal_and_keeps_its_caret(project, monkeypatch, columns):
    project.write("講義.tex", LECTURE.read_text().replace(r"\eta \norm{g}^2 \\", r"\eta \norm{g}^2 \\ % " + "注" * 90))
    monkeypatch.setenv("COLUMNS", str(columns))
    lines = project.run("check", "講義.tex").out.splitlines()
    assert max(map(width, lines)) <= columns
    marked = next(number for number, line in enumerate(lines) if line.endswith(("-", "^")) and "^" in line)
    assert lines[marked - 1][lines[marked].index("^") :].startswith(r"\eta \norm")


def test_a_slip_in_the_writing_needs_no_values_and_no_guesses(project):
    project.write("a.tex", r"We have \[ g_1(u) - c = g_1(u) - \min_{x \in K} \sum_{s=1}^n g_x(x) \]")
    brief, full = (project.run("check", "a.tex", *flags).out for flags in ((), ("-v",)))
    assert "does not use `s`" in brief and "guessed" not in brief and "= warning" not in brief
    assert "= guessed: " in full


def test_only_guesses_that_can_be_disputed_are_shown(project):
    project.write("a.tex", r"\[ c + \sum_{t=1}^T 2t = c + T(T - 1) = c - T + T^2 \]")
    out = project.run("check", "a.tex").out
    assert "as guessed, it fails at" in out and "T is taken to be a positive integer" in out and "a number" not in out


def test_the_summary_asks_for_what_most_steps_lack(project):
    project.write("a.tex", "\\[ u + w \\le v \\]\n\n\\[ 2 v \\le r \\]\n\n\\[ v s \\le 1 + k \\]\n")
    out = project.run("check", "a.tex").out
    assert "To get more checked\n  3 steps: say what is known of v (a.tex:1, 3, 5)\n\n" in out
    assert is_report(out.encode())


def test_a_warning_is_given_once_with_all_its_places(project):
    project.write("a.tex", "% proofsteps: let n \\in \\N\n" + "\\[ \\sum_{t=1}^n \\frac{n}{n - 1} \\ge 0 \\]\n\n" * 2)
    out = project.run("check", "a.tex").out
    assert out.count("undefined at n = 1") == 1 and "a.tex:2, 4: the left side is undefined" in out

import pytest

from proofsteps.evidence.weights import FINDING

BROKEN_TWICE = r"""\begin{align}
  (x + 1)^2 &= x^2 + 3x + 1 \\
  &= x(x + 2) + 1
\end{align}
"""
IDLE = r"\[ h(z) = \sum_{l=1}^m a_j \phi(z - c_j) \]" + "\n"
DISMISS = "% proofsteps: dismiss it is meant so\n"


@pytest.mark.parametrize("context", ["", "% proofsteps: let x \\in \\mathbb{R}\n"])
def test_one_slip_is_one_finding_and_the_json_keeps_every_step(project, context):
    project.write("a.tex", context + BROKEN_TWICE)
    first, second = project.check("a.tex").json["steps"]
    assert first["verdict"] == second["verdict"] == ("refuted" if context else "suspect")
    assert (first["same_slip_as"], second["same_slip_as"]) == (None, {"line": first["line"], "column": first["column"]})
    shown = project.run("check", "a.tex", "-q")
    assert shown.status == 1
    assert shown.out.count("-->") == 1
    assert f"also the step at line {second['line']}" in shown.out
    assert shown.out.endswith(" 1 finding.\n")
    assert project.run("check", "a.tex", "--format", "github").out.count("::error") == 1


def test_two_slips_in_one_chain_are_two_findings(project):
    project.write("a.tex", r"\[ (x + 1)^2 = x^2 + 3x + 1 = x (x + 3) + 1 = x^2 + 3x - 1 \]")
    assert project.run("check", "a.tex", "-q").out.endswith(" 2 findings.\n")


def test_a_step_that_a_known_slip_newly_breaks_is_shown(project):
    project.write("a.tex", r"\[ 2 (x + 1)^2 = 2 (x + 1) (x + 1) = 2 x^2 + 3x + 2 \]")
    project.run("check", "a.tex", "--baseline", "known.json", "--update-baseline")
    project.write("a.tex", r"\[ 2 (x + 1)^2 = 2 (x + 1) (x + 1) = 2 x^2 + 3x + 2 = 2 x (x + 2) + 2 \]")
    shown = project.run("check", "a.tex", "--baseline", "known.json", "-q")
    assert (shown.status, shown.out.count("-->")) == (1, 1)


def test_a_definition_may_be_suspect_and_gets_the_likely_text(project):
    project.write("a.tex", IDLE)
    (step,) = project.check("a.tex").json["steps"]
    assert step["verdict"] == "suspect"
    assert FINDING <= step["confidence"] < 1
    assert [(each["verdict"], each["safe"]) for each in step["suggestions"]] == [("unchecked", False)]
    project.run("fix", "a.tex", "--write")
    assert (project.root / "a.tex").read_text() == IDLE
    project.run("fix", "a.tex", "--write", "--unsafe")
    assert (project.root / "a.tex").read_text() == IDLE.replace("l=1", "j=1")


def test_weak_evidence_is_shown_on_request_and_fails_nothing(project):
    project.write("a.tex", r"For each $i$ we have \[ r_i = \sum_{i=1}^n a_i \]")
    plain, asked = project.check("a.tex"), project.check("a.tex", "--hints")
    assert plain.status == asked.status == 0
    assert plain.verdicts == asked.verdicts
    assert [step["confidence"] for step in asked.json["steps"]] == [None]
    assert plain.json["steps"][0]["warnings"] == []
    assert asked.json["steps"][0]["warnings"][0].startswith("perhaps a slip")


@pytest.mark.parametrize(
    "files",
    [
        {"a.tex": DISMISS + BROKEN_TWICE},
        {"a.tex": BROKEN_TWICE.replace("\\\\\n", "\\\\ " + DISMISS)},
        {"a.tex": BROKEN_TWICE.replace("+ 1\n", "+ 1 " + DISMISS)},
        {"a.md": "<!-- proofsteps: dismiss -->\n\n$$ (x + 1)^2 = x^2 + 3x + 1 = x(x + 2) + 1 $$\n"},
        {"a.tex": BROKEN_TWICE, "a.tex.proofsteps": "version 1\nat x^2 + 3x + 1\ndismiss\n"},
    ],
)
def test_a_dismissed_finding_fails_nothing_and_is_not_rewritten(project, files):
    for name, text in files.items():
        project.write(name, text)
    name = next(iter(files))
    checked = project.check(name)
    assert checked.status == 0
    assert [(each["verdict"], each["dismissed"], each["warnings"]) for each in checked.json["steps"]] == [
        ("suspect", True, [])
    ] * 2
    assert project.run("check", name).out.endswith(" 1 dismissed finding.\n")
    project.run("fix", name, "--write", "--unsafe")
    assert (project.root / name).read_text() == files[name]


def test_a_dismissal_covers_one_display(project):
    project.write("a.tex", DISMISS + BROKEN_TWICE + "Also\n" + IDLE)
    checked = project.check("a.tex")
    assert checked.status == 1
    assert [each["dismissed"] for each in checked.json["steps"]] == [True, True, False]


def test_a_dismissal_that_matches_nothing_is_reported(project):
    project.write("a.tex", DISMISS + BROKEN_TWICE.replace("3x", "2x"))
    checked = project.check("a.tex")
    assert checked.status == 0
    assert [len(each["warnings"]) for each in checked.json["steps"]] == [1, 0]
    assert "a.tex:1:" in checked.json["steps"][0]["warnings"][0]
    project.write("a.tex", IDLE + DISMISS)
    assert "no step follows" in project.check("a.tex").json["errors"][0]["message"]

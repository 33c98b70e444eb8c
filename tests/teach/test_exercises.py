import subprocess
from pathlib import Path
from shutil import which

import pytest

from benchmarks.exercises import disagreements
from proofsteps.language.messages.repairs import Slip
from proofsteps.language.printing import text
from proofsteps.report.content.reasons import fitting, leading
from proofsteps.report.content.wording import sentence
from proofsteps.run.checking import check_paths
from proofsteps.run.options import Options
from proofsteps.run.pool.runner import Runner
from proofsteps.teach import tex
from proofsteps.teach.exercises import exercises_for
from proofsteps.teach.passages import passage_of, plan_text, rechecked
from proofsteps.teach.sheets import sheets
from proofsteps.teach.slips import _Planter
from tests.running import HARMONIC

SHORT = r"""% proofsteps: let \alpha, b > 0
\[ (\alpha + b)^2 = \alpha^2 + 2 \alpha b + b^2 = (\alpha - b)^2 + 4 \alpha b \ge 4 \alpha b \]
"""
NOTES = (
    SHORT
    + r"""\section{Means}
% proofsteps: let n \in \mathbb{N}
% proofsteps: let w_i \ge 0
% proofsteps: define "the mean" m_k = \frac1k \sum_{i=1}^k w_i
% proofsteps: assume w_i \le b
\[ m_n = \frac1n \sum_{i=1}^n w_i \le \frac1n \sum_{i=1}^n b = b \]
\[ \log(1 + b) \le b \le b + \sqrt{\alpha} \]
\[ |b - \alpha| \le b + \alpha \]
"""
)


@pytest.fixture
def runner(project):
    with Runner(Options(jobs=1, suggest=False)) as runner:
        yield runner


def made(runner, notes, seed=0, count=3):
    Path("a.tex").write_text(notes)
    return exercises_for(runner, check_paths(runner, [Path("a.tex")]).files[0], "a", count, seed)


def test_the_sheets_agree_with_their_key_when_their_latex_is_checked_anew(runner):
    runs = [made(runner, NOTES, seed) for seed in range(4)]
    for exercises in runs:
        assert len(exercises.slips) == 2 and exercises.reasons
        assert list(disagreements(runner, dict(sheets(exercises)))) == []
    assert made(runner, NOTES, 1) == runs[1] != runs[2]


def test_a_key_that_names_another_step_is_caught(runner):
    exercises = made(runner, SHORT)
    texts, wrong = dict(sheets(exercises)), exercises.slips[0].planted.wrong + 1
    texts["answers.tex"] = texts["answers.tex"].replace(f"Step ({wrong}) has", f"Step ({wrong % 3 + 1}) has")
    assert any("the key says" in each for each in disagreements(runner, texts))


def test_a_chain_serves_once_and_the_run_says_so(project):
    project.write("a.tex", SHORT + SHORT.splitlines()[1])
    result = project.run("exercise", "a.tex", "--count", "3", "--jobs", "1")
    assert result.status == 0 and 'only 1 of 3 "find' in result.err and 'only 0 of 3 "name' in result.err
    assert Path("a-wrong-step.tex").read_text().count("{Exercise") == 1
    assert "no exercise of this kind" in Path("a-reasons.html").read_text()


def test_no_slip_is_put_in_a_line_that_another_exercise_shows(runner):
    notes = "% proofsteps: let u > 0\n" + r"\[ (u + 2)^2 = u^2 + 4u + 4 \ge 4u + 4 \] \[ u^2 + 4u + 4 > u^2 \]"
    assert {made(runner, notes, seed).slips[0].planted.wrong for seed in range(4)} == {1}


@pytest.mark.parametrize(
    ("directives", "chain", "verdicts"),
    [
        (r"let u > 0", r"u = \frac{u^2}{u} \le u - 1", ["proved", "refuted"]),
        (r"let u \ge 0", r"u = \frac{u^2}{u} \le u - 1", [None, None]),
        (r"let k \in \mathbb{N}; define s_j = \frac{1}{j}", r"0 \le s_k \le s_{2 - k}", ["proved", None]),
    ],
)
def test_a_step_counts_only_if_its_sides_are_defined(runner, directives, chain, verdicts):
    (steps,) = rechecked(runner, [passage_from(directives, chain)])
    assert [each and each.verdict for each in steps] == verdicts


def statements_from(directives, chain):
    given = "".join(f"% proofsteps: {each}\n" for each in directives.split("; ")) + rf"\[ {chain} \]"
    return [entry.statement for entry in plan_text(given).plan.entries]


def passage_from(directives, chain):
    return passage_of(statements_from(directives, chain))


@pytest.mark.parametrize(
    ("directives", "side"),
    [
        (r"let n \in \mathbb{N}_0; let p \in (0, 1]; let r \ne 0", "n + p + r"),
        (
            r"let K \subseteq \mathbb{R}^d convex; let g : K \to \mathbb{R} convex, G-Lipschitz; let v \in K",
            "g(v)",
        ),
        (
            r"let S finite set; let s \in S; let \ell : \mathbb{R} \times S \to [0, 1] convex in argument 1",
            r"\ell(0, s)",
        ),
        (r"let M \in \mathbb{R}^{n \times n} positive definite", r"\det M"),
        (r"let X, Y \in \mathbb{R} random, independent; let W > 0 random, independent of X, Y", r"\mathbb{E}[XYW]"),
        (r"let X_i \sim \mathcal{N}(0, 1) iid; let h_t > 0 depending on X_{1:t-1}", r"\mathbb{E}[h_2 X_2]"),
        (r"let A, B events", r"\Pr(A \cap B)"),
        (r"let a_t > 0; let T \in \mathbb{N}; assume a_t \le 1 for 1 \le t \le T; assume a_{t+1} \le a_t", "a_T"),
    ],
)
def test_the_printed_givens_say_what_the_directives_did(directives, side):
    (before,) = statements_from(directives, f"{side} = 0")
    (after,) = plan_text(passage_of([before]).document()).plan.entries
    old, new = before.trimmed().context, after.statement.trimmed().context
    assert set(new.declarations) == set(old.declarations) and new.hypotheses == old.hypotheses


def test_a_slip_is_named_for_what_it_lacks():
    steps = tuple(statements_from("let u > 0", r"2 u = \sqrt{u^2} + u"))
    planter = _Planter(steps, (), 0)
    without_root, with_two = (
        statements_from("let u > 0", f"0 = {side}")[0].right for side in ("u^2 + u", r"\sqrt{u^2} + \sqrt{u}")
    )
    assert planter.kind_of(without_root, 1) == Slip.LOST_OPERATOR(operator="sqrt") != planter.kind_of(with_two, 1)


def test_no_slip_leaves_a_part_that_nobody_would_write():
    planter = _Planter(tuple(statements_from("let u, w > 0", r"u w = 2 u^2 + w^3")), (), 0)
    printed = {text(each.side) for each in planter.edits(1)}
    assert "2 u² + w²" in printed and not any("¹" in each or "1 u" in each for each in printed)


def test_the_key_gives_every_choice_that_a_proof_used(runner):
    for exercise in made(runner, NOTES).reasons:
        for answers, judgement in zip(exercise.answers, exercise.judgements, strict=True):
            used = set(fitting(judgement.proof))
            assert answers and {exercise.choices[each] for each in answers} == used & set(exercise.choices)
            assert exercise.choices[answers[0]] == leading(judgement.proof)[0].sentence


def test_scripts_in_prose_are_set_as_such():
    assert tex.prose(r"z_1 = {\x}_{a%}") == (
        r"z\ensuremath{{}_{\text{1}}} = \{\ensuremath{\backslash}x\}\ensuremath{{}_{\text{a\%}}}"
    )


def test_notes_with_no_correct_step_are_refused(project):
    project.write("a.tex", HARMONIC)
    result = project.run("exercise", "a.tex")
    assert result.status == 2 and "nothing to set" in result.err


def test_words_hold_no_command():
    assert tex.words(r"\input{x} 5% é ≠ α² 数") == (
        r"\ensuremath{\backslash}input\{x\} 5\% \'{e} \ensuremath{\ne} \ensuremath{\alpha}\ensuremath{{}^2} ?"
    )


@pytest.mark.skipif(not which("pdflatex"), reason="pdflatex is not installed")
def test_the_sheets_keep_their_answers_apart_and_compile(project):
    project.write("\\input{é} $_&#^^~.tex", NOTES)
    result = project.run("exercise", "\\input{é} $_&#^^~.tex", "--count", "2", "--output", "sheets", "--jobs", "1")
    files = list(map(Path, result.out.splitlines()))
    assert result.status == 0 and sorted(file.suffix for file in files) == [".html"] * 3 + [".tex"] * 3
    for file in files:
        assert ("fails at" in file.read_text()) == file.stem.endswith("answers")
        if file.suffix == ".tex":
            project.write("sheet.tex", file.read_bytes())
            command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "sheet.tex"]
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
            assert done.returncode == 0, done.stdout


def test_a_reason_starts_with_a_capital_unless_it_starts_with_a_formula():
    reasons = ["expectation is linear", "a μ-strongly convex function", "exp(x) > 0", "a + b"]
    assert [sentence(each)[:3] for each in reasons] == ["Exp", "A μ", "exp", "a +"]

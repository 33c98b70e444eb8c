"""Explanations lead with the idea."""

from pathlib import Path

import pytest

from proofsteps import check
from proofsteps.cli import run
from proofsteps.prove.search.driver import prove
from proofsteps.report.content.reasons import fitting, leading
from proofsteps.report.sentences.proofs import BY_ALGEBRA
from tests.prove.tactics.examples.games import GAME
from tests.reading import document, problem

SAMPLE = (
    r"let H finite set; let Z set; let D \in \Delta(Z); let z_i \sim D iid; let n \in \mathbb{N}; let s > 0; "
    r"let \ell : H \times Z \to [0,1]; define G(h) = \frac1n \sum_{i=1}^n \ell(h,z_i) - \mathbb{E}[\ell(h,z_1)]"
)
VECTORS = r"let T \in \mathbb{N}; let g_t, x_t, u \in \mathbb{R}^d; let c > 0"
DRAWS = r"let X \in \mathbb{R} random; let s > 0"
SERIES = r"let q \in (0, 1); let R > 0; let r_t \ge 0; assume r_t \le R"
TWICE = r"\mathbb{E}_{a \sim p} \mathbb{E}_{b \sim p}"
CAUCHY_SCHWARZ = r"\sum_{t=1}^T \langle g_t, x_t - u \rangle \le \sum_{t=1}^T \|g_t\| \|x_t - u\|"


@pytest.mark.parametrize(
    ("directives", "step", "rule"),
    [
        (SAMPLE, r"\Pr(\max_{h \in H} |G(h)| > s) \le \sum_{h \in H} \Pr(|G(h)| > s)", "union-bound"),
        (SAMPLE, r"\sum_{h \in H} \Pr(|G(h)| > s) \le \sum_{h \in H} 2 e^{-2 n s^2}", "hoeffding"),
        (VECTORS, CAUCHY_SCHWARZ, "cauchy-schwarz"),
        (VECTORS, r"\frac{\|u\|^2 - \|x_1 - u\|^2}{2c} \le \frac{\|u\|^2}{2c}", "squares"),
        (VECTORS, r"\sum_{t=1}^T \|g_t\| = \sum_{t=1}^{T-1} \|g_t\| + \|g_T\|", "split-range"),
        (VECTORS + r"; assume \|g_t\| \le c", r"\sum_{t=1}^T \|g_t\| \le T c", "hypothesis"),
        (VECTORS, r"\|u\| \|x_1\| - \frac{c}{2} \|u\|^2 \le \frac{\|x_1\|^2}{2c}", "squares"),
        (VECTORS, r"\langle g_1, u - x_1 \rangle - c \|u - x_1\|^2 \le \frac{\|g_1\|^2}{4c}", "squares"),
        (DRAWS, r"\Pr(|X| > s) \le \Pr(X > s) + \Pr(X < -s)", "union-bound"),
        (DRAWS, r"\Pr(X > 2s) \le \Pr(|X| > s)", "implied-event"),
        (VECTORS, r"\frac{1}{c + \sqrt{T}} \le \frac{1}{c + \sqrt{T - 1}}", "one-change"),
        (
            SAMPLE,
            r"\mathbb{E}[\min_{h \in H} \ell(h, z_1)] \le \min_{h \in H} \mathbb{E}[\ell(h, z_1)]",
            "optimum-of-mean",
        ),
        (DRAWS, r"1 - \Pr(X > s) \le 1", "dropped-term"),
        (SERIES, r"\sum_{t=1}^\infty q^t r_t \le R \sum_{t=1}^\infty q^t", "hypothesis"),
        (
            GAME,
            rf"\sup_{{c \in Y}} {TWICE} \ell(a, c) g(b) \le {TWICE} \sup_{{c \in Y}} \ell(a, c) g(b)",
            "optimum-of-mean",
        ),
        (
            GAME,
            r"\sup_{a \in Y} (g(a) + \ell(a, a)) \le \sup_{a \in Y} g(a) + \sup_{a \in Y} \ell(a, a)",
            "optimum-of-sum",
        ),
        (r"let a, b \in \mathbb{R}", r"2ab \le a^2 + b^2", "squares"),
        (r"let a, b \in \mathbb{R}", r"(a + b)(a - b) = a^2 - b^2", "algebra"),
    ],
)
def test_the_fact_that_does_the_work_leads(directives, step, rule):
    assert leading(prove(problem(directives, step)))[0].rule == rule


def test_a_lemma_is_told_with_its_instance():
    (reason,) = leading(prove(problem(VECTORS, CAUCHY_SCHWARZ)))
    assert reason.instances == ("⟨u, v⟩ ≤ ‖u‖ ‖v‖, with u = g_t, v = x_t - u",)


def test_a_bound_is_named_and_a_side_condition_is_not():
    context = VECTORS + r"; assume T \ge 2; assume \|g_t\| \le c"
    (reason,) = leading(prove(problem(context, r"\sum_{t=1}^{T-1} \|g_t\| \le (T - 1) c")))
    assert reason.instances == ("‖g_t‖ ≤ c for every t",)


def test_a_square_of_vectors_is_completed_in_vectors():
    (reason,) = leading(prove(problem(VECTORS, r"2 \langle g_1, u \rangle - c \|u\|^2 \le \|g_1\|^2 / c")))
    assert reason.instances == ("‖c u - g_1‖² ≥ 0",)


def test_a_claim_is_told_by_its_chain_and_then_by_the_idea_in_it(capsys):
    lecture = Path(__file__).parents[3] / "derivations" / "online_to_batch.tex"
    run(["explain", str(lecture)])
    told = capsys.readouterr().out
    assert "the ends of the chain give the claim.  [chain]\n  Jensen's inequality" in told


def test_algebra_is_a_right_answer_only_for_a_routine_step():
    assert BY_ALGEBRA in fitting(
        prove(problem(VECTORS, r"\|x_1 - u\|^2 = \|x_1\|^2 - 2 \langle x_1, u \rangle + \|u\|^2"))
    )
    assert BY_ALGEBRA not in fitting(prove(problem(VECTORS, CAUCHY_SCHWARZ)))


def test_an_induction_is_a_base_and_a_step_and_supplies_its_own_hypothesis(capsys):
    lecture = Path(__file__).parents[3] / "derivations" / "follow_the_leader.tex"
    claim = next(step for step in check(lecture).steps if "induction" in step.uses)
    run(["explain", f"{lecture}:{claim.line}"])
    told = capsys.readouterr().out
    assert told.index("Base:") < told.index("Step:") < told.index("Using: regret; the leader\n")


def test_the_whole_proof_is_there_on_request(tmp_path, capsys):
    (path := tmp_path / "n.tex").write_text(document("let x > 0", r"\log x \le x - 1 \quad \text{(Hoeffding)}"))
    run(["explain", str(path)])
    brief = capsys.readouterr().out
    run(["explain", str(path), "--full"])
    assert "Checked: x > 0" in capsys.readouterr().out
    assert "Checked" not in brief
    assert "did not need the reason given (Hoeffding); it rests on the tangent bound" in brief

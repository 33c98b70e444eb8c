"""What a check hands over and when, without the protocol."""

import gc
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygls.workspace import PositionCodec

from proofsteps.language.chains import Chain, Recollection, Step, Unread
from proofsteps.language.context import Context
from proofsteps.language.messages.repairs import Advised
from proofsteps.language.messages.verdicts import Reason
from proofsteps.language.source import Edit, Span
from proofsteps.language.verdicts import Judgement, Suggestion
from proofsteps.lsp.checking import Check
from proofsteps.lsp.marks import marks_of
from proofsteps.lsp.positions import Change, Lines, Stretch
from proofsteps.lsp.progress import ProgressBar
from proofsteps.lsp.running import Memory, StaleError
from proofsteps.mend.requests import Document
from proofsteps.run.checking import Source
from proofsteps.run.results import CheckedChain, CheckedFile, CheckedStep
from proofsteps.run.stages.reading import plan_passage
from tests.running import SLIP, SQUARE, project  # noqa: F401

TEXTS = st.text("a😀é\f\u2028\n", max_size=12)


@pytest.fixture
def checking(project):  # noqa: F811
    project.write("proofsteps.toml", "jobs = 1\ncache = false")
    memory, shown = Memory(), []

    def check(text, progress=lambda *_: None, cursor=None):
        project.calls.clear()
        return Check(Source(project.root / "a.tex", text), memory, shown.append, progress, cursor)

    return check, shown, project.calls


def test_a_sure_finding_comes_first_then_the_verdicts_then_the_fixes(checking, monkeypatch):
    check, shown, _ = checking
    monkeypatch.setattr("proofsteps.lsp.checking._GLIMPSE_SECONDS", 0)
    monkeypatch.setattr("proofsteps.lsp.checking._WORK_PER_GLIMPSE", 0)
    check(SLIP).run(None)
    stages = [(each.is_partial, [fix.title[:6] for fix in mark.fixes]) for each in shown for mark in each.marks]
    assert stages[:2] == [(True, []), (False, [])] and stages[-1][1][0] == "Repair" and stages[-1][1][-1] == "Dismis"


def test_an_edit_costs_only_its_own_steps_and_no_edit_costs_nothing(checking):
    check, _, calls = checking
    basis = check(SQUARE).run(None)
    assert check(SQUARE).run(basis) is basis and calls == []
    later = check(SQUARE.replace("3b^2", "4b^2"))
    later.run(basis)
    assert calls == ["plan_document", "judge"] and len(later.memory.outcomes) == 2


BOOK = r"""\begin{lemma}\label{twice} Let $a, b$ be real. Then \[ 2ab \le a^2 + b^2. \] \end{lemma}
\begin{proof} We have \[ 0 \le (a - b)^2 = a^2 - 2ab + b^2. \] \end{proof}
\begin{lemma} Squares are easy. \end{lemma}
\begin{proof} For real $u$, expanding gives \[ (u + 3)^2 = u^2 - 6u + 9. \] \end{proof}
\begin{theorem} So are sums. \end{theorem}
\begin{proof} Let $x, y$ be real. By Lemma \ref{twice}, \[ (x + y)^2 = x^2 - 2xy + y^2 \le 2x^2 + 2y^2. \] \end{proof}
\section{Later}
For real $v$, expanding gives \[ (v - 5)^2 = v^2 + 10v + 25. \]
"""


def test_in_a_long_document_the_findings_at_the_cursor_come_first(checking, monkeypatch):
    check, shown, calls = checking
    monkeypatch.setattr("proofsteps.lsp.checking._LONG_TEXT", 0)
    check(BOOK, cursor=BOOK.index("x^2 - 2xy")).run(None)
    assert calls[0] == "plan_passage" and shown[0].is_partial
    first, last = ([BOOK.count("\n", 0, mark.token.start) + 1 for mark in each.marks] for each in (shown[0], shown[-1]))
    assert first == [6] and last == [4, 6, 8]


def test_a_passage_is_read_with_the_lemmas_that_it_cites_and_their_proofs(tmp_path):
    document = Document(tmp_path / "a.tex", text=BOOK)
    read = plan_passage(document, BOOK.index("x^2 - 2xy"), "a run", Recollection())
    assert [each.step.span.line for each in read.plan.entries] == [1, 2, 2, 6, 6]


def test_a_finished_check_leaves_no_steps_for_the_garbage_collector(checking):
    check, shown, _ = checking
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        check(SLIP).run(None)
        shown.clear()
        gc.collect()
        left = {type(each).__name__ for each in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert left.isdisjoint(("Step", "Task", "Digests"))


def test_a_stale_check_starts_no_more_work_and_shows_nothing(checking):
    check, shown, calls = checking
    stale = check(SLIP, lambda stage, *_: setattr(stale.pool, "is_stale", stage == "Checking"))
    with pytest.raises(StaleError):
        stale.run(None)
    assert calls == ["plan_document"] and shown == [] and stale.memory.outcomes == {}


@pytest.mark.parametrize(
    ("side", "mended", "token"),
    [
        (r"\log T", r"1 + \log T", r"\log"),
        ("1 + a", "1 + a^2", "a"),
        ("(b) c", "(b + 1) c", "b"),
        (r"\sin x", r"\sinh x", r"\sin"),
        ("x + 125", "x + 135", "125"),
        (r"\sum_t a_t", r"\left(\sum_t a_t\right)^2", r"\sum_t a_t"),
    ],
)
def test_a_repair_underlines_whole_tokens_and_a_lost_part_the_one_it_goes_with(side, mended, token):
    text, change = rf"\[ y = {side} \]", Change.between(side, mended)

    def span(start, end):
        return Span("a.tex", 1, start + 8, start + 7, end + 7)

    edit = Edit(span(change.start, change.end), mended[change.start : change.end + change.growth])
    step = Step(Unread("y", "", span(-4, -3)), "=", Unread(side, "", span(0, len(side))), Context(), span(-2, -1))
    repair = Suggestion("repair", Advised.LIKELY_TEXT(old=side, new=mended), "unchecked", edits=(edit,))
    checked = CheckedStep(step, "", Judgement("suspect", Reason.CIRCULAR()), suggestions=(repair,))
    file = CheckedFile("a.tex", (CheckedChain(Chain("", (step,)), (checked,)),))
    (mark,) = marks_of(file, Source(Path("a.tex"), text)).marks
    assert text[mark.token.start : mark.token.end] == token


def test_progress_waits_for_the_clients_consent_and_ends_even_if_that_comes_late():
    server = Mock()
    bar, bars = ProgressBar(server, "a.tex"), server.work_done_progress
    bar.advance("Checking", 1, 4)
    bar.due = 0
    bar.refresh()
    bar.end()
    assert [call[0] for call in bars.method_calls] == ["create"]
    bars.create.call_args.args[1]()
    assert [call[0] for call in bars.method_calls] == ["create", "begin", "end"]
    assert bars.begin.call_args.args[1].message == "Checking 1/4"


@given(TEXTS, st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_a_position_counts_the_clients_units(text, encoding):
    lines = Lines(text, PositionCodec(encoding))
    codec, size = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[encoding]
    for offset in range(len(text) + 1):
        *above, before = text[:offset].split("\n")
        position = lines.position(offset)
        assert (position.line, position.character) == (len(above), len(before.encode(codec)) // size)
        assert lines.offset(position) == offset


@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_a_stretch_that_survives_a_change_has_the_same_text(head, removed, inserted, tail):
    old, new = head + removed + tail, head + inserted + tail
    for start in range(len(old)):
        if moved := Change.between(old, new).moved(Stretch(start, end := min(start + 2, len(old)))):
            assert new[moved.start : moved.end] == old[start:end]

"""A document that is read again after an edit has the steps that it would have if it were new."""

import os
import pickle
import random
import re
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import pytest

from proofsteps.context.interpreter import Interpreter
from proofsteps.context.notes import notes_of
from proofsteps.context.recalling import RecallingInterpreter
from proofsteps.language.chains import Recollection
from proofsteps.language.terms import Binder, Num, Op, Var
from proofsteps.read.document.scan import scan_text

NOTES = r"""\section{Means}
Let $a, b > 0$, and let $m = (a + b)/2$.
\begin{lemma}\label{means} For all $x, y \ge 0$, \[ 2xy \le x^2 + y^2. \] \end{lemma}
\begin{proof} Since $(x - y)^2 \ge 0$, we have
\begin{align} 0 &\le x^2 - 2xy + y^2 \\ &= (x + y)^2 - 4xy. \end{align}
So $4xy \le (x + y)^2$. \end{proof}

\section{Sums}
Suppose that $q \in (0, 1)$. Let $s_n = \sum_{k=0}^n q^k$.
\begin{theorem} For all $n \ge 1$, \[ s_n \le \frac{1}{1 - q}. \] \end{theorem}
\begin{proof} By Lemma \ref{means}, \[ 2q \le 1 + q^2. \] Then
\[ (1 - q) s_n = 1 - q^{n+1} \le 1. \] Hence \[ g (m + 1) = g m \pm a. \] \end{proof}

\section{Declared}
% proofsteps: let u, v \in \mathbb{R}
% proofsteps: assume u \le v
Finally, \[ u + u \le u + v \le 2v. \]
"""


def spelt_out(part):
    """With every place but those of a term's inner parts, which equal terms share."""
    if isinstance(part, Num | Var | Op | Binder):
        return part
    if is_dataclass(part):
        return [spelt_out(getattr(part, each.name)) for each in fields(part)]
    return [spelt_out(each) for each in part] if isinstance(part, tuple) else repr(part)


def sides_at(notes):
    return [[side.span for step in item.steps for side in (step.left, step.right)] for item in notes.items]


def recalled(text, earlier):
    document = scan_text(text, "n.tex")
    notes = notes_of(document, interpreter := RecallingInterpreter(document, earlier))
    return notes, interpreter.recollection()


@pytest.fixture
def reread(monkeypatch):
    """Requires that an edited text reads as if it were new. Gives the lines that had to be read for that."""
    memory, lines, steps = [recalled(NOTES, Recollection())[1]], [], Interpreter.steps

    def watched(self, chain, *rest):
        lines.append(chain.links[0].span.line)
        return steps(self, chain, *rest)

    def read(text):
        fresh = notes_of(scan_text(text, "n.tex"))
        lines.clear()
        notes, memory[0] = recalled(text, memory[0])
        assert spelt_out(notes) == spelt_out(fresh) and sides_at(notes) == sides_at(fresh)
        return sorted(set(lines))

    monkeypatch.setattr(Interpreter, "steps", watched)
    return read


def test_words_lines_and_paragraphs_that_say_nothing_cost_no_reading(reread):
    assert reread(NOTES) == []
    assert reread(NOTES.replace("we have", "we\nalso have")) == []
    assert reread("\\section{New}\nA first paragraph.\n\nAnd another.\n\n" + NOTES) == []


def test_an_edited_formula_costs_its_own_proof(reread):
    assert reread(NOTES.replace("- 4xy.", "- 3xy.")) == [3, 4, 5, 6]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Suppose that $q", "It is false that $q"),
        ("(0, 1)", "(1, 2)"),
        (r"assume u \le v", r"assume u \ge v"),
        (r"\section{Sums}", ""),
        ("Finally,", "Finally, $g(1) + g(2)$, $g(3)$, $g(4)$, $g(5)$ and $g(6)$ are known, and"),
    ],
)
def test_what_changes_elsewhere_reaches_a_step(reread, old, new):
    assert reread(NOTES.replace(old, new))


def test_notation_with_many_values_keeps_its_name_when_it_moves():
    text = r"\[ f(x) = \sqrt{x \pm 1} \le \sqrt{x \pm 1} \]"
    before, after = (notes_of(scan_text(each + text, "n.tex")).items[0].steps for each in ("", "Some words. "))
    assert before == after and before[1].left != before[1].right


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_edits(reread, seed):
    choices, text = random.Random(seed), NOTES
    for _ in range(8):
        word = choices.choice(list(re.finditer(r"\s|\b\w+|\$[^$]*\$", text)))
        new = choices.choice(["", "\n", "\n\n", "  ", "if", "Let", "q", "2", "$a < 0$", r"\[ m = a \]"])
        reread(text := text[: word.start()] + new + text[word.end() :])


def test_a_chain_that_is_read_without_the_other_proofs_has_the_same_steps():
    document = scan_text(NOTES, "n.tex")
    chains = notes_of(document).items
    for chain in chains:
        some = notes_of(document, around=[step.span for step in chain.steps]).items
        assert len(some) < len(chains) and spelt_out(chain.steps) in [spelt_out(each.steps) for each in some]


def test_stored_steps_can_call_nothing(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(Path(tmp_path, "made")),)

    notes, left = recalled(NOTES, Recollection())
    planted = replace(left, steps=dict.fromkeys(left.steps, pickle.dumps(Trap())))
    assert recalled(NOTES, planted)[0] == notes and not Path(tmp_path, "made").exists()

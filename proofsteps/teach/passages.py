"""A chain as a sheet prints it, and the check of that very text, which has nothing of the notes around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from proofsteps.context.notes import notes_of
from proofsteps.judge.tasks import Statement, Task
from proofsteps.language.build import ZERO, integer_range
from proofsteps.language.chains import Relation
from proofsteps.language.context import Context
from proofsteps.language.printing import latex
from proofsteps.language.problem import relevant
from proofsteps.language.shapes import element_sort_of
from proofsteps.language.sorts import SetOf
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import subterms
from proofsteps.read.document.scan import scan_text
from proofsteps.report.content.givens import Formula, Given, givens
from proofsteps.run.pool.runner import Runner
from proofsteps.run.pool.workers import Call
from proofsteps.run.results import CheckedStep
from proofsteps.run.stages.judging import judge_all
from proofsteps.run.stages.planned import Planned, planned
from proofsteps.teach import tex

_OPENINGS = {"let": "Given", "define": "Define", "assume": "Assume"}


@dataclass(frozen=True, slots=True)
class Passage:
    """Step n, from 0, relates side n to side n + 1. The `conventions` say what the givens leave unsaid."""

    givens: tuple[Given, ...]
    sides: tuple[Term, ...]
    relations: tuple[Relation, ...]
    conventions: tuple[str, ...]

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(tex.formula(latex(side)) for side in self.sides)

    @property
    def printed_steps(self) -> frozenset[tuple[str, Relation, str]]:
        return frozenset(zip(self.lines, self.relations, self.lines[1:], strict=False))

    @property
    def paragraphs(self) -> list[tuple[str, list[Given]]]:
        """The givens under the word that opens their sentence."""
        return [(word, list(run)) for word, run in groupby(self.givens, key=lambda given: _OPENINGS[given.keyword])]

    def document(self) -> str:
        first, *rest = self.lines
        rows = (f"&{tex.relation_sign(relation)} {line}" for relation, line in zip(self.relations, rest, strict=True))
        directives = "".join(f"% proofsteps: {_directive(given)}\n" for given in self.givens)
        return directives + "\\begin{align*}\n" + first + " " + " \\\\\n".join(rows) + "\n\\end{align*}\n"


def passage_of(steps: Sequence[Statement]) -> Passage:
    sides = (steps[0].left, *(step.right for step in steps))
    relations = tuple(step.relation for step in steps)
    return Passage(tuple(givens(steps)), sides, relations, tuple(_conventions(sides, steps[0].context)))


def _conventions(sides: tuple[Term, ...], context: Context) -> Iterator[str]:
    """Where books differ, and a student who took the other view could find a true step false."""
    context = relevant(context, sides)
    terms = (*sides, *(each.body for each in context.definitions), *(each.claim for each in context.hypotheses))
    sets = [each for each in context.declarations if isinstance(element_sort_of(each.var), SetOf)]
    if any(each.domain == integer_range(1) for each in context.declarations):
        yield "ℕ starts at 1."
    if any(isinstance(part, Op) and part.kind == "log" for term in terms for part in subterms(term)):
        yield "Logarithms are natural."
    if sets:
        yield "Sets are not empty" + (", and convex ones are closed." if any(s.has("convex") for s in sets) else ".")
    if any(each.has("increasing") or each.has("decreasing") for each in context.declarations):
        yield "Monotone does not mean strictly monotone."


def _directive(given: Given) -> str:
    words = "".join(tex.formula(part.latex) if isinstance(part, Formula) else part for part in given.parts)
    name = "".join(sign for sign in given.name or "" if sign.isalnum() or sign in " -'")
    return f'{given.keyword} "{name}" {words}' if name else f"{given.keyword} {words}"


def plan_text(text: str) -> Planned:
    """This runs in a worker."""
    return planned(notes_of(scan_text(text)))


def rechecked(runner: Runner, passages: Sequence[Passage]) -> list[list[CheckedStep | None]]:
    """The steps of each. None stands for one that is not read, needs a guess, or may have an undefined side."""
    timeout = runner.options.timeout
    calls = [Call("proofsteps.teach.passages:plan_text", (each.document(),), timeout) for each in passages]
    plans = {
        position: plan
        for position, outcome in enumerate(runner.run("Reading", calls))
        if (plan := outcome.value)
        and not plan.notes.errors
        and len(plan.plan.entries) == len(passages[position].relations)
    }
    files = judge_all(runner, list(plans.values()))
    steps = {position: list(file.steps()) for position, file in zip(plans, files, strict=True)}
    defined = set(_defined(runner, [each.statement for run in steps.values() for each in run if _is_settled(each)]))
    return [
        [each if _is_settled(each) and each.statement in defined else None for each in steps[position]]
        if position in steps
        else [None] * len(passage.relations)
        for position, passage in enumerate(passages)
    ]


def _is_settled(checked: CheckedStep) -> bool:
    return checked.verdict in ("proved", "refuted") and not checked.judgement.guessed


def _defined(runner: Runner, statements: Sequence[Statement | None]) -> Iterator[Statement]:
    """A task shows that a right side is defined wherever the left one is. So the left side gets one of its own."""
    distinct = list(dict.fromkeys(filter(None, statements)))
    pairs = ((replace(each, left=ZERO, right=each.left, reach=(*each.reach, each.right)), each) for each in distinct)
    tasks = [Task(each.trimmed(), "defined") for pair in pairs for each in pair]
    keyed = [
        (runner.key("judge", task), Call("proofsteps.judge.step:judge", (task,), runner.options.timeout))
        for task in tasks
    ]
    shown = [each.value and each.value.verdict == "proved" for each in runner.recall_or_run("Checking", keyed)]
    return (each for each, left, right in zip(distinct, shown[::2], shown[1::2], strict=True) if left and right)

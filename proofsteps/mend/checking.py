"""The full check of a repair. In a document it is an edit of the text, which is read again and judged as read."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from proofsteps.context.notes import notes_of
from proofsteps.judge.entries import Entry
from proofsteps.judge.form import is_well_formed
from proofsteps.judge.modes import in_its_mode
from proofsteps.judge.plan import plan
from proofsteps.judge.step import judge
from proofsteps.judge.tasks import Statement, Task
from proofsteps.language.build import neg, power
from proofsteps.language.chains import Step, composed
from proofsteps.language.evidence import Mend
from proofsteps.language.messages import Message
from proofsteps.language.messages.repairs import Advised, Caution
from proofsteps.language.messages.verdicts import Reason
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.printing import text
from proofsteps.language.source import Edit, InputError, Span
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, rewrite, subterms, with_children
from proofsteps.language.verdicts import FINDINGS, Judgement, Suggestion, Verdict
from proofsteps.mend.edits import SmallEdit
from proofsteps.mend.requests import Request, chains_at
from proofsteps.mend.search import Repair
from proofsteps.mend.signs import with_positive
from proofsteps.mend.spelling import edit_for, relation_edit
from proofsteps.mend.tidy import everywhere, replaced
from proofsteps.mend.writing import Rewriting
from proofsteps.read.document.project import files
from proofsteps.read.document.scan import is_in_table, scan


class Checker:
    def __init__(self, request: Request, sides: tuple[Term | None, ...], positive: tuple[Var, ...], seed: int) -> None:
        """The guessed names in `positive` are taken to be so, and each suggestion says that."""
        self.request, self.sides, self.positive, self.seed = request, sides, positive, seed
        self._verdicts: dict[Task, Verdict] = {}

    def suggestions(self, repair: Repair) -> dict[int, Suggestion]:
        """What to say at each step that the repair mends; nothing if it fails the check."""
        steps = self._repaired(repair)
        touched = [n for n, step in enumerate(steps) if step != self.request.steps[n] and self._matters(n, repair)]
        edits = self._edits(repair)
        tasks = self._tasks_as_read(edits, touched) if edits else None
        verdict = self._worst(tasks) if tasks else None
        if verdict is None:
            edits, verdict = (), self._worst([self._task(steps[position], steps) for position in touched])
        if verdict != "proved" and verdict != "tested":
            return {}
        if any(
            step.expected or step.framing.is_mistake
            for step, old in zip(steps, self.request.steps, strict=True)
            if step != old
        ):
            edits = ()
        change = _change(repair, self.request.steps)
        message = Advised.REPAIR(change=change, steps=len(touched), verdict=verdict, positive=self.positive)
        return {
            position: Suggestion("repair", message, verdict, Op(steps[position].relation, sides), edits)
            for position in sorted(repair.mends)
            if (sides := steps[position].sides)
        }

    def proposed(self, position: int, mend: Mend) -> list[Suggestion]:
        """The judges cannot confirm a mend that rests on other lines. Its text is only seen to be read as meant."""
        step = self.request.steps[position]
        if not step.sides or not (old := mend.part_of(step.sides)):
            return []
        own = {part: part for each in (*step.sides, old) for part in subterms(each)}
        side = replaced(step.sides[mend.on_right], mend.path, new := everywhere(mend.new, own.get))
        edit = SmallEdit(side, old, new, mend.slip, 1.0, mend.path)
        repair = Repair(edit.cost, frozenset((position,)), ((position + mend.on_right, edit),))
        mended, edits = self._repaired(repair)[position], self._edits(repair)
        entries = self._as_read(edits) if edits else None
        claim = entries and entries[position].step.claim
        if not (claim and mended.claim and _as_printed(claim) == _as_printed(mended.claim)):
            edits = ()
        message = Advised.LIKELY_EDIT(change=_change(repair, self.request.steps))
        return [Suggestion("repair", message, "unchecked", mended.claim, edits, caution=Caution.NOT_CHECKED())]

    def in_its_mode(self, position: int, side: int, edit: SmallEdit) -> Suggestion | None:
        """If the edited text is proved in what it then says."""
        repair = Repair(edit.cost, frozenset((position,)), ((side, edit),))
        entries = self._as_read(edits) if (edits := self._edits(repair)) else None
        step = entries[position].step if entries else None
        found = step and in_its_mode(step, Judgement("unchecked", Reason.NO_PROOF()), partial(judge, seed=self.seed))
        if not (step and found) or found.verdict != "proved":
            return None
        message = Advised.REPAIR(change=_change(repair, self.request.steps), steps=1, verdict="proved", positive=())
        is_meant_so = step.expected or step.framing.is_mistake
        return Suggestion("repair", message, "proved", step.claim, () if is_meant_so else edits, caution=Caution.MODE())

    def written(self, repair: Repair) -> tuple[Rewriting, ...]:
        """Each side that changes. Empty where there is no text to edit."""
        found = []
        changed = dict(repair.edits)
        for edit, position in zip(self._edits(repair), changed, strict=False):
            side = self.sides[position]
            assert side and side.span
            before = self._source_of(side.span)
            start, end = edit.span.start - side.span.start, edit.span.end - side.span.start
            beside = (each for at, each in enumerate(self.sides) if abs(at - position) == 1 and at not in changed)
            neighbours = tuple(self._source_of(each.span) for each in beside if each and each.span)
            found.append(Rewriting(before, before[:start] + edit.text + before[end:], neighbours))
        return tuple(found)

    def _matters(self, position: int, repair: Repair) -> bool:
        return position in repair.mends or self.request.verdicts[position] in ("proved", "tested")

    def _repaired(self, repair: Repair) -> list[Step]:
        steps = list(self.request.steps)
        if repair.relation:
            steps[repair.relation[0]] = replace(steps[repair.relation[0]], relation=repair.relation[1])
        for position, edit in repair.edits:
            if position > 0:
                steps[position - 1] = replace(steps[position - 1], right=edit.side)
            if position < len(steps):
                steps[position] = replace(steps[position], left=edit.side)
        return steps

    @staticmethod
    def _task(step: Step, steps: list[Step]) -> Task | None:
        relation = composed(step.relation)
        if not (step.sides and relation and is_well_formed(Op(relation, step.sides), step.context)):
            return None
        sides = dict.fromkeys(side for each in steps for side in each.sides or ())
        reach = tuple(side for side in sides if is_well_formed(side, step.context))
        return Task(Statement(step.sides[0], relation, step.sides[1], step.context, reach).trimmed())

    def _worst(self, tasks: list[Task | None]) -> Verdict | None:
        """None if a step is not even well formed."""
        worst: Verdict = "proved"
        for task in tasks:
            if task is None:
                return None
            if task not in self._verdicts:
                # Without its lemmas: whether those are proved is not known here.
                statement = replace(task.statement, context=with_positive(task.statement.context, self.positive))
                self._verdicts[task] = judge(Task(statement, "aside"), seed=self.seed).verdict
            if (verdict := self._verdicts[task]) in (*FINDINGS, "unchecked"):
                return None if verdict == "malformed" else verdict
            worst = "tested" if verdict == "tested" else worst
        return worst

    @cached_property
    def _text(self) -> str:
        document = self.request.document
        assert document
        return files.essence(document.path, files.read(document.path).text) if document.text is None else document.text

    def _source_of(self, span: Span) -> str:
        is_here = span.file == self.request.steps[0].span.file
        return (files.text_in(self._text, span.cell) if is_here else files.text_at(span))[span.start : span.end]

    def _edits(self, repair: Repair) -> tuple[Edit, ...]:
        if self.request.document is None:
            return ()
        if repair.relation:
            position, relation = repair.relation
            style = " ".join(self._source_of(step.span) for step in self.request.steps)
            return (relation_edit(self.request.steps[position].span, relation, self._source_of, style),)
        nearby = tuple(side for side in self.sides if side)
        edits = [
            old and edit_for(old, e.side, self._source_of, nearby) for p, e in repair.edits for old in [self.sides[p]]
        ]
        own_file = self.request.steps[0].span.file
        spelt = tuple(edit for edit in edits if edit and edit.span.file == own_file)
        return tuple(map(self._without_bars, spelt)) if len(spelt) == len(edits) else ()

    def _without_bars(self, edit: Edit) -> Edit:
        if not is_in_table(edit.span, files.text_in(self._text, edit.span.cell)):
            return edit
        return replace(edit, text=edit.text.replace(r"\|", r"\Vert ").replace("|", r"\vert "))

    def _tasks_as_read(self, edits: tuple[Edit, ...], touched: list[int]) -> list[Task | None] | None:
        entries = self._as_read(edits)
        return [entries[position].task for position in touched] if entries else None

    def _as_read(self, edits: tuple[Edit, ...]) -> Sequence[Entry] | None:
        """The steps of this chain after the edits. The other proofs and passages are not read again."""
        document, request = self.request.document, self.request
        assert document
        signs = [_after(edits, step.span) for step in request.steps]
        try:
            edited = files.apply_edits(self._text, edits)
            scanned = scan(document.path, document.macros, text=edited, folders=document.folders)
        except InputError:
            return None
        chains = chains_at(plan(notes_of(scanned, around=signs)), signs[0])[request.rank :]
        return chains[0] if chains and len(chains[0]) == len(request.steps) else None


def _after(edits: Sequence[Edit], sign: Span) -> Span:
    earlier = (each for each in edits if each.span.cell == sign.cell and each.span.end <= sign.start)
    return replace(sign, start=sign.start + sum(len(each.text) - (each.span.end - each.span.start) for each in earlier))


def _as_printed(claim: Term) -> str:
    """An inverse is read as a power, and an edit may change the sorts that are guessed."""

    def as_power(term: Term) -> Term:
        return power(term.args[0], neg(1)) if isinstance(term, Op) and term.kind == "inverse" else term

    return text(rewrite(claim, as_power))


def _change(repair: Repair, steps: tuple[Step, ...]) -> Message[Advised]:
    if repair.relation:
        position, relation = repair.relation
        return Advised.RELATION(old=steps[position].relation, new=relation)
    (_, first), *copies = repair.edits
    changes = tuple(dict.fromkeys(_differences(first.old, first.new)))
    return Advised.EDIT(changes=changes, slip=first.slip, copies=len(copies))


def _differences(old: Term, new: Term) -> list[tuple[Term, Term]]:
    """The few smallest parts that differ; a name or a number is shown with its index or exponent."""
    olds, news = children(old), children(new)
    if not (isinstance(old, Op | Binder) and len(olds) == len(news) and with_children(old, news) == new):
        return [(old, new)]
    parts = [part for pair in zip(olds, news, strict=True) if pair[0] != pair[1] for part in _differences(*pair)]
    has_script = old.kind == "pow" or old.kind in kinds_with(Is.ELEMENT)
    return parts if not has_script and len(set(parts)) <= 2 else [(old, new)]

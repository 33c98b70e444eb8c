"""The three questions after a finding: what should it say, what was not assumed, and is the result still true?"""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from proofsteps.judge.form import is_well_formed
from proofsteps.judge.step import judge
from proofsteps.judge.tasks import Statement, Task
from proofsteps.language.chains import Unread, composed
from proofsteps.language.messages.repairs import Caution
from proofsteps.language.terms import Term, Var
from proofsteps.language.verdicts import FINDINGS, Suggestion
from proofsteps.mend.checking import Checker
from proofsteps.mend.hypotheses import missing_hypothesis
from proofsteps.mend.requests import Advice, Request
from proofsteps.mend.restated import likely_edits
from proofsteps.mend.safety import Case
from proofsteps.mend.search import Lines, Repair, Search
from proofsteps.mend.signs import likely_positive, with_positive
from proofsteps.mend.sites import Surroundings
from proofsteps.mend.trial import Trial
from proofsteps.mend.writing import by_writing

_MOST_REPAIRS = 2
_MOST_CHECKS = 6
_RUNNER_UP = 0.15  # a dearer repair than this, next to the best, is only noise
_FAR_FETCHED = 1.8
_JUDGED = ("proved", "tested", *FINDINGS)


def advise(request: Request, *, seed: int = 0, progress: Callable[[Advice], None] | None = None) -> Advice:
    """`progress` hears the advice so far, which stands if the work is stopped."""
    adviser = _Adviser(request, seed)
    failing = [position for position, verdict in enumerate(request.verdicts) if verdict in FINDINGS]
    for position, mend in request.mends:
        adviser.found[position] += adviser.checker.proposed(position, mend)
    for part in (adviser.repair, adviser.name_hypothesis):
        for position in failing:
            part(position)
            if progress:
                progress(adviser.advice())
    for position in request.in_modes:
        adviser.repair_in_its_mode(position)
    if (failing or request.mends) and (ends := _ends(request)):
        return replace(adviser.advice(), ends=judge(Task(ends, "aside"), seed=seed), ends_claim=ends.claim)
    return adviser.advice()


def _ends(request: Request) -> Statement | None:
    first, last = request.steps[0], request.steps[-1]
    relation = composed(*(step.relation for step in request.steps))
    if len(request.steps) < 2 or not relation or isinstance(first.left, Unread) or isinstance(last.right, Unread):
        return None
    sides = (side for step in request.steps for side in step.sides or ())
    reach = tuple(side for side in sides if is_well_formed(side, last.context))
    ends = Statement(first.left, relation, last.right, last.context, reach)
    is_judged = first.context == last.context and not last.context.guesses
    return ends.trimmed() if is_judged and is_well_formed(ends.claim, last.context) else None


def _with_signs(request: Request, positive: tuple[Var, ...]) -> Request:
    """Else the only advice on D log T would be that D ≤ 0."""
    steps = tuple(replace(step, context=with_positive(step.context, positive)) for step in request.steps)
    statements = (each and replace(each, context=with_positive(each.context, positive)) for each in request.statements)
    return replace(request, steps=steps, statements=tuple(statements))


class _Adviser:
    def __init__(self, request: Request, seed: int) -> None:
        failing = (step for step, verdict in zip(request.steps, request.verdicts, strict=True) if verdict in FINDINGS)
        inequalities = (step for step in failing if step.relation != "=")
        positive = tuple(dict.fromkeys(var for step in inequalities for var in likely_positive(step)))
        self.request, self.positive, self.seed = _with_signs(request, positive), positive, seed
        written = (request.steps[0].left, *(step.right for step in request.steps))
        self.sides: tuple[Term | None, ...] = tuple(None if isinstance(side, Unread) else side for side in written)
        self.checker = Checker(request, self.sides, positive, seed)
        self.found: list[list[Suggestion]] = [[] for _ in request.steps]
        self.mended: set[int] = set()
        self.rejected: list[Repair] = []  # by the full check
        self.settled: set[int] = set()  # the steps for which no missing hypothesis remains to be sought
        self.costs: dict[int, float] = {}
        self.explained: set[int] = set()  # by one slip that broke several steps, so no hypothesis is missing
        # Editing a definition would change what the other steps mean.
        defining = [position for position, verdict in enumerate(request.verdicts) if verdict == "assumed"]
        self.frozen = {side for position in defining for side in (position, position + 1)}
        self.trials: dict[int, Trial] = {}

    def advice(self) -> Advice:
        """No repair is safe until its last rival, a missing hypothesis, has been looked for."""
        return Advice(
            tuple(
                tuple(
                    replace(each, safe=bool(each.edits) and not each.caution and step in self.settled) for each in found
                )
                for step, found in enumerate(self.found)
            )
        )

    def trial(self, position: int) -> Trial:
        if position not in self.trials:
            context, failing = self.request.steps[position].context, self.request.statements[position]
            first, *others = (side for side in self.sides if side)
            names = Surroundings(first, context, tuple(others)).names
            self.trials[position] = Trial(context, (first, *others), names, failing=failing, seed=self.seed)
        return self.trials[position]

    def repair(self, position: int) -> None:
        request = self.request
        if position in self.mended or not request.steps[position].sides:
            return
        relations = tuple(
            composed(step.relation) if verdict in _JUDGED and step.sides and each not in self.mended else None
            for each, (step, verdict) in enumerate(zip(request.steps, request.verdicts, strict=True))
        )
        failing = frozenset(each for each, verdict in enumerate(request.verdicts) if verdict in FINDINGS)
        lines = Lines(self.sides, relations, failing, request.steps[position].context, frozenset(self.frozen))
        ranked = by_writing(Search(lines, self.trial(position)).repairs(position), self.checker.written)
        checked = self.checked(ranked, position)
        for repair, suggestions in checked:
            rivals = [each for each in ranked if each is not repair and each not in self.rejected]
            caution = Case(request, repair, rivals, self.trial(position)).caution()
            for step, suggestion in suggestions.items():
                self.found[step].append(replace(suggestion, caution=caution))
        if checked:
            best = checked[0][0]
            self.mended |= best.mends
            self.costs[position] = sum(edit.cost for _, edit in best.edits) or best.cost
            self.explained |= best.mends if len(best.mends) > 1 else set()
            # Later repairs must not undo this one's check: they keep off the sides of every step that it touched.
            touched = {step for side, _ in best.edits for step in (side - 1, side) if step not in failing}
            self.frozen |= {side for step in touched | best.mends for side in (step, step + 1)}

    def repair_in_its_mode(self, position: int) -> None:
        """Only at a side that no other step has."""
        step, ends = self.request.steps[position], (0, len(self.request.steps))
        for side in (each for each in (position + 1, position) if each in ends and step.sides):
            own, other = (step.sides or ())[:: -1 if side > position else 1]
            edits = islice(likely_edits(step, own, other, self.seed), _MOST_CHECKS)
            if found := next(filter(None, (self.checker.in_its_mode(position, side, each) for each in edits)), None):
                self.found[position].append(found)
                return

    def checked(self, repairs: list[Repair], position: int) -> list[tuple[Repair, dict[int, Suggestion]]]:
        """The likeliest that pass the full check. They are about as likely, so a proved one goes first."""
        kept: list[tuple[Repair, dict[int, Suggestion]]] = []
        for repair in repairs[:_MOST_CHECKS]:
            if len(kept) == _MOST_REPAIRS or (kept and repair.cost > kept[0][0].cost + _RUNNER_UP):
                break
            if kept and repair.agrees_with(kept[0][0], self.trial(position)):
                continue
            if suggestions := self.checker.suggestions(repair):
                kept.append((repair, suggestions))
            else:
                self.rejected.append(repair)
        return sorted(kept, key=lambda each: each[1][position].verdict != "proved")

    def name_hypothesis(self, position: int) -> None:
        statement = self.request.statements[position]
        is_open = statement and position not in self.explained
        if (
            statement
            and is_open
            and (found := missing_hypothesis(statement, self.trial(position), self.positive, self.seed))
        ):
            # Where one condition puts it right, an unlikely rewriting is no help.
            is_better = found.verdict == "proved" and self.costs.get(position, 0) >= _FAR_FETCHED
            caution = Caution.MISSING_HYPOTHESIS()
            repairs = [replace(each, caution=each.caution or caution) for each in self.found[position] if not is_better]
            self.found[position] = [*repairs, found]
        self.settled.add(position)

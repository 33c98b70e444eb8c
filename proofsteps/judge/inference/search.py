"""The order in which a line is tried against earlier ones: the near ones, then all, then moves, cases and induction."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from proofsteps.judge.inference.averaging import averaged
from proofsteps.judge.inference.carrying import Carried, behind, carried, connected, standing, with_local_names
from proofsteps.judge.inference.induction import at_value, by_induction, invariants, is_plain_counter
from proofsteps.judge.inference.moves import relates_rounds
from proofsteps.judge.inference.reasoning import Derived, Reasoning, Shown
from proofsteps.judge.tasks import Inference, Premise, Statement, Task
from proofsteps.judge.wording import proved
from proofsteps.language.build import INFINITY, integer_range, num
from proofsteps.language.context import Declaration, Hypothesis
from proofsteps.language.messages.proofs import Argued
from proofsteps.language.messages.verdicts import Reason
from proofsteps.language.problem import relevant
from proofsteps.language.shapes import element_sort_of
from proofsteps.language.sorts import INTEGER
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Num, Op, Var
from proofsteps.language.variables import free_variables, subterms
from proofsteps.language.verdicts import Judgement, Proof
from proofsteps.prove.engine.syntax import negated
from proofsteps.prove.search.definedness import prove_defined

_MOST_SPLITS = 2
_ABSURD_BUDGET = 500
_NO_PROOF = Judgement("unchecked", Reason.NO_PROOF(), obstacle="beyond reach")


def infer(task: Task) -> Judgement:
    """`proved` here means: proved if the lines that it `leans_on` are."""
    inference, goal = task.inference, goal_of(task)
    search = _Search(inference, tuple(invariants(goal)), task.by)
    if _has_a_stranger(goal, _lines(goal, inference.premises)):
        return _NO_PROOF
    shown = search.directly(goal)
    show = partial(search.by_cases, is_conclusion=inference.is_conclusion)
    if shown is None and (inference.by_induction or search.has_recurrence(goal)):
        shown = by_induction(goal, show)
    shown = shown or show(goal)
    if shown is None or search.is_absurd(goal, shown):
        return _NO_PROOF
    used = [each.statement for each in inference.premises if each.label in shown.lines]
    terms = (goal.claim, *(each.claim for each in used))
    guesses = relevant(connected(goal.context, terms), terms).guesses
    judgement = replace(proved(shown.proof), leans_on=shown.lines, guesses=guesses)
    lines = _lines(goal, [each for each in inference.premises if each.label in shown.lines])
    is_rigorous = all(map(_is_total, used)) and not any(line.is_trusting for line in lines)
    return judgement if is_rigorous else replace(judgement, verdict="follows")


def goal_of(task: Task) -> Statement:
    own = task.statement
    return replace(own, context=with_local_names(own.context, own.claim, task.inference.premises))


def reasoning_for(task: Task) -> Reasoning:
    goal = goal_of(task)
    return Reasoning(goal, _lines(goal, task.inference.premises), tuple(invariants(goal)))


def _lines(goal: Statement, premises: Sequence[Premise]) -> list[Carried]:
    lines = [line for each in premises if (line := carried(each, goal))]
    return [*lines, *(mean for line in lines if (mean := averaged(line, goal)))]


def _has_a_stranger(goal: Statement, lines: Sequence[Carried]) -> bool:
    """A name on one side only, of which nothing is known: no line can make up for that, so none is tried."""
    context = goal.context
    left, right = (set(behind(context, [side])) for side in (goal.left, goal.right))
    spoken = behind(context, [*(each.claim for each in lines), *(each.claim for each in context.hypotheses)])
    open_sorts = {var.sort for line in (*lines, *(each for _, each in standing(context))) for var in line.general}
    return any(
        var.sort not in (INTEGER, *open_sorts) and not context.definitions_of(var) and _is_bare(context.declared[var])
        for var in (left ^ right).difference(spoken)
    )


def _is_bare(declaration: Declaration) -> bool:
    sort, domain = element_sort_of(declaration.var), declaration.domain
    values = domain.args[-1] if isinstance(domain, Op) and domain.kind == "maps" else domain
    is_anywhere = values in (None, whole_space(getattr(sort, "result", sort)))
    return is_anywhere and not declaration.properties and not (declaration.randomness and declaration.randomness.law)


def _is_total(statement: Statement) -> bool:
    """A line is proved only where its sides are defined, but as a premise it also says that they are."""
    problem = replace(statement, context=connected(statement.context, [statement.claim])).posed()
    return all(prove_defined(side, problem) for side in (problem.left, problem.right))


def _is_a_case(condition: Op) -> bool:
    """That an index is in range, or that a sum is small, is not what authors split on."""
    is_index = condition.kind == "in" and not isinstance(condition.args[0], Var)
    return not is_index and not any(isinstance(part, Binder) for part in subterms(condition))


def _cases(goal: Statement, condition: Op) -> tuple[Statement, Statement]:
    """Where a counter may start one earlier than the condition allows, the other case is that one value."""
    met, unmet = (
        replace(goal, context=goal.context.assuming(Hypothesis(each))) for each in (condition, negated(condition))
    )
    match condition:
        case Op("in", (Var() as var, Op("range", (Num(start), end)))) if (
            end == INFINITY and var in goal.context.declared
        ):
            first = num(start - 1)
            if goal.context.declared[var].domain == integer_range(first) and is_plain_counter(var, goal):
                return met, at_value(goal, var, first)
    return met, unmet


def _are_rivals(one: Op, other: Op) -> bool:
    return one != other and set(one.args) == set(other.args)


class _Search:
    def __init__(self, inference: Inference, known: Sequence[Derived], hint: str | None) -> None:
        self._premises, self._near, self._known, self._hint = inference.premises, inference.near, known, hint
        self._is_derived = inference.is_derived
        self._tried: dict[Statement, tuple[Shown | None, Reasoning]] = {}

    def has_recurrence(self, goal: Statement) -> bool:
        return any(relates_rounds(line, goal.claim) for line in _lines(goal, self._premises[: self._near]))

    def directly(self, goal: Statement) -> Shown | None:
        if goal not in self._tried:
            self._tried[goal] = self._directly(goal)
        return self._tried[goal][0]

    def _directly(self, goal: Statement) -> tuple[Shown | None, Reasoning]:
        reasoning = Reasoning(goal, _lines(goal, self._premises), self._known)
        shown = reasoning.by_combining() or (reasoning.by_combining() if reasoning.move() else None)
        if shown is None and not (self._is_derived or self._known or reasoning.is_promising()):
            return reasoning.at_a_glance(self._hint), reasoning
        if shown is None and len(self._premises) > self._near:
            near = Reasoning(goal, _lines(goal, self._premises[: self._near]), self._known)
            near.move()
            # All the lines together may have been too many to combine.
            shown = near.by_combining() if reasoning.is_spent else None
            return shown or near.by_search(self._hint, is_brief=not self._is_derived), reasoning
        return shown or reasoning.by_search(self._hint, is_brief=not self._is_derived), reasoning

    def by_cases(self, goal: Statement, *, is_conclusion: bool) -> Shown | None:
        """On a condition under which a line was shown. Short of a conclusion, another line must have its opposite."""
        if shown := self.directly(goal):
            return shown
        names = set(behind(goal.context, [goal.claim]))
        conditions = [each for each in self._tried[goal][1].unmet if isinstance(each, Op) and free_variables(each)]
        conditions = [each for each in conditions if names.issuperset(free_variables(each)) and _is_a_case(each)]
        conditions = [each for each in conditions if is_conclusion or any(map(partial(_are_rivals, each), conditions))]
        for condition in conditions[:_MOST_SPLITS]:
            cases = []
            for each in _cases(goal, condition):
                if case := self.directly(each):
                    cases.append(case)
                else:
                    break
            else:
                proof = Proof(
                    "cases", Argued.CASES(condition=condition), goal.claim, tuple(each.proof for each in cases)
                )
                return Shown(proof, tuple(dict.fromkeys(label for each in cases for label in each.lines)))
        return None

    def is_absurd(self, goal: Statement, shown: Shown) -> bool:
        """Lines that contradict each other, or the context, would give anything."""
        lines = _lines(goal, [each for each in self._premises if each.label in shown.lines])
        reasoning = Reasoning(goal, lines, self._known)
        return reasoning.is_contradictory()

"""Verdicts that depend on other verdicts: a proof stands only if all that it leans on does."""

from __future__ import annotations

from dataclasses import replace

from proofsteps.judge.confirming import confirmed
from proofsteps.judge.dependence import with_varying_reading
from proofsteps.judge.entries import Entry
from proofsteps.judge.inference.carrying import bearing_on
from proofsteps.judge.modes import in_its_mode
from proofsteps.judge.plan import Plan
from proofsteps.judge.tasks import Judgements, Task
from proofsteps.judge.variants import with_variants
from proofsteps.judge.wording import conflict, proved
from proofsteps.language.context import Guess
from proofsteps.language.messages import Message
from proofsteps.language.messages.verdicts import Flaw, Reason, Warned
from proofsteps.language.opaque import opaque_in
from proofsteps.language.problem import relevant
from proofsteps.language.verdicts import PASSES, Judgement

_CIRCULAR = Judgement("unchecked", Reason.CIRCULAR())


class Settling:
    """A step whose support fell away is judged again without it: `wanted` has those tasks that are still to run."""

    def __init__(self, plan: Plan, judgements: Judgements) -> None:
        self.plan, self.judgements = plan, judgements
        self.supports: dict[Entry, tuple[Entry, ...]] = {}
        self.wanted: list[Task] = []
        self._known: dict[Entry, Judgement] = {}

    def verdict_of(self, entry: Entry) -> Judgement:
        if entry not in self._known:
            # What is met again on the way down is circular, and supports nothing.
            self._known[entry] = _CIRCULAR
            own = self._with_lines(entry, self._with_argument(entry, self._alone(entry)))
            step = with_varying_reading(entry.step) if entry.task else entry.step
            self._known[entry] = with_variants(step, own, self._asked)
        return self._known[entry]

    def as_meant(self, entry: Entry) -> Judgement | None:
        found = in_its_mode(entry.step, self.verdict_of(entry), self._asked)
        if found and found.verdict == "proved" and (mode := entry.step.mode):
            return self._resting(entry, found, list(self.plan.graph.stating(mode.meaning.context, found.uses)))
        return self._confirmed(entry, found or self.verdict_of(entry)) or found

    def _confirmed(self, entry: Entry, so_far: Judgement) -> Judgement | None:
        if not (answer := confirmed(entry.step, so_far, self._asked)):
            return None
        (confirmation, found), graph = answer, self.plan.graph
        lines = [*graph.leading_to(confirmation.lines), *graph.stating(confirmation.context, found.uses)]
        return self._resting(entry, found, lines) if found.verdict == "proved" else found

    def _alone(self, entry: Entry) -> Judgement:
        if entry.task is None:
            assert entry.settled
            return entry.settled
        judgement, named = self.judgements[entry.task], self.plan.cited[entry]
        if second := self.plan.second_attempt(entry, self.judgements):
            attempt = self.judgements.get(second[0])
            if attempt and attempt.verdict == "proved":
                judgement, named = replace(attempt, worlds=judgement.worlds, warnings=judgement.warnings), second[1]
        if judgement.verdict != "proved":
            return judgement
        self.supports[entry] = tuple(named[label] for label in judgement.leans_on)
        weak = tuple(
            Reason.CIRCULAR_LEMMA(lemma=label)
            if source is _CIRCULAR
            else Reason.WEAK_LEMMA(lemma=label, verdict=source.verdict)
            for label in judgement.leans_on
            if (source := self.verdict_of(named[label])).verdict != "proved"
        )
        if weak:
            return self._without_lemmas(entry, judgement, Reason.LEANS_ON(lemmas=weak))
        cited = self.plan.cited[entry].items()
        idle = [label for label, source in cited if label not in judgement.leans_on and source.statement]
        return replace(judgement, warnings=(*judgement.warnings, *(Warned.IDLE_LEMMA(lemma=each) for each in idle)))

    def _with_lines(self, entry: Entry, alone: Judgement) -> Judgement:
        """A step is proved only if all the lines that it leans on are; otherwise it follows from them."""
        if alone.verdict == "proved":
            return self._resting(entry, alone, list(self.plan.graph.stating(entry.step.context, alone.uses))) or alone
        leaning = self.plan.graph.at(entry, alone)
        inferred = leaning and self._asked(leaning.task)
        if not leaning or not inferred:
            return alone
        if inferred.verdict not in PASSES:
            return self._under_all_facts(entry, leaning.task, alone)
        lines = [each for label in inferred.leans_on for each in leaning.lines[label]]
        lines += self.plan.graph.stating(leaning.task.statement.context, inferred.uses)
        found = self._resting(entry, replace(inferred, leans_on=()), lines)
        # What a claim lacks is told by the gaps of its own argument.
        return found if found and (found.verdict == "proved" or entry not in self.plan.arguments) else alone

    def _under_all_facts(self, entry: Entry, inference: Task, alone: Judgement) -> Judgement:
        """A step is first judged under the few facts that plainly bear on it. One that was left out may save it."""
        wide, own = inference.statement, entry.step.context
        is_in_proof = self.plan.graph.grounds_of(entry).in_proof
        if alone.verdict != "refuted" or not (own.guesses and is_in_proof) or opaque_in([wide.claim]):
            return alone
        context = bearing_on(wide.context, [wide.claim])
        if set(context.hypotheses) <= set(own.hypotheses):
            return alone
        found = self._asked(Task(replace(wide, context=context)))
        return replace(found, guesses=context.guesses) if found and found.verdict == "tested" else alone

    def _resting(self, entry: Entry, found: Judgement, lines: list[Entry]) -> Judgement | None:
        """None if the proof is circular."""
        lines = [each for each in dict.fromkeys(lines) if each is not entry]
        verdicts = [self.verdict_of(each) for each in lines]
        is_proved = found.verdict == "proved" and all(map(_stands, verdicts))
        if any(each is _CIRCULAR for each in verdicts):
            return None
        if not lines:
            return found
        self.supports[entry] = (*self.supports.get(entry, ()), *lines)
        numbers = tuple(sorted({each.step.span.line for each in lines}))
        inherited = (guess for line, each in zip(lines, verdicts, strict=True) for guess in guesses_of(line, each))
        guesses = tuple(dict.fromkeys((*guesses_of(entry, found), *(inherited if is_proved else ()))))
        reason = Reason.FROM_LINES(lines=numbers, how=found.reason)
        return replace(found, verdict="proved" if is_proved else "follows", reason=reason, guesses=guesses)

    def _unsupported(self, entry: Entry) -> Judgement | None:
        assert entry.statement
        return self._asked(Task(entry.statement.trimmed(), by=entry.step.by))

    def _asked(self, task: Task) -> Judgement | None:
        if task not in self.judgements:
            self.wanted.append(task)
        return self.judgements.get(task)

    def _without_lemmas(self, entry: Entry, leaning: Judgement, cause: Message[Reason]) -> Judgement:
        unsupported = self._unsupported(entry)
        if unsupported and unsupported.verdict in ("proved", "refuted"):
            return unsupported
        if unsupported and unsupported.verdict == "tested":
            reason = Reason.SEVERAL(reasons=(unsupported.reason, cause))
            return replace(leaning, verdict="tested", reason=reason, worlds=unsupported.worlds, uses=())
        return replace(leaning, verdict="unchecked", reason=cause, obstacle="beyond reach", uses=())

    def _with_argument(self, entry: Entry, judgement: Judgement) -> Judgement:
        argument = self.plan.arguments.get(entry)
        if argument is None:
            return judgement
        self.supports[entry] = tuple(each for chain in argument.chains for each in chain)
        if gaps := argument.gaps(self.verdict_of, self.judgements.__getitem__):
            if entry.task and entry.task.job == "sample" and judgement.verdict in ("tested", "unchecked"):
                judgement = self._unsupported(entry) or judgement
            if judgement.verdict == "proved" and all(each.kind is Flaw.UNDEFINED_SIDE for each in gaps):
                return judgement
            return replace(judgement, warnings=(*judgement.warnings, Warned.INCOMPLETE_PROOF(flaws=tuple(gaps))))
        proof = argument.as_proof(self.verdict_of)
        how = Reason.BY_INDUCTION() if argument.induction else Reason.BY_CHAIN()
        complete = replace(proved(proof), reason=how, worlds=judgement.worlds)
        if judgement.counterexample and judgement.verdict == "refuted":
            return conflict(complete, judgement.counterexample)
        return judgement if judgement.verdict == "malformed" else complete


def guesses_of(entry: Entry, judgement: Judgement) -> tuple[Guess, ...]:
    """A proof from other lines brings its own."""
    context, sides = entry.step.context, entry.step.sides
    return judgement.guesses or (relevant(context, sides).guesses if context.guesses and sides else ())


def _stands(line: Judgement) -> bool:
    is_partial = any(each.kind in (Warned.UNDEFINED, Warned.GUESSED_DOMAIN) for each in line.warnings)
    return line.verdict in ("proved", "assumed") and not is_partial


def pending(plan: Plan, judgements: Judgements) -> list[Task]:
    """The next round of tasks, given the judgements so far."""
    if first := [task for task in plan.tasks if task not in judgements]:
        return first
    attempts = (plan.second_attempt(entry, judgements) for entry in plan.entries)
    if second := [found[0] for found in attempts if found and found[0] not in judgements]:
        return list(dict.fromkeys(second))
    settling = Settling(plan, judgements)
    for entry in plan.entries:
        settling.as_meant(entry)
    return list(dict.fromkeys(settling.wanted))

"""Proving a goal with the help of earlier lines, in one context."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, takewhile

from proofsteps.judge.form import is_well_formed
from proofsteps.judge.inference import moves
from proofsteps.judge.inference.averaging import at_the_start
from proofsteps.judge.inference.calculus import along_an_interval
from proofsteps.judge.inference.carrying import Carried, bearing_on, behind, standing
from proofsteps.judge.inference.matching import instances, tidied
from proofsteps.judge.tasks import Statement
from proofsteps.language.build import FALSE, conjunction, for_every, op
from proofsteps.language.chains import RELATIONS
from proofsteps.language.context import Context, Hypothesis
from proofsteps.language.derived import spelt_out
from proofsteps.language.messages.proofs import Argued, Label
from proofsteps.language.problem import Problem
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import alike, apart, exchanged, free_variables, substitute
from proofsteps.language.verdicts import Proof
from proofsteps.prove.engine.definitions import defining_terms, is_optimiser, is_recurrence
from proofsteps.prove.engine.syntax import closed_subterms, implies, is_number, kinds_in, negated
from proofsteps.prove.search.combining import Desk, Gap
from proofsteps.prove.search.driver import prove

_BUDGET = 2500
_GLANCE = 900
_DESK_BUDGET = 8000
_MOST_MOVES = 8
_NEAREST = 3
_RULES = {
    Argued.SUMMED: "summing",
    Argued.UNROLLED: "unrolling",
    Argued.MAPPED: "applying a function to both sides",
    Argued.MULTIPLIED: "multiplying",
    Argued.SUBSTITUTED: "substituting",
    Argued.INTEGRATED: "integrating",
    Argued.MONOTONE: "the sign of a derivative",
    Argued.DIFFERENTIATED: "differentiating",
}


@dataclass(frozen=True, slots=True)
class Derived:
    """A statement that follows from the `lines`, and the proofs that this needed."""

    claim: Term
    lines: tuple[Label, ...]
    how: Argued | None = None
    proofs: tuple[Proof, ...] = ()

    @property
    def relation(self) -> Op | None:
        return self.claim if isinstance(self.claim, Op) and self.claim.kind in RELATIONS else None


@dataclass(frozen=True, slots=True)
class Shown:
    proof: Proof
    lines: tuple[Label, ...]


class Reasoning:
    """`facts` are the instances of the lines, and what moves make of them. `unmet` are the conditions that could not
    be shown, on which the argument may split into cases."""

    def __init__(self, goal: Statement, lines: Sequence[Carried], known: Sequence[Derived] = ()) -> None:
        self.goal, self._lines, self._known = goal, lines, list(known)
        self._present = _with_values(goal.claim, goal.context)
        self._met: dict[Term, Proof | None] = {}
        self._left_over: dict[tuple[Op, int], list[tuple[Gap, list[Derived]]]] = {}
        self.facts: list[Derived] = []
        self.unmet: list[Term] = []
        nearby = [part for line in lines if not line.general for part in closed_subterms(line.claim)]
        wanted = [(line, terms, None) for line in lines for terms in self._instances(line, nearby)]
        self._spoken = [terms[0] for _, terms, _ in wanted]
        nearby += [part for each in self._spoken[:_NEAREST] for part in _with_values(each, goal.context)]
        stated = [
            (line, terms, hypothesis)
            for hypothesis, line in standing(goal.context)
            for terms in self._instances(line, nearby)
        ]
        self._conditions = [each for _, terms, _ in (*wanted, *stated) for each in terms[1:]]
        self._conditions += [terms[0] for _, terms, _ in stated]
        for line, (claim, *conditions), hypothesis in (*wanted, *stated):
            self._add(claim, conditions, line.lines, proofs=(_cited(hypothesis),) if hypothesis else ())

    def assuming(self, condition: Term) -> "Reasoning":
        context = self.goal.context.assuming(Hypothesis(condition))
        return Reasoning(replace(self.goal, context=context), self._lines, self._known)

    def _instances(self, line: Carried, nearby: Sequence[Term]) -> Iterator[list[Term]]:
        """The claim of each, and then its conditions."""
        for values in instances(line.claim, line.general, self._present, nearby, self.goal.context):
            terms = [_at(each, values) for each in (line.claim, *line.conditions)]
            if all(is_well_formed(each, self.goal.context) for each in terms):
                yield terms

    def _posed(self, lemmas: Sequence[Term], others: Sequence[Term] = ()) -> Problem:
        """Hypotheses and recurrences hold as far as the lines reach."""
        goal = self.goal
        sides = (side for each in self._spoken if isinstance(each, Op) for side in each.args)
        reach = (*goal.reach, *sides)
        context = bearing_on(goal.context, [goal.claim, *reach, *lemmas, *others])
        named = [Hypothesis(claim, f"#{number}") for number, claim in enumerate(lemmas)]
        problem = replace(goal, context=context, reach=reach).posed(Hypothesis(op("tuple", *reach, *others)), *named)
        return replace(problem, lemmas=problem.lemmas[1:])

    @cached_property
    def _problem(self) -> Problem:
        others = [*self._conditions, *(each for line in self._lines for each in self._own_names(line))]
        return self._posed([each.claim for each in self._known], others)

    def _own_names(self, line: Carried) -> list[Var]:
        return [
            var for var in free_variables(op("and", line.claim, *line.conditions)) if var in self.goal.context.declared
        ]

    @cached_property
    def _desk(self) -> Desk:
        return Desk(self._problem, (self._problem.left, self._problem.right), _DESK_BUDGET)

    @property
    def is_spent(self) -> bool:
        return self._desk.is_spent

    def _prepared(self, term: Term) -> Term:
        return apart(spelt_out(term), tuple(self._problem.context.declared))

    def _add(
        self,
        claim: Term,
        conditions: Sequence[Term],
        lines: tuple[Label, ...],
        how: Argued | None = None,
        proofs: tuple[Proof, ...] = (),
    ) -> None:
        if any(alike(each.claim, claim) for each in self.facts):
            return
        for condition in conditions:
            if not _is_declared(condition, self.goal.context):
                if (proof := self.shown(condition)) is None:
                    self.unmet += [condition] * (how is None and bool(lines) and condition not in self.unmet)
                    return
                proofs += (proof,)
        self.facts.append(Derived(claim, lines, how, proofs))

    def shown(self, condition: Term) -> Proof | None:
        """From the context alone."""
        if condition not in self._met:
            proof = self._desk.shown(self._prepared(condition))
            self._met[condition] = proof and _labelled(proof, self._known)
        return self._met[condition]

    def kept(self, statement: Term) -> Proof | None:
        """Of the goal's left side, which is an entry of a recurrence: by its rule, or else as it stands."""
        self._conditions.append(statement)
        entry, context = self.goal.left, self._problem.context
        for _, applies, value in defining_terms(entry, context):
            spelt = exchanged(statement, entry, tidied(value))
            if self.shown(applies) and (proof := self._desk.shown(self._prepared(spelt), _BUDGET)):
                return _labelled(proof, self._known)
        return self.shown(statement)

    def move(self) -> bool:
        """Whether any move gave something new."""
        count, context = len(self.facts), self.goal.context
        nearby = [part for each in self.facts for part in closed_subterms(each.claim)]
        found = [
            (move, line.lines)
            for line in self._lines
            for move in (
                *moves.unrolled(line, self._present, context),
                *moves.summed(line, self._present, context),
                *moves.multiplied(line, self._present),
                *along_an_interval(line, self._present, nearby),
            )
        ]
        kinds = frozenset().union(*map(kinds_in, self._present))
        for fact in (*_joined(self.facts), *self.facts):
            if claim := fact.relation:
                made = (
                    *moves.substituted(claim, self.goal.claim),
                    *moves.mapped(claim, kinds, context),
                    *moves.conditioned(claim, self._present),
                )
                found += [(move, fact.lines) for move in made]
        for equation, line in permutations(self.facts, 2):
            if equation.relation and line.relation:
                both = (*equation.lines, *line.lines)
                found += [(move, both) for move in moves.put_into(equation.relation, line.relation)]
        for move, lines in found:
            is_formed = all(is_well_formed(each, self._problem.context) for each in (move.claim, *move.conditions))
            if is_formed and len(self.facts) - count < _MOST_MOVES:
                self._add(move.claim, move.conditions, lines, move.how)
        if len(self.facts) > count:
            self._desk.renew()
        return len(self.facts) > count

    def residuals(self, goal: Op) -> list[tuple[Gap, list[Derived]]]:
        """What is left of a goal once lines and hypotheses have cancelled what they can, with the lines."""
        stated = [Derived(each.claim, (), proofs=(_cited(each),)) for each in self._problem.context.hypotheses]
        if (key := (goal, len(self.facts))) in self._left_over:
            return self._left_over[key]
        moved = [each for each in self.facts if each.how]
        stated += (*self._totals, *self._fixed_means) if moved else ()
        # Single rounds of a line would crowd out its sum.
        rest = [each for each in self.facts if each.how or not any(set(each.lines) & set(m.lines) for m in moved)]
        found = self._residuals(goal, [*rest, *stated]) if moved else []
        if not any(not gap.poly for gap, _ in found):
            found += self._residuals(goal, [*self.facts, *stated])
        return self._left_over.setdefault(key, sorted(found, key=lambda each: each[0].weight))

    @cached_property
    def _fixed_means(self) -> list[Derived]:
        return [Derived(each, (), Argued.MAPPED) for each in at_the_start(self.goal)]

    @cached_property
    def _totals(self) -> list[Derived]:
        """The goal's names for sums. To spell out all definitions would also unfold the recurrences that telescope."""
        return [
            Derived(claim, (), proofs=(_cited(Hypothesis(claim, definition.label)),))
            for part in closed_subterms(self.goal.claim)
            for definition, applies, value in defining_terms(part, self._problem.context)
            if "sum" in kinds_in(value) and is_number(value) and not is_optimiser(definition)
            if (claim := op("=", part, value)) and self.shown(applies)
        ]

    def _residuals(self, goal: Op, facts: Sequence[Derived]) -> list[tuple[Gap, list[Derived]]]:
        known = [
            replace(each, claim=claim)
            for each in facts
            if each.relation
            for claim in (each.relation, *moves.opened(each.relation))
        ]
        relations = [each for fact in known if isinstance(each := self._prepared(fact.claim), Op)]
        prepared = self._prepared(goal)
        assert isinstance(prepared, Op)
        return [(gap, [known[place] for place in gap.used]) for gap in self._desk.residuals(prepared, relations)]

    def exactly(self, goals: Sequence[Op]) -> Iterator[list[Derived]]:
        """For each goal, the relations whose multiples add up to it, if some do. It ends when its one budget does."""
        if goals:
            self._desk.renew()
        for goal in takewhile(lambda _: not self._desk.is_spent, goals):
            yield next((used for gap, used in self.residuals(goal) if not gap.poly), [])

    def bare_gap(self) -> Gap | None:
        self._desk.renew()
        return self._desk.bare_gap(Op(self.goal.relation, (self._problem.left, self._problem.right)))

    def by_combining(self, goal: Op | None = None) -> Shown | None:
        goal = goal or self.goal.claim
        residuals = dict(self.residuals(goal))
        found = self._desk.proof(goal, list(residuals))
        return _shown(_labelled(found[0], self._known), residuals[found[1]]) if found else self._both_ways(goal)

    def _both_ways(self, goal: Op) -> Shown | None:
        """|a| ≤ b from a ≤ b and -a ≤ b."""
        match goal:
            case Op("<=" | "<" as relation, (Op("abs", (inside,)), bound)) if self.facts and is_number(inside):
                above = self.by_combining(op(relation, inside, bound))
                if above and (below := self.by_combining(op(relation, op("neg", inside), bound))):
                    proof = Proof(
                        "cases", Argued.CASES(condition=op(">=", inside, 0)), goal, (above.proof, below.proof)
                    )
                    return Shown(proof, tuple(dict.fromkeys((*above.lines, *below.lines))))
        return None

    @cached_property
    def _full_desk(self) -> Desk:
        problem = self._posed([each.claim for each in (*self._known, *self.facts)])
        return Desk(problem, (problem.left, problem.right), _DESK_BUDGET)

    def with_the_lines(self, statement: Term) -> bool:
        """A short search."""
        return self._full_desk.shown(self._prepared(statement)) is not None

    def is_contradictory(self) -> bool:
        goal = self.goal
        opposite = [negated(goal.claim)] if is_number(goal.left) and goal.relation != "=" else []
        return any(map(self.with_the_lines, (FALSE, *opposite)))

    def is_promising(self) -> bool:
        """Whether some line speaks of nothing but what the goal does, or cancels a part of it."""
        names = set(behind(self.goal.context, [self.goal.claim]))
        is_within = any(names.issuperset(free_variables(each.claim)) for each in self.facts)
        return is_within or bool(self.residuals(self.goal.claim))

    def at_a_glance(self, hint: str | None) -> Shown | None:
        """From the context alone."""
        problem = replace(self.goal, context=bearing_on(self.goal.context, [self.goal.claim])).posed()
        outcome = prove(problem, hint=hint, budget=_GLANCE)
        return Shown(outcome, ()) if isinstance(outcome, Proof) else None

    def by_search(self, hint: str | None, *, is_brief: bool = False) -> Shown | None:
        """With every rule. The prover's record of what it used is not trusted, but tried."""
        facts = [*self._known, *self.facts, *self._generalised()]
        found = self._proof(facts, hint, _GLANCE if is_brief else _BUDGET)
        if found is None:
            return None
        used = [each for number, each in enumerate(facts) if f"#{number}" in found.facts]
        proof = self._proof(used, hint, _BUDGET) if len(used) < len(facts) else None
        used, proof = (used, proof) if proof else (facts, found)
        return _shown(_labelled(proof, used), used)

    def _proof(self, facts: Sequence[Derived], hint: str | None, budget: int) -> Proof | None:
        outcome = prove(self._posed([each.claim for each in facts]), hint=hint, budget=budget)
        return outcome if isinstance(outcome, Proof) else None

    def _generalised(self) -> Iterator[Derived]:
        """For the prover to use under a sum or an optimum."""
        for line in self._lines if any(isinstance(each, Binder) for each in self._present) else ():
            claim: Term = implies(conjunction(*line.conditions), line.claim)
            for var in line.general:
                claim = for_every(var, claim, whole_space(var.sort) or op("reals"))
            if line.general and is_well_formed(claim, self.goal.context):
                yield Derived(claim, line.lines)


def _at(term: Term, values: Mapping[Var, Term]) -> Term:
    return tidied(substitute(term, values))


def _cited(hypothesis: Hypothesis) -> Proof:
    return Proof("hypothesis", Argued.HYPOTHESIS(), hypothesis.claim, uses=(hypothesis.label,))


def _shown(proof: Proof, used: Sequence[Derived]) -> Shown:
    made = (Proof(_RULES[each.how], each.how(), each.claim, each.proofs) for each in used if each.how)
    others = (part for each in used if not each.how for part in each.proofs)
    lines = tuple(dict.fromkeys(label for each in used for label in each.lines))
    uses = tuple(dict.fromkeys((*proof.uses, *lines)))
    return Shown(replace(proof, premises=(*proof.premises, *made, *others), uses=uses), lines)


def _labelled(proof: Proof, facts: Sequence[Derived]) -> Proof:
    """With what each fact rests on in the place of the number that the prover knew it by."""
    names: dict[Label, Derived] = {f"#{number}": each for number, each in enumerate(facts)}
    lines = (line for label in proof.uses for line in (names[label].lines if label in names else (label,)))
    premises = tuple(_labelled(each, facts) for each in proof.premises)
    return replace(proof, uses=tuple(dict.fromkeys(lines)), premises=premises)


def _joined(facts: Sequence[Derived]) -> Iterator[Derived]:
    for lower, upper in permutations(facts, 2):
        if lower.relation and upper.relation and (claim := moves.between(lower.relation, upper.relation)):
            yield Derived(claim, (*lower.lines, *upper.lines))


def _is_declared(condition: Term, context: Context) -> bool:
    match condition:
        case Op("in", (Var() as var, domain)) if var in context.declared and context.declared[var].domain == domain:
            return True
    return any(alike(each.claim, condition) for each in context.hypotheses)


def _with_values(term: Term, context: Context, depth: int = 2) -> list[Term]:
    """Its parts, and those of what its defined names stand for."""
    found = closed_subterms(term)
    for part in list(found) if depth else ():
        for definition, _, value in defining_terms(part, context):
            if not is_recurrence(definition, context):
                found += _with_values(value, context, depth - 1)
    return list(dict.fromkeys(found))

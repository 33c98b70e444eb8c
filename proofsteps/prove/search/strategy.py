"""The fixed order in which the rules are tried on a goal. It is not trusted: the ledger says what is proved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from proofsteps.language.applications import Application
from proofsteps.language.messages.proofs import Label
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import free_variables, free_variables_of
from proofsteps.language.verdicts import Proof, Weight
from proofsteps.lemmas.library import LEMMAS
from proofsteps.prove.algebra.factors import is_zero
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.checker import ledger, solving
from proofsteps.prove.engine.core import ALGEBRA, ARITHMETIC, HYPOTHESIS, LOGIC, SUBSTITUTION
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.registry import LATE, SOLVER, Rule, Use
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, implies, kind_of, kinds_in, negated, open_subterms
from proofsteps.prove.engine.work import GIVING_UP, Note, Notes, Work
from proofsteps.prove.search.loading import registry
from proofsteps.prove.search.telling import with_its_idea

_MOST_DEPTH = 9
# The solver decides goals that are made of these, so the general tactics that come after it can add nothing.
_DECIDED = frozenset(("", "add", "neg", "mul", "div", "pow", "at", "entry", "inner", "norm", "abs", "min", "max"))
# The part of the remaining budget that one way of proving a goal may use up.
_SHARE = 0.9
_ALLOWANCES = (300, 1_200, 4_800, 19_200)
_SOLVER_ALLOWANCE = 1_000
_BINDING = EXPECTATIONS | {"sum", "product", "sup", "integral"}
_T = TypeVar("_T")
_Way = Callable[[], Proof | None]


def node(rule: Rule, conclusion: Term, notes: Notes, premises: Sequence[Proof] = ()) -> Proof:
    """Other rules that were needed become premises of their own."""
    rules = registry().rules
    helpers: dict[tuple[str, Term | None, Application | None], list[Label]] = {}
    for note in notes:
        if note.rule and (note.rule != rule.name or note.application):
            helpers.setdefault((note.rule, note.statement, note.application), []).extend(
                [note.label] if note.label else []
            )
    uses = dict.fromkeys(note.label for note in notes if note.label and note.rule in (None, rule.name))
    leaves = [
        Proof(
            name,
            rules[name].sentence,
            statement,
            uses=tuple(dict.fromkeys(labels)),
            application=use,
            weight=_weight(rules[name], statement),
        )
        for (name, statement, use), labels in helpers.items()
    ]
    return Proof(rule.name, rule.sentence, conclusion, (*leaves, *premises), tuple(uses), weight=rule.weight)


def _leaf(rule: Rule, claim: Term, notes: Notes | None) -> Proof | None:
    return None if notes is None else node(rule, claim, notes)


def _noted(rule: Rule, claim: Term, notes: Notes | None, scope: Scope) -> Proof | None:
    """The notes join those of the goal's normal form."""
    scope.work.trail += notes or ()
    return None if notes is None else node(rule, claim, ())


def _weight(helper: Rule, statement: Term | None) -> Weight:
    """What goes by a lemma's name and states nothing is its rewrite or its sign, if it has one."""
    if statement or helper.name not in LEMMAS:
        return helper.weight
    if any(each.rule is helper for each in registry().rewrites):
        return Weight.MINOR
    return Weight.SIGN if any(each.rule is helper for each in registry().bounds) else helper.weight


class Search:
    """`preferred` are the names of the rules to try first."""

    def __init__(self, preferred: frozenset[str] = frozenset()) -> None:
        self.tactics = sorted(registry().tactics, key=lambda use: use.rule.name not in preferred)
        self.preferred = preferred
        self.open_goal: Term | None = None
        self._path: list[tuple[Scope, str]] = []
        self._known: dict[tuple[Scope, Term], tuple[Proof | None, int]] = {}

    def side_condition(self, claim: Term, scope: Scope) -> bool:
        """For a rule that wants the whole driver: the proof goes on the trail."""
        if scope.work.is_nested:
            return scope.work.refuse(False)
        proof = self.attempt(claim, scope)
        # A leaf that only tells the idea is no rule.
        for each in (part for part in proof.walk() if part.rule in registry().rules) if proof else ():
            use = each.application
            scope.work.trail += [
                Note(each.rule, None, use and each.conclusion, use),
                *(Note(None, label) for label in each.uses),
            ]
        return proof is not None

    def glance(self, claim: Term, scope: Scope) -> Proof | None:
        """A proof that the sides of a weak relation have one normal form."""
        return _leaf(ALGEBRA, claim, ledger.by_normal_form(claim, scope))

    def attempt(self, claim: Term, scope: Scope, share: float = _SHARE) -> Proof | None:
        try:
            with scope.work.share(share):
                return self.statement(claim, scope)
        except GIVING_UP:
            return None

    def statement(self, claim: Term, scope: Scope) -> Proof | None:
        work, depth = scope.work, len(self._path)
        known, tried_at = self._known.get((scope, claim), (None, _MOST_DEPTH + 1))
        if known or tried_at <= depth:
            return known
        work.spend(3)
        interruptions = work.interruptions
        proof, notes = work.recorded(lambda: self._statement(claim, scope))
        if proof:
            extra = node(LOGIC, claim, notes)
            uses = tuple(dict.fromkeys(proof.uses + extra.uses))
            proof = replace(proof, premises=extra.premises + proof.premises, uses=uses)
        if proof or interruptions == work.interruptions:
            self._known[scope, claim] = proof, depth
        return proof

    def _statement(self, claim: Term, scope: Scope) -> Proof | None:
        match claim:
            case Op(">=" | ">", (left, right)):
                return self._relation(Goal(right, claim.kind.replace(">", "<"), left, scope), claim)
            case Op("=" | "<=" | "<", (left, right)):
                return self._relation(Goal(left, claim.kind, right, scope), claim)
            case Op("and") | Binder("forall") | Op("or", (Op("not"), _)):
                return self._by_parts(claim, scope, next(ledger.splittings(claim, scope)))
        if proof := _noted(HYPOTHESIS, claim, ledger.by_signs(claim, scope), scope):
            return proof
        ways = (partial(self._by_parts, claim, scope, parts) for parts in ledger.splittings(claim, scope))
        if proof := _first_success(ways, scope.work):
            return proof
        is_plain = not any(isinstance(part, Binder) for part in open_subterms(claim))
        return _noted(ARITHMETIC, claim, ledger.by_solver(claim, scope, None), scope) if is_plain else None

    def _by_parts(self, claim: Term, scope: Scope, parts: list[tuple[Term, Scope]]) -> Proof | None:
        premises = self._all(parts)
        if premises is None or ledger.by_logic(claim, scope) is None:
            return None
        match claim, premises:
            case Op("and"), _:
                return node(LOGIC, claim, (), premises)
            case Op("or", (Op("not", (condition,)), _)), []:
                return node(ARITHMETIC, negated(condition), ())
            case Op("or", (Op("not", (condition,)), conclusion)), [proof]:
                return replace(proof, conclusion=implies(condition, proof.conclusion or conclusion))
        return premises[0]

    def _all(self, claims: Iterable[tuple[Term, Scope]]) -> list[Proof] | None:
        proofs = []
        for claim, scope in claims:
            if (proof := self.statement(claim, scope)) is None:
                return None
            proofs.append(proof)
        return proofs

    def _relation(self, goal: Goal, claim: Term) -> Proof | None:
        proof = self._reduced(goal, claim)
        return proof and with_its_idea(proof, goal)

    def _reduced(self, goal: Goal, claim: Term) -> Proof | None:
        if proof := self._closed(goal, claim):
            return proof
        if not shape_of(sort_of(goal.left)):
            return _noted(HYPOTHESIS, claim, ledger.by_signs(claim, goal.scope), goal.scope)
        place = goal.scope, goal.relation + key(goal.difference)
        if len(self._path) >= _MOST_DEPTH or place in self._path or (self._path and _is_plainly_false(goal)):
            return None
        self._path.append(place)
        proof = None
        try:
            proof = _first_success(self._ways(goal, claim), goal.scope.work)
        finally:
            self._path.pop()
            self._note_outcome(claim, proof)
        return proof

    def _note_outcome(self, claim: Term, proof: Proof | None) -> None:
        """The most promising rule goes first, so the first goal that it leaves unproved is the one to report."""
        if proof is None and len(self._path) == 1 and self.open_goal is None:
            self.open_goal = claim
        elif proof is not None and self.open_goal == claim:
            self.open_goal = None

    @staticmethod
    def _closed(goal: Goal, claim: Term) -> Proof | None:
        """Without any search."""
        scope = goal.scope
        if not goal.is_scalar or is_zero(goal.gap):
            return _noted(ALGEBRA, claim, ledger.by_normal_form(claim, scope), scope)
        return _noted(ARITHMETIC, claim, ledger.by_signs(goal.claim, scope), scope)

    def _ways(self, goal: Goal, claim: Term) -> Iterator[_Way]:
        usable = [use for use in self.tactics if not use.kinds or use.kinds & goal.kinds]
        early = [use for use in usable if use.order < SOLVER or use.rule.name in self.preferred]
        yield partial(self._by_rewriting, goal, claim, boldly=False)
        meets = _meets_a_hypothesis(goal)
        offers: list[Use[Any]] = [*registry().facts, *registry().pickers]
        theorems = (use for use in offers if use.kinds & goal.kinds)
        first = frozenset(
            use.rule.name for use in theorems if use.rule.name in self.preferred or (meets and use.order < SOLVER)
        )
        if first or meets:
            yield partial(self._by_solver, goal, claim, first)
        yield from (partial(self._by_tactic, use, goal, claim) for use in early)
        yield partial(self._by_solver, goal, claim, None)
        is_decided = solving.is_known_too_weak(goal.claim, goal.scope) and kinds_in(goal.difference) <= _DECIDED
        late = [use for use in usable if use not in early and (not is_decided or use.kinds or use.order > LATE + 10)]
        yield from (partial(self._by_tactic, use, goal, claim) for use in late)
        yield partial(self._by_rewriting, goal, claim, boldly=True)

    def _by_rewriting(self, goal: Goal, claim: Term, *, boldly: bool) -> Proof | None:
        with goal.scope.work.overdraft(_SOLVER_ALLOWANCE):
            scope = ledger.rewritten_scope(goal, boldly=boldly)
        proof = None if scope is None else self.statement(claim, scope)
        if proof is None or ledger.by_rewriting(goal, boldly=boldly) is None:
            return None
        return node(SUBSTITUTION, claim, (), (proof,))

    @staticmethod
    def _by_solver(goal: Goal, claim: Term, rules: frozenset[str] | None) -> Proof | None:
        if not goal.is_scalar:
            return None
        work = goal.scope.work
        # Gathering facts cannot be resumed where it stopped, so it is not held to a small allowance.
        with work.overdraft(_SOLVER_ALLOWANCE):
            return _leaf(ARITHMETIC, claim, ledger.by_solver(goal.claim, goal.scope, rules))

    def _by_tactic(self, use: Use[Any], goal: Goal, claim: Term) -> Proof | None:
        work, scope = goal.scope.work, goal.scope.sure if use.averages else goal.scope
        work.spend()

        def closed(needs: Sequence[Term], close: Callable[[], bool]) -> list[Proof] | None:
            premises = self._all((each, scope) for each in needs)
            return premises if premises is not None and close() else None

        ways = (partial(closed, *way) for way in ledger.reductions(use, goal))
        premises, notes = work.recorded(lambda: _first_success(ways, work))
        return None if premises is None else node(use.rule, claim, notes, premises)


def _first_success(ways: Iterable[Callable[[], _T | None]], work: Work) -> _T | None:
    """Each way gets a small allowance, and those that ran out of it a larger one. What they found is remembered."""
    for allowance in _ALLOWANCES:
        interrupted = []
        for way in ways:
            interruptions = work.interruptions
            try:
                with work.share(_SHARE, allowance):
                    if (found := way()) is not None:
                        return found
            except GIVING_UP:
                pass
            if work.interruptions > interruptions:
                interrupted.append(way)
                work.spend(0)
        ways = interrupted
    return None


def _meets_a_hypothesis(goal: Goal) -> bool:
    """Whether a hypothesis speaks of such sums or optima as the goal has, which the tactics would take apart."""
    wanted = goal.kinds & _BINDING
    present = set(free_variables_of(goal.forms))
    return any(
        present.issuperset(var for var in free_variables(part) if var not in fact.variables and var.sort != INTEGER)
        for fact in goal.scope.facts
        if wanted and (fact.notes or fact in goal.scope.assumed)
        for part in open_subterms(fact.claim)
        if kind_of(part) in wanted
    )


def _is_plainly_false(goal: Goal) -> bool:
    if not goal.is_scalar:
        return False
    work = goal.scope.work
    return goal.gap.constant is not None or work.recorded(lambda: goal.scope.shows(negated(goal.claim)))[0]

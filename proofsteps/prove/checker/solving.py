"""The quantifier-free rest of a proof: gathering the facts that bear on a statement, and asking z3."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.verdicts import Weight
from proofsteps.prove.algebra.formulas import ALWAYS, Constraint, Formula, Literal, leaves, polynomials_in
from proofsteps.prove.algebra.polynomials import Atom, Poly
from proofsteps.prove.algebra.smt import Engine
from proofsteps.prove.checker.theorems import theorems
from proofsteps.prove.conditions.instances import instances
from proofsteps.prove.conditions.signs import bounds_of, is_product, signed
from proofsteps.prove.engine.definitions import variables_behind
from proofsteps.prove.engine.facts import Fact
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import REGISTRY
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.statements import formula
from proofsteps.prove.engine.syntax import is_number, kinds_in, negated, open_subterms
from proofsteps.prove.engine.work import Notes

# z3's own units of work, for a side condition and for a goal; and what a call costs in ours.
_QUICK, _FULL = 10_000, 60_000
_CALL_COST, _UNITS_PER_WORK = 40, 150
_MOST_CLAUSES = 160
_MOST_TRIMMED = 8


@dataclass(frozen=True)
class _Clause:
    formula: Formula
    notes: Notes
    source: Term

    @cached_property
    def unknowns(self) -> frozenset[str]:
        atoms = [atom for poly in polynomials_in(self.formula) for atom in poly.atoms]
        named = [inner for atom in atoms if atom.value is not None for inner in atom.value.atoms]
        return frozenset((*atoms, *named, *(leaf.key for leaf in leaves(self.formula) if isinstance(leaf, Literal))))


class _Case:
    """The denial of a statement, and a growing list of clauses that may contradict it."""

    def __init__(self, claim: Term, scope: Scope) -> None:
        self.scope = scope
        self.clauses: dict[Formula, _Clause] = {}
        self.atoms: dict[Atom, None] = {}
        self.seen: set[Fact] = set()
        self.bounded: set[Atom] = set()
        denial, notes = scope.work.recorded(lambda: formula(negated(claim), scope))
        self.denial = _Clause(denial, notes, claim)
        self.take_atoms(denial)
        self.sources: list[Term] = [claim, *(equation.old for equation in scope.equations)]

    def take_atoms(self, found: Formula) -> None:
        pending = [atom for poly in polynomials_in(found) for atom in poly.atoms]
        for atom in pending:
            if atom not in self.atoms:
                self.atoms[atom] = None
                pending += self.scope.remembered(("inner atoms", atom), partial(self.atoms_in, atom))

    def atoms_in(self, atom: Atom) -> list[Atom]:
        def compute() -> list[Atom]:
            parts = [part for part in open_subterms(atom.term) if part is not atom.term and is_number(part)]
            polys = [self.scope.normal(part) for part in parts if "infinity" not in kinds_in(part)]
            return [each for poly in (atom.value or Poly({}), *polys) for each in poly.atoms]

        return self.scope.work.recorded(compute)[0]

    def add(self, fact: Fact, *, is_instance: bool = False) -> None:
        if fact in self.seen or fact.variables or len(self.clauses) >= _MOST_CLAUSES:
            return
        self.seen.add(fact)
        self.scope.work.spend()
        scope = self.scope

        def read() -> Formula:
            if scope.shows(fact.guard):
                return formula(fact.claim, scope)
            if scope.shows(negated(fact.guard)) or (is_instance and not fact.notes):
                return ALWAYS
            return formula(fact.statement, scope)

        found, notes = scope.work.recorded(lambda: scope.remembered(("clause", fact), read))
        if found != ALWAYS and found not in self.clauses:
            self.clauses[found] = _Clause(found, fact.notes + notes, fact.claim)
            self.take_atoms(found)

    def add_hypotheses(self) -> None:
        """Those that share a variable with the statement, or with another that does."""
        scope = self.scope
        variables = set(variables_behind(Op("and", tuple(self.sources)), scope.context))
        if not self.denial.unknowns:
            variables.update(scope.context.declared, scope.variables)
        waiting = [fact for fact in scope.facts if not fact.variables]
        if self.denial.unknowns and not any("sum" in kinds_in(atom.term) for atom in self.atoms):
            # That weights add up to 1 is declared often, and matters to few goals.
            waiting = [
                fact for fact in waiting if fact.notes or "sum" not in kinds_in(fact.claim) or fact in scope.assumed
            ]
        while taken := [fact for fact in waiting if not variables.isdisjoint(scope.mentioned(fact))]:
            waiting = [fact for fact in waiting if fact not in taken]
            for fact in taken:
                self.add(fact)
                variables |= scope.mentioned(fact)
                if fact.notes or fact in scope.assumed:
                    self.sources.append(fact.claim)

    def add_instances(self) -> None:
        scene = self.scene()
        terms = [*self.sources, *(atom.term for atom in self.atoms)]
        others = [*self.scope.variables, *(part for part in scene.subterms if _is_point(part))]
        for fact in self.scope.facts:
            for instance in instances(fact, terms, others, self.scope) if fact.variables else ():
                count = len(self.clauses)
                self.add(instance, is_instance=True)
                if instance.notes and len(self.clauses) > count:
                    self.sources.append(instance.claim)

    def add_bounds(self) -> None:
        for _ in range(2):
            for atom in [each for each in self.atoms if each not in self.bounded]:
                self.bounded.add(atom)
                for use in REGISTRY.bounds_of(atom.kind):
                    for fact in bounds_of(atom, use, self.scope):
                        self.add(fact)

    def add_theorems(self, only: frozenset[str] | None) -> bool:
        """Whether the rules had anything new to say."""
        scene, count = self.scene(), len(self.clauses)
        kinds = frozenset().union(*map(kinds_in, (*scene.sources, *(atom.term for atom in scene.atoms))))
        for fact in theorems(scene, kinds, only):
            self.add(fact)
        return len(self.clauses) > count

    def add_signs(self) -> None:
        """Of the products, which the linear engine takes as unknowns."""
        polys = [poly for clause in self.relevant() for poly in polynomials_in(clause.formula)]
        for monomial in dict.fromkeys(monomial for poly in polys for monomial, _ in poly):
            if is_product(monomial) and (found := signed(monomial, self.scope)):
                self.clauses.setdefault(found[0], _Clause(*found, found[0].poly.term))

    def scene(self) -> Scene:
        polys = [poly for clause in self.relevant() for poly in polynomials_in(clause.formula)]
        return Scene(self.scope, tuple(self.atoms), tuple(dict.fromkeys(polys)), tuple(dict.fromkeys(self.sources)))

    def relevant(self) -> list[_Clause]:
        """The denial, and the clauses that are linked to it by their unknowns."""
        chosen, unknowns = [self.denial], set(self.denial.unknowns)
        waiting = list(self.clauses.values())
        if not unknowns:
            return chosen + waiting
        while taken := [each for each in waiting if not each.unknowns or not unknowns.isdisjoint(each.unknowns)]:
            waiting = [each for each in waiting if each.unknowns and unknowns.isdisjoint(each.unknowns)]
            chosen += taken
            unknowns.update(*(each.unknowns for each in taken))
        return chosen

    def ask(self, clauses: list[_Clause], engine: Engine, limit: int) -> list[_Clause] | bool:
        """Clauses that contradict each other; or else whether they surely do not."""
        work = self.scope.work
        work.spend(_CALL_COST + len(clauses))
        core, used = work.solver.refute([clause.formula for clause in clauses], engine, limit)
        work.spent += used // _UNITS_PER_WORK
        return core if isinstance(core, bool) else [clauses[position] for position in core]

    def refuted(self, engines: Iterable[Engine], limit: int, *, trims: bool) -> bool | None:
        clauses = self.relevant()
        is_linear = all(_is_linear(poly) for clause in clauses for poly in polynomials_in(clause.formula))
        if len(clauses) == 1 and is_linear and isinstance(self.denial.formula, Constraint):
            return False
        for engine in ("linear",) if is_linear else engines:
            core = self.ask(clauses, engine, min(limit, 2 * _QUICK) if engine == "cells" else limit)
            if not isinstance(core, bool):
                core = self.trimmed(core, engine, limit) if trims else core
                self.scope.work.trail += [note for clause in (self.denial, *core) for note in clause.notes]
                return True
            if core and (is_linear or engine != "linear"):
                return False
        return None

    def trimmed(self, core: list[_Clause], engine: Engine, limit: int) -> list[_Clause]:
        """Without each hypothesis and theorem that the rest can do without."""
        notes = [note for clause in core for note in clause.notes]
        theorems = list(dict.fromkeys(note.statement for note in notes if note.statement))
        labels = [*dict.fromkeys(note.label for note in notes if note.label), *(theorems if len(theorems) > 1 else ())]
        work, spent = self.scope.work, self.scope.work.spent
        for label in labels[:_MOST_TRIMMED]:
            rest = [each for each in core if each is self.denial or all(label not in note for note in each.notes)]
            free = [each for each in self.clauses.values() if each not in core and _is_routine(each, label)]
            if len(rest) < len(core) and not isinstance(smaller := self.ask(rest + free, engine, limit // 4), bool):
                core = smaller
            work.spent = spent
        return core


def _is_routine(clause: _Clause, dropped: object) -> bool:
    """Such a clause may stand in for a theorem, as the sign of a square may for the Cauchy-Schwarz inequality."""
    return all(
        not note.label and dropped not in note and note.rule and REGISTRY.rules[note.rule].weight < Weight.METHOD
        for note in clause.notes
    )


def _is_linear(poly: Poly) -> bool:
    return all(
        not monomial or (monomial[0][1] == 1 and len(monomial) == 1 and not monomial[0][0].period)
        for monomial in poly.terms
    )


def _is_point(term: Term) -> bool:
    """Whether the term is worth trying for a variable of which nothing else is known."""
    return isinstance(term, Var) or getattr(term, "kind", "") in ("at", "project", *kinds_with(Is.OPTIMISER))


def _gathered(claim: Term, scope: Scope) -> _Case:
    case = _Case(claim, scope)
    case.add_hypotheses()
    case.add_instances()
    case.add_bounds()
    return case


def shows(claim: Term, scope: Scope) -> bool:
    """For side conditions: from the hypotheses and the bounds on atoms alone."""
    if scope.work.is_nested:
        return scope.work.refuse(False)
    return scope.work.once(
        "solver", lambda: bool(_gathered(claim, scope).refuted(("cells",), _QUICK, trims=False)), False
    )


def decide(claim: Term, scope: Scope, rules: frozenset[str] | None = None) -> bool:
    """Whether the statement follows from the hypotheses, or else with the theorems that these rules, or all, offer."""

    def from_hypotheses() -> bool:
        return bool(_gathered(claim, scope).refuted(("cells", "search"), _QUICK, trims=True))

    def from_theorems() -> bool:
        case = _gathered(claim, scope)
        if case.add_theorems(rules):
            case.add_instances()
            case.add_bounds()
        elif rules is not None:
            return False
        case.add_signs()
        verdict = case.refuted(("linear", "search", "cells"), _FULL, trims=True)
        if verdict is False and rules is None:
            scope.work.too_weak.add((scope, claim))
        return bool(verdict)

    if scope.remembered(("from hypotheses", claim), from_hypotheses):
        return True
    return rules != frozenset() and scope.remembered(("from theorems", claim, rules), from_theorems)


def is_known_too_weak(claim: Term, scope: Scope) -> bool:
    """Whether the solver has found that all it is told is certainly not enough for the statement."""
    return (scope, claim) in scope.work.too_weak

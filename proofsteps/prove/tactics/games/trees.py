"""Trees that are read along a path of random signs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from proofsteps.language.build import add, at, op, sub, summation
from proofsteps.language.shapes import element_sort
from proofsteps.language.sorts import INTEGER, Sequence
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, fresh, instance, rewrite, substitute, with_children
from proofsteps.language.verdicts import Weight
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import EARLY, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, kind_of, kinds_in
from proofsteps.prove.tactics.probability.sources import covered, drawn, mutually_independent, reads

PAIRS = Rule("tree-of-pairs", "a tree of pairs is a pair of trees", weight=Weight.REWRITING)
GLUING = Rule(
    "gluing-trees",
    "a tree is a root and one subtree for each first sign, and each subtree can be chosen by itself",
    cited=("gluing",),
)

_MOST_UNROLLED = 2


class _MixedUpError(Exception):
    """A tree or a sign is read at a place that may or may not be the first."""


@PAIRS.rewrites("sup")
def _pairs(best: Binder, scope: Scope) -> Term | None:
    match best.domain:
        case Op("trees", (Op("cartesian", sets), depth)):
            whole, body = scope.inside(best)
            inner = whole
            trees: list[tuple[Var, Term]] = []
            for points in sets:
                domain = op("trees", points, depth)
                inner = inner.over(Var(best.var.name, element_sort(domain)), domain)
                trees.append((inner.variable, domain))

            def paired(term: Term) -> Term:
                if kind_of(term) != "node" or children(term)[0] != whole.variable:
                    return term
                return op("tuple", *(op("node", tree, *children(term)[1:]) for tree, _ in trees))

            body = rewrite(body, paired)
            return None if whole.variable in free_variables(body) else _best_over(trees, body)
    return None


@GLUING.rewrites("expectation_over")
def _as_a_path(term: Op, scope: Scope) -> Term | None:
    """An expectation over a stretch of declared signs, as a mean over a fresh path."""
    match term.args:
        case (body, Op("slice", (Var() as signs, first, last)) as path) if "node" in kinds_in(body):
            randomness, found = drawn(at(signs, first), scope), reads(scope, body)
            if (
                not randomness
                or kind_of(law := randomness.law or signs) != "rademacher"
                or kinds_in(body) & EXPECTATIONS
            ):
                return None
            fresh_signs = fresh(Var(signs.name, Sequence(INTEGER)), (signs, *free_variables(term)))
            mean = Binder("mean", fresh_signs, op("draws", law, first, last), substitute(body, {signs: fresh_signs}))
            if mutually_independent(found, scope) and covered(found, [path], scope) and not scope.is_random(mean):
                return mean
    return None


def _best_over(choices: list[tuple[Var, Term]], body: Term) -> Term:
    for var, domain in reversed(choices):
        body = Binder("sup", var, domain, body)
    return body


@dataclass(frozen=True)
class _Peeling:
    """Puts roots and a first sign in the place of the first level, and subtrees and later signs for the others."""

    trees: dict[Var, tuple[Var, Var]]
    signs: Var
    first: Term
    last: Term
    sign: Var
    later: Var

    def of(self, term: Term, scope: Scope) -> Term:
        if not any(var == self.signs or var in self.trees for var in free_variables(term)):
            return term
        match term:
            case Op("at", (signs, index)) if signs == self.signs:
                return self.sign if self.is_first(index, scope) else at(self.later, index)
            case Op("node", (Var() as tree, level, path)) if tree in self.trees:
                return self.of_node(tree, level, path, scope)
            case Op(_, parts):
                return with_children(term, [self.of(part, scope) for part in parts])
            case Binder("sum", var, Op("range", (low, high)), body) if scope.is_integer(low) and scope.shows(
                op("<=", low, high)
            ):
                try:
                    return self.of_binder(term, scope)
                except _MixedUpError:
                    rest = self.of_binder(summation(var, add(low, 1), high, body), scope)
                    return add(self.of(instance(term, low), scope), rest)
            case Binder():
                return self.of_binder(term, scope)
        raise _MixedUpError

    def of_binder(self, binder: Binder, scope: Scope) -> Term:
        inner, body = scope.inside(binder)
        return Binder(binder.kind, inner.variable, self.of(binder.domain, scope), self.of(body, inner))

    def is_first(self, index: Term, scope: Scope) -> bool:
        if self.of(index, scope) == index:
            if scope.shows(op("=", index, self.first)):
                return True
            if scope.shows(op("and", op(">", index, self.first), op("<=", index, self.last))):
                return False
        raise _MixedUpError

    def of_node(self, tree: Var, level: Term, path: Term, scope: Scope) -> Term:
        root, subtree = self.trees[tree]
        if self.is_first(add(self.first, level, -1), scope):
            return root
        match path:
            case Op("slice", (signs, first, last)) if signs == self.signs and scope.equal(first, self.first):
                if scope.equal(last, add(first, level, -2)):
                    return op("node", subtree, sub(level, 1), op("slice", self.later, add(first, 1), last))
        raise _MixedUpError


def _peeled(best: Term, scope: Scope) -> Term | None:
    """Sups over trees, if any, of a mean over signs: with the first round taken out."""
    trees: list[tuple[Var, Term, Term]] = []
    while isinstance(best, Binder) and best.kind == "sup" and kind_of(best.domain) == "trees":
        if any(tree in free_variables(best.domain) for tree, _, _ in trees):
            return None
        points, depth = children(best.domain)
        scope, best = scope.inside(best)
        trees.append((scope.variable, points, depth))
    if not isinstance(best, Binder) or best.kind != "mean" or kind_of(best.domain) != "draws":
        return None
    law, first, last = children(best.domain)
    if kind_of(law) != "rademacher" or not scope.shows(op("<=", first, last)):
        return None
    if not all(map(scope.is_integer, (first, last))):
        return None
    if not all(scope.equal(depth, add(sub(last, first), 1)) for _, _, depth in trees):
        return None
    scope, body = scope.inside(best)
    signs, made = scope.variable, []
    roots = [points for _, points, _ in trees]
    subtrees = [op("trees", points, sub(depth, 1)) for _, points, depth in trees]
    for domain in (*roots, *subtrees, law, op("draws", law, add(first, 1), last)):
        scope = scope.over(Var("z", element_sort(domain)), domain)
        made.append((scope.variable, domain))
    (sign, _), (later, rest) = made[-2:]
    count = len(trees)
    parts = {tree: (made[place][0], made[count + place][0]) for place, (tree, _, _) in enumerate(trees)}
    try:
        body = _Peeling(parts, signs, first, last, sign, later).of(body, scope)
    except _MixedUpError:
        return None
    return _best_over(
        made[:count], Binder("mean", sign, law, _best_over(made[count:-2], Binder("mean", later, rest, body)))
    )


def _rounds(term: Term) -> Term | None:
    if kind_of(term) == "sup" and kind_of(domain := children(term)[0]) == "trees":
        return children(domain)[1]
    if kind_of(term) == "mean" and kind_of(domain := children(term)[0]) == "draws":
        return add(sub(*children(domain)[:0:-1]), 1)
    return None


@GLUING.tactic("draws", order=EARLY)
def _one_round_less(goal: Goal) -> Iterator[list[Term]]:
    """Take the first round out of the deepest term, where another is one round shallower."""
    scope = goal.scope
    for atom in goal.gap.atoms:
        if (rounds := _rounds(atom.term)) is None:
            continue
        others = (each for other in goal.gap.atoms if other != atom for each in _depths(other.term))
        if any(scope.equal(add(each, 1), rounds) for each in others) and (peeled := _peeled(atom.term, scope)):
            yield [goal.about(swapped(goal.difference, atom.term, peeled))]


@GLUING.rewrites("sup", "mean")
def _few_rounds(term: Binder, scope: Scope) -> Term | None:
    rounds = _rounds(term)
    count = rounds and scope.normal(rounds).constant
    return _peeled(term, scope) if count and count <= _MOST_UNROLLED else None


def _depths(term: Term) -> Iterator[Term]:
    if (rounds := _rounds(term)) is not None:
        yield rounds
    elif isinstance(term, Op | Binder):
        yield from (each for child in children(term) for each in _depths(child))

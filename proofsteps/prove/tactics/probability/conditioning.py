"""Conditioning on the past: what is stated of a conditional mean is used under every coarser average."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import ceil

from proofsteps.language.build import add, div, integer_range, mul, op, sub
from proofsteps.language.shapes import matches, sort_of
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, free_variables_of, instance, subterms
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.conditions.instances import instances
from proofsteps.prove.engine.facts import Fact
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import EARLY, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import combination, kind_of, kinds_in, open_subterms, shaped_like
from proofsteps.prove.tactics.linear import Linear
from proofsteps.prove.tactics.probability.averages import average, is_known, plain_condition
from proofsteps.prove.tactics.probability.expectation import TOWER
from proofsteps.prove.tactics.probability.sources import reads

CONDITIONING = Rule(
    "conditioning",
    "what holds given the past, whatever that is, holds on average",
    cited=("tower", "conditioning", "total expectation", "martingale", "unbiased"),
)
BY_VALUES = Rule(
    "by-values",
    "a mean at a random index is the sum over its values, each with its probability",
    cited=("definition of expectation", "total expectation"),
)

_MEANS = ("expectation", "expectation_given")
_MOST_CONDITIONS = 3


@TOWER.rewrites("expectation_given")
def _plain_condition(term: Op, scope: Scope) -> Term | None:
    """One σ-algebra has many spellings: by its name, or with the index t + 1 - 1."""
    body, *given = term.args
    return op(term.kind, body, *plain_condition(given, scope))


def _stated(term: Term, scope: Scope) -> Iterator[Fact]:
    """The facts about conditional means, at the indices that the term has or depends on."""
    facts = [fact for fact in scope.facts if "expectation_given" in kinds_in(fact.claim)]
    ends = (op("at", read.source, read.stretches[0][1]) for read in reads(scope, term) if len(read.stretches) == 1)
    terms = (term, *(each for each in ends if "infinity" not in kinds_in(each))) if facts else ()
    for fact in facts:
        for each in instances(fact, terms, scope.variables, scope) if fact.variables else (fact,):
            if scope.work.recorded(partial(scope.shows, each.guard))[0]:
                yield each


def _conditions_in(fact: Fact, scope: Scope) -> list[list[Term]]:
    means = (part for part in open_subterms(fact.claim) if kind_of(part) == "expectation_given")
    return [plain_condition(list(children(mean)[1:]), scope) for mean in means]


def _is_coarser(mean: Term, given: list[Term], scope: Scope) -> bool:
    return all(is_known(each, given, scope) for each in children(mean)[1:])


def _is_same(mean: Term, given: list[Term]) -> bool:
    return list(map(key, children(mean)[1:])) == list(map(key, given))


@CONDITIONING.rewrites("expectation_given")
def _as_stated(term: Op, scope: Scope) -> Term | None:
    """An equation for the conditional mean of a sum is solved for that of its largest term."""
    for fact in _stated(term.args[0], scope):
        sides = children(fact.claim) if kind_of(fact.claim) == "=" else ()
        for mean, value in zip(sides, sides[::-1], strict=True):
            is_plain = kind_of(mean) == term.kind and term.kind not in kinds_in(value)
            if is_plain and _is_same(term, plain_condition(list(children(mean)[1:]), scope)):
                body = scope.simplified(children(mean)[0])
                scale = _share_of(term.args[0], body, average(term, scope))
                if scale is not None and scope.shows(fact.guard):
                    scope.work.trail += fact.notes
                    rest = shaped_like(scope.simplified(sub(body, mul(scale, term.args[0]))), term)
                    return div(sub(shaped_like(value, term), op(term.kind, rest, *term.args[1:])), scale)
    return None


def _share_of(part: Term, whole: Term, linear: Linear) -> Term | None:
    """The number that the part is multiplied by in the whole, if it is larger there than all else that is averaged."""
    if not matches(sort_of(part), sort_of(whole)):
        return None
    pairs, others = combination(whole, lambda each: key(each) == key(part))
    rivals = [each for each in others if linear.moves(each)]
    if len(pairs) != 1 or not linear.scope.normal(pairs[0][0]).constant:
        return None
    return pairs[0][0] if all(_weight(each, linear) < _weight(part, linear) for each in rivals) else None


def _weight(term: Term, linear: Linear) -> int:
    """Roughly its degree in what is averaged."""
    match term:
        case Op("pow", (base, Num(exponent))) if exponent > 0:
            return _weight(base, linear) * ceil(exponent)
        case Op("mul" | "inner" | "neg" | "div", parts):
            return sum(_weight(part, linear) for part in parts)
    return int(linear.moves(term))


@CONDITIONING.rewrites(*_MEANS)
def _by_a_finer_mean(term: Op, scope: Scope) -> Term | None:
    """E[XY] is E[mY], where E[X | G] = m is stated and Y is a function of G."""
    body, *own = term.args
    equations = (fact for fact in _stated(body, scope) if kind_of(fact.claim) == "=" and not _is_mutual(fact, scope))
    for given in (each for fact in equations for each in _conditions_in(fact, scope)):
        # Only from coarse to strictly finer, which cannot go round in circles.
        if _is_coarser(term, given, scope) and not all(is_known(each, own, scope) for each in given):
            inner = scope.simplified(op("expectation_given", body, *given))
            if "expectation_given" not in kinds_in(inner) and key(inner) != key(body):
                return op(term.kind, shaped_like(inner, body), *own)
    return None


def _is_mutual(fact: Fact, scope: Scope) -> bool:
    """As E[X | Y] = Y is, beside E[Y | X] = X."""

    def names(claim: Term) -> tuple[set[Var], set[Var]]:
        means = [part for part in open_subterms(claim) if kind_of(part) == "expectation_given"]
        values = [side for side in children(claim) if side not in means]
        averaged = free_variables_of(children(mean)[0] for mean in means)
        return set(filter(scope.is_random, averaged)), set(free_variables_of(values))

    averaged, value = names(fact.claim)
    others = (names(each.claim) for each in scope.facts if kind_of(each.claim) == "=" and each.notes != fact.notes)
    return any(theirs & value and averaged & their_value for theirs, their_value in others)


@CONDITIONING.rewrites("expectation_given")
def _with_the_known_part_of_a_sum(term: Op, scope: Scope) -> Term | None:
    """Given the past, all but the last term of a sum may be known."""
    body, *given = term.args
    for total in open_subterms(body):
        match total:
            case Binder("sum", _, Op("range", (first, last))) if not scope.is_random(total.domain):
                earlier = replace(total, domain=integer_range(first, sub(last, 1)))
                is_long = scope.is_finite_set(total.domain) and scope.shows(op("<=", first, last))
                if is_long and is_known(earlier, given, scope) and not is_known(total, given, scope):
                    return op(term.kind, swapped(body, total, add(earlier, instance(total, last))), *given)
    return None


@CONDITIONING.tactic(*_MEANS, order=EARLY - 9, averages=True)
def _given_the_past(goal: Goal) -> Iterator[list[Term]]:
    """Averages are compared by comparing the finer ones of which something is stated."""
    scope = goal.scope
    if not any("expectation_given" in kinds_in(fact.claim) for fact in scope.facts):
        return
    for form in goal.forms:
        pairs, others = combination(form, lambda part: kind_of(part) in _MEANS)
        means = [mean for _, mean in pairs]
        if not means or any(not _is_same(mean, list(children(means[0])[1:])) for mean in means):
            continue
        if any(map(average(means[0], scope).moves, (*others, *(scale for scale, _ in pairs)))):
            continue
        facts = _stated(op("tuple", *(children(mean)[0] for mean in means)), scope)
        found = {key(op("tuple", *given)): given for fact in facts for given in _conditions_in(fact, scope)}
        finer = [each for each in found.values() if not _is_same(means[0], each) and _is_coarser(means[0], each, scope)]
        for given in finer[:_MOST_CONDITIONS]:
            parts = (mul(scale, op("expectation_given", children(mean)[0], *given)) for scale, mean in pairs)
            yield [goal.about(add(*parts, *others))]


@BY_VALUES.rewrites(*_MEANS)
def _at_a_random_index(term: Op, scope: Scope) -> Term | None:
    """Only where the chances of its values are stated."""
    body = term.args[0]
    entries = (part for part in open_subterms(body) if kind_of(part) in ("at", "entry"))
    for index in (each for part in entries for each in children(part)[1:] if scope.is_random(each)):
        declaration = scope.declared(index)
        domain = declaration.domain if declaration else None
        if not declaration or domain is None or kind_of(domain) != "range" or scope.is_random(domain):
            continue
        if scope.is_finite_set(domain) and any(_is_chance_of(declaration.var, fact) for fact in scope.facts):
            value = scope.over(Var("j", INTEGER), domain).variable
            part = mul(op("indicator", op("=", index, value)), swapped(body, index, value))
            return Binder("sum", value, domain, op(term.kind, part, *term.args[1:]))
    return None


def _is_chance_of(var: Var, fact: Fact) -> bool:
    events = (children(part)[0] for part in subterms(fact.claim) if kind_of(part) == "indicator")
    return kind_of(fact.claim) == "=" and any(kind_of(each) == "=" and var in free_variables(each) for each in events)

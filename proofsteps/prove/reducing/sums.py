"""Comparing finite sums and products term by term."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product

from proofsteps.language.build import ONE, ZERO, Operand, add, conjunction, div, for_every, mul, neg, op, sub
from proofsteps.language.shapes import element_sort
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, instance, substitute, subterms
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.filling import listed
from proofsteps.lemmas.laws import order as order_laws
from proofsteps.lemmas.subjects import sums as entries
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.conditions.sets import is_finite_sum, member_count
from proofsteps.prove.engine.definitions import is_recurrence
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.registry import EARLY, LATE, Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.statements import comparison
from proofsteps.prove.engine.syntax import (
    combination,
    is_number,
    kind_of,
    kinds_in,
    open_subterms,
    shaped_like,
    two_sides,
)
from proofsteps.prove.engine.ways import Adding, Deduction, Way
from proofsteps.prove.reducing.moves import equal, family, table
from proofsteps.prove.tactics.sums import TERMWISE, finite_sums

FACTORWISE = Rule(
    "factorwise",
    "products of factors that are not negative compare factor by factor",
    ("termwise",),
    weight=Weight.STRUCTURE,
)
TRIANGLE = rule_of(entries.TRIANGLE)
PAIRING = Rule("pairing", "in a double sum, the terms at (i, j) and at (j, i) may be taken together", ("symmetry",))


def merged(form: Term, scope: Scope) -> tuple[list[Binder], Term]:
    """The sums of a linear combination, one for each domain, and what is left."""
    pairs, others = combination(form, lambda term: is_finite_sum(term, scope))
    groups: dict[str, list[tuple[Term, Binder]]] = {}
    for scale, total in pairs:
        if isinstance(total, Binder):
            groups.setdefault(key(scope.simplified(total.domain)), []).append((scale, total))
    sums = []
    for group in groups.values():
        domain = group[0][1].domain
        var = scope.over(group[0][1].var, domain).variable
        terms = [instance(total, var) if scale == ONE else mul(scale, instance(total, var)) for scale, total in group]
        sums.append(Binder("sum", var, domain, add(*terms)))
    return [each for each in sums if not scope.equal(each, ZERO)], add(*others)


def _each_term(total: Binder, relation: str) -> tuple[Term, Instance]:
    """The claim on each term, and the law that adds it up."""
    claim = for_every(total.var, op(relation, *two_sides(total.body)), total.domain)
    return claim, order_laws.TERMWISE[relation].at(I=total.domain, **{"x" if relation == "=" else "a": family(total)})


def _shared_out(
    total: Binder, relation: str, share: Term, *parts: tuple[Operand, Term], rest: Term | None = None
) -> Way:
    """Each term takes a share of what stands beside the sum. Its `parts` are multiples of weights that add up to 1."""
    claim, law = _each_term(replace(total, body=add(total.body, share)), relation)
    ones = (op("=", replace(total, body=weight), 1) for _, weight in parts)
    others = [rest] if rest else []
    return Way(
        [claim, *others], Adding((1, *(neg(each) for each, _ in parts), *(1 for _ in others))), (law, *ones, *others)
    )


def _has_wrong_sign(total: Binder, scope: Scope) -> bool:
    inner, body = scope.inside(total)
    return is_number(body) and scope.work.recorded(lambda: inner.shows(op(">=", body, 0)))[0]


def _term_by_term(goal: Goal, form: Term) -> Iterator[Way]:
    scope, relation = goal.scope, goal.relation
    sums, rest = merged(form, scope)
    if not sums:
        return
    weak = "=" if relation == "=" else "<="
    if scope.shows(op(relation, rest, 0)) and not any(_has_wrong_sign(total, scope) for total in sums):
        claims, laws = zip(*(_each_term(total, weak) for total in sums), strict=True)
        yield Way(claims, Adding(), (*laws, op(relation, rest, 0)))
    total = sums[0]
    count = member_count(total.domain, scope)
    weights = list(_weights(total, scope)) if len(sums) == 1 and relation != "<" else []
    if relation == "<=" and "log" in kinds_in(total) and scope.holds(count, ">"):
        # Two sets of weights have the same total, and their difference is what the tangent of the logarithm leaves.
        for pair in permutations((*weights, div(1, count.term))[:2]) if weights else ():
            parts = (rest, weights[0]), (1, pair[0]), (-1, pair[1])
            yield _shared_out(total, relation, add(mul(weights[0], rest), sub(*pair)), *parts)
    if len(weights) == 2 and relation == "=" and scope.equal(rest, ZERO):
        for k, (one, other) in product((2, 1), permutations(weights)):
            yield _shared_out(total, relation, div(sub(one, other), k), (div(1, k), one), (div(-1, k), other))
    if len(sums) > 1 or (scope.equal(rest, ZERO) and relation != "<"):
        return
    if scope.holds(count, ">"):
        yield from (_shared_out(total, relation, mul(weight, rest), (rest, weight)) for weight in weights)
        line = scope.normal(rest).linear_in(count.atom) if count.atom and relation == "<=" else None
        if line and all(line) and scope.shows(op("<=", line[1].term, 0), hard=True):
            yield _shared_out(total, relation, line[0].term, rest=goal.about(line[1].term))
        if len(weights) == 2:
            yield _shared_out(
                total, relation, mul(div(add(*weights), 2), rest), *((div(rest, 2), each) for each in weights)
            )
        yield _shared_out(total, relation, div(rest, count.term))
    elif relation != "<":
        # Whatever is a multiple of the number of terms can still be shared out.
        inner = scope.assuming(op(">", count.term, 0))
        if scope.equal(mul(share := inner.simplified(div(rest, count.term)), count.term), rest):
            yield _shared_out(total, relation, share)


@TERMWISE.reduces("sum", order=EARLY + 3)
def _against_a_stated_total(goal: Goal) -> Iterator[Way]:
    """Where Σ w ≤ B is assumed, a multiple of B gives way to that of Σ w, and joins the other sums."""
    scope = goal.scope
    sums, rest = merged(goal.forms[0], scope) if goal.relation == "<=" else ([], ZERO)
    if len(sums) != 1 or scope.equal(rest, ZERO):
        return
    for fact in scope.facts:
        is_fit = fact.notes and not fact.variables and "sum" in kinds_in(fact.claim) and scope.shows(fact.guard)
        if not is_fit or not (compared := comparison(fact.claim, scope)) or compared[1] == "!=":
            continue
        stated, bound = merged(compared[0].term, scope)
        if len(stated) == 1 and scope.equal(stated[0].domain, sums[0].domain) and not scope.equal(bound, ZERO):
            # Dividing by what may be 0 only suggests the multiple: the equation is checked below.
            times = scope.assuming(op("!=", bound, 0)).simplified(div(neg(rest), bound))
            is_signed = compared[1] == "=" or scope.shows(op(">=", times, 0))
            if is_signed and scope.equal(add(rest, mul(times, bound)), ZERO):
                claim = op("<=", add(sums[0], mul(times, stated[0])), 0)
                known = op("=" if compared[1] == "=" else "<=", neg(compared[0].term), 0)
                yield Way([fact.claim, claim], Adding((times, 1)), (known, claim))


def _weights(total: Binder, scope: Scope) -> Iterator[Term]:
    """The parts of the summand that add up to 1."""
    parts = (part for part in subterms(total.body) if kind_of(part) in ("at", "entry") and is_number(part))
    for part in dict.fromkeys(parts):
        is_open = total.var in free_variables(part) and set(free_variables(part)) <= {total.var, *free_variables(total)}
        if is_open and scope.shows(op("=", Binder("sum", total.var, total.domain, part), 1)):
            yield part


@TERMWISE.reduces("sum", order=EARLY - 7)
def _one_range(goal: Goal) -> Iterator[Way]:
    """The commonest step of all changes the summand and nothing else."""
    if (total := _only_sum(goal)) is not None:
        claim, law = _each_term(total, goal.relation)
        yield Way([claim], law)


def _only_sum(goal: Goal) -> Binder | None:
    """The difference of the sides, if both are single sums over one range."""
    sums, rest = merged(goal.forms[0], goal.scope)
    if goal.relation == "<" or len(sums) != 1 or not goal.scope.equal(rest, ZERO):
        return None
    is_on_both_sides = all(merged(side, goal.scope)[0] for side in (goal.left, goal.right))
    is_nested = any(kind_of(each) == "sum" for each in open_subterms(sums[0].body))
    return sums[0] if is_on_both_sides and not is_nested else None


@TERMWISE.reduces("sum", order=EARLY + 4)
def _as_written(goal: Goal) -> Iterator[Way]:
    if not _should_wait(goal):
        yield from _term_by_term(goal, goal.forms[0])


def _should_wait(goal: Goal) -> bool:
    """Then the rules for optima and expectations go first; and so does induction, if the sum may telescope."""
    is_nested = goal.is_scalar and any(atom.kind in ("sup", "expectation") for atom in goal.gap.atoms)
    return is_nested or may_telescope(goal)


def may_telescope(goal: Goal) -> bool:
    """Whether a sequence in a sum, or one with a recurrence, is read where the sum ends."""
    sums, rest = merged(goal.forms[0], goal.scope)
    if len(sums) != 1 or kind_of(sums[0].domain) != "range":
        return False
    ends = set(free_variables(children(sums[0].domain)[1]))
    total = sums[0]
    reads = [part for part in subterms(total.body) if isinstance(part, Op) and part.kind == "at"]
    moving = {part.args[0] for part in reads if total.var in free_variables(part)}
    # In a sum of partial sums, what is read at the end may have been merged into the summand.
    parts = (*open_subterms(rest), *(reads if "sum" in kinds_in(total.body) else ()))
    entries = (part for part in parts if isinstance(part, Op) and part.kind == "at")
    context = goal.scope.context
    moving |= {each.var for each in context.definitions if is_recurrence(each, context)}
    return any(entry.args[0] in moving and not ends.isdisjoint(free_variables(entry)) for entry in entries)


@TERMWISE.reduces("sum", order=LATE - 6)
def _in_normal_form(goal: Goal) -> Iterator[Way]:
    if _only_sum(goal) is None:
        yield from _term_by_term(goal, goal.forms[0] if _should_wait(goal) else goal.difference)


def _factor_of(term: Term, var: Var, domain: Term, scope: Scope) -> Term | None:
    """A factor whose product over the domain is the term."""
    count = member_count(domain, scope).term
    match term:
        case Binder("product", _, own) if scope.equal(own, domain):
            return instance(term, var)
        case Op("mul" | "div", parts) if all(map(is_number, parts)):
            factors = [factor for part in parts if (factor := _factor_of(part, var, domain, scope))]
            return op(term.kind, *factors) if len(factors) == len(parts) else None
        case Op("exp", (exponent,)):
            sums, rest = merged(exponent, scope)
            is_shared = scope.equal(rest, ZERO) or scope.shows(op(">", count, 0))
            if is_shared and all(scope.equal(each.domain, domain) for each in sums):
                share = [] if scope.equal(rest, ZERO) else [div(rest, count)]
                return op("exp", add(*(instance(each, var) for each in sums), *share))
        case Op("pow", (base, exponent)) if scope.equal(exponent, count):
            return base
    return ONE if term == ONE else None


@FACTORWISE.reduces("product", order=EARLY - 7)
def _factor_by_factor(goal: Goal) -> Iterator[Way]:
    scope = goal.scope
    products = [part for part in open_subterms(goal.claim) if isinstance(part, Binder) and part.kind == "product"]
    if not products or not goal.is_scalar or goal.relation == "<" or not scope.is_finite_set(products[0].domain):
        return
    domain = products[0].domain
    var = scope.over(products[0].var, domain).variable
    small, large = (_factor_of(side, var, domain, scope) for side in (goal.left, goal.right))
    if small and large:
        signs = [op(">=", small, 0)] if goal.relation == "<=" else []
        law = order_laws.FACTORWISE if signs else order_laws.EQUAL_FACTORS
        use = law.at(I=domain, a=Binder("lambda", var, domain, small), b=Binder("lambda", var, domain, large))
        yield Way([for_every(var, claim, domain) for claim in (*signs, op(goal.relation, small, large))], use)


@PAIRING.reduces("sum", order=LATE + 1)
def _pair_up(goal: Goal) -> Iterator[Way]:
    scope = goal.scope
    for form in goal.forms if goal.relation != "<" else ():
        sums, rest = merged(form, scope)
        if len(sums) != 1 or not scope.equal(rest, ZERO):
            continue
        outer = sums[0]
        inside, body = scope.inside(outer)
        inner_sums, loose = merged(body, inside)
        if len(inner_sums) == 1 and scope.equal(inner_sums[0].domain, outer.domain):
            i, (innermost, summand) = inside.variable, inside.inside(inner_sums[0])
            j, count = innermost.variable, member_count(outer.domain, scope).term
            summand = summand if inside.equal(loose, ZERO) else add(summand, div(loose, count))
            pair = op(goal.relation, add(summand, substitute(summand, {i: j, j: i})), 0)
            if i not in free_variables(inner_sums[0].domain):
                law = order_laws.PAIRED[goal.relation].at(I=outer.domain, c=table(i, j, summand, outer.domain))
                yield Way([for_every(i, for_every(j, pair, outer.domain), outer.domain)], law)


@PAIRING.suggests("sum", order=EARLY)
def _known_off_the_diagonal(scene: Scene) -> Iterator[Deduction]:
    """What is 0 for i ≠ j has only its diagonal in a double sum."""
    scope = scene.scope
    equations = [fact for fact in scope.facts if len(fact.variables) == 2 and kind_of(fact.claim) == "="]
    for domain in dict.fromkeys(each.domain for each in finite_sums(scene)) if equations else ():
        if element_sort(domain) != INTEGER or scope.is_random(domain):
            continue
        square = scope.over(Var("i", INTEGER), domain).over(Var("j", INTEGER), domain)
        i, j = square.variables[-2:]
        for fact in (each for each in equations if all(var.sort == INTEGER for var in each.variables)):
            there = square.fact_at(fact, (i, j))
            if there and is_number(children(there.claim)[0]) and square.assuming(op("!=", i, j)).shows(there.guard):
                gap = sub(*children(there.claim))
                rows = Binder("sum", i, domain, sub(Binder("sum", j, domain, gap), substitute(gap, {j: i})))
                if scope.is_finite(rows):
                    scope.work.trail += fact.notes
                    yield equal(rows, ZERO, order_laws.DIAGONAL.at(I=domain, c=table(i, j, gap, domain)).hard)


@TRIANGLE.reduces("abs", "norm", order=LATE - 3)
def _size_inside(goal: Goal) -> Iterator[Way]:
    """The size of a sum on the smaller side gives way to the sum of the sizes, which can be bounded termwise."""
    scope = goal.scope
    pairs, others = combination(goal.forms[0], lambda term: kind_of(term) in ("abs", "norm"))
    for position, (scale, size) in enumerate(pairs if goal.relation != "=" else ()):
        sums, rest = merged(children(size)[0], scope)
        if sums and scope.shows(op(">=", scale, 0)):
            sizes = [replace(total, body=op(kind_of(size), total.body)) for total in sums]
            larger = mul(scale, add(*sizes, op(kind_of(size), rest)))
            claim = goal.about(add(larger, *(mul(*pair) for pair in pairs[:position] + pairs[position + 1 :]), *others))
            laws = [order_laws.SIZE_OF_SUM.at(I=total.domain, x=family(total)) for total in sums]
            laws.append(order_laws.SIZE_OF_SUM.at(**listed(x=[*sums, shaped_like(rest, sums[0])])))
            yield Way([claim], Adding((1, *[scale] * len(laws))), (claim, *laws))


SHARES = Rule(
    "factor-by-factor",
    "a product is at most the exponential of a sum if each factor is from 0 to the exponential of its share",
    cited=("sub-Gaussian", "Hoeffding's lemma", "independence"),
)


@SHARES.reduces("product", order=EARLY - 9)
def _each_factor(goal: Goal) -> Iterator[Way]:
    if goal.relation != "<=" or not goal.is_scalar:
        return
    scope = goal.scope
    whole = goal.left if kind_of(goal.left) == "product" else scope.simplified(goal.left)
    if not isinstance(whole, Binder) or whole.kind != "product" or kind_of(goal.right) != "exp":
        return
    if not scope.is_finite_set(whole.domain) or not scope.holds(count := member_count(whole.domain, scope), ">"):
        return
    domain = key(scope.simplified(whole.domain))

    def is_alike(term: Term) -> bool:
        return kind_of(term) == "sum" and is_number(term) and key(children(term)[0]) == domain

    sums, others = combination(scope.simplified(children(goal.right)[0]), is_alike)
    inner, factor = scope.inside(whole)
    terms = (mul(scale, instance(total, inner.variable)) for scale, total in sums if isinstance(total, Binder))
    share = inner.simplified(add(*terms, div(add(*others), count.term)))
    bound = Binder("lambda", inner.variable, whole.domain, op("exp", share))
    claim = for_every(bound.var, conjunction(op(">=", factor, 0), op("<=", factor, bound.body)), bound.domain)
    yield Way([claim], order_laws.FACTORWISE.at(I=bound.domain, a=family(whole), b=bound))

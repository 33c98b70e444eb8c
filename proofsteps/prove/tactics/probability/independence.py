"""Independent factors, identical laws, and draws that can be averaged by themselves."""

from collections.abc import Callable
from itertools import combinations

from proofsteps.language.build import add, at, mul, neg, num, op, power
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Sequence
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, free_variables_of, instance, substitute, subterms
from proofsteps.language.verdicts import Weight
from proofsteps.prove.algebra.arrays import word_term
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Atom, Monomial, Poly, monomial_term
from proofsteps.prove.engine.parts import swapped, without_exponentials
from proofsteps.prove.engine.registry import Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, is_number, kind_of, kinds_in
from proofsteps.prove.tactics.linear import Linear
from proofsteps.prove.tactics.probability.averages import average, expected
from proofsteps.prove.tactics.probability.sources import covered, drawn, draws_in, independent, law_of, reads

INDEPENDENCE = Rule(
    "independence",
    "the mean of a product of independent factors is the product of their means",
    cited=("independence", "independent", "iid", "cross terms vanish"),
)
SAME_LAW = Rule(
    "same-law", "variables with one law have the same expectations", cited=("iid", "identically distributed")
)
OWN_DRAW = Rule(
    "own-draw",
    "a draw that is independent of all the rest may be averaged first, over its law",
    cited=("tower", "independence", "iid"),
    weight=Weight.REWRITING,
)

_MOST_FACTORS = 6


def _apart(first: Term, second: Term, scope: Scope) -> bool:
    return independent(reads(scope, first), reads(scope, second), scope)


@INDEPENDENCE.rewrites("expectation")
def _factors(term: Op, scope: Scope) -> Term | None:
    if not is_number(term):
        return _array_factors(term.args[0], scope)
    factors = average(term, scope).monomial or ()
    for size in range(1, len(factors) // 2 + 1) if len(factors) <= _MOST_FACTORS else ():
        for chosen in combinations(factors, size):
            first, second = monomial_term(chosen), monomial_term(tuple(each for each in factors if each not in chosen))
            if _apart(first, second, scope):
                return mul(expected(first), expected(second))
    match factors:
        case ((atom, 1),) if atom.kind == "inner" and all(map(scope.is_random, atom.args)):
            return op("inner", *map(expected, atom.args)) if _apart(atom.args[0], atom.args[1], scope) else None
    return _family(factors, scope)


def _array_factors(body: Term, scope: Scope) -> Term | None:
    match list(scope.array(body)):
        case [(word, scale)] if word:
            splits = [(scale.term, word_term(word))]
            splits += [(mul(scale.term, word_term(word[:cut])), word_term(word[cut:])) for cut in range(1, len(word))]
            for first, second in splits:
                if scope.is_random(first) and scope.is_random(second) and _apart(first, second, scope):
                    return mul(expected(first), expected(second))
    return None


def _family(factors: Monomial, scope: Scope) -> Term | None:
    """A product over an index, or the exponential of a sum, whose terms are independent of each other."""
    logarithm, products = without_exponentials(factors, scope)
    summands = logarithm.collected(lambda atom: scope.is_random(atom.term))
    sums = [(Poly.product(monomial).atom, scale) for monomial, scale in summands.items()]
    binders = [(atom and atom.term, "sum") for atom, _ in sums] + [(atom.term, "product") for atom, _ in products]
    families = [each for each, kind in binders if isinstance(each, Binder) and each.kind == kind]
    if not families or len(families) < len(binders) or len({key(each.domain) for each in families}) > 1:
        return None
    domain = families[0].domain
    if scope.is_random(domain) or not scope.is_finite_set(domain) or any(times % 1 for _, times in products):
        return None

    def factor(index: Term) -> Term:
        bodies = [instance(each, index) for each in families]
        exponent = add(*(mul(scale.term, body) for (_, scale), body in zip(sums, bodies, strict=False)))
        powers = (power(body, times) for (_, times), body in zip(products, bodies[len(sums) :], strict=True))
        return mul(op("exp", exponent), *powers)

    inner, _ = scope.inside(families[0])
    if not independent_family(factor, inner, domain):
        return None
    return Binder("product", inner.variable, domain, expected(factor(inner.variable)))


def independent_family(member: Callable[[Term], Term], inner: Scope, domain: Term) -> bool:
    """Whether the members are mutually independent, where `inner.variable` is one index in the domain.

    They are if no two of them read the same entry, since all the entries are.
    """
    both = inner.over(inner.variable, domain)
    one, other = inner.variable, both.variable
    return is_number(one) and _apart(member(one), member(other), both.assuming(op("!=", one, other)))


@INDEPENDENCE.rewrites("sum")
def _off_the_diagonal(total: Binder, scope: Scope) -> Term | None:
    """In a sum of E[f(X_j, X_i)] over j, only the term j = i keeps the two from being independent."""
    if "expectation" not in kinds_in(total.body) or not is_number(total.var) or not scope.is_finite_set(total.domain):
        return None
    inner, body = scope.inside(total)
    index = inner.variable
    for other in _other_indices(body, index, scope):
        if scope.shows(op("in", other, total.domain)):
            elsewhere = inner.assuming(op("!=", index, other)).simplified(body)
            if key(elsewhere) != key(inner.simplified(body)):
                there = (substitute(each, {index: other}) for each in (body, neg(elsewhere)))
                return add(Binder("sum", index, total.domain, elsewhere), *there)
    return None


def _other_indices(body: Term, index: Var, scope: Scope) -> list[Term]:
    """The fixed indices at which an expectation reads a sequence that it also reads at `index`."""
    found: list[Term] = []
    outside = set(free_variables(body)) - {index}
    for mean in (part for part in subterms(body) if kind_of(part) == "expectation"):
        entries = [part.args for part in subterms(mean) if isinstance(part, Op) and part.kind == "at"]
        moving = {sequence for sequence, *indices in entries if indices == [index] and scope.is_random(sequence)}
        found += [args[1] for args in entries if args[0] in moving and set(free_variables(args[1])) <= outside]
    return [each for each in dict.fromkeys(found) if not scope.is_random(each)]


@SAME_LAW.rewrites("expectation")
def _first_of_their_law(term: Op, scope: Scope) -> Term | None:
    """Independent copies are renamed to the first few of their kind."""
    body = term.args[0]
    draws = draws_in(body, scope)
    holes = [Var("copy", sort_of(draw), -place - 1) for place, draw in enumerate(draws)]
    for draw, hole in zip(draws, holes, strict=True):
        body = swapped(body, draw, hole)
    firsts = _first_copies(draws, scope)
    if not draws or firsts is None or scope.is_random(body) or set(map(Atom, firsts)) == set(map(Atom, draws)):
        return None
    if not all(_apart(*pair, scope) for each in (draws, firsts) for pair in combinations(each, 2)):
        return None
    return expected(substitute(body, dict(zip(holes, firsts, strict=True))))


def _first_copies(draws: list[Term], scope: Scope) -> list[Term] | None:
    names = [draw if isinstance(draw, Var) else children(draw)[0] for draw in draws]
    laws = [drawn(draw, scope) for draw in draws]
    if not laws or not all(law and law.identical for law in laws) or laws[0] is None:
        return None
    members = laws[0].independent_group or names[:1]
    group = [scope.context.declared[var] for var in members if var in scope.context.declared and isinstance(var, Var)]
    # A group may also list variables of which this one is only independent.
    group = [each for each in group if each.randomness == laws[0]]
    if not set(names) <= {each.var for each in group} or len({each.var.sort for each in group}) > 1:
        return None
    if any(var in each.indices for each in group for var in free_variables_of(each.terms())):
        return None
    first = group[0]
    if isinstance(first.var.sort, Sequence):
        start = [num(1)] * (first.var.sort.arity - 1)
        return [at(first.var, *start, place + 1) for place in range(len(draws))]
    return [each.var for each in group[: len(draws)]] if len(draws) <= len(group) else None


def over_its_law(term: Op, draw: Term, scope: Scope) -> tuple[Linear, Binder] | None:
    """The average, and its body averaged over one draw with a stated law, if that draw is independent of the rest."""
    law = law_of(draw, scope)
    if law is None:
        return None
    linear = average(term, scope)
    inner = linear.scope.over(Var("x", sort_of(draw)), law)
    body = swapped(linear.body, draw, inner.variable)
    given = term.args[1:] if term.kind == "expectation_given" else ()
    if term.kind == "expectation_over" and not covered(reads(scope, draw), term.args[1:], scope):
        return None
    if not independent(reads(scope, draw), reads(scope, body, *given), linear.scope):
        return None
    return linear, Binder("mean", inner.variable, law, body)


@OWN_DRAW.rewrites(*sorted(EXPECTATIONS))
def _own_draw(term: Op, scope: Scope) -> Term | None:
    """Where the law is unknown, or the mean has a closed form."""
    for draw in draws_in(term.args[0], scope):
        if found := over_its_law(term, draw, scope):
            linear, mean = found
            value = linear.scope.simplified(mean)
            means = (part.domain for part in subterms(value) if isinstance(part, Binder) and part.kind == "mean")
            if not isinstance(mean.domain, Op) or all(kind_of(law) != mean.domain.kind for law in means):
                return linear.at(value)
    return None

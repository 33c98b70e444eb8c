"""Where to try the inequalities for expectations and tails."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from proofsteps.language.build import INFINITY, REALS, ZERO, interval, op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.language.sorts import REAL, Vector
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, free_variables_of, rewrite, substitute, subterms
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.filling import listed
from proofsteps.lemmas.subjects import probability
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Poly, monomial_term, raised
from proofsteps.prove.conditions.properties import is_concave, is_convex
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.parts import slope, swapped, without_exponentials
from proofsteps.prove.engine.registry import KnownOfTerms, Request, picks
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import closed_subterms, is_number, kind_of, kinds_in, open_subterms
from proofsteps.prove.picking.matching import opened
from proofsteps.prove.reducing.moves import family
from proofsteps.prove.tactics.linear import Linear
from proofsteps.prove.tactics.probability.averages import AVERAGES, average, expected
from proofsteps.prove.tactics.probability.events import as_tail, as_union
from proofsteps.prove.tactics.probability.subgaussian import ends_of, variance_proxy
from proofsteps.prove.tactics.vectors import is_column

_MOST_ARGUMENTS = 5
_MOST_SQUARES = 5


def _averages_in(scene: Scene) -> list[tuple[Term, Linear]]:
    """Each average of numbers, as written and in normal form."""
    found = {key(term): term for term in scene.subterms if kind_of(term) in AVERAGES and is_number(term)}
    return [(term, average(term, scene.scope)) for term in found.values()]


def _arguments_of(linear: Linear) -> Iterator[tuple[Term, Var, Term]]:
    """The ways to see the body as a fixed function of one moving part: the part, a variable, and the function."""
    parts = (part for part in closed_subterms(linear.body) if part is not linear.body and linear.moves(part))
    found = 0
    for part in {key(part): part for part in parts if shape_of(sort_of(part))}.values():
        var = Var("u", REAL if is_number(part) else sort_of(part), -1)
        function = swapped(linear.body, part, var)
        if not linear.moves(function) and _is_open(part, linear.body) and (found := found + 1) <= _MOST_ARGUMENTS:
            yield part, var, function


def _is_open(part: Term, body: Term) -> bool:
    return swapped(body, part, ZERO) != body


def _convex_sets_around(part: Term, function: Term, var: Var, scope: Scope) -> Iterator[Term]:
    """One convex set that holds the part, and so its mean."""
    for call in subterms(function):
        if kind_of(call) == "apply" and children(call)[1:2] == (var,) and (named := scope.declared(children(call)[0])):
            domain = children(named.domain)[0] if named.domain and kind_of(named.domain) == "maps" else None
            is_convex_set = domain and (kind_of(domain) in kinds_with(Is.CONVEX_SET) or scope.has(domain, "convex"))
            if domain and is_convex_set and scope.shows(op("in", part, domain)):
                yield domain
                return
    if isinstance(var.sort, Vector):
        yield op("space", var.sort.dimension)
    elif is_number(part):
        closed = [relation == ">=" for relation in (">", ">=") if scope.shows(op(relation, part, 0))]
        yield interval(0, INFINITY, low_closed=closed[0], high_closed=False) if closed else REALS


def _square_root(linear: Linear) -> Term | None:
    """A number or vector of which the body is the square."""
    match linear.body:
        case Op("pow", (base, exponent)) if linear.scope.normal(exponent) == Poly.number(2):
            return base.args[0] if isinstance(base, Op) and base.kind == "norm" and is_column(base.args[0]) else base
        case Op("indicator"):
            return linear.body
        case Op("inner", (left, right)) if left == right:
            return left
    monomial = linear.monomial
    if monomial and all(times % 2 == 0 or atom.kind in ("exp", "indicator") for atom, times in monomial):
        halves = tuple((atom, 2 if atom.kind == "indicator" else times) for atom, times in monomial)
        return monomial_term(raised(halves, Fraction(1, 2)))
    return None


def _kinds_of_atoms(scene: Scene) -> set[str]:
    return {kind_of(part) for atom in scene.atoms for part in subterms(atom.term)}


@picks(probability.JENSEN, *AVERAGES)
def _jensen(scene: Scene) -> Iterator[Instance]:
    for mean, linear in _averages_in(scene):
        for part, var, function in _arguments_of(linear):
            for domain in _convex_sets_around(part, function, var, linear.scope):
                f = Binder("lambda", var, domain, function)
                if is_convex(f, linear.scope):
                    yield probability.CONVEX_OF_MEAN.at(f=f, X=part).averaged_as(mean)
                elif is_concave(f, linear.scope):
                    yield probability.CONCAVE_OF_MEAN.at(f=f, X=part).averaged_as(mean)
        logarithm, others = without_exponentials(linear.monomial or (), linear.scope)
        if logarithm and not others:
            yield probability.LOG_OF_MEAN.at(Y=logarithm.term).averaged_as(mean)


@picks(probability.JENSEN, "expectation")
def _triangle(scene: Scene) -> Iterator[Instance]:
    for mean in {key(each): each for each in scene.ops("expectation")}.values():
        match mean.args[0]:
            case Op("abs" | "norm", (Op("add", parts),)):
                yield probability.MEAN_SIZE_OF_SUM.at(**listed(Z=parts))


@picks(probability.CAUCHY_SCHWARZ, *AVERAGES)
def _cauchy_schwarz(scene: Scene) -> Iterator[Instance]:
    roots = {}
    for mean, linear in _averages_in(scene):
        is_size = kind_of(linear.body) in ("abs", "norm") and any(scene.ops("sqrt", "pow"))
        if root := _square_root(linear) or (linear.body if is_size else None):
            roots[key(linear.wrap(root))] = root, mean, key(linear.wrap(ZERO))
    chosen, kinds = list(roots.values())[:_MOST_SQUARES], _kinds_of_atoms(scene)
    for root, mean, _ in chosen:
        yield probability.SQUARE_OF_MEAN.at(X=root).averaged_as(mean)
        if ("abs" if is_number(root) else "norm") in kinds:
            yield probability.SQUARE_OF_MEAN_SIZE.at(X=root).averaged_as(mean)
    forms = [
        probability.MEAN_PRODUCT,
        *([probability.MINKOWSKI] if len(set(scene.ops("sqrt"))) > 2 else []),
        *([probability.MEAN_SIZE_OF_PRODUCT] if "abs" in kinds else []),
        probability.COVARIANCE,
    ]
    for (first, mean, operator), (second, _, other) in combinations(chosen, 2):
        yield from (form.at(X=first, Y=second).averaged_as(mean) for form in forms if operator == other)


@picks(probability.EXCHANGE, *AVERAGES)
def _exchange(scene: Scene) -> Iterator[Instance]:
    for atom in scene.normal(*AVERAGES):
        linear = average(atom.term, scene.scope)
        if isinstance(linear.body, Binder) and linear.body.kind == "sup":
            _, best = opened(linear.body, linear.scope)
            yield probability.BEST_MEAN.at(I=best.domain, X=family(best)).averaged_as(atom.term)


@picks(probability.MAXIMAL, "expectation")
def _largest(scene: Scene) -> Iterator[Instance]:
    for mean in scene.normal("expectation") if any(scene.ops("log")) else ():
        if isinstance(best := mean.args[0], Binder) and best.kind in ("sup", "max"):
            inner, best = opened(best, scene.scope.sure)
            is_size = kind_of(best.body) == "abs"
            value = children(best.body)[0] if is_size else best.body
            if (proxy := variance_proxy(value, inner)) and best.var not in free_variables(proxy):
                form = probability.MEAN_OF_LARGEST_SIZE if is_size else probability.MEAN_OF_LARGEST
                yield form.at(I=best.domain, X=family(best, value), v=proxy).hard


@picks(probability.UNION_BOUND, "indicator")
def _union(scene: Scene) -> Iterator[Request]:
    written = (mean.args[0] for mean in scene.ops("expectation") if kind_of(mean.args[0]) == "indicator")
    for indicator in dict.fromkeys((*scene.ops("indicator"), *written)):
        if found := as_union(children(indicator)[0], scene.scope.sure):
            union = found[0]
            yield probability.CHANCE_OF_UNION.at(I=union.domain, A=family(union))
            yield KnownOfTerms(replace(union, kind="sum", body=expected(op("indicator", union.body))))
            if indicator in scene.subterms:
                yield probability.INDICATOR_OF_UNION.at(I=union.domain, A=family(union))


def _tails_in(scene: Scene) -> Iterator[tuple[Term, Term, Term, str]]:
    """Each event whose probability is taken, if it is a tail: with its random term, its level, and >= or >."""
    for mean in {key(each): each for each in scene.ops("expectation")}.values():
        if kind_of(mean.args[0]) == "indicator":
            (event,) = children(mean.args[0])
            if tail := as_tail(event, scene.scope.sure):
                yield event, *tail


@picks(probability.MARKOV, "indicator")
def _markov(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope.sure
    means = [mean for mean in scene.ops("expectation") if "indicator" not in kinds_in(mean) and is_number(mean)]
    for event, value, level, relation in _tails_in(scene):
        yield probability.TAIL_BY_MEAN[relation].at(X=value, t=level)
        yield probability.TAIL_BY_SQUARE[relation].at(X=value, t=level).guarded
        if relation == ">" and not kinds_in(level).isdisjoint(AVERAGES):  # a level that may vanish with the mean
            yield from (
                form.at(X=value, t=level).guarded for form in (probability.NO_TAIL, probability.NO_TAIL_BY_SQUARE)
            )
        for mean in means:
            for part, var, function in _arguments_of(average(mean, scope)):
                if not is_number(part) or not scope.equal(part, value):
                    continue
                rate = slope(children(function)[0], var, scope) if kind_of(function) == "exp" else None
                if rate is not None and scope.holds(rate, ">="):
                    yield probability.TAIL_BY_EXPONENTIAL[relation].at(X=value, t=level, s=rate.term)
                else:
                    yield probability.CHANCE_BY_MEAN.at(A=event, t=swapped(function, var, level), X=mean.args[0]).hard


@picks(probability.MARKOV, "indicator")
def _chernoff(scene: Scene) -> Iterator[Instance]:
    """The generating function may be worked out already. Its parameter is in an exponent, and not in the event."""
    names = free_variables_of(part for part in open_subterms(scene.sources[0]) if kind_of(part) == "exp")
    for event, value, level, relation in _tails_in(scene) if names else ():
        for rate in (each for each in names if each.sort == REAL and each not in free_variables(event)):
            yield probability.TAIL_BY_EXPONENTIAL[relation].at(X=value, t=level, s=rate)


@picks(probability.HOEFFDING, "indicator")
def _hoeffding(scene: Scene) -> Iterator[Request]:
    for _, size, level, relation in _tails_in(scene):
        is_two_sided = kind_of(size) == "abs"
        value = children(size)[0] if is_two_sided else size
        if proxy := variance_proxy(value, scene.scope.sure):
            proxy = scene.scope.sure.simplified(proxy)
            form = (probability.TWO_TAILS if is_two_sided else probability.ONE_TAIL)[relation]
            yield form.at(X=value, t=level, v=proxy).guarded
            # The solver does not carry what a hypothesis says of the mean into an exponent.
            mean = scene.scope.sure.simplified(op("expectation", value))
            if (stated := _with_stated_means(mean, scene.scope.sure)) != mean:
                yield from (
                    KnownOfTerms(part)
                    for part in open_subterms(mean)
                    if isinstance(part, Binder) and part.kind == "sum"
                )
                if is_two_sided:
                    yield probability.CENTRED_TAILS[relation].at(X=value, t=level, v=proxy).guarded
                else:
                    yield probability.TAIL_FROM_MEAN[relation].at(X=value, t=level, v=proxy, m=stated).guarded


def _with_stated_means(term: Term, scope: Scope) -> Term:
    """Only a proposal: whether each hypothesis applies is left to the solver."""

    def stated(part: Term) -> Term:
        for fact in scope.facts if kind_of(part) == "expectation" else ():
            match fact.claim, children(part)[0]:
                case Op("=", (Op("expectation", (Op("at", (name, *own)),)), value)), Op("at", (other, *indices)):
                    if name == other:
                        pairs = zip(own, indices, strict=True)
                        return substitute(value, {var: index for var, index in pairs if isinstance(var, Var)})
                case Op("=", (mean, value)), _ if mean == part:
                    return value
        return part

    changed = rewrite(term, stated)
    return term if changed == term else scope.simplified(changed)


@picks(probability.HOEFFDING, "expectation")
def _generating_function(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope.sure
    means = {key(each): each for each in scene.ops("expectation") if "exp" in kinds_in(each) and is_number(each)}
    for mean in means.values():
        match list(scope.normal(mean.args[0])):
            case [(factors, 1)]:
                logarithm, others = without_exponentials(factors, scope)
                if not others and (proxy := variance_proxy(logarithm.term, scope)):
                    yield probability.GENERATING_FUNCTION.at(X=logarithm.term, v=proxy)


@picks(probability.HOEFFDING, "expectation_given")
def _conditional_hoeffding_lemma(scene: Scene) -> Iterator[Instance]:
    """For one bounded term, whose factor may depend on the condition."""
    scope = scene.scope.sure
    for mean in (atom.term for atom in scene.normal("expectation_given") if is_number(atom.term)):
        linear = average(mean, scope)
        logarithm, others = without_exponentials(linear.monomial or (), scope)
        groups = logarithm.collected(linear.moves_atom)
        for monomial, scale in groups.items() if len(groups) == 1 and not others else ():
            if ends := ends_of(part := monomial_term(monomial), scope):
                yield probability.HOEFFDING_LEMMA.at(X=part, s=scale.term, a=ends[0], b=ends[1]).averaged_as(mean)

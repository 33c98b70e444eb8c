"""Where to try the bounds on elementary functions, factorials and binomial coefficients."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations

from proofsteps.language.build import INTEGERS, ONE, ZERO, add, conjunction, div, mul, num, op, power, sub
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Num, Op, Term
from proofsteps.language.variables import children
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.filling import listed
from proofsteps.lemmas.subjects import counting, elementary, sums
from proofsteps.prove.conditions.signs import is_product
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import picks
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number, kind_of, kinds_in
from proofsteps.prove.reducing.logarithms import as_one_logarithm

_MOST_COMPARED = 5
_MOST_FACTORS = 6
MOST_POWERS = 4


def _distinct(terms: Sequence[Term], scope: Scope) -> list[Term]:
    by_value = {scope.normal(term): term for term in reversed(terms) if "infinity" not in kinds_in(term)}
    return list(by_value.values())[::-1][:_MOST_COMPARED]


def _exponents(scene: Scene) -> list[Term]:
    """As written, and as they are once the exponentials of one product are put together again."""
    found: list[Term] = [part.args[0] for part in scene.ops("exp")]
    together = [
        add(*(mul(count, atom.args[0]) for atom, count in monomial))
        for poly in scene.polynomials[:3]
        for monomial in poly.collected(lambda atom: atom.kind == "exp")
        if monomial
    ]
    return _distinct([*together, *found], scene.scope)


def _log_arguments(scene: Scene) -> list[Term]:
    """As written, and as they are once the logarithms of the goal are put together again."""
    together = [div(found[1], found[2]) for poly in scene.polynomials[:1] if (found := as_one_logarithm(poly))]
    return _distinct([*together, *(part.args[0] for part in scene.ops("log"))], scene.scope)


@picks(elementary.TANGENT, "exp")
def _above_tangent(scene: Scene) -> Iterator[Instance]:
    exponents = _exponents(scene)
    for x, a in permutations((ZERO, *exponents[:3]), 2):
        yield elementary.EXP_ABOVE_LINE.at(x=x) if a == ZERO else elementary.EXP_ABOVE_TANGENT.at(x=x, a=a)
    yield from (elementary.EXP_STRICTLY_ABOVE_LINE.at(x=x).guarded for x in exponents)


@picks(elementary.TANGENT, "log")
def _below_tangent(scene: Scene) -> Iterator[Instance]:
    for x in _log_arguments(scene):
        yield elementary.LOG_BETWEEN.at(x=x).guarded
        yield elementary.LOG_STRICTLY_BELOW_LINE.at(x=x).guarded
    for x, a in permutations([atom.args[0] for atom in scene.normal("log")][:3], 2):
        yield elementary.LOG_BELOW_TANGENT.at(x=x, a=a).guarded


@picks(elementary.INCREASING, "exp")
def _exp_increases(scene: Scene) -> Iterator[Instance]:
    exponents = _exponents(scene)
    yield from (elementary.EXP_KEEPS_ORDER.at(x=x, y=y) for x, y in combinations((ZERO, *exponents), 2))
    for level in _levels(scene) if exponents else ():
        yield from (elementary.EXP_KEEPS_ORDER.at(x=level, y=each) for each in exponents[:2])


def _levels(scene: Scene) -> list[Term]:
    """The logarithms that a case assumption or the goal compares with something else: exp x ≤ a if x ≤ log a."""
    claims = (scene.sources[0], *(fact.claim for fact in scene.scope.assumed))
    sides = (side for claim in claims if kind_of(claim) in kinds_with(Is.COMPARISON) for side in children(claim))
    return [side for side in dict.fromkeys(sides) if kind_of(side) == "log"][:2]


@picks(elementary.INCREASING, "log")
def _log_increases(scene: Scene) -> Iterator[Instance]:
    return (elementary.LOG_KEEPS_ORDER.at(x=x, y=y).guarded for x, y in combinations((ONE, *_log_arguments(scene)), 2))


@picks(elementary.INCREASING, "log")
def _without_logarithms(scene: Scene) -> Iterator[Instance]:
    """A hypothesis on a sum of logarithms of formulas compares two products."""
    scope = scene.scope
    for claim in (each.claim for each in scope.facts if not each.variables and "log" in kinds_in(each.claim)):
        if kind_of(claim) not in kinds_with(Is.COMPARISON) or not all(map(is_number, children(claim))):
            continue
        gap = scope.normal(sub(*children(claim)))
        bases = {atom.term for monomial, _ in gap for atom, times in monomial if atom.kind == "log" and times < 0}
        sides: tuple[list[Term], list[Term]] = [], []
        for monomial, weight in scope.normal(mul(gap.term, *bases)) if len(bases) < 2 else ():
            match monomial:
                case () if not bases:
                    sides[weight < 0].append(op("exp", abs(weight)))
                case ((atom, 1),) if atom.kind == "log" and weight.denominator == 1 and abs(weight) <= _MOST_FACTORS:
                    sides[weight < 0].append(power(atom.args[0], abs(weight)))
                case _:
                    break
        else:
            if any(sides):
                yield elementary.LOG_KEEPS_ORDER.at(x=mul(*sides[0]), y=mul(*sides[1])).guarded


@picks(elementary.BERNOULLI, "pow")
def _bernoulli(scene: Scene) -> Iterator[Instance]:
    for part in scene.ops("pow"):
        x, p = part.args
        if not isinstance(p, Num) and scene.scope.is_finite(part) and is_number(x):
            is_natural = scene.scope.shows(conjunction(op("in", p, INTEGERS), op(">=", p, 0)))
            above = (
                elementary.WHOLE_POWER_ABOVE_LINE.at(x=x, n=p)
                if is_natural
                else elementary.POWER_ABOVE_LINE.at(x=x, p=p)
            )
            yield above.guarded
            yield elementary.ROOT_BELOW_LINE.at(x=x, p=p).guarded


def is_general_power(term: Term) -> bool:
    """The solver needs no help with squares."""
    match term:
        case Op("pow", (base, exponent)):
            return is_number(base) and not (isinstance(exponent, Num) and exponent.value in (1, 2))
    return False


def _powers(parts: Iterable[Op]) -> list[Op]:
    return [part for part in parts if is_general_power(part)][:MOST_POWERS]


def are_conjugate(p: Term, q: Term, scope: Scope) -> bool:
    is_large = scope.shows(conjunction(op(">", p, 1), op(">", q, 1)))
    return is_large and scope.shows(op("=", add(div(1, p), div(1, q)), 1))


@picks(sums.CONJUGATES, "pow")
def _young(scene: Scene) -> Iterator[Instance]:
    for first, second in combinations(_powers(scene.ops("pow")), 2):
        (x, p), (y, q) = first.args, second.args
        if are_conjugate(p, q, scene.scope):
            yield sums.YOUNG.at(x=x, y=y, p=p, q=q).guarded


@picks(elementary.POWER_OF_SUM, "pow")
def _of_two_terms(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    for whole in _powers(scene.ops("pow")):
        match whole.args:
            case Op("add", (a, b)), p if scope.shows(conjunction(op(">=", a, 0), op(">=", b, 0), op(">", p, 0))):
                if set(scope.normal(add(power(a, p), power(b, p))).atoms).issubset(scene.atoms):
                    yield elementary.HIGH_POWER_OF_SUM.at(a=a, b=b, p=p).guarded
                    yield elementary.LOW_POWER_OF_SUM.at(a=a, b=b, p=p).guarded


@picks(sums.TRIANGLE, "abs")
def _of_products(scene: Scene) -> Iterator[Instance]:
    """The normal form splits |xy| into |x| |y|, and the solver should not have to put them together again."""
    for body in (part.args[0] for part in scene.ops("abs")):
        if kind_of(body) == "add" and any(map(is_product, scene.scope.normal(body).terms)):
            yield sums.SIZE_OF_SUM.at(**listed(a=children(body)))


@picks(elementary.CIRCULAR, "sin", "cos", "tan")
def _taylor(scene: Scene) -> Iterator[Instance]:
    for x in dict.fromkeys(atom.args[0] for atom in scene.normal("sin", "cos")):
        yield elementary.COSINE_ABOVE_PARABOLA.at(x=x)
        for form in (elementary.SINE_RIGHT_OF_ZERO, elementary.SINE_LEFT_OF_ZERO, elementary.SINE_ABOVE_CHORD):
            yield form.at(x=x).guarded
        if any(part.args[1] in (num(3), num(4)) for part in scene.ops("pow")):
            yield elementary.TAYLOR_REMAINDERS.at(x=x)


@picks(elementary.COSH, "exp", "cosh")
def _below_a_bell(scene: Scene) -> Iterator[Instance]:
    angles = [each.args[0] for each in scene.ops("cosh")]
    for poly in scene.polynomials:
        factors = {monomial[0] for monomial, _ in poly if len(monomial) == 1 and monomial[0][0].kind == "exp"}
        angles += [
            mul(times, atom.args[0]) for atom, times in sorted(factors) if times > 0 and (atom, -times) in factors
        ]
    for atom in scene.normal("log"):
        match list(scene.scope.normal(atom.args[0])):
            case [((), 1), (((growth, times),), 1)] if growth.kind == "exp":
                angles.append(div(mul(times, growth.args[0]), 2))
    return (elementary.COSH_BELOW_BELL.at(x=angle) for angle in dict.fromkeys(angles))


@picks(counting.FACTORIAL, "factorial", "binomial")
def _between_powers(scene: Scene) -> Iterator[Instance]:
    sizes = [atom.args[0] for atom in scene.normal("factorial")][:3]
    for n, k in (pair for pair in permutations((*sizes, ONE), 2) if pair[0] != ONE):
        yield counting.FACTORIAL_GROWS.at(n=n, k=k)
        if scene.normal("exp", "pow"):
            yield counting.FACTORIAL_RATIO.at(n=n, k=k)


@picks(counting.BINOMIAL, "binomial")
def _usual_estimates(scene: Scene) -> Iterator[Instance]:
    for n, k in map(children, scene.ops("binomial") if scene.normal("exp", "pow") else ()):
        yield counting.BINOMIAL_ABOVE.at(n=n, k=k)
        yield counting.BINOMIAL_BETWEEN.at(n=n, k=k)


@picks(counting.STIRLING, "factorial")
def _stirling(scene: Scene) -> Iterator[Instance]:
    for size in scene.ops("factorial") if any(scene.ops("log", "exp", "pow")) else ():
        yield from (form.at(n=size.args[0]) for form in counting.STIRLING_FORMS)

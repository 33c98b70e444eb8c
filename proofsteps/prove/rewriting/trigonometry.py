"""Circular and hyperbolic functions. Angles are split into their simplest parts, and the hyperbolic ones become exp."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from proofsteps.language.build import add, div, mul, neg, op, power
from proofsteps.language.terms import Binder, Op
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import functions as laws
from proofsteps.lemmas.subjects import elementary
from proofsteps.prove.algebra.polynomials import Atom, Poly
from proofsteps.prove.checker.entering import bounds_by, rewrites_by
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.registry import FIRST, Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.ways import Adding, Deduction, Way
from proofsteps.prove.reducing.moves import family, stating
from proofsteps.prove.tactics.calculus.trigonometry import IDENTITIES, INVERSES, PI

HYPERBOLIC = Rule("hyperbolic", "sinh, cosh and tanh are made of exponentials", weight=Weight.REWRITING)
_MOST_PARTS = 4


@rewrites_by(HYPERBOLIC, "sinh", "cosh", "tanh")
def _as_exponentials(term: Op, scope: Scope) -> Iterator[Instance]:
    yield laws.AS_EXPONENTIALS[term.kind].at(x=term.args[0])


@rewrites_by(IDENTITIES, "sin", "cos")
def _simplest_angles(term: Op, scope: Scope) -> Iterator[Instance]:
    kind, angle = term.kind, scope.normal(term.args[0])
    parts = [Poly.product(monomial, times) for monomial, times in angle]
    turns = angle * Poly.of(Atom(PI), -1)
    if 1 < len(parts) <= _MOST_PARTS:
        yield laws.OF_A_SUM[kind].at(x=parts[0].term, y=(angle - parts[0]).term)
    elif turns.constant is not None:
        whole, rest = divmod(turns.constant, 1)
        if rest * 12 % 1 == 0 and (law := laws.AT_AN_ANGLE.get((kind, int(rest * 12)))):
            yield law.at(n=whole)
    elif Atom(PI) in angle.atoms and scope.is_integer(turns.term):
        if kind == "cos":
            yield laws.WHOLE_TURNS.at(n=(turns * Fraction(1, 2)).term)
        yield laws.AT_AN_ANGLE[kind, 0].at(n=turns.term)
    elif len(parts) == 1 and (times := next(iter(angle))[1].numerator) < 0:
        yield laws.OF_THE_OPPOSITE[kind].at(x=(-angle).term)
    elif len(parts) == 1 and (law := laws.OF_A_MULTIPLE.get((kind, times))):
        yield law.at(x=(angle * Fraction(1, times)).term)


@IDENTITIES.suggests("sin", "cos", "tan")
def _between_angles(scene: Scene) -> Iterator[Deduction]:
    angles = list(dict.fromkeys(atom.args[0] for atom in scene.normal("sin", "cos")))
    for large, small in permutations(angles, 2):
        for times in (2, 3, 4):
            if scene.scope.normal(large) == scene.scope.normal(small) * times:
                yield from (stating(laws.OF_A_MULTIPLE[kind, times].at(x=small)) for kind in ("sin", "cos"))


@bounds_by(rule_of(elementary.CIRCULAR), "sin", "cos")
def _range_and_sign(term: Op, scope: Scope) -> Iterator[Instance]:
    (x,) = term.args
    yield laws.WITHIN_ONE[term.kind].at(x=x)
    angle = add(x, div(PI, 2)) if term.kind == "cos" else x
    for turn in range(-2, 5):
        for above, below in ((">", "<"), (">=", "<=")):
            if scope.shows(op(above, angle, mul(turn, PI))) and scope.shows(op(below, angle, mul(turn + 1, PI))):
                yield laws.HALF_TURN[term.kind, below if turn % 2 else above].at(x=x, n=turn // 2)
                return


@rewrites_by(INVERSES, "sin", "cos")
def _undone(term: Op, scope: Scope) -> Iterator[Instance]:
    if isinstance(angle := term.args[0], Op) and (law := laws.UNDONE.get((term.kind, angle.kind))):
        yield law.at(x=angle.args[0]).hard


@rewrites_by(INVERSES, "arcsin", "arccos", "arctan")
def _simple_angle(term: Op, scope: Scope) -> Iterator[Instance]:
    x = scope.normal(term.args[0])
    if term.kind == "arccos":
        yield laws.COMPLEMENT.at(x=x.term).hard
    elif x and next(iter(x))[1] < 0:
        yield laws.ODD[term.kind].at(x=neg(x.term)).hard
    else:
        yield from (law.at() for law in laws.SIMPLE_ANGLES[term.kind])


@bounds_by(INVERSES, "arcsin", "arctan")
def _inverse_range(term: Op, scope: Scope) -> Iterator[Instance]:
    (x,) = term.args
    yield laws.INVERSE_RANGE[term.kind].at(x=x).hard
    yield from (law.at(x=x).hard for r, law in laws.INVERSE_SIGNS[term.kind].items() if scope.shows(op(r, x, 0)))


@rule_of(elementary.COSH).reduces("cosh", order=FIRST)
def _product_of_cosh(goal: Goal) -> Iterator[Way]:
    """The normal form would take the product apart, so it is bounded as written."""
    match goal.left:
        case Binder("product", var, domain, Op("cosh", (angle,))) as whole if goal.relation != "=":
            if goal.scope.is_finite_set(domain):
                claim = op(goal.relation, op("exp", Binder("sum", var, domain, div(power(angle, 2), 2))), goal.right)
                yield Way([claim], Adding(), (elementary.PRODUCT_OF_COSH.at(I=domain, a=family(whole, angle)), claim))

"""Short ways to put together what the checker is shown."""

from collections.abc import Iterable, Sequence

from proofsteps.language.build import REALS, ZERO, op
from proofsteps.language.sorts import REAL
from proofsteps.language.terms import Binder, Term, Var
from proofsteps.language.variables import children, free_variables, fresh
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.filling import Filling, listed, with_dimensions
from proofsteps.lemmas.laws import order as order_laws
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.ways import Adding, Congruence, Deduction, Inference, Way

Given = Term | Instance | Deduction


def family(over: Binder, body: Term | None = None) -> Binder:
    """The terms of a sum, or others over its index."""
    return Binder("lambda", over.var, over.domain, over.body if body is None else body)


def table(row: Var, column: Var, entry: Term, rows: Term, columns: Term | None = None) -> Binder:
    """A family of families."""
    return Binder("lambda", row, rows, Binder("lambda", column, columns or rows, entry))


def around(part: Term, whole: Term) -> Binder:
    """The whole as a function of one of its parts."""
    hole = fresh(Var("value", REAL, -1), free_variables(whole))
    return Binder("lambda", hole, REALS, swapped(whole, part, hole))


def stating(use: Instance) -> Deduction:
    """What a form with one claim says at this instance."""
    filling = Filling(with_dimensions(use.form, use.values), lambda _: False)
    return Deduction(filling.term(use.form.claims[0]), use)


def added(*claims: Term) -> Way:
    """The goal is the sum of these."""
    return Way(claims, Adding(), claims)


def equal(old: Term, new: Term, by: Inference, *given: Given) -> Deduction:
    return Deduction(op("=", old, new), by, given)


def right_side(equation: Deduction) -> Term:
    return children(equation.claim)[1]


def chained(old: Term, new: Term, *equations: Given) -> Deduction:
    """Each equation starts where the one before ends, up to normal forms."""
    return equal(old, new, Adding(), *equations)


def unchanged(term: Term) -> Deduction:
    return equal(term, term, Congruence())


def put_in(term: Term, equations: Iterable[Deduction]) -> Deduction:
    """With the right side of each equation for its left, outside expectations."""
    steps = [unchanged(term)]
    for each in equations:
        old = right_side(steps[-1])
        steps.append(equal(old, swapped(old, *children(each.claim)), Congruence(), each))
    return chained(term, right_side(steps[-1]), *steps[1:]) if len(steps) > 1 else steps[0]


def changed(goal: Goal, equation: Deduction, *needs: Term, written: Term | None = None) -> Way:
    """The equation takes the difference of the sides to another, which may be `written` in another way."""
    claim = goal.about(written or right_side(equation))
    return Way([*needs, claim], Adding(), (equation, claim))


def signs_multiplied(factors: Sequence[Term]) -> Instance:
    """That a product is at least 0, where its factors are."""
    return order_laws.FACTORWISE.at(**listed(a=[ZERO] * len(factors), b=factors))

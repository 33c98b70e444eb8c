"""The four kinds of average, each as a linear operator."""

from proofsteps.language.build import op
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import History, Tuple
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, kind_of
from proofsteps.prove.tactics.linear import Linear, of_binder
from proofsteps.prove.tactics.probability.sources import covered, independent, reads

AVERAGES = (*sorted(EXPECTATIONS), "mean")


def is_expectation(term: Term) -> bool:
    return kind_of(term) == "expectation"


def expected(term: Term) -> Op:
    return op("expectation", term)


def average(term: Term, scope: Scope) -> Linear:
    """For a term of one of the kinds in AVERAGES."""
    if isinstance(term, Binder):
        return of_binder(term, scope)
    assert isinstance(term, Op)
    body, *listed = term.args
    sure = scope.sure

    def moves(part: Term) -> bool:
        if not sure.is_random(part):
            return False
        if term.kind == "expectation_given":
            return not is_known(part, listed, sure)
        return term.kind == "expectation" or not independent(reads(sure, part), reads(sure, *listed), sure)

    return Linear(sure, body, lambda each: op(term.kind, each, *listed), moves, averages=True)


def plain_condition(given: list[Term], scope: Scope) -> list[Term]:
    """The same condition, with the names of histories spelt out, and with its indices in normal form."""
    found: list[Term] = []
    for each in given:
        if isinstance(sort_of(each), History | Tuple) and (value := scope.unfolded(each, recurrences=False)):
            found += plain_condition([value], scope)
        elif isinstance(each, Op) and each.kind == "tuple":
            found += plain_condition(list(each.args), scope)
        elif isinstance(each, Op) and each.kind in ("at", "slice"):
            found.append(op(each.kind, each.args[0], *map(scope.simplified, each.args[1:])))
        else:
            found.append(each)
    return found


def is_known(term: Term, given: list[Term], scope: Scope) -> bool:
    """Whether the term is a function of the given terms."""
    given = plain_condition(given, scope)
    if kind_of(term) == "expectation_given" and isinstance(term, Op) and set(term.args[1:]) <= set(given):
        return True
    for each in given:
        for form in (each, scope.simplified(each)):
            term = swapped(term, form, Var("given", sort_of(each), -1))
    return covered(reads(scope, term), given, scope)

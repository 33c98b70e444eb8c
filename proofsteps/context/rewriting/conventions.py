"""What a notation means where the text does not say: a sample's mean, a moment, a distribution or a density."""

import re
from collections.abc import Sequence
from functools import partial

from proofsteps.context.rewriting.patterns import rewritten
from proofsteps.language.build import INFINITY, ONE, ZERO, add, at, div, mul, neg, op, summation
from proofsteps.language.context import Context, Guess
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.opaque import opaque_in
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER, REAL
from proofsteps.language.sorts import Sequence as Indexed
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import apart, free_variables, free_variables_of, fresh, rewrite, substitute, subterms
from proofsteps.read.formula.notation.calculus.integrals import WHOLE_LINE
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.scope import known_sort

_BARRED = re.compile(r"\\bar\{(.+)\}")
_CUMULATIVE = re.compile(r"F_\{([A-Z])\}")
_MOMENT = re.compile(r"\\(?P<letter>mu|sigma)_\{(?P<of>[A-Z])\}")
_DENSITY = re.compile(r"[fp](?:_\{(?P<of>[A-Za-z,]+)\})?")
_LOGISTIC = (r"\sigma", r"\mathrm{sigmoid}", r"\mathrm{logistic}", r"\mathrm{expit}")
_Meant = tuple[Term, Message[Guessed]]


def by_conventions(claim: Op, context: Context) -> tuple[Op, tuple[Guess, ...]]:
    """The claim with each such notation spelt out, and what was guessed for that."""
    claim = op(claim.kind, *(apart(side, free_variables(claim)) for side in claim.args))
    reader = _Conventions(claim, context)
    guesses: list[Guess] = []

    def spelt_out(term: Term, bound: Sequence[str]) -> Term | None:
        if not (
            found := reader.sample_mean(term, bound)
            or reader.moment(term)
            or reader.function(term)
            or reader.mean(term)
        ):
            return None
        guesses.append(Guess(found[1], term.span))
        return rewritten(found[0], spelt_out, bound)

    return op(claim.kind, *(rewritten(side, spelt_out) for side in claim.args)), tuple(dict.fromkeys(guesses))


class _Conventions:
    def __init__(self, claim: Op, context: Context) -> None:
        self._claim, self._context = claim, context
        self._names = free_variables(claim)

    def _is_open(self, var: Term) -> bool:
        declaration = self._context.declared.get(var) if isinstance(var, Var) else None
        return bool(declaration and declaration.guess and not self._context.definitions_of(declaration.var))

    def _random(self, name: str) -> Var | None:
        found = Var(name, REAL)
        return found if found in self._names and self._context.is_random(found) else None

    def sample_mean(self, term: Term, bound: Sequence[str]) -> _Meant | None:
        """Over the range of the sums that have the sample, or up to its own index."""
        bar, *size = term.args if isinstance(term, Op) and term.kind == "at" else (term,)
        if not (isinstance(bar, Var) and (barred := _BARRED.fullmatch(bar.name)) and self._is_open(bar)):
            return None
        sort = known_sort(term)
        if sort is None or (sample := Var(barred[1], Indexed(sort))) not in self._names:
            return None
        ends = {
            part.domain.args
            for part in subterms(self._claim)
            if isinstance(part, Binder) and part.kind == "sum" and at(sample, part.var) in subterms(part.body)
            if isinstance(part.domain, Op) and part.domain.kind == "range"
        }
        if not size and len(ends) == 1 and (only := ends.pop())[0] == ONE and only[1] != INFINITY:
            size = [only[1]] * all(var.name not in bound for var in free_variables(only[1]))
        is_fixed = self._context.is_random(bar) and not self._context.is_random(sample)
        if len(size) != 1 or is_fixed:
            return None
        index = fresh(Var("i", INTEGER), free_variables_of(size))
        return div(summation(index, 1, size[0], at(sample, index)), size[0]), Guessed.SAMPLE_MEAN(name=bar, of=sample)

    def moment(self, term: Term) -> _Meant | None:
        """μ_X and σ_X; and a plain μ that is taken from X, and from nothing else, under an expectation."""
        if not (isinstance(term, Var) and term.sort == REAL and self._is_open(term)) or self._context.is_random(term):
            return None
        found = _MOMENT.fullmatch(term.name)
        names = {found["of"]} if found else self._centred(term) if term.name == r"\mu" else set()
        if len(names) != 1 or not (var := self._random(names.pop())):
            return None
        if found and found["letter"] == "sigma":
            return op("sqrt", op("variance", var)), Guessed.DEVIATION_OF(name=term, of=var)
        return op("expectation", var), Guessed.MEAN_OF(name=term, of=var)

    def _centred(self, mean: Var) -> set[str]:
        names = set()
        for part in subterms(self._claim):
            match part:
                case Op("expectation", (Op("pow", (Op("add", (Var(name), Op("neg", (centre,)))), _)),)) if (
                    centre == mean
                ):
                    names.add(name)
        variables = [self._context.declared[var] for var in self._names if self._context.is_random(var)]
        has_law = any(each.randomness and each.randomness.law for each in variables)
        return names if len(variables) == 1 and not has_law else set()

    def function(self, term: Term) -> _Meant | None:
        match term:
            case Op("apply", (Var(name) as function, point)) if self._is_open(function) and known_sort(term) == REAL:
                if known_sort(point) not in (REAL, INTEGER):
                    return None
                if name in _LOGISTIC:
                    return div(1, add(1, op("exp", neg(point)))), Guessed.LOGISTIC(name=function)
                if name == r"\Phi":
                    return div(add(1, op("erf", div(point, op("sqrt", 2)))), 2), Guessed.STANDARD_NORMAL()
                found = _CUMULATIVE.fullmatch(name)
                if found and (var := self._random(found[1])) and not self._context.is_random(point):
                    return op("probability", op("<=", var, point)), Guessed.CUMULATIVE(name=function, of=var)
        return None

    def mean(self, term: Term) -> _Meant | None:
        """A sum or an integral against the masses or the density of random variables that the step speaks of."""
        binders: list[Binder] = []
        while isinstance(term, Binder) and term.kind in ("sum", "integral"):
            binders.append(term)
            term = term.body
        factors = term.args if isinstance(term, Op) and term.kind == "mul" else (term,)
        points = [each.var for each in binders]
        for place, factor in enumerate(factors if binders else ()):
            if values := self._drawn(factor, points):
                within = (op("indicator", each) for binder in binders for each in _within(binder))
                rest = mul(*within, *factors[:place], *factors[place + 1 :], ONE)
                rest = rewrite(rest, partial(_given_the_variable, values))
                is_drawn = all(var in values for var in free_variables(rest) if var in points)
                if is_drawn and not (self._context.is_random(term) or _averages_over(rest, points)):
                    reason = Guessed.DENSITY_OF(density=factor, of=tuple(values.values()))
                    return op("expectation", substitute(rest, values)), reason
        return None

    def _drawn(self, factor: Term, points: Sequence[Var]) -> dict[Var, Term]:
        """The step's random variables by their points, if the factor is their joint density there."""
        match factor:
            case Op("probability", (Op("=", (Var(name), point)),)) if [point] == points:
                names, own = [name], points
            case Op("apply", (Var(name), *arguments)) if found := _DENSITY.fullmatch(name):
                own = [each for each in arguments if isinstance(each, Var)]
                if len(arguments) != len(points) or set(own) != set(points):
                    return {}
                letters = (found["of"] or "").replace(",", "") or [bare_letter(each.name) for each in own]
                names = [each.upper() for each in letters]
            case _:
                return {}
        if len(set(names)) != len(own):
            return {}
        return {point: var for point, name in zip(own, names, strict=False) if (var := self._random(name))}


def _given_the_variable(values: dict[Var, Term], term: Term) -> Term:
    """E[Y | X = x], at the x that X takes, is E[Y | X]."""
    match term:
        case Op("expectation_if", (value, Op("=", (var, Var() as point)))) if values.get(point) == var:
            return op("expectation_given", value, var)
    return term


def _averages_over(term: Term, points: Sequence[Var]) -> bool:
    """Whether a point stands under an expectation, which would capture the random variable that is put for it."""
    means = (part for part in subterms(term) if isinstance(part, Op) and part.kind in kinds_with(Is.AVERAGE))
    return bool(opaque_in((term,))) or not set(points).isdisjoint(free_variables_of(means))


def _within(binder: Binder) -> list[Term]:
    """A sum over an unwritten range, or from 0 on, is over all the values."""
    match binder.domain:
        case Var(name) if name == f"S_{{{bare_letter(binder.var.name)}}}" or name.startswith(r"\mathcal"):
            return []
        case Op("range", ends) if ends in ((ZERO, INFINITY), (ZERO, Var("n", INTEGER))):
            return []
    return [] if binder.domain == WHOLE_LINE else [op("in", binder.var, binder.domain)]

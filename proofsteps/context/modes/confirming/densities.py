"""A step about densities that share a letter holds if it does for every joint density on finitely many points.

Each density is a quotient of two marginals, and a marginal is a sum over the variables that the step sums over.
An integral is a sum with unknown positive weights, so that nothing is shown that is true of masses only.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from proofsteps.context.modes.restating import is_plain, new_name
from proofsteps.language.build import INFINITY, ONE, ZERO, apply, div, interval, mul, op
from proofsteps.language.chains import Step
from proofsteps.language.context import Context, Declaration, Guess, Property
from proofsteps.language.messages.readings import Guessed, Restated
from proofsteps.language.modes import Confirmation
from proofsteps.language.opaque import is_opaque
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.printing import text
from proofsteps.language.sorts import REAL, Function, Scalar, SetOf, Sort
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import (
    children,
    free_variables,
    free_variables_of,
    fresh,
    rewrite,
    substitute,
    subterms,
    with_children,
)
from proofsteps.read.formula.notation.binding.sets import whole_set
from proofsteps.read.formula.notation.calculus.integrals import WHOLE_LINE
from proofsteps.read.formula.notation.operands.densities import Density, density_named
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.scope import known_sort

_POSITIVE = interval(ZERO, INFINITY, low_closed=False, high_closed=False)
_Call = tuple[Density, tuple[Term, ...]]
_Values = dict[str, Term]  # by variable


class _MisfitError(Exception):
    pass


def confirmations(steps: Sequence[Step]) -> Iterator[tuple[int, Confirmation]]:
    for place, step in enumerate(steps):
        if is_plain(step) and step.claim and any(density_named(var.name) for var in free_variables(step.claim)):
            with suppress(_MisfitError):
                yield place, _Joints(step.claim, step.context).confirmation()


def _call(term: Term, context: Context) -> _Call | None:
    """The density whose value the term is, or under which it is a mean."""
    point = (term.var,) if isinstance(term, Binder) and term.kind == "mean" else ()
    applied = term.domain if isinstance(term, Binder) and point else term
    head, *values = applied.args if isinstance(applied, Op) and applied.kind == "apply" else (applied,)
    if not isinstance(head, Var) or is_opaque(head.name) != bool(point) or not (density := density_named(head.name)):
        return None
    fits = len(point) + len(values) == len(density.of) + len(density.given)
    return (density, (*point, *values)) if _is_guessed(head, context) and fits else None


def _is_guessed(var: Var, context: Context) -> bool:
    return var in context.declared and context.declared[var].guess is not None


def _is_surely_one(density: Density, values: Sequence[Term]) -> bool:
    """The f of f_x(x) may be differentiated, and the p of p_A(t) a polynomial."""
    letters = [bare_letter(var.name).lower() for var in free_variables_of(values)]
    is_named = density.letter != "f" or all(map(str.isupper, density.of))
    return bool(density.given) or (is_named and all(each.lower() in letters for each in density.of))


def _is_everywhere(binder: Binder, variable: str, context: Context) -> bool:
    """Whether a sum or an integral is over all the values of the variable."""
    letter = bare_letter(binder.var.name)
    match binder.kind, binder.domain:
        case "integral", domain:
            return domain == WHOLE_LINE
        case "sum", Var(name) as whole:
            return (name == f"S_{{{letter}}}" and _is_guessed(whole, context)) or bare_letter(name) == variable.upper()
        case "sum", Op("range", (Num(1), Var(name) as end)) if _is_guessed(end, context):
            return name == f"N_{{{binder.var.name}}}" or (letter == "k" != variable and name == "K")
    return binder.kind == "mean"


class _Joints:
    def __init__(self, claim: Op, context: Context) -> None:
        self._claim, self._context = claim, context
        self._guess = Guess(Guessed.DENSITIES(), claim.args[0].span)
        calls = [call for part in subterms(claim) if (call := _call(part, context))]
        sure = {density.letter for density, values in calls if _is_surely_one(density, values)}
        if sure != {density.letter for density, _ in calls}:
            raise _MisfitError
        variables = [(*density.of, *density.given) for density, _ in calls]
        self._repeated = {each for names in variables for each in names if names.count(each) > 1}
        self._sorts: dict[str, Sort] = {}
        self._variables_of: dict[str, set[str]] = {letter: set() for letter in sure}
        for density, values in calls:
            for variable, value in self._values(density, values).items():
                self._variables_of[density.letter].add(variable)
                sort = REAL if isinstance(sort := known_sort(value), Scalar) else sort
                if sort is None or self._sorts.setdefault(variable, sort) != sort:
                    raise _MisfitError
        self._functions: dict[tuple[str, ...], Var] = {}
        self._ranges: dict[str, tuple[Var, Term, Var | None]] = {}  # a point, the points, and their weights
        self._find_ranges()
        is_related = any(density.given for density, _ in calls) and len({density for density, _ in calls}) > 1
        if not (self._ranges or is_related):
            raise _MisfitError

    def confirmation(self) -> Confirmation:
        restated = op(self._claim.kind, *map(self._restated, self._claim.args))
        totals = {each: found for each in self._context.hypotheses if (found := self._total_mass(each.claim))}

        def scaled(term: Term) -> Term:
            head = term.args[0] if isinstance(term, Op) and term.kind == "apply" else None
            return next((div(term, total) for name, total in totals.values() if name == head), term)

        others = tuple(each for each in self._context.hypotheses if each not in totals)
        named = {name for name, _ in totals.values()}
        if totals and not any(named.intersection(free_variables(each.claim)) for each in others):
            restated = op(restated.kind, *(rewrite(side, scaled) for side in restated.args))
            self._context = replace(self._context, hypotheses=others)
        return Confirmation(Restated.BY_JOINTS(), restated, self._context)

    def _total_mass(self, claim: Term) -> tuple[Var, Term] | None:
        """A declared function whose integral is 1 is any function over its sum on the same points."""
        match claim, list(self._ranges.items()):
            case Op("=", (Binder("integral", var, domain, Op("apply", (Var() as name, at))), Num(1))), [(over, found)]:
                if domain == WHOLE_LINE and at == var and found[2] and found[0].sort == REAL:
                    return name, self._sum(over, var, apply(name, var))
        return None

    def _values(self, density: Density, values: Sequence[Term]) -> _Values:
        """In p(x_2 | x_1), the letter does not tell the variable."""
        found: _Values = {}
        for letter, value in zip((*density.of, *density.given), values, strict=True):
            variable = text(value) if letter in self._repeated else letter
            if variable in found or (letter in self._repeated and not free_variables(value)):
                raise _MisfitError
            found[variable] = value
        return found

    def _variable_of(self, term: Term) -> str | None:
        """The one whose values a sum, an integral or a mean runs through."""
        if not isinstance(term, Binder) or (term.kind == "mean" and not _call(term, self._context)):
            return None
        calls = (call for part in subterms(term) if (call := _call(part, self._context)))
        found = {name for call in calls for name, value in self._values(*call).items() if value == term.var}
        return found.pop() if len(found) == 1 and _is_everywhere(term, min(found), self._context) else None

    def _find_ranges(self) -> None:
        binders = [(name, part) for part in subterms(self._claim) if (name := self._variable_of(part))]
        for variable in dict.fromkeys(name for name, _ in binders):
            own = [part for name, part in binders if name == variable and isinstance(part, Binder)]
            sums = {each.domain for each in own if each.kind == "sum"}
            point = min(own, key=lambda each: each.kind == "mean").var
            is_mixed = len(sums) + any(each.kind == "integral" for each in own) > 1
            if is_mixed or any(each.var.sort not in (point.sort, REAL) for each in own):
                raise _MisfitError
            if sums:
                self._ranges[variable] = point, sums.pop(), None
                continue
            if self._claim.kind in kinds_with(Is.STRICT) or (whole := whole_set(point.sort)) is None:
                raise _MisfitError
            points = new_name(f"S_{{{bare_letter(point.name)}}}", SetOf(point.sort), self._context)
            self._declare(Declaration(points, op("subsets", whole), (Property("finite"),), guess=self._guess))
            self._ranges[variable] = point, points, self._positive("m", variable)

    def _declare(self, declaration: Declaration) -> None:
        self._context = self._context.declaring(declaration)

    def _positive(self, letter: str, *variables: str) -> Var:
        if (key := (letter, *variables)) not in self._functions:
            sort = Function(tuple(self._sorts[each] for each in variables), REAL)
            if not isinstance(maps := whole_set(sort), Op):
                raise _MisfitError
            var = self._functions[key] = new_name(rf"\tilde{{{letter}}}_{{{','.join(variables)}}}", sort, self._context)
            self._declare(Declaration(var, op("maps", *maps.args[:-1], _POSITIVE), guess=self._guess))
        return self._functions[key]

    def _restated(self, term: Term) -> Term:
        match term:
            case Op("gradient" | "derivative", (Binder("lambda", var, whole, Op("log", (inner,))), point)):
                slope = op(term.kind, Binder("lambda", var, whole, inner), point)
                return self._restated(div(slope, substitute(inner, {var: point})))
        call, variable = _call(term, self._context), self._variable_of(term)
        if isinstance(term, Binder) and variable:
            body = mul(self._quotient(*call), self._restated(term.body)) if call else self._restated(term.body)
            point = fresh(replace(term.var, sort=self._ranges[variable][0].sort), free_variables(term))
            return self._sum(variable, point, substitute(body, {term.var: point}))
        if call and isinstance(term, Op):
            return self._quotient(*call)
        return with_children(term, map(self._restated, children(term)))

    def _sum(self, variable: str, point: Var, body: Term) -> Term:
        _, points, weight = self._ranges[variable]
        return Binder("sum", point, points, mul(apply(weight, point), body) if weight else body)

    def _quotient(self, density: Density, written: Sequence[Term]) -> Term:
        values = self._values(density, written)
        given = dict(list(values.items())[len(density.of) :])
        return div(self._marginal(density.letter, values), self._marginal(density.letter, given))

    def _marginal(self, letter: str, values: _Values) -> Term:
        points: dict[str, Var] = {}
        for variable in sorted(self._variables_of[letter] & self._ranges.keys() - values.keys()):
            points[variable] = fresh(self._ranges[variable][0], free_variables_of((*values.values(), *points.values())))
        every = dict(sorted((values | points).items(), key=lambda each: each[0]))
        total: Term = apply(self._positive(letter, *every), *every.values()) if every else ONE
        for variable, point in points.items():
            total = self._sum(variable, point, total)
        return total

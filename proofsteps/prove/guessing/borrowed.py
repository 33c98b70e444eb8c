"""Antiderivatives that SymPy guesses, as a last resort. Each is certified like any other guess."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from proofsteps.language.build import num, op
from proofsteps.language.derived import in_core_functions
from proofsteps.language.operators import OPERATORS, Is, kinds_with
from proofsteps.language.terms import Num, Term, Var
from proofsteps.language.variables import children, free_variables
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of, size
from proofsteps.prove.guessing.antiderivatives import antiderivative

_LARGEST = 40
_NAMES = {kind: record.sympy for kind, record in OPERATORS.items() if record.has(Is.TRANSCENDENTAL) and record.sympy}
_KINDS = {name: kind for kind, name in _NAMES.items()}
_ARITHMETIC = kinds_with(Is.RATIONAL) | {"pow"}


class _UntranslatedError(Exception):
    pass


def borrowed(body: Term, var: Var, scope: Scope) -> Term | None:
    if var not in free_variables(body) or not _is_formula(body, var) or size(body) > _LARGEST:
        return None
    if antiderivative(scope.normal(body), var, scope) is not None:
        return None  # ours was found and would not do, so the fault lies in the range
    import sympy
    from sympy.integrals.manualintegrate import manualintegrate

    symbols: dict[Term, Any] = {}
    formula = _outwards(body, var, scope, symbols, sympy)
    x = symbols[var]
    try:
        found = sympy.integrate(formula, x) if formula.is_rational_function(x) else manualintegrate(formula, x)
        return _inwards(found, {symbol: term for term, symbol in symbols.items()})
    except (_UntranslatedError, ArithmeticError, NotImplementedError, sympy.polys.polyerrors.BasePolynomialError):
        return None


def _is_formula(term: Term, var: Var) -> bool:
    if term == var or var not in free_variables(term):
        return True
    known = kind_of(term) in (*_ARITHMETIC, "sqrt", *_NAMES)
    return known and all(_is_formula(child, var) for child in children(term))


def _outwards(term: Term, var: Var, scope: Scope, symbols: dict[Term, Any], sympy: Any) -> Any:
    if isinstance(term, Num):
        return sympy.Rational(term.value.numerator, term.value.denominator)
    kind = kind_of(term)
    if term == var or (var not in free_variables(term) and kind not in _ARITHMETIC):
        sign = {"positive": True} if scope.shows(op(">", term, 0)) else {"real": True}
        return symbols.setdefault(term, sympy.Symbol(f"c{len(symbols)}", **sign))
    parts = [_outwards(child, var, scope, symbols, sympy) for child in children(term)]
    if kind in ("neg", "div"):
        return -parts[0] if kind == "neg" else parts[0] / parts[1]
    return getattr(sympy, {"add": "Add", "mul": "Mul", "pow": "Pow", "sqrt": "sqrt", **_NAMES}[kind])(*parts)


def _inwards(found: Any, terms: dict[Any, Term]) -> Term:
    name = type(found).__name__
    if found in terms:
        return terms[found]
    if found.is_Rational:
        return num(Fraction(int(found.p), int(found.q)))
    if name == "Piecewise":
        return _inwards(found.args[0][0], terms)
    if name in ("Pi", "Exp1"):
        return op("pi" if name == "Pi" else "e")
    if name not in ("Add", "Mul", "Pow", *_KINDS):
        raise _UntranslatedError
    parts = [_inwards(each, terms) for each in found.args]
    if name == "log":
        return op("log", op("abs", *parts))
    return in_core_functions(op(_KINDS.get(name, name.lower()), *parts))

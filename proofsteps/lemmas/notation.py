"""The notation of the entries: Python's grammar for the language's own terms. It is parsed, and never run.

    sum(w(i) * f(x(i)) for i in I) >= 0        0 <= t <= 1        preceq(0, A.T * A)        P(X >= t)

A call names an operator of the language, one of `_SHORTHANDS`, one of `QUALITIES`, or a letter.
"""

import ast
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from proofsteps.language.applications import Quality, Requirement
from proofsteps.language.build import INTEGERS, ONE, apply, conjunction, integer_range, interval, neg, num, op
from proofsteps.language.operators import OPERATORS
from proofsteps.language.shapes import dimensions_in
from proofsteps.language.sorts import INTEGER, REAL, TRUTH, Element, Function, Matrix, SetOf, Sort, Vector
from proofsteps.language.terms import Binder, Op, Term, Var

# The members of an index set, whatever they are; and the width of an array, which is 1 for a vector.
INDEX = Element("index")
WIDTH = Var("width")

# Each with its words. The checker has a test for each.
QUALITIES = {
    "finite": "{} is finite",
    "countable": "{} is countable",
    "inhabited": "{} is not empty",
    "convex_set": "{} is convex",
    "closed_convex": "{} is closed and convex",
    "real": "{} is a finite number",
    "symmetric": "{} is symmetric",
    "invertible": "{} is invertible",
    "orthogonal": "{} is orthogonal",
    "is_norm": "{} is a norm",
    "convex": "{} is convex",
    "concave": "{} is concave",
    "increasing": "{} is increasing",
    "decreasing": "{} is decreasing",
    "everywhere": "{} is defined everywhere",
    "differentiable": "{} is differentiable at {}",
    "strongly_convex": "{} is {}-strongly convex",
    "smooth": "{} is {}-smooth",
    "lipschitz": "{} is {}-Lipschitz",
    "subgaussian": "{} is sub-Gaussian with variance proxy {}",
    "all_subgaussian": "each of {} is sub-Gaussian with variance proxy {}",
}
_SHORTHANDS: dict[str, Any] = {
    "E": lambda value: op("expectation", value),
    "P": lambda event: op("expectation", op("indicator", event)),
    "length": lambda array: op("frobenius", array),
    "squared": lambda array: op("inner", array, array),
    "whole": lambda number: op("in", number, INTEGERS),
    "count": lambda indices: Binder("sum", Var("i", INDEX), indices, ONE),
    "range": integer_range,
    "between": interval,
    "inside": lambda low, high: interval(low, high, low_closed=False, high_closed=False),
    "domain": lambda function: op("domain", function),
}
_BINDERS = {
    "sum": "sum",
    "product": "product",
    "sup": "sup",
    "inf": "inf",
    "max": "max",
    "integral": "integral",
    "all": "forall",
    "any": "exists",
}
_SIGNS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "add",
    ast.Mult: "mul",
    ast.Div: "div",
    ast.Pow: "pow",
    ast.And: "and",
    ast.Or: "or",
    ast.Eq: "=",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.USub: "neg",
    ast.Not: "not",
}


@dataclass(frozen=True)
class Letters:
    """The sorts of an entry's letters, and which are `random`. A letter that is not listed is a real number."""

    sorts: dict[str, Sort]
    random: frozenset[str]

    def requirement(self, source: str) -> Requirement:
        match node := ast.parse(source, mode="eval").body:
            case ast.Call(ast.Name(name), args) if name in QUALITIES:
                return Quality(name, tuple(map(self._term, args)))
        return self._term(node)

    def term(self, source: str) -> Term:
        return self._term(ast.parse(source, mode="eval").body)

    def _term(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(int(value)):
                return num(value)
            case ast.Name("pi" | "infinity" as constant):
                return op(constant)
            case ast.Name(name):
                return Var(name, self.sorts.get(name, REAL))
            case ast.Attribute(value, "T"):
                return op("transpose", self._term(value))
            case ast.UnaryOp(sign, value):
                return op(_SIGNS[type(sign)], self._term(value))
            case ast.BoolOp(connective, parts):
                return op(_SIGNS[type(connective)], *map(self._term, parts))
            case ast.BinOp(ast.UnaryOp(ast.USub(), left), ast.Mult() | ast.Div() as operator, right):
                return neg(self._term(ast.BinOp(left, operator, right)))
            case ast.BinOp(left, operator, right):
                kind, first, second = _SIGNS[type(operator)], self._term(left), self._term(right)
                before = first.args if isinstance(first, Op) and first.kind == kind in ("add", "mul") else (first,)
                return op(kind, *before, neg(second) if isinstance(operator, ast.Sub) else second)
            case ast.Compare(left, relations, rest):
                pairs = pairwise(map(self._term, (left, *rest)))
                return conjunction(*(op(_SIGNS[type(r)], *pair) for r, pair in zip(relations, pairs, strict=True)))
            case ast.Call(ast.Name(name), [ast.GeneratorExp(body, [ast.comprehension(ast.Name(index), over, [])])]):
                domain = self._term(over)
                is_range = isinstance(domain, Op) and domain.kind == "range"
                var = Var(
                    index, INDEX if isinstance(domain, Var) else INTEGER if is_range else self.sorts.get(index, REAL)
                )
                inside = replace(self, sorts=self.sorts | {index: var.sort})
                return Binder(_BINDERS[name], var, domain, inside._term(body))
            case ast.Call(ast.Name(name), args) if name in self.sorts:
                return apply(Var(name, self.sorts[name]), *map(self._term, args))
            case ast.Call(ast.Name(name), args) if name in _SHORTHANDS:
                meant: Term = _SHORTHANDS[name](*map(self._term, args))
                return meant
            case ast.Call(ast.Name(name), args) if name in OPERATORS:
                return op(name, *map(self._term, args))
        raise ValueError(f"{ast.unparse(node)} is not in the notation of lemmas")


def letters(source: str) -> Letters:
    """From declarations such as "u, v: vector(d); I: indices; X: random(family(real))"."""
    sorts: dict[str, Sort] = {}
    random: set[str] = set()
    for declaration in filter(None, source.split(";")):
        listed, _, kind = declaration.partition(":")
        names, node = listed.replace(",", " ").split(), ast.parse(kind.strip(), mode="eval").body
        match node:
            case ast.Call(ast.Name("random"), [node]):
                random.update(names)
        sorts |= dict.fromkeys(names, _sort(node))
    return Letters(sorts, frozenset(random))


def _sort(node: ast.expr) -> Sort:
    match node:
        case ast.Name("integer"):
            return INTEGER
        case ast.Name("real" | "event" | "index" | "indices" as name):
            plain: dict[str, Sort] = {"real": REAL, "event": TRUTH, "index": INDEX, "indices": SetOf(INDEX)}
            return plain[name]
        case ast.Call(ast.Name("vector"), [ast.Name(side)]):
            return Vector(Var(side))
        case ast.Call(ast.Name("array"), [ast.Name(side)]):
            return Matrix(Var(side), WIDTH)
        case ast.Call(ast.Name("matrix"), [ast.Name(rows), ast.Name(columns)]):
            return Matrix(Var(rows), Var(columns))
        case ast.Call(ast.Name("set"), [member]):
            return SetOf(_sort(member))
        case ast.Call(ast.Name("family"), [member]):
            return Function((INDEX,), _sort(member))
        case ast.Call(ast.Name("sequence"), [member]):
            return Function((INTEGER,), _sort(member))
        case ast.Call(ast.Name("function"), [argument]):
            return Function((_sort(argument),), REAL)
    raise ValueError(f"{ast.unparse(node)} is no sort in the notation of lemmas")


def dimension_names(sort: Sort) -> set[str]:
    return {each.name for each in dimensions_in(sort) if isinstance(each, Var)}

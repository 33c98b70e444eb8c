"""A form of a lemma as problems for the refuter, with all its hypotheses or without one."""

from proofsteps.language.applications import Quality
from proofsteps.language.build import INFINITY, INTEGERS, ONE, REALS, add, integer_range, mul, op, power, sub
from proofsteps.language.chains import RELATIONS
from proofsteps.language.context import Context, Declaration, Hypothesis, Property, Randomness
from proofsteps.language.problem import Problem, pose
from proofsteps.language.shapes import element_sort_of
from proofsteps.language.sorts import INTEGER, REAL, Function, Sequence, SetOf, Truth
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Op, Var
from proofsteps.language.variables import free_variables_of, rewrite
from proofsteps.lemmas.entry import Form
from proofsteps.lemmas.filling import Filling, by_name, with_dimensions
from proofsteps.lemmas.specimen import COUNT, specimen_values

# The refuter has no world without these.
ALWAYS_MET = {
    "finite": "its index sets are finite",
    "countable": "its index sets are finite",
    "inhabited": "its sets have members",
    "real": "its numbers are finite",
    "differentiable": "a gradient that a step mentions is taken to exist",
}
_OF_FUNCTIONS = ("convex", "concave", "increasing", "decreasing", "strongly_convex", "smooth", "lipschitz")
_OF_MATRICES = ("symmetric", "invertible", "orthogonal")


def _values(form, kept, wide):
    """With the whole space for a domain that has to be, integers for whole numbers, and a norm for a norm."""
    values = specimen_values(form, wide=wide)
    for each in kept:
        match each:
            case Quality("everywhere", (Var(name),)):
                f = values[name]
                values[name] = Binder("lambda", f.var, whole_space(f.var.sort), f.body)
            case Quality("is_norm", (Var(name),)):
                f = values[name]
                size = op("norm", f.var) if wide else op("pnorm", f.var, INFINITY)
                values[name] = Binder("lambda", f.var, whole_space(f.var.sort), size)
            case Op("in", (Var(name), domain)) if domain == INTEGERS:
                values[name] = Var(name, INTEGER)
    for name, value in values.items():
        if isinstance(value, Binder) and value.domain == INTEGERS:
            values[name] = rewrite(value, _read_from_one)
        elif isinstance(value, Binder) and isinstance(value.body, Op) and value.body.kind == "at":
            sequence, index = value.body.args
            if isinstance(sequence.sort.element, Truth):  # there are no sequences of events
                event = op(">", op("at", Var(name, Sequence(REAL)), index), 0)
                values[name] = Binder("lambda", value.var, value.domain, event)
    return values


def _read_from_one(term):
    """A sequence starts at 1, so the integers are laid along it in turn."""
    if not isinstance(term, Op) or term.kind != "at":
        return term
    places = (add(op("abs", mul(2, each)), op("indicator", op("<=", each, 0))) for each in term.args[1:])
    return op("at", term.args[0], *places)


def problems(form: Form, *, without: str | None = None, wide: bool = False) -> list[Problem]:
    """One for each of its claims."""
    kept = [each for source, each in zip(form.given, form.hypotheses, strict=True) if source != without]
    values = _values(form, kept, wide)
    filling = Filling(with_dimensions(form, values.items()), lambda _: False)
    properties, hypotheses = {}, []
    for each in map(filling.requirement, kept):
        match each:
            case Quality(kind, (f, *size)) if kind in _OF_FUNCTIONS:
                properties.setdefault(by_name(f), []).append(Property(kind, *size))
                if kind in ("convex", "concave", "strongly_convex"):
                    properties.setdefault(f.domain, []).append(Property("convex"))
            case Quality("differentiable", (f, _)):
                properties.setdefault(by_name(f), []).append(Property("differentiable"))
            case Quality(kind, (matrix,)) if kind in _OF_MATRICES:
                properties.setdefault(matrix, []).append(Property(kind))
            case Quality("convex_set" | "closed_convex", (domain,)):
                properties.setdefault(domain, []).append(Property("convex"))
            case Quality("subgaussian", (value, proxy)):
                hypotheses.append(op("<=", power(sub(value, op("expectation", value)), 2), proxy))
            case Quality("all_subgaussian", (family, proxy)):
                spread = power(sub(family.body, op("expectation", family.body)), 2)
                hypotheses.append(Binder("forall", family.var, family.domain, op("<=", spread, proxy)))
            case Op("in", (_, Op("subdifferential", (name, _)))):  # the refuter finds those of convex functions
                properties.setdefault(name, []).append(Property("convex"))
                properties.setdefault(values["f"].domain, []).append(Property("convex"))
                hypotheses.append(each)
            case Op() | Binder():
                hypotheses.append(each)
    domains = {by_name(each): each.domain for each in values.values() if isinstance(each, Binder)}
    declarations = []
    for var in sorted(free_variables_of(filling.values.values()), key=lambda each: isinstance(each.sort, Function)):
        sort = element_sort_of(var)
        if isinstance(sort, Function):
            domain = op("maps", domains[var], REALS)
        elif isinstance(sort, SetOf):
            domain = op("subsets", whole_space(sort.element))
        else:
            is_size = var.name not in values or (var == COUNT and "I" in values)
            domain = integer_range(1) if is_size else whole_space(sort)
        randomness = Randomness() if var.name in form.lemma.letters.random else None
        declarations.append(Declaration(var, domain, tuple(dict.fromkeys(properties.get(var, ()))), randomness))
    context = Context(tuple(declarations), (), tuple(map(Hypothesis, hypotheses)))
    return [_posed(filling.term(claim), context) for claim in form.claims]


def _posed(claim, context):
    if claim.kind in RELATIONS:
        return pose(claim.args[0], claim.kind, claim.args[1], context)
    return pose(op("indicator", claim), "=", ONE, context)

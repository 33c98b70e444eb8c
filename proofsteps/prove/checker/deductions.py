"""The inferences that the checker knows: an instance of an entry, adding, cases, congruence, and going inside."""

from collections.abc import Iterable, Sequence

from proofsteps.language.applications import Quality, Requirement
from proofsteps.language.build import Operand, add, conjunction, mul, neg, op, sub, term_of
from proofsteps.language.operators import kinds_with
from proofsteps.language.operators.record import Is
from proofsteps.language.shapes import fits, matches, shape_of, sort_of
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import children, instance
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.library import ENTRIES
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.checker.qualities import is_met
from proofsteps.prove.checker.reading import read
from proofsteps.prove.engine.membership import membership
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, implies, is_number, kind_of, negated
from proofsteps.prove.engine.ways import Adding, Cases, Congruence, Deduction, Inside

Known = tuple[Term, ...]


class RefusedError(Exception):
    """A step does not give its claim."""


def confirm(step: Deduction, known: Known, scope: Scope) -> None:
    """The `known` statements hold in the scope."""
    claim = step.claim
    sort_of(claim)
    _require(scope.can_name(claim))
    if isinstance(step.by, Inside):
        claim, known, scope = _entered(claim, known, scope)
    given: list[Term] = []
    for each in step.given:
        given.append(derived(each, (*given, *known), scope))
    known = (*given, *known)
    match step.by:
        case Instance() as use:
            _require(_gives((stated(use, known, scope),), claim, scope))
        case Adding(factors):
            _require(_implies(_added(given, factors or [1] * len(given), known, scope), claim, scope))
        case Cases((*others, last)):
            _require(all(_gives(known, implies(each, claim), scope) for each in (*others, last)))
            denials = tuple(map(negated, others))
            _require(last in denials or scope.assuming(*denials).shows(last, hard=True))
        case Congruence():
            _require(kind_of(claim) == "=" and are_congruent(children(claim)[0], children(claim)[1], known, scope))
        case _:
            _require(_gives(known, claim, scope))


def _require(condition: bool) -> None:
    if not condition:
        raise RefusedError


def derived(given: Term | Instance | Deduction, known: Known, scope: Scope) -> Term:
    if isinstance(given, Instance):
        return stated(given, known, scope)
    if isinstance(given, Deduction):
        confirm(given, known, scope)
        return given.claim
    _require(scope.can_name(given) and _gives(known, given, scope))
    return given


def stated(use: Instance, known: Known, scope: Scope) -> Term:
    """What the entry says at this instance, if its hypotheses hold."""
    form = use.form
    _require(ENTRIES.get(form.lemma.name) is form.lemma)
    reading = read(form, use.values, use.average, scope)
    if (within := reading.within) is not scope:
        # What holds in some outcomes only says nothing of a mean.
        known = _at_the_variable(known, within) if within.bound and within.parent is scope else ()
    for wanted in map(reading.hypothesis, range(len(form.hypotheses))):
        _require(_gives(known, wanted, within, hard=use.effort == "hard" or bool(known)))
    return conjunction(*(reading.statement(part, ()) for part in range(len(form.claims))))


def _parts(claims: Iterable[Term]) -> Known:
    """Without conjunctions, and with the bounds for a membership of a range."""
    found: list[Term] = []
    for each in claims:
        match each:
            case Op("and", parts):
                found += _parts(parts)
            case Op("in", (member, Op("range") as domain)):
                found += (each, *_parts(filter(None, [membership(member, domain)])))
            case _:
                found.append(each)
    return tuple(found)


def _at_the_variable(known: Known, inner: Scope) -> Known:
    """With each `forall` at the scope's own variable, where that lies in its domain."""
    var, domain = inner.variable, inner.local[-1].domain
    fitting = (
        each for each in known if isinstance(each, Binder) and each.kind == "forall" and fits(var, each.var.sort)
    )
    whole = (each for each in fitting if each.var.sort != INTEGER or var.sort == INTEGER)
    found = (each for each in whole if each.domain == domain or inner.shows(op("in", var, each.domain)))
    return (*_parts(instance(each, var) for each in found), *known)


def _entered(claim: Term, known: Known, scope: Scope) -> tuple[Term, Known, Scope]:
    match claim:
        case Binder("forall"):
            inner, body = scope.inside(claim)
            return body, _at_the_variable(known, inner), inner
        case Op("or", (Op("not", (condition,)), conclusion)):
            inner, found = scope.assuming(condition), [condition]
            for each in known:
                match each:
                    case Op("or", (Op("not", (own,)), then)) if _gives((condition,), own, inner, hard=False):
                        found.append(then)
            return conclusion, (*_parts(found), *known), inner
    raise RefusedError


def _gives(known: Known, wanted: Requirement, scope: Scope, *, hard: bool = True) -> bool:
    """Whether it is one of the known statements, or follows from one of them, or is a side condition that is met."""
    if isinstance(wanted, Quality):
        return is_met(wanted, scope, hard=hard)
    known = _parts(known)
    if known and key(wanted) in map(key, known):
        return True
    match wanted:
        case Op("and", parts):
            return all(_gives(known, part, scope, hard=hard) for part in parts)
        case Binder("forall") | Op("or", (Op("not"), _)):
            body, known, inner = _entered(wanted, known, scope)
            return _gives(known, body, inner, hard=hard)
    return (
        any(_implies(each, wanted, scope, exactly=True) for each in known)
        or is_met(wanted, scope, hard=False)
        or any(_implies(each, wanted, scope) for each in known)
        or (hard and is_met(wanted, scope, hard=True))
    )


def _implies(claim: Term, wanted: Term, scope: Scope, *, exactly: bool = False) -> bool:
    """Of two relations, whose sides differ by the same amount, or by a slack of the right sign."""
    if not _is_comparison(claim) or not _is_comparison(wanted):
        return False
    (own, relation), (other, goal) = _below_zero(claim), _below_zero(wanted)
    if not matches(sort_of(own), sort_of(other)) or (goal == "=" and relation != "="):
        return False
    slack = "<" if goal == "<" != relation else "=" if goal == "=" else "<="
    for each in (own, neg(own))[: 1 + (relation == "=")]:
        if slack != "<" and scope.equal(other, each):
            return True
        if not exactly and is_number(each) and scope.shows(op(slack, other, each)):
            return True
    return False


def _is_comparison(claim: Term) -> bool:
    sides = children(claim) if kind_of(claim) in ("=", "<=", "<", ">=", ">") else ()
    return bool(sides) and all(shape_of(sort_of(each)) if kind_of(claim) == "=" else is_number(each) for each in sides)


def _below_zero(claim: Term) -> tuple[Term, str]:
    """(d, r), meaning `d r 0`, where r is =, <= or <."""
    relation = kind_of(claim)
    return sub(*children(claim)[:: -1 if ">" in relation else 1]), relation.replace(">", "<")


def _added(claims: Sequence[Term], factors: Sequence[Operand], known: Known, scope: Scope) -> Term:
    _require(len(claims) == len(factors) and all(map(_is_comparison, claims)))
    parts, relations = [], set()
    for (difference, relation), factor in zip(map(_below_zero, claims), map(term_of, factors), strict=True):
        _require(scope.can_name(factor) and is_number(factor))
        _require(relation == "=" or _gives(known, op(">=", factor, 0), scope))
        relations.add("<=" if relation == "<" and not _gives(known, op(">", factor, 0), scope) else relation)
        parts.append(mul(factor, difference))
    return op(next((each for each in ("<", "<=") if each in relations), "="), add(*parts), 0)


def are_congruent(first: Term, second: Term, known: Known, scope: Scope) -> bool:
    equation = op("=", first, second)
    if key(first) == key(second) or key(equation) in map(key, known) or has_equal_parts(first, second, known, scope):
        return True
    is_alike = matches(sort_of(first), sort_of(second))
    return is_alike and (scope.equal(first, second) or _gives(known, equation, scope, hard=False))


def has_equal_parts(first: Term, second: Term, known: Known, scope: Scope) -> bool:
    """Whether two terms have one head, and congruent parts."""
    if kind_of(first) != kind_of(second) or not kind_of(first):
        return False
    if isinstance(first, Binder) and isinstance(second, Binder):
        # Two minimisers of one function may differ.
        if first.kind in kinds_with(Is.OPTIMISER) or not matches(first.var.sort, second.var.sort):
            return False
        if not are_congruent(first.domain, second.domain, known, scope):
            return False
        inner, body = scope.inside(first)
        return are_congruent(body, instance(second, inner.variable), _at_the_variable(known, inner), inner)
    own, other = children(first), children(second)
    if kind_of(first) in EXPECTATIONS:
        known = known if scope.sure is scope else ()
        return list(map(key, own[1:])) == list(map(key, other[1:])) and are_congruent(
            own[0], other[0], known, scope.sure
        )
    is_alike = type(first) is type(second) and len(own) == len(other)
    return is_alike and all(are_congruent(*pair, known, scope) for pair in zip(own, other, strict=True))

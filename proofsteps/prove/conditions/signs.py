"""Side conditions, settled cheaply by the signs of factors and by linear arithmetic."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from proofsteps.language.build import TRUE
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.formulas import (
    ALWAYS,
    Constraint,
    Literal,
    certain_leaves,
    constraint,
    has_integer_monomials,
)
from proofsteps.prove.algebra.linear import contradiction
from proofsteps.prove.algebra.polynomials import Atom, Monomial, Poly
from proofsteps.prove.conditions.instances import instances
from proofsteps.prove.engine.facts import Fact
from proofsteps.prove.engine.membership import membership
from proofsteps.prove.engine.registry import REGISTRY, Bounds, Use
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.statements import comparison, formula
from proofsteps.prove.engine.syntax import EXPECTATIONS, negated
from proofsteps.prove.engine.work import Note, Notes
from proofsteps.prove.guessing.arguments import may_apply

Known = tuple[Constraint | Literal, Notes]
_MOST_CONSTRAINTS = 40
_ROUNDS = 2


def shows(claim: Term, scope: Scope) -> bool:
    if compared := comparison(claim, scope):
        return holds(*compared, scope)
    match claim:
        case Op("true" | "false"):
            return claim.kind == "true"
        case Op("and", parts):
            return all(scope.shows(part) for part in parts)
        case Op("or", parts):
            return any(scope.shows(part) for part in parts) or _is_stated(claim, scope)
        case Op("not", (part,)) if negated(part) != claim:
            return scope.shows(negated(part))
        case Binder("forall"):
            inner, body = scope.inside(claim)
            return inner.shows(body)
        case Op("in", (member, domain)):
            if (plain := membership(member, scope.simplified(domain))) is not None:
                return scope.shows(plain)
    wanted = formula(claim, scope)
    if isinstance(wanted, Constraint):
        return holds(wanted.poly, wanted.relation, scope)
    return wanted == ALWAYS or _is_known(wanted, claim, scope) or _follows(claim, scope)


def _is_stated(claim: Term, scope: Scope) -> bool:
    for fact in scope.facts:
        if fact.claim == claim and not fact.variables and scope.shows(fact.guard):
            scope.work.trail += fact.notes
            return True
    return False


def _is_known(wanted: object, claim: Term, scope: Scope) -> bool:
    subject = claim.args[0] if isinstance(claim, Op) and claim.kind == "in" else claim
    for fact in _facts_about(subject, scope, (subject,)):
        for leaf, notes in _certain(fact, scope):
            if leaf == wanted:
                scope.work.trail += notes
                return True
    return False


def _follows(claim: Term, scope: Scope) -> bool:
    """Statements that are not about numbers, such as membership of a convex set, have rules of their own."""
    for use in REGISTRY.conditions:
        if getattr(claim, "kind", "") in use.kinds and scope.work.attempt(
            partial(scope.work.once, (use, claim), partial(use.run, claim, scope), False)
        ):
            scope.note(use.rule)
            return True
    return False


def holds(poly: Poly, relation: str, scope: Scope) -> bool:
    """Whether `poly relation 0` is shown, for >=, >, = or !=."""
    if poly.constant is not None:
        return constraint(poly, relation) == ALWAYS
    return scope.remembered((poly, relation), lambda: _holds(poly, relation, scope))


def _holds(poly: Poly, relation: str, scope: Scope) -> bool:
    if relation == "=":
        return holds(poly, ">=", scope) and holds(-poly, ">=", scope)
    if relation == "!=":
        return scope.work.attempt(lambda: _has_no_zero_factor(poly, scope))
    methods = (_by_terms, _by_elimination, _by_factors)
    if any(scope.work.attempt(partial(method, poly, relation, scope)) for method in methods):
        return True
    return relation == ">" and holds(poly, ">=", scope) and _is_stated_nonzero(poly, scope)


def _has_no_zero_factor(poly: Poly, scope: Scope) -> bool:
    number, factors = factored(poly)
    for atom, exponent in factors:
        value = Poly.of(atom)
        if exponent > 0 and not (
            holds(value, ">", scope) or holds(-value, ">", scope) or _is_stated_nonzero(value, scope)
        ):
            return False
    return bool(number)


def _is_stated_nonzero(poly: Poly, scope: Scope) -> bool:
    wanted = {atom for atom, exponent in factored(poly)[1] if exponent > 0}
    for atom in poly.atoms[:2]:
        for known, notes in about(atom, scope):
            if isinstance(known, Constraint) and wanted.issubset(known.nonzero_factors):
                scope.work.trail += notes
                return True
    return False


def sign_of(monomial: Monomial, scope: Scope, *, strict: bool) -> int:
    """1 or -1 if the monomial is shown to have that sign, where 0 passes unless `strict`; otherwise 0."""
    sign = 1
    for atom, exponent in monomial:
        if exponent.denominator != 1 or exponent % 2 == 0:
            if strict and exponent > 0 and not holds(Poly.of(atom), "!=", scope):
                return 0
        elif not holds(Poly.of(atom), ">" if strict and exponent > 0 else ">=", scope):
            if not holds(-Poly.of(atom), ">" if strict and exponent > 0 else ">=", scope):
                return 0
            sign = -sign
    return sign


def _by_terms(poly: Poly, relation: str, scope: Scope) -> bool:
    """Each term has the right sign; or the one atom has a bound that is enough, which spares reading other facts."""
    if len(poly.atoms) == 1 and set(poly.terms) <= {(), ((poly.atoms[0], 1),)}:
        for known, notes in _stream(poly.atoms[0], scope):
            if isinstance(known, Constraint) and known.poly.atoms == poly.atoms and _gives(known, poly, relation):
                scope.work.trail += notes
                return True
        return False
    if not all(sign_of(monomial, scope, strict=False) * each > 0 for monomial, each in poly):
        return False
    return relation == ">=" or any(sign_of(monomial, scope, strict=True) for monomial, _ in poly)


@lru_cache(maxsize=1 << 12)
def _gives(known: Constraint, poly: Poly, relation: str) -> bool:
    """Most side conditions are as plain as n ≥ 1 gives n > 0, and come up in step after step."""
    return bool(contradiction([known, _denial(poly, relation)]))


def _denial(poly: Poly, relation: str) -> Constraint:
    denial = constraint(-poly, ">" if relation == ">=" else ">=")
    assert isinstance(denial, Constraint)
    return denial


def _by_elimination(poly: Poly, relation: str, scope: Scope) -> bool:
    known: dict[Constraint, Notes] = {}
    for monomial, coefficient in poly:
        found = list(_on_monomial(monomial, scope, beside=poly)) if monomial else []
        if monomial and not any(
            each.relation == "=" or each.poly.terms[monomial] * coefficient > 0 for each, _ in found
        ):
            return False
        known = dict(reversed(found)) | known
    seen = {(), *poly.terms}
    for _ in range(_ROUNDS):
        fresh = sorted({monomial for each in known for monomial in each.poly.terms} - seen)
        seen.update(fresh)
        for each, notes in (found for monomial in fresh for found in _on_monomial(monomial, scope)):
            if len(known) < _MOST_CONSTRAINTS:
                known.setdefault(each, notes)
    scope.work.spend(len(known) // 4)
    listed = sorted(known, key=lambda each: any(note.label for note in known[each]))
    if not (core := contradiction([*listed, _denial(poly, relation)])):
        return False
    scope.work.trail += [note for place in sorted(core) if place < len(listed) for note in known[listed[place]]]
    return True


def signed(monomial: Monomial, scope: Scope) -> tuple[Constraint, Notes] | None:
    """The sign of a product, as sharply as it is shown."""
    found = None
    for relation in (">=", ">"):
        sign, notes = scope.work.recorded(partial(sign_of, monomial, scope, strict=relation == ">"))
        if not sign:
            break
        found = Constraint(Poly({monomial: Fraction(sign)}), relation), notes
    return found


def is_product(monomial: Monomial) -> bool:
    return len(monomial) > 1 or any(exponent != 1 for _, exponent in monomial)


def _on_monomial(monomial: Monomial, scope: Scope, beside: Poly | None = None) -> Iterator[tuple[Constraint, Notes]]:
    """`beside` is the polynomial in question, if the monomial is one of its own."""
    if beside is not None and is_product(monomial) and (sign := signed(monomial, scope)):
        yield sign
        if beside.offset:
            yield from _beside_one(monomial, scope)
    for known, notes in about(monomial[0][0], scope):
        if isinstance(known, Constraint) and known.relation != "!=" and monomial in known.poly.terms:
            yield known, notes


def _beside_one(monomial: Monomial, scope: Scope) -> Iterator[tuple[Constraint, Notes]]:
    """A product of factors that are all at least 1 is at least 1, and likewise for factors between 0 and 1."""
    for side in (1, -1):

        def on_that_side(side: int = side) -> bool:
            return all(
                holds(Poly.of(atom), ">=", scope)
                and holds((Poly.of(atom) - 1) * (side if e > 0 else -side), ">=", scope)
                for atom, e in monomial
            )

        found, notes = scope.work.recorded(on_that_side)
        if found:
            yield Constraint((Poly({monomial: Fraction(1)}) - 1) * side, ">="), notes


def _by_factors(poly: Poly, relation: str, scope: Scope) -> bool:
    if len(poly.terms) == 1:
        return False
    number, factors = factored(poly)
    if len(factors) == 1 and factors[0][1] == 1:
        return False
    return sign_of(factors, scope, strict=relation == ">") * number > 0


def about(atom: Atom, scope: Scope) -> list[Known]:
    """What is known outright of this atom."""
    return scope.remembered(("about", atom), lambda: list(_stream(atom, scope)))


def _stream(atom: Atom, scope: Scope) -> Iterator[Known]:
    """The cheapest first, so that a caller that is soon content pays little."""
    for use in REGISTRY.bounds_of(atom.kind):
        for fact in bounds_of(atom, use, scope):
            yield from _certain(fact, scope)
    mentioned = free_variables(atom.term)
    for fact in _facts_about(atom.term, scope, [var for var in scope.variables if var in mentioned]):
        for known, notes in _certain(fact, scope):
            if isinstance(known, Constraint) and atom in known.poly.atoms:
                yield known, notes


def bounds_of(atom: Atom, use: Use[Bounds], scope: Scope) -> list[Fact]:
    home = scope.home(atom.term)
    home = home.sure if atom.kind in EXPECTATIONS else home

    def compute() -> list[Fact]:
        claims, notes = home.work.recorded(lambda: list(use.run(atom.term, home)))
        return [part for claim in claims for part in Fact(claim, (Note(use.rule.name), *notes)).parts()]

    return home.remembered((use, atom), lambda: home.work.once((home, use, atom), compute, []))


def _facts_about(term: Term, scope: Scope, others: Sequence[Term]) -> Iterator[Fact]:
    variables = frozenset(free_variables(term))
    named = variables.difference(scope.variables)
    is_index = isinstance(term, Var) and term.sort == INTEGER
    for fact in scope.facts if variables else ():
        if is_index and not _may_bound(fact, term, scope):
            continue
        if not fact.variables:
            if variables <= scope.mentioned(fact):
                yield fact
        elif (not named or not named.isdisjoint(scope.mentioned(fact))) and may_apply(fact, term, others, scope):
            yield from scope.remembered(("instances", fact, term), partial(_listed, fact, term, others, scope))


def _may_bound(fact: Fact, index: Term, scope: Scope) -> bool:
    """Most facts mention an index only to read a sequence, and say nothing of the index itself."""
    exposed = _exposed(fact.claim)
    return index in exposed or any(var in fact.variables or scope.context.definitions_of(var) for var in exposed)


@lru_cache(maxsize=1 << 12)
def _exposed(term: Term) -> frozenset[Var]:
    if isinstance(term, Op) and term.kind not in ("at", "entry", "apply"):
        return frozenset().union(*map(_exposed, term.args))
    return frozenset((term,) if isinstance(term, Var) else ())


def _listed(fact: Fact, term: Term, others: Sequence[Term], scope: Scope) -> list[Fact]:
    return list(instances(fact, (term,), others, scope))


def _certain(fact: Fact, scope: Scope) -> list[Known]:
    def compute() -> list[Known]:
        def read() -> list[Constraint | Literal]:
            if not scope.shows(fact.guard):
                return []
            compared = comparison(fact.claim, home)
            if compared and compared[1] == "!=" and compared[0].atoms and has_integer_monomials(compared[0]):
                return [Constraint(*compared)]
            return certain_leaves(formula(fact.claim, home))

        leaves, notes = scope.work.recorded(read)
        return [(leaf, fact.notes + notes) for leaf in leaves]

    if fact.variables or getattr(fact.claim, "kind", "") == "or":
        return []
    home = scope.home(fact.claim if fact.guard == TRUE else fact.claim_and_guard)
    keeper = home if fact.guard == TRUE else scope
    return keeper.remembered(fact, lambda: scope.work.once((keeper, fact), compute, []))

r"""Steps that hold if a plainer comparison does: `\approx` of equals, `\ne`, `\to`, coordinates and optimisers."""

from collections.abc import Iterator
from dataclasses import replace

from proofsteps.context.modes.congruences import has_modulus
from proofsteps.context.modes.restating import Row, is_plain, new_name
from proofsteps.context.modes.wording import limits_in, words_of
from proofsteps.language.build import INFINITY, ONE, TRUE, add, integer_range, mul, neg, num, op, sub
from proofsteps.language.chains import Step
from proofsteps.language.context import Context, Declaration, Guess, Hypothesis
from proofsteps.language.messages.readings import Guessed, Restated
from proofsteps.language.messages.verdicts import Reason, Unreadable
from proofsteps.language.modes import Confirmation
from proofsteps.language.opaque import SLOT, is_opaque, pattern_of
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.problem import relevant, without_facts
from proofsteps.language.sorts import INTEGER, REAL, Scalar, Vector
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, free_variables_of, instance, rewrite, subterms
from proofsteps.read.document.display.both_signs import count_double_signs, with_sign
from proofsteps.read.formula.syntax.scope import known_sort
from proofsteps.read.formula.syntax.spelling import words

_HOLD_OF_EQUALS = (r"\equiv", r"\approx", r"\simeq", r"\cong", r"\propto")
_UNEQUAL = (r"\ne", r"\neq")
_TENDS = (r"\to", r"\rightarrow", r"\longrightarrow")
_COUNTS = ("n", "N", "T")
_ENTIRE = words("e pi exp range binomial factorial")


def confirmations(steps: list[Step], row: Row) -> Iterator[tuple[int, Confirmation]]:
    for place, plain in row.equations((*_HOLD_OF_EQUALS, *_UNEQUAL, *_TENDS)):
        sign = steps[place].relation
        if plain.claim and sign in _HOLD_OF_EQUALS:
            yield from ((place, each) for each in plain.confirmations)
            yield place, Confirmation(Restated.EQUATION(), plain.claim, plain.context)
        elif plain.claim and (found := _apart(plain, row) if sign in _UNEQUAL else _as_a_limit(plain, row)):
            yield place, found
    yield from _one_of_two_signs(row)
    for place, step in enumerate(steps):
        if not step.sides or step.relation != "=" or step.corollaries:
            continue
        found = _by_objectives(*step.sides, step.context) if is_plain(step) else _as_real(step)
        if found := found or _by_coordinates(step):
            yield place, found


def _one_of_two_signs(row: Row) -> Iterator[tuple[int, Confirmation]]:
    """`x = 1 ± 2` may as well give a margin of error."""
    chain = row.chain
    if [link.relation for link in chain.links] != ["="] or sum(count_double_signs(s.tokens) for s in chain.sides) != 1:
        return
    signed = (tuple(replace(each, tokens=with_sign(each.tokens, way)) for each in chain.sides) for way in (0, 1))
    (upper,), (lower,) = (row.read(replace(chain, sides=sides)) for sides in signed)
    if is_plain(upper) and upper.claim and lower.claim and free_variables(upper.claim.args[0]):
        gaps = (sub(*each.args) for each in (upper.claim, lower.claim))
        if all(isinstance(known_sort(side), Scalar) for side in upper.claim.args):
            yield 0, Confirmation(Restated.EITHER_SIGN(), op("=", mul(*gaps), 0), upper.context)


def _apart(plain: Step, row: Row) -> Confirmation | None:
    if has_modulus(row.chain):
        return None
    if not plain.sides or not isinstance(sort := known_sort(gap := sub(*plain.sides)), Scalar | Vector):
        return None
    distance = op("abs" if isinstance(sort, Scalar) else "norm", gap)
    return Confirmation(Restated.APART(), op(">", distance, 0), plain.context, needs_proof=True)


def _as_a_limit(plain: Step, row: Row) -> Confirmation | None:
    """As its one count grows. Any name that may vary with the count, though that does not show, rules this out."""
    assert plain.sides
    (left, right), context = plain.sides, plain.context
    counts = [var for var in free_variables(left) if var.name in _COUNTS]
    others = [var for var in free_variables_of(plain.sides) if var not in counts]
    if len(counts) != 1 or counts[0] in free_variables(right) or not all(_is_constant(var, context) for var in others):
        return None
    tied = (free_variables(each.claim) for each in context.hypotheses)
    if any(counts[0] in names and not set(others).isdisjoint(names) for names in tied):
        return None
    beside = (words_of(each) for link in row.chain.links for each in link.conditions)
    named = [each for words in (row.around.own, *beside) for each in limits_in(words)]
    earlier = [each for each in (*row.around.settled, *row.around.mentioned) if each.name == counts[0].name]
    if any(each.name != counts[0].name or each.point != r"\infty" for each in named or earlier):
        return None
    claim = op("=", Binder("limit", counts[0], INFINITY, left), right)
    guess = Hypothesis(TRUE, guess=Guess(Guessed.TO_INFINITY(name=counts[0].name), plain.span), span=plain.span)
    return Confirmation(Restated.AS_A_LIMIT(), claim, context.assuming(guess)) if known_sort(claim) else None


def _is_constant(var: Var, context: Context) -> bool:
    is_parameter = var.sort == REAL and var.name.lstrip("\\").isalpha() and var.name.islower()
    return is_parameter and not context.definitions_of(var) and not context.is_random(var)


def _as_real(step: Step) -> Confirmation | None:
    """What is made of sums, products, quotients and exponentials is an identity of complex numbers if of real ones."""
    reason = step.preset.reason if step.preset else None
    why = reason.part("why") if reason and reason.kind is Reason.NOT_READ else None
    if getattr(why, "kind", None) is not Unreadable.COMPLEX or not step.claim:
        return None
    context = relevant(without_facts(step.context), step.claim.args)
    is_free = all(each.claim == TRUE for each in context.hypotheses) and not any(
        each.properties for each in context.declarations
    )
    is_analytic = all(_is_analytic(part) for side in step.claim.args for part in subterms(side))
    return Confirmation(Restated.AS_REAL(), step.claim, context) if is_free and is_analytic else None


def _is_analytic(term: Term) -> bool:
    match term:
        case Op("pow", (base, exponent)):
            return base == Op("e") or known_sort(exponent) == INTEGER
        case Op(kind) | Binder(kind):
            return kind in kinds_with(Is.RATIONAL | Is.ACCUMULATION | Is.LOOKUP) or kind in _ENTIRE
    return not (isinstance(term, Var) and is_opaque(term.name))


def _by_coordinates(step: Step) -> Confirmation | None:
    """Lists of numbers as vectors. They may as well be intervals, inner products or common divisors."""
    sides = tuple(rewrite(side, _as_vector) for side in step.sides or ())
    claim = op("=", *sides)
    return (
        Confirmation(Restated.COORDINATES(), claim, step.context) if sides != step.sides and known_sort(claim) else None
    )


def _as_vector(term: Term) -> Term:
    match term:
        case Op("tuple", (*items,)):
            pass
        case Op("apply", (Var(name), *items)) if is_opaque(name) and _is_list(pattern_of(name)):
            pass
        case Op("mul", (*scales, left, right)) if all(isinstance(known_sort(each), Vector) for each in (left, right)):
            return mul(*scales, op("inner", left, right))
        case _:
            return term
    are_numbers = all(isinstance(known_sort(each), Scalar) for each in items)
    return op("matrix", num(len(items)), ONE, *items) if are_numbers else term


def _is_list(pattern: str) -> bool:
    rest = SLOT.sub("", pattern)
    return rest.replace(",", "") == "[]" or (rest.count(",") > 1 and rest.replace(",", "") == r"\langle\rangle")


def _by_objectives(left: Term, right: Term, context: Context) -> Confirmation | None:
    """Two objectives have the same optimisers if they differ by a constant, after what keeps the order is taken off."""
    if not (isinstance(left, Binder) and isinstance(right, Binder)):
        return None
    if not {left.kind, right.kind} <= kinds_with(Is.OPTIMISER) or left.domain != right.domain:
        return None
    objectives = [
        _bare(each.body if each.kind == left.kind else neg(each.body), each.var, context) for each in (left, right)
    ]
    (one_sign, one), (other_sign, other) = objectives
    if _has_logarithm(one) != _has_logarithm(other):
        one, other = _without_logarithm(one), _without_logarithm(other)
    points = []
    for _ in range(2):
        points.append(new_name(left.var.name if left.var.name[0] != "(" else "v", left.var.sort, context))
        context = context.declaring(Declaration(points[-1], left.domain))
    gaps = (
        mul(sign, sub(*(instance(replace(binder, body=body), point) for point in points)))
        for binder, sign, body in ((left, one_sign, one), (right, other_sign, other))
    )
    return Confirmation(Restated.OBJECTIVES(), op("=", *gaps), context)


def _bare(objective: Term, var: Var, context: Context) -> tuple[int, Term]:
    """With its sign apart, and without constant terms and positive factors."""
    match objective:
        case Op("neg", (inner,)):
            sign, bare = _bare(inner, var, context)
            return -sign, bare
        case Op("add", parts) if len(kept := [each for each in parts if var in free_variables(each)]) == 1:
            return _bare(add(*kept), var, context)
        case Op("mul", (first, *rest)) if _is_positive(first, var, context):
            return _bare(mul(*rest), var, context)
        case Op("div", (top, bottom)) if _is_positive(bottom, var, context):
            return _bare(top, var, context)
    return 1, objective


def _is_positive(term: Term, var: Var, context: Context) -> bool:
    """Wherever it has a value."""
    match term:
        case Num(value):
            return value > 0
        case Op("div", (Num(value), Op("pow", (_, Num(2))) | Op("mul", (Num(2), Op("pow", (_, Num(2))))))):
            return value > 0 and var not in free_variables(term)
        case Op("div" | "mul", parts):
            return all(_is_positive(each, var, context) for each in parts)
        case Var() if term != var and term in context.declared:
            return context.declared[term].domain == integer_range(1)
    return False


def _has_logarithm(term: Term) -> bool:
    return any(isinstance(part, Op) and part.kind == "log" for part in subterms(term))


def _without_logarithm(objective: Term) -> Term:
    return children(objective)[0] if isinstance(objective, Op) and objective.kind == "log" else objective

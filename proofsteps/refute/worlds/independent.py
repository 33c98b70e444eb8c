"""That one of many independent continuous variables is large, as a product: together they are out of reach."""

from functools import partial

from proofsteps.language.build import at, integer_range, op, sub
from proofsteps.language.context import Context
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Binder, Num, Op, Term
from proofsteps.language.variables import free_variables, rewrite, subterms


def draw_by_draw(term: Term, context: Context) -> Term:
    has_density = any(
        isinstance(law := each.randomness and each.randomness.law, Op) and law.kind in kinds_with(Is.WITH_DENSITY)
        for each in context.declarations
    )
    return rewrite(term, partial(_as_product, context)) if has_density else term


def _as_product(context: Context, term: Term) -> Term:
    match term:
        case Op("expectation", (Op("indicator", (event,)),)) if (union := _as_union(event, context)) and _is_apart(
            union, context
        ):
            missed = sub(1, op("expectation", op("indicator", union.body)))
            return sub(1, Binder("product", union.var, union.domain, missed))
    return term


def _as_union(event: Term, context: Context) -> Binder | None:
    match event:
        case Binder("exists"):
            return event
        case Op(">" | ">=" as sign, (Binder("max", var, Op("range", (Num(1), last)) as domain, body), level)):
            is_never_empty = any(each.var == last and each.domain == integer_range(1) for each in context.declarations)
            if is_never_empty and var not in free_variables(level):
                return Binder("exists", var, domain, op(sign, body, level))
    return None


def _is_apart(union: Binder, context: Context) -> bool:
    """Whether each event reads nothing random but its own entry of one independent sequence."""
    draws = context.random_variables(union.body)
    if len(draws) != 1 or not isinstance(union.domain, Op) or union.domain.kind != "range":
        return False
    randomness, own = context.declared[draws[0]].randomness, at(draws[0], union.var)
    is_nested = any(isinstance(part, Binder) for part in subterms(union.body))
    rest = rewrite(union.body, lambda part: union.var if part == own else part)
    is_independent = randomness is not None and draws[0] in randomness.independent_group
    return is_independent and not (is_nested or context.is_random(rest) or context.is_random(union.domain))

"""A hypothesis for all that it is meant of."""

from collections.abc import Container, Iterator

from proofsteps.context.symbols import Known
from proofsteps.language.build import INDICES, ONE, ZERO, conjunction, for_every, op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables, subterms
from proofsteps.read.document.tokens import texts

_COUNTERS = frozenset("ijkstnm")


def indices_in(term: Term) -> list[Var]:
    """The free whole numbers that stand in a subscript."""
    reads = (part for part in subterms(term) if isinstance(part, Op) and part.kind in kinds_with(Is.ELEMENT))
    inside = {var for part in reads for index in part.args[1:] for var in free_variables(index)}
    return [var for var in free_variables(term) if var in inside and var.sort == INTEGER]


def general_names(known: Known, claim: Term, present: Container[Var]) -> list[Var]:
    """Those that it quantifies, and its indices, unless it speaks of the one index that is `present` in the lines."""
    saying = known.fact.saying
    if saying.is_particular:
        return []
    named = {text for each in saying.quantifiers for text in _names_bound(texts(each))}
    is_standing = known.fact.is_listed or (saying.role == "given" and not saying.place.in_proof)
    indices = [
        var
        for var in indices_in(claim)
        if (is_standing and var.name in _COUNTERS)
        or (var not in present and saying.role != "supposed" and not var.name.isupper())
    ]
    if known.fact.is_listed:  # the n of x_n is where the list ends
        indices = [var for var in indices if var.name == "i"]
    calls = (part for part in subterms(claim) if isinstance(part, Op) and part.kind == "apply")
    points = {each for part in calls for each in part.args[1:] if is_standing and isinstance(each, Var)}
    named |= {each.name for each in points if each not in present and len(each.name) == 1}
    return [var for var in free_variables(claim) if var in indices or (var.name in named and whole_space(var.sort))]


def _names_bound(spelled: tuple[str, ...]) -> Iterator[str]:
    r"""The x and y of `x, y \in K`, and the i of `1 \le i \le n`."""
    signs = [place for place, text in enumerate(spelled) if text in (r"\le", r"\leq", "<")]
    start = signs[0] + 1 if len(signs) > 1 else 0
    for text in spelled[start:]:
        if text in (r"\in", "=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq", r"\ne", r"\neq", "_"):
            return
        yield text


def quantified(known: Known, claim: Term, general: list[Var]) -> Term:
    ranges = [part for each in known.ranges for part in (each.args if _kind(each) == "and" else (each,))]  # type: ignore[union-attr]
    for var in reversed(general):
        own = [each for each in ranges if var in free_variables(each)]
        ranges = [each for each in ranges if each not in own]
        if var in indices_in(claim) and all(_is_usual_range(each, var) for each in own):
            claim = for_every(var, claim, INDICES)
            continue
        sets = [each for each in own if isinstance(each, Op) and each.kind == "in" and each.args[0] == var]
        domain = sets[0].args[1] if sets else whole_space(var.sort)
        assert domain is not None
        if conditions := [each for each in own if each not in sets[:1]]:
            domain = Binder("filter", var, domain, conjunction(*conditions))
        claim = for_every(var, claim, domain)
    return claim


def _kind(term: Term) -> str:
    return term.kind if isinstance(term, Op) else ""


def _is_usual_range(bound: Term, var: Var) -> bool:
    """From the first index, and up to the last that is reached."""
    match bound:
        case Op("in", (_, Op("range", (low, _)))) | Op(">=", (Var(), low)) if low in (ZERO, ONE):
            return True
    return bound in (op("<=", ZERO, var), op("<=", ONE, var)) or (_kind(bound) in ("<", "<=") and bound.args[0] == var)  # type: ignore[union-attr]

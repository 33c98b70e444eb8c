"""Gives each step of a chain its mode, from a second reading in which the chain is a plain one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain as chained

from proofsteps.context.modes import (
    approximations,
    blocks,
    chances,
    complex_numbers,
    congruences,
    differential_equations,
    likely,
    matrix_orders,
    observations,
    pairs,
    proportions,
    quantifiers,
    sets,
    solutions,
    wording,
)
from proofsteps.context.modes.antiderivatives import with_antiderivatives
from proofsteps.context.modes.confirming import densities, finite_ranges, sufficient, trimming
from proofsteps.context.modes.matrix_roots import with_roots
from proofsteps.context.modes.restating import Row, other_readings, read_plainly
from proofsteps.context.modes.wording import Tending, Wording
from proofsteps.language.chains import RELATIONS, Step
from proofsteps.language.context import Context
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.messages.verdicts import Reason, Unreadable
from proofsteps.language.modes import Limit, Meaning, Mode, Rate
from proofsteps.language.problem import relevant
from proofsteps.language.sorts import Scalar
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.read.document.model import TokenChain
from proofsteps.read.document.tokens import texts, tokenize
from proofsteps.read.formula import rates

_BY_TERMS = (blocks, differential_equations, observations)
_BY_SIGN = (approximations, congruences, quantifiers, matrix_orders, pairs, proportions, sets, solutions)


def with_modes(
    steps: list[Step], chain: TokenChain, around: Wording, read: Callable[[TokenChain], list[Step]]
) -> list[Step]:
    row = Row(chain, around, read)
    steps = with_antiderivatives(steps, row)
    by_terms = (*(each.modes(steps) for each in _BY_TERMS), complex_numbers.modes(steps, around))
    modes = chained(*by_terms, *(each.modes(row) for each in _BY_SIGN))
    restated = {place: mode for place, mode in modes if mode}
    steps = [replace(step, mode=mode) if (mode := restated.get(place)) else step for place, step in enumerate(steps)]
    for place, plainer in chained(
        sufficient.confirmations(steps, row),
        densities.confirmations(steps),
        finite_ranges.confirmations(steps),
        trimming.confirmations(steps, row),
    ):
        steps[place] = replace(steps[place], confirmations=(plainer, *steps[place].confirmations))
    steps = list(map(with_roots, steps))
    beside = [wording.words_of(each) for link in chain.links for each in link.conditions]
    is_likely = any(map(chances.speaks_of_chance, (around.own, *beside)))
    has_letter = any(rates.LETTERS.intersection(texts(side.tokens)) for side in chain.sides)
    is_on_event = bool(around.event or around.recalled) and any(map(likely.is_random, steps))
    if not (is_likely or is_on_event or has_letter or any(link.relation in rates.SIGNS for link in chain.links)):
        return steps
    found = []
    for place, (step, plain) in enumerate(zip(steps, read(_plain(chain)), strict=True)):
        mode = None
        if _is_usable(plain) and plain.claim:
            if step.relation in rates.SIGNS or _has_own_symbol(plain.claim, plain.context):
                mode = None if is_likely else _as_rate(step.relation, plain, around, beside)
            else:
                has_chance = not around.event and any(map(chances.chance_in, (around.own, *beside)))
                mode = likely.on_an_event(plain, around) if is_on_event and not has_chance else None
                mode = mode or (likely.with_its_chance(plain, chain, place, around) if is_likely else None)
        if is_likely and step.mode:
            step = replace(step, mode=None)  # it is not claimed in every outcome
        found.append(replace(step, mode=mode) if mode else step)
    return found


def _plain(chain: TokenChain) -> TokenChain:
    def says_more(words: str) -> bool:
        return not wording.only_names_a_limit(words) and not chances.speaks_of_chance(words)

    links = (
        replace(
            link,
            relation=rates.SIGNS.get(link.relation, link.relation),
            conditions=tuple(each for each in link.conditions if says_more(wording.words_of(each))),
        )
        for link in chain.links
    )
    return replace(chain, links=tuple(links))


def _is_usable(plain: Step) -> bool:
    reason = plain.preset and plain.preset.reason
    is_rate = reason and reason.kind is Reason.NOT_READ and reason.part("why") == Unreadable.ASYMPTOTIC()
    return (not reason or bool(is_rate)) and plain.relation in RELATIONS and not plain.corollaries


def _has_own_symbol(claim: Term, context: Context) -> bool:
    """Whether O and its kin occur, and the author has given them no other meaning."""
    symbols = [var for var in free_variables(claim) if rates.is_symbol(var)]
    is_taken = any(
        context.definitions_of(var) or (var in context.declared and not context.declared[var].guess) for var in symbols
    )
    return rates.has_symbol(claim) and not is_taken


def _as_rate(sign: str, plain: Step, around: Wording, beside: Sequence[str]) -> Mode | None:
    nearest = [each for words in beside for each in wording.limits_in(words)]
    named = _first_said(nearest, wording.limits_in(around.own), around.settled)

    def meant(claim: Op, context: Context, tendings: Sequence[Tending] = named) -> Meaning:
        rate = rates.rate_of(claim.args[0], sign if sign in rates.SIGNS else claim.kind, claim.args[1])
        context = _without_symbols(context)
        limits = _limits(tendings, rate, context) if rate else None
        is_vague = limits is None or (sign == r"\sim" and not limits)
        return Meaning(replace(rate, limits=limits or ()) if rate and not is_vague else None, context)

    assert plain.claim
    if (meaning := meant(plain.claim, plain.context)).claim is None:
        return None
    rivals = list(other_readings(plain, meant))
    if (earlier := meant(plain.claim, plain.context, _first_said(named, around.mentioned))) != meaning:
        rivals.append(replace(earlier, note=Alternative.EARLIER_LIMIT()))
    return Mode(meaning, tuple(rivals), rivals_cover_guesses=_has_one_variable(plain.claim, meaning.context))


def _has_one_variable(claim: Op, context: Context) -> bool:
    """In an expansion of a formula with one plain variable, nothing is left for the text to say."""
    names = {var for var in free_variables(claim) if not rates.is_symbol(var)}
    left, right = claim.args
    is_expansion = isinstance(left, Op | Binder) and isinstance(right, Op) and right.kind == "add"
    is_plain = all(isinstance(var.sort, Scalar) and not context.definitions_of(var) for var in names)
    return is_expansion and is_plain and len(names) == 1


def _first_said(*groups: Iterable[Tending]) -> list[Tending]:
    """Of each name, what the first group to speak of it says."""
    found: list[Tending] = []
    for group in groups:
        names = {each.name for each in found}
        found += dict.fromkeys(each for each in group if each.name not in names)
    return found


def _limits(tendings: Sequence[Tending], rate: Rate, context: Context) -> tuple[Limit, ...] | None:
    """None if a limit is not read, or a name has two."""
    names = {var.name: var for var in relevant(replace(context, hypotheses=()), rate.sides).declared}
    found = []
    for each in tendings:
        if (var := names.get(each.name)) is not None:
            point = read_plainly(tokenize(each.point), context)
            if point is None or not isinstance(var.sort, Scalar) or context.definitions_of(var):
                return None
            found.append(Limit(var, point, each.side))
    moving = {each.var for each in found}
    is_clear = len(moving) == len(found) and all(moving.isdisjoint(free_variables(each.point)) for each in found)
    return tuple(found) if is_clear else None


def _without_symbols(context: Context) -> Context:
    kept = (each for each in context.declarations if not (each.guess and rates.is_symbol(each.var)))
    sure = (each for each in context.hypotheses if not (each.guess and _doubts_a_symbol(each.guess.reason)))
    return Context(tuple(kept), context.definitions, tuple(sure))


def _doubts_a_symbol(reason: Message[Guessed]) -> bool:
    """O(a + b) is no product."""
    return reason.kind is Guessed.CALLED and rates.is_symbol(Var(reason.part("name")))

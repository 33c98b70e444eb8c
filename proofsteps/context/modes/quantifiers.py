r"""`\forall` declares its names. After `\exists`, the least gap between the sides is below 0, and must not be above."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from proofsteps.context.modes.restating import Row, is_plain, mode_of
from proofsteps.context.modes.wording import words_of
from proofsteps.context.prose.sayings import spelt_at
from proofsteps.language.build import REALS, neg, op
from proofsteps.language.chains import RELATIONS
from proofsteps.language.context import Context, Declaration
from proofsteps.language.messages.readings import Alternative, Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import REAL, SetOf
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.read.document.tokens import Tokens, span_of, spell
from proofsteps.read.formula.syntax.scope import known_sort

_SOME = re.compile(r"(?:\\exists|for some)(?![a-zA-Z!]) *(?P<range>.+)")
_RANGE = re.compile(r"\\?[a-zA-Z]+ *(?:\\in(?![a-z])|[<>]|\\[lg]eq?(?![a-z]))[^:$]+")
_CONTINUOUS = kinds_with(Is.POLYNOMIAL) | {"exp", "sin", "cos", "abs"}


def modes(row: Row) -> Iterator[tuple[int, Mode | None]]:
    if row.chain.universal and not (row.around.sets_a_condition or row.chain.inference.statements):
        for place, step in enumerate(row.read(row.chain)):
            if is_plain(step) and step.context.guesses and not all(each.guess for each in step.context.declarations):
                yield place, mode_of(step, partial(_for_all, row.chain.universal))
    yield from _for_some(row)


def _for_all(universal: tuple[Tokens, ...], claim: Op, context: Context) -> Meaning:
    """Only where that leaves nothing to guess."""
    spans = set(map(span_of, universal))
    stated = (part for each in context.hypotheses if each.span in spans for part in _conjuncts(each.claim))
    sets = {each.args[0]: each.args[1] for each in stated if isinstance(each, Op) and each.kind == "in"}
    guessed = (each.var for each in context.declarations if each.guess and each.var in sets)
    placed = [Declaration(var, sets[var]) for var in guessed if known_sort(sets[var]) == SetOf(var.sort)]
    declared = context.declaring(*placed)
    return Meaning(None if declared.guesses else (Part(Restated.FOR_ALL(), claim),), declared)


def _conjuncts(claim: Term) -> tuple[Term, ...]:
    return claim.args if isinstance(claim, Op) and claim.kind == "and" else (claim,)


def _for_some(row: Row) -> Iterator[tuple[int, Mode | None]]:
    """Quantifiers before the first "there is" stay conditions. After the formula, their order is not clear."""
    chain, link = row.chain, row.chain.links[0]
    first = next((place for place, each in enumerate(link.conditions) if _SOME.fullmatch(words_of(each))), None)
    if first is None or len(chain.links) > 1 or link.relation not in RELATIONS or chain.inference.statements:
        return
    is_ordered = all(each[0].span.start < link.span.start for each in link.conditions) or len(link.conditions) == 1
    prefix = list(map(_as_optimum, link.conditions[first:]))
    if not is_ordered or not all(prefix):
        return
    left, right = (side.tokens for side in chain.sides[:: -1 if link.relation[0] == ">" else 1])
    opening, middle, closing = (spelt_at(left[0], each) for each in ("".join(prefix) + "((", ") - (", "))"))
    sides = (
        replace(chain.sides[0], tokens=(*opening, *left, *middle, *right, *closing)),
        replace(chain.sides[1], tokens=spelt_at(left[0], "0")),
    )
    below = replace(link, relation="<", conditions=link.conditions[:first])
    (plain,) = row.read(replace(chain, sides=sides, links=(below,)))
    if not is_plain(plain) or not isinstance(least := plain.left, Binder):
        return
    is_exact = len(prefix) == 1 and link.relation in kinds_with(Is.STRICT)
    enough, needed = [op("<", least, 0)], op("<" if is_exact else "<=", least, 0)
    is_partial = link.relation == "=" and not _is_continuous(least)
    if link.relation == "=":
        if len(prefix) > 1:
            return
        needed = op("<=", replace(least, body=op("abs", least.body)), 0)
        enough = [needed] if is_partial else [*enough, op("<", replace(least, body=neg(least.body)), 0)]
    meaning, weaker = (
        Meaning(tuple(Part(Restated.LEAST_GAP(), each) for each in claims), plain.context)
        for claims in (enough, [needed])
    )
    notes = [*(each.note for each in plain.rivals), *[Alternative.A_CONDITION()] * row.around.sets_a_condition]
    unread = (Meaning(None, plain.context, each) for each in notes)
    yield 0, Mode(meaning, (replace(weaker, note=Alternative.ATTAINED()), *unread), is_partial)


def _as_optimum(condition: Tokens) -> str:
    some = _SOME.fullmatch(words_of(condition))
    written = some["range"] if some else spell(condition)
    return rf"\{'inf' if some else 'sup'}_{{{written}}}" if _RANGE.fullmatch(written) else ""


def _is_continuous(least: Binder) -> bool:
    """On an interval, so that between a value below 0 and one above there is a root."""
    is_interval = least.domain == REALS or (isinstance(least.domain, Op) and least.domain.kind == "interval")
    return least.var.sort == REAL and is_interval and _is_smooth_in(least.var, least.body)


def _is_smooth_in(var: Var, term: Term) -> bool:
    match term:
        case Op("pow", (Op("e"), part)):
            return _is_smooth_in(var, part)
        case Op("pow", (part, Num(count))) if count.denominator == 1 and count > 0:
            return _is_smooth_in(var, part)
        case Op(kind, parts) if kind in _CONTINUOUS and kind != "pow":
            return all(_is_smooth_in(var, each) for each in parts)
    return term == var or var not in free_variables(term)

r"""A comparison after `\exists`: the least gap between its sides is below 0, and where it fails that is above 0."""

import re
from collections.abc import Iterator
from dataclasses import replace

from proofsteps.context.modes.restating import Row, is_plain
from proofsteps.context.modes.wording import words_of
from proofsteps.context.prose.sayings import spelt_at
from proofsteps.language.build import REALS, neg, op
from proofsteps.language.chains import RELATIONS
from proofsteps.language.messages.readings import Alternative, Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import REAL
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.read.document.tokens import Tokens, spell

_SOME = re.compile(r"(?:\\exists|for some)(?![a-zA-Z!]) *(?P<range>.+)")
_RANGE = re.compile(r"\\?[a-zA-Z]+ *(?:\\in(?![a-z])|[<>]|\\[lg]eq?(?![a-z]))[^:$]+")
_CONTINUOUS = kinds_with(Is.POLYNOMIAL) | {"exp", "sin", "cos", "abs"}


def modes(row: Row) -> Iterator[tuple[int, Mode | None]]:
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
    unread = (Meaning(None, plain.context, each.note) for each in plain.rivals)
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

"""A step about random variables that is said to hold with some probability, or on some event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from proofsteps.context.modes import chances
from proofsteps.context.modes.chances import Chance
from proofsteps.context.modes.restating import other_readings, read_plainly
from proofsteps.context.modes.wording import Wording, words_of
from proofsteps.language.build import conjunction, op, sub
from proofsteps.language.chains import RELATIONS, Step
from proofsteps.language.context import Context, Declaration
from proofsteps.language.messages.readings import Alternative, Restated
from proofsteps.language.modes import Joint, Meaning, Mode, Part
from proofsteps.language.operators import OPERATORS
from proofsteps.language.sorts import INTEGER, TRUTH
from proofsteps.language.terms import Binder, Num, Op, Term
from proofsteps.language.variables import free_variables
from proofsteps.read.document.model import Link, TokenChain
from proofsteps.read.document.tokens import spell, tokenize
from proofsteps.read.formula.syntax.scope import known_sort

_Bound = tuple[TokenChain, int]  # a link, by its place in its chain
_MOST_BOUNDS = 4


def beside(link: Link) -> str:
    return ", ".join(filter(chances.speaks_of_chance, map(words_of, link.conditions)))


def is_random(step: Step) -> bool:
    return step.claim is not None and step.context.is_random(step.claim)


def on_an_event(plain: Step, around: Wording) -> Mode | None:
    """ "This event" is the one on which the last likely bounds hold, or a part of it."""
    if not plain.claim or plain.context.guesses or not is_random(plain):
        return None
    if around.event:
        event = read_plainly(tokenize(rf"\{{{around.event.latex}\}}"), plain.context, as_statement=True)
    else:
        stated = _read([each for chain in around.recalled for each in _links(chain)], plain.context)
        event = conjunction(*stated) if stated else None
    if event is None or known_sort(event) != TRUTH or not plain.context.is_random(event):
        return None
    if around.event and not around.event.is_clear:
        is_named = any(var.sort == TRUTH for var in free_variables(event))
        return Mode(Meaning(None, plain.context)) if is_named else None

    def meant(claim: Op, context: Context) -> Meaning:
        within = op("<=", op("indicator", event), op("indicator", claim))
        return Meaning((Part(Restated.ON_EVENT(event=event), within),), context)

    smaller = [Meaning(None, plain.context, Alternative.SMALLER_EVENT())] * (not around.event)
    return Mode(meant(plain.claim, plain.context), (*smaller, *other_readings(plain, meant)))


def with_its_chance(plain: Step, chain: TokenChain, place: int, around: Wording) -> Mode | None:
    """The bounds of one sentence share its probability, so each is judged together with those before it."""
    assert plain.claim
    own = beside(chain.links[place])
    words = own or ", ".join((around.own, *filter(None, map(beside, chain.links))))
    index, start = _index(plain, chain.links[: place + 1], around)
    context = _with(index, plain.context)
    if all(context.declared[var].guess for var in context.random_variables(plain.claim)):
        return None
    if context.guesses:
        return Mode(Meaning(None, context))
    chance = None if chances.may_be_of_another(words) else chances.chance_in(words)

    def meant(given: Sequence[Term], over: Declaration | None, claim: Term, context: Context) -> Meaning:
        return _meaning(chance, conjunction(*given, claim), over, _with(index, context))

    alone = partial(meant, (), None)
    bounds = [each for other in around.chains or (chain,) for each in _links(other)]
    has_more = chances.speaks_of_several(around.own) or any(_conditions(link) for link in chain.links[: place + 1])
    # Bounds may be unlikely together, though each is likely.
    is_shared = chance is not None and chance.is_denied and (has_more or len(bounds) > 1 or "and" in words.split())
    changed = [Meaning(None, context, Alternative.OTHER_CHANCE())] * (is_shared or not (own or around.is_direct))
    mode = Mode(alone(plain.claim, context), (*changed, *other_readings(plain, alone)))
    earlier = bounds[: bounds.index((chain, place))] if (chain, place) in bounds else []
    earlier = [(other, at) for other, at in earlier if not own or beside(other.links[at]) == own]
    over = index if chance and (own or start > chance.start or "simultaneous" in around.own) else None
    given = _read(earlier, context)
    if given is None or around.is_inline or (has_more and not index):
        return replace(mode, is_partial=True)
    if not (given or over) or not chance or chance.is_denied:
        return mode
    joint = partial(meant, given, over)
    is_sure = not own and not chances.keeps_apart(around.own) and not mode.rivals
    before = _meaning(chance, conjunction(*given), over, context) if given else None
    return replace(mode, joint=Joint(joint(plain.claim, context), before, is_sure))


def _links(chain: TokenChain) -> Iterator[_Bound]:
    return ((chain, place) for place in range(len(chain.links)))


def _conditions(link: Link) -> list[str]:
    return [spell(each) for each in link.conditions if not chances.speaks_of_chance(words_of(each))]


def _read(bounds: Sequence[_Bound], context: Context) -> list[Op] | None:
    """Those that are random, but for equations, which stand or fall alone. None if one is not a plain comparison."""
    found: list[Op] = []
    for chain, place in bounds[-_MOST_BOUNDS - 1 :]:
        link = chain.links[place]
        if link.relation not in RELATIONS or link.defines or chain.no_claim or chain.inference.statements:
            return None
        left, right = (read_plainly(side.tokens, context) for side in chain.sides[place : place + 2])
        if not (left and right) or _conditions(link) or len(bounds) > _MOST_BOUNDS:
            return None
        found.append(op(link.relation, left, right))
    return [each for each in found if each.kind != "=" and context.is_random(each)]


def _index(plain: Step, links: Sequence[Link], around: Wording) -> tuple[Declaration | None, int]:
    """The one index of the step that is said to range over a set, and where in the sentence that is said."""
    assert plain.claim
    context = plain.context
    stated = [
        *chances.ranges_in(around.own),
        *((each, len(around.own)) for link in links for each in _conditions(link)),
    ]
    names = {var.name: var for var in free_variables(plain.claim) if var.sort == INTEGER and var in context.declared}
    if len(stated) != 1:
        return None, 0
    ((written, start),) = stated
    if var := names.get(written.strip()):
        found = None if context.declared[var].guess else context.declared[var]
    else:
        total = read_plainly(tokenize(rf"\sum_{{{written}}} 1"), context)
        var = names.get(total.var.name) if isinstance(total, Binder) else None
        found = Declaration(var, total.domain) if var and isinstance(total, Binder) else None
    is_bound = any(var in free_variables(each.claim) and not each.guess for each in context.hypotheses)
    is_free = found and found.domain and not (is_bound and not context.declared[found.var].guess)
    return (found, start) if is_free else (None, 0)


def _with(index: Declaration | None, context: Context) -> Context:
    """Its range takes the place of all that was guessed of it."""
    if index is None:
        return context
    kept = tuple(each for each in context.hypotheses if index.var not in free_variables(each.claim))
    return replace(context, hypotheses=kept).declaring(index)


def _meaning(chance: Chance | None, event: Term, over: Declaration | None, context: Context) -> Meaning:
    level = chance and read_plainly(tokenize(chance.latex), context)
    if not chance or not level or context.is_random(level) or (over and over.var in free_variables(level)):
        return Meaning(None, context)
    failure = event if chance.is_denied else _opposite(event)
    if over and over.domain:
        failure = Binder("exists", over.var, over.domain, failure)
    bound = _rest(level) if chance.is_least else level
    return Meaning(op("<" if chance.is_strict else "<=", op("probability", failure), bound), context)


def _opposite(event: Term) -> Term:
    assert isinstance(event, Op)
    if event.kind == "and":
        return op("or", *map(_opposite, event.args))
    return op(OPERATORS[event.kind].negation or "", *event.args)


def _rest(chance: Term) -> Term:
    match chance:
        case Op("add", (Num(1), Op("neg", (rest,)))):
            return rest
    return sub(1, chance)

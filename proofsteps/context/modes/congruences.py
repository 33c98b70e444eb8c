r"""`a \equiv b \pmod{m}`, of whole numbers: the sides leave the same remainder."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from proofsteps.context.modes.restating import Row, is_plain, mode_of, new_name
from proofsteps.context.prose.sayings import spelt_at
from proofsteps.language.build import INTEGERS, REALS, ZERO, add, mul, op, sub
from proofsteps.language.context import Context, Declaration, Guess, Hypothesis
from proofsteps.language.messages.readings import Alternative, Excuse, Guessed, Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER, REAL
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, substitute, subterms
from proofsteps.read.document.model import Link, Side, TokenChain
from proofsteps.read.document.tokens import Tokens, spell
from proofsteps.read.formula.syntax.scope import known_sort

_WORD = r"(?:\\[pb]?mod(?![a-z])|\\(?:text|mathrm|operatorname)\{ ?mod(?:ulo)? ?\})"
_MODULUS = re.compile(rf"\( ?{_WORD}(?P<inside>.+)\)|{_WORD}(?P<after>.+)")
_SPACES = re.compile(r"\\[ ,;:]|~")
_LONGEST = 30
_SIGNS = ("=", r"\equiv")


def modes(row: Row) -> Iterator[tuple[int, Mode | None]]:
    """One modulus serves for the whole chain. It is read as a further side, so that its names are the chain's."""
    for place, plain in row.equations((r"\mid",)):
        if plain.claim:
            divisor, multiple = plain.claim.args
            condition = [Meaning(None, plain.context, Alternative.A_CONDITION())] * row.around.sets_a_condition
            congruent = replace(plain, left=multiple, right=ZERO, rivals=())
            yield place, mode_of(congruent, partial(_of_remainders, divisor), *condition)
    chain = _with_modulus_apart(row.chain)
    written = {modulus: each for link in chain.links for each in link.conditions if (modulus := _modulus(each))}
    if len(written) != 1:
        return
    ((modulus, tokens),) = written.items()
    links = [
        replace(
            link,
            relation="=" if link.relation in _SIGNS else link.relation,
            conditions=tuple(each for each in link.conditions if not _modulus(each)),
        )
        for link in chain.links
    ]
    last = Side(spelt_at(tokens[0], modulus), tokens[0].span)
    *steps, further = row.read(replace(chain, sides=(*chain.sides, last), links=(*links, Link("=", last.span))))
    if not further.sides or not _is_whole(further.sides[1], further.context):
        return
    restate = partial(_of_remainders, further.sides[1])
    needed = [each for each in further.context.declarations if each.var in free_variables(further.sides[1])]
    for place, (link, step) in enumerate(zip(chain.links, steps, strict=True)):
        is_congruence = link.relation == r"\equiv" or (link.relation == "=" and any(map(_modulus, link.conditions)))
        if is_congruence and is_plain(step) and step.claim:
            context = step.context.declaring(*(each for each in needed if each.var not in step.context.declared))
            kept = (each for each in context.hypotheses if not (each.guess and _is_about_the_sign(each.guess)))
            context = replace(context, hypotheses=tuple(kept))
            powers = [Hypothesis(op(">=", each, 0)) for each in _exponents(step.claim)]
            rival = replace(restate(step.claim, context.assuming(*powers)), note=Alternative.WHOLE_POWERS())
            yield place, mode_of(replace(step, context=context), restate, *[rival] * bool(powers))


def has_modulus(chain: TokenChain) -> bool:
    return any(_modulus(each) for link in chain.links for each in link.conditions)


def _with_modulus_apart(chain: TokenChain) -> TokenChain:
    r"""After `\equiv`, a `\bmod m` that ends the chain is no operation."""
    link, side = chain.links[-1], chain.sides[-1]
    starts = (place for place in range(1, len(side.tokens))[-_LONGEST:] if _modulus(side.tokens[place:]))
    if link.relation != r"\equiv" or not (place := next(starts, 0)):
        return chain
    link = replace(link, conditions=(*link.conditions, side.tokens[place:]))
    side = replace(side, tokens=side.tokens[:place])
    return replace(chain, links=(*chain.links[:-1], link), sides=(*chain.sides[:-1], side))


def _modulus(condition: Tokens) -> str | None:
    found = _MODULUS.fullmatch(_SPACES.sub(" ", spell(condition)).strip())
    return (found["inside"] or found["after"]).strip() if found else None


def _is_about_the_sign(guess: Guess) -> bool:
    return guess.reason == Guessed.EXCUSED(excuse=Excuse.CONGRUENCE())


def _of_remainders(modulus: Term, claim: Op, context: Context) -> Meaning:
    if claim.kind != "=" or not all(_is_whole(each, context) for each in claim.args):
        return Meaning(None, context)
    guessed = (var for var in free_variables(op("tuple", claim, modulus)) if var.sort == REAL)
    context = context.assuming(*(Hypothesis(op("in", var, INTEGERS)) for var in guessed))
    gap, context = _by_multiples(sub(*claim.args), context)
    return Meaning((Part(Restated.REMAINDERS(modulus=modulus), op("=", op("mod", gap, modulus), 0)),), context)


def _by_multiples(gap: Term, context: Context) -> tuple[Term, Context]:
    """Where a ≡ b (mod m) is assumed, a is b + m k for a whole k."""
    for each in context.hypotheses:
        match each.claim:
            case Op("=", (Op("mod", (Op("add", (Var() as name, Op("neg", (rest,)))), modulus)), Num(0))):
                if name.sort == INTEGER and name not in free_variables_of((rest, modulus)):
                    count = new_name("k", INTEGER, context)
                    value = add(rest, mul(modulus, count))
                    stated = replace(each, claim=op("=", name, value), name=each.label)
                    hypotheses = tuple(stated if other is each else other for other in context.hypotheses)
                    context = replace(context.declaring(Declaration(count, INTEGERS)), hypotheses=hypotheses)
                    gap = substitute(gap, {name: value})
    return gap, context


def _is_whole(term: Term, context: Context) -> bool:
    """A quotient or a power -1 is an inverse modulo m, and no fraction. A name of unknown kind is taken to be whole."""
    match term:
        case Var(_, sort) if sort == REAL:
            found = context.declared.get(term)
            is_called_real = found and found.is_placed and found.domain == REALS
            return bool(found and found.guess) and not is_called_real and not context.definitions_of(term)
        case Op("pow", (_, Op("neg"))):
            return False
        case Op(kind, parts) if kind in kinds_with(Is.POLYNOMIAL | Is.OF_A_COUNT) or kind == "pow":
            return all(_is_whole(each, context) for each in parts)
        case Binder(kind, _, Op("range"), body) if kind in kinds_with(Is.ACCUMULATION):
            return _is_whole(body, context)
    return known_sort(term) == INTEGER


def _exponents(claim: Op) -> list[Term]:
    powers = (part.args[1] for part in subterms(claim) if isinstance(part, Op) and part.kind == "pow")
    free = set(free_variables(claim))
    return [each for each in dict.fromkeys(powers) if not isinstance(each, Num) and free >= set(free_variables(each))]

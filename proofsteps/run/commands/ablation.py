"""Notes with one hypothesis taken away, to see what it was for."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import replace

from proofsteps.language.build import REALS, TRUE
from proofsteps.language.chains import Chain, Claim, Induction, Notes, Step
from proofsteps.language.context import Context, Declaration, Hypothesis
from proofsteps.language.printing import latex, text
from proofsteps.language.source import InputError
from proofsteps.language.terms import Binder, Op

_TYPED = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "_": "", "-": ""})

# The names that it goes by, the first being the one to show, and the context that lacks it.
_Option = tuple[tuple[str, ...], Context]


def without(notes: Notes, name: str) -> tuple[Notes, list[str]]:
    """The notes without what goes by this name, and what that is called in reports."""
    dropping = _Dropping(_plain(name))
    items = tuple(dropping.claim(item) if isinstance(item, Claim) else dropping.chain(item) for item in notes.items)
    if not dropping.dropped:
        known = difflib.get_close_matches(name, dropping.known, n=12, cutoff=0)
        choices = f"its hypotheses are: {'; '.join(known)}" if known else "it has none"
        raise InputError(f"{notes.file} has no hypothesis `{name}`; {choices}")
    return replace(notes, items=items), list(dropping.dropped)


def _plain(name: str) -> str:
    return re.sub(r"[\s{}]|\\left|\\right|(?<=\\[lgn]e)q", "", name).translate(_TYPED)


class _Dropping:
    def __init__(self, name: str) -> None:
        self.name = name
        self.known: dict[str, None] = {}
        self.dropped: dict[str, None] = {}
        self.contexts: dict[Context, Context] = {}

    def context(self, context: Context) -> Context:
        if context not in self.contexts:
            self.contexts[context] = context
            for names, rest in _options(context):
                self.known[names[0]] = None
                if self.name in map(_plain, names):
                    self.dropped[names[0]] = None
                    self.contexts[context] = self.context(rest)
                    break
        return self.contexts[context]

    def step(self, step: Step) -> Step:
        cites = tuple(replace(each, claim=self.claim(each.claim)) for each in step.cites)
        grounds = step.grounds and replace(step.grounds, context=self.context(step.grounds.context))
        mode = step.mode and step.mode.mapped(self.context)
        plainer = tuple(replace(each, context=self.context(each.context)) for each in step.confirmations)
        context = self.context(step.context)
        return replace(step, context=context, cites=cites, grounds=grounds, mode=mode, confirmations=plainer)

    def chain(self, chain: Chain) -> Chain:
        return replace(chain, steps=tuple(map(self.step, chain.steps)))

    def claim(self, claim: Claim) -> Claim:
        proof = claim.proof
        if isinstance(proof, Induction):
            proof = replace(proof, base=self.chain(proof.base), step=self.chain(proof.step))
        elif proof is not None:
            proof = self.chain(proof)
        return replace(claim, statement=self.step(claim.statement), proof=proof)


def _options(context: Context) -> Iterator[_Option]:
    for hypothesis in (each for each in context.hypotheses if not (each.guess and each.claim == TRUE)):
        rest = tuple(each for each in context.hypotheses if each != hypothesis)
        yield _names(hypothesis), replace(context, hypotheses=rest)
    for declaration in context.declarations:
        for names, weaker in _weakenings(declaration):
            yield names, context.declaring(weaker)


def _names(hypothesis: Hypothesis) -> tuple[str, ...]:
    claim = body = hypothesis.claim
    while isinstance(body, Binder) and body.kind == "forall":
        body = body.body
    line = (f"line {hypothesis.span.line}",) if hypothesis.span else ()
    name = hypothesis.name if isinstance(hypothesis.name, str) else text(claim)
    return name, text(claim), text(body), latex(claim), *line


def _weakenings(declaration: Declaration) -> Iterator[tuple[tuple[str, ...], Declaration]]:
    """A declaration also assumes things: properties, independence and bounds."""
    name, randomness = text(declaration.var), declaration.randomness
    for each in declaration.properties:
        rest = tuple(other for other in declaration.properties if other != each)
        kind = each.kind.replace("_", " ")
        yield (f"{name} is {kind}", f"{name} {kind}", kind), replace(declaration, properties=rest)
    if randomness and randomness.independent_group:
        dependent = replace(randomness, independent_group=())
        yield ("independence", "independent"), replace(declaration, randomness=dependent)
    if isinstance(declaration.domain, Op) and declaration.domain.kind == "interval":
        names = (f"the bounds on {name}", name, declaration.var.name)
        yield (*names, *_bounds(declaration, declaration.domain)), replace(declaration, domain=REALS)


def _bounds(declaration: Declaration, interval: Op) -> Iterator[str]:
    """As in `η > 0`."""
    low, _, closed, _ = interval.args
    bound = Op(">=" if closed == Op("true") else ">", (declaration.var, low))
    yield from (text(bound), latex(bound))

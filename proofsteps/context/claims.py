"""Claims in a document: the `claim`, `prove` and `use` directives."""

import re
from dataclasses import dataclass, replace

from proofsteps.language.build import INDICES, REALS
from proofsteps.language.chains import Chain, Citation, Claim, Induction, Step, composed
from proofsteps.language.context import Context
from proofsteps.language.sorts import INTEGER, SetOf
from proofsteps.language.source import InputError
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.read.directives.define import define_of, value_of
from proofsteps.read.directives.heads import variable_of
from proofsteps.read.directives.mathematics import UndeclaredError, stated, undeclared_cause
from proofsteps.read.directives.syntax import Command, nearest
from proofsteps.read.formula.notation.binding.sets import whole_set
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.grouping import grouped
from proofsteps.read.formula.syntax.pieces import UnreadableError


@dataclass
class OpenClaim:
    """A claim whose proof may still be to come."""

    name: str
    statement: Step
    group: str | None
    chain: Chain | None = None
    base: Chain | None = None
    step: Chain | None = None
    counter: tuple[Var, int] | None = None
    last_part: Command | None = None

    def claim(self) -> Claim:
        if self.base and self.step and self.counter:
            return Claim(self.name, self.statement, Induction(*self.counter, self.base, self.step), self.group)
        return Claim(self.name, self.statement, self.chain, self.group)

    @property
    def half_induction(self) -> Chain | None:
        return None if self.base and self.step else self.base or self.step


class Claims:
    def __init__(self) -> None:
        self.by_name: dict[str, OpenClaim] = {}

    def state(self, command: Command, chain: Chain) -> OpenClaim:
        """A chain of one step is a statement. A longer one claims what it says of its ends, and is its own proof."""
        if not command.name or command.words:
            raise command.error("a claim needs a name in quotes, and nothing else")
        if command.name in self.by_name:
            raise InputError(f'there is already a claim "{command.name}"', command.span)
        first, last = chain.steps[0], chain.steps[-1]
        relation = composed(*(step.relation for step in chain.steps))
        if relation is None:
            raise InputError("the signs of the next chain claim nothing of its ends", command.span)
        claim = OpenClaim(command.name, first, chain.group)
        if last is not first:
            source = first.source and last.source and (first.source[0], last.source[1])
            context = first.context.declaring(*last.context.declarations)
            claim.statement = Step(first.left, relation, last.right, context, command.span, source=source)
            claim.chain = chain
        self.by_name[claim.name] = claim
        return claim

    def named(self, command: Command) -> OpenClaim:
        """The claim that a directive names; without a name, the last one."""
        if not self.by_name:
            raise InputError("no `claim` comes before this", command.span)
        name = command.name or next(reversed(self.by_name))
        if name not in self.by_name:
            raise InputError(
                f'no claim "{name}" comes before this; the nearest is "{nearest(name, self.by_name)}"', command.span
            )
        return self.by_name[name]

    def prove(self, command: Command, chain: Chain) -> tuple[OpenClaim, str]:
        """Makes the chain a part of a proof, and says which: "chain", "base" or "step"."""
        claim = self.named(command)
        part = re.match(r"base\b|step$|$", command.words)
        if part is None:
            raise command.error(f"`{command.words}` is no part of a proof")
        role = part[0] or "chain"
        if getattr(claim, role) or (claim.chain if part[0] else claim.base or claim.step):
            raise InputError(f'"{claim.name}" has this part of its proof already', command.span)
        if role == "base":
            claim.counter = _counter(replace(command, tokens=command.tokens[len(role) :]), claim.statement.context)
        setattr(claim, role, chain)
        claim.last_part = command
        return claim, role

    def citation(self, command: Command, context: Context) -> Citation:
        claim = self.named(command)
        if command.words and not re.match(r"with\b", command.words):
            raise command.error("values follow the word `with`")
        try:
            values = [_value(each, claim.statement.context, context) for each in _assignments(command)]
        except UndeclaredError as error:
            raise InputError(undeclared_cause(error.var), command.span) from error
        except UnreadableError as error:
            raise command.error(error.cause) from error
        return Citation(claim.claim(), tuple(values))


def _counter(command: Command, context: Context) -> tuple[Var, int]:
    try:
        term = stated(command, grouped(command.tokens), context, Parser.event).term
    except UnreadableError as error:
        raise command.error(error.cause) from error
    match term:
        case Op("=", (Var() as var, Num(start))) if (
            var.sort == INTEGER and var in context.declared and start.denominator == 1
        ):
            return Var(var.name, var.sort), int(start)
    raise command.error("a base case gives a whole number to a declared integer of the claim")


def _assignments(command: Command) -> list[Command]:
    """The parts between the commas that no bracket encloses."""
    tokens = command.tokens[len("with") :]
    cuts, depth = [-1], 0
    for place, token in enumerate(tokens):
        depth += (token.text in ("{", "(", "[", r"\{", r"\langle")) - (token.text in ("}", ")", "]", r"\}", r"\rangle"))
        cuts += [place] * (token.text == "," and depth == 0)
    ends = [*cuts[1:], len(tokens)]
    return [replace(command, tokens=tokens[start + 1 : end]) for start, end in zip(cuts, ends, strict=True) if tokens]


def _value(command: Command, own: Context, context: Context) -> tuple[Var, Term]:
    """A name of the claim, and what `name = value` puts for it."""
    define = define_of(command)
    var = variable_of(define.head.key, own) or variable_of(define.head.as_one_name().key, own)
    if var is None:
        raise InputError(f"the claim has no name {define.head.labelled}", command.span)
    if var.name != define.head.name:
        define = replace(define, head=define.head.as_one_name(), counters=())
    if isinstance(var.sort, SetOf):
        found = stated(command, define.body, context, Parser.set)
        found.require_declared()
        return var, found.term
    counters, parameters, body = value_of(define, context)
    for parameter in reversed(parameters):
        body = Binder("lambda", parameter, whole_set(parameter.sort) or REALS, body)
    for counter in reversed(counters):
        body = Binder("sequence", counter, INDICES, body)
    match body:
        case Binder("sequence", counter, _, Op("at", (Var() as sequence, index))) if index == counter:
            return var, sequence
    return var, body

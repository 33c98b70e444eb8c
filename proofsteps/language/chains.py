"""What the readers deliver: steps in chains, claims with their proofs, and the file that holds them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, cast, get_args

from proofsteps.language.context import Context, Declaration, Hypothesis
from proofsteps.language.evidence import Evidence
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Alternative, Excuse
from proofsteps.language.messages.verdicts import Warned
from proofsteps.language.modes import Confirmation, Mode
from proofsteps.language.operators import OPERATORS
from proofsteps.language.source import InputError, Span
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.verdicts import Judgement, Verdict

Relation = Literal["=", "<=", "<", ">=", ">"]
RELATIONS: tuple[Relation, ...] = get_args(Relation)
FLIPPED: dict[Relation, Relation] = {each: cast("Relation", OPERATORS[each].converse) for each in RELATIONS}


def composed(*relations: str) -> Relation | None:
    """What a chain of these links says of its ends; None if it says nothing."""
    signs = set(relations)
    if not signs.issubset(RELATIONS) or len({OPERATORS[sign].direction for sign in signs - {"="}}) > 1:
        return None
    return next((sign for sign in RELATIONS[::-1] if sign in signs), "=")


@dataclass(frozen=True, slots=True)
class Unread:
    """A side that the reader refused: its source, and what stopped it."""

    source: str
    cause: str
    span: Span | None = field(default=None, compare=False, repr=False)


Side = Term | Unread


@dataclass(frozen=True, slots=True)
class Citation:
    """A claim used at an instance. Variables of the claim without a value here stand for themselves."""

    claim: Claim
    values: tuple[tuple[Var, Term], ...] = ()


@dataclass(frozen=True, slots=True)
class Circumstances:
    """What the text tells of a step whose context was guessed, for weighing a failure.

    `excuse` says why it need not hold: an equation to be solved, a proof by contradiction. It `is_lone` if no step
    comes before or after it.
    """

    excuse: Message[Excuse] | None = None
    is_lone: bool = False


@dataclass(frozen=True, slots=True)
class Framing:
    """How the text presents a step, for deciding whether it may be rewritten.

    It `is_mistake` if it is shown as wrong on purpose, and `is_near_mistake` if something in its passage is.
    It `is_asserted` if the author is seen to state it, and `is_exercise` if it is handed to the reader.
    `premise` has words, not read as a hypothesis, that it may rest on, such as "in a Boolean ring".
    It `is_given` if it is brought up as a hypothesis or an equation, and `has_reason` if words justify it.
    `reservation` has the words that say that it need not hold as it stands, such as "solve" or "with probability".
    `conditions` are the statements in the sentences around it, in LaTeX.
    """

    is_mistake: bool = False
    is_near_mistake: bool = False
    is_asserted: bool = True
    is_exercise: bool = False
    premise: str = ""
    is_given: bool = False
    has_reason: bool = False
    reservation: str = ""
    conditions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Variant:
    """Another statement that a step's text may make, or also makes. Without a `claim` it is beyond the judges.

    `note` says which. Its context is the step's, with some more and `without` some hypotheses.
    """

    note: Message[Alternative]
    claim: Op | None = None
    declaring: tuple[Declaration, ...] = ()
    assuming: tuple[Hypothesis, ...] = ()
    without: tuple[Term, ...] = ()

    def context_from(self, context: Context) -> Context:
        kept = tuple(each for each in context.hypotheses if each.claim not in self.without)
        new = (each for each in self.declaring if each.var not in context.declared)
        return Context((*context.declarations, *new), context.definitions, (*kept, *self.assuming))


@dataclass(frozen=True, slots=True)
class Corollary:
    """What a step says besides, such as the converse of an equivalence. Unless `is_sure`, it may not be meant."""

    variant: Variant
    is_sure: bool = True


@dataclass(frozen=True, slots=True)
class Source:
    """A chain that a step may lean on, by the places of its signs."""

    signs: tuple[Span, ...]
    is_cited: bool = False


@dataclass(frozen=True, slots=True)
class Trust:
    """How far a context from the text may be relied on. Of the `open_names` the text may know more than was read.

    Of its hypotheses, some are `granted`: asserted, or made without loss of generality. By others a name is `chosen`,
    as in "take i < k". The names that are `supposed` have been given a value or a range for one case.
    At its place, the text has `restricted` a name to some values, and which ones was not read.
    """

    open_names: tuple[Var, ...] = ()
    granted: tuple[Term, ...] = ()
    chosen: tuple[Term, ...] = ()
    supposed: tuple[Var, ...] = ()
    restricted: tuple[tuple[Var, Span | None], ...] = ()


@dataclass(frozen=True, slots=True)
class Grounds:
    """What a step may lean on if it does not hold by itself. `context` has all the facts that are in force there.

    The `sources` are only proposed, the likeliest first. The step `is_derived` if the text says that it comes from
    other lines, and `is_conclusion` if it is what a proof sets out to show, or sums up its cases or its induction.
    """

    context: Context
    sources: tuple[Source, ...] = ()
    trust: Trust = Trust()
    in_proof: bool = False
    is_derived: bool = False
    by_induction: bool = False
    is_conclusion: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    """One link. `relation` is a Relation, or the LaTeX of a sign that we do not check; `span` is that sign's.

    `preset` is a verdict that the reader has settled, with its reason: "assumed" for a definition, "unchecked" for a
    skipped step or one that needs context, "malformed" for what only the reader can see.
    `by` is the reason given in words; `cites` are the claims, and `cited_labels` the displays, given as reasons.
    `label` is the name by which other steps may cite this one, and `source` the two sides as the author typed them.
    It is a finding only if all its `rivals`, the other ordinary readings, fail too; and passes only with its
    `corollaries`. `theorem` names the theorem that it states. `clues` are the signs of a slip in its writing,
    and `dismissal` is the place of the comment by which its author waves a finding aside.
    With a `mode`, the verdict is on what that says: a rate, or a probability.
    Any of its `confirmations` is enough for it.
    """

    left: Side
    relation: str
    right: Side
    context: Context
    span: Span = field(compare=False, repr=False)
    by: str | None = None
    cites: tuple[Citation, ...] = ()
    cited_labels: tuple[str, ...] = ()
    label: str | None = None
    expected: Verdict | None = None
    preset: Judgement | None = None
    warnings: tuple[Message[Warned], ...] = ()
    circumstances: Circumstances = Circumstances()
    framing: Framing = Framing()
    rivals: tuple[Variant, ...] = ()
    corollaries: tuple[Corollary, ...] = ()
    source: tuple[str, str] | None = field(default=None, compare=False, repr=False)
    grounds: Grounds | None = field(default=None, compare=False, repr=False)
    theorem: str | None = None
    mode: Mode | None = None
    confirmations: tuple[Confirmation, ...] = field(default=(), compare=False, repr=False)
    clues: tuple[Evidence, ...] = field(default=(), compare=False, repr=False)
    dismissal: Span | None = field(default=None, compare=False, repr=False)

    @property
    def claim(self) -> Op | None:
        return Op(self.relation, sides) if (sides := self.sides) and self.relation in RELATIONS else None

    @property
    def sides(self) -> tuple[Term, Term] | None:
        """Both sides, if both were read."""
        if isinstance(self.left, Unread) or isinstance(self.right, Unread):
            return None
        return self.left, self.right


@dataclass(frozen=True, slots=True)
class Chain:
    """Steps of which each starts where the one before ended. `name` is unique within the file.

    `restates` names an earlier chain with the same first side, whose last side this one's should follow from.
    `group` is the title of the derivation or section that it belongs to.
    """

    name: str
    steps: tuple[Step, ...]
    restates: str | None = None
    group: str | None = None

    @property
    def sides(self) -> tuple[Term, ...]:
        """The sides that were read, each once."""
        sides = (side for step in self.steps for side in (step.left, step.right))
        return tuple(dict.fromkeys(side for side in sides if not isinstance(side, Unread)))


@dataclass(frozen=True, slots=True)
class Induction:
    """A proof for every integer `var` from `start`. The step's chain may use the claim for `var` - 1.

    Readers leave the chains' contexts as declared. The judge adds var = start to the base, and to the step
    var > start and the claim for var - 1.
    """

    var: Var
    start: int
    base: Chain
    step: Chain


@dataclass(frozen=True, slots=True)
class Claim:
    """A named statement, for all values that its context allows. Without a proof it is judged as one step."""

    name: str
    statement: Step
    proof: Chain | Induction | None = None
    group: str | None = None

    @property
    def chains(self) -> tuple[Chain, ...]:
        if isinstance(self.proof, Induction):
            return self.proof.base, self.proof.step
        return () if self.proof is None else (self.proof,)


@dataclass(frozen=True, slots=True)
class Stepless:
    """A display that gives no step. With a `cause` it was not read; without one, it has no relation to check.

    It `is_left_out` if the author wants it so, by a `skip` or a conditional.
    """

    span: Span
    cause: str = ""
    is_left_out: bool = False

    @property
    def is_missed(self) -> bool:
        return bool(self.cause) and not self.is_left_out


@dataclass(frozen=True, slots=True)
class Notes:
    """One file, as read. A chain that proves a claim is found in that claim only. `inputs` are all the files opened."""

    file: str
    items: tuple[Chain | Claim, ...] = ()
    errors: tuple[InputError, ...] = ()
    inputs: tuple[str, ...] = ()
    stepless: tuple[Stepless, ...] = ()


@dataclass(frozen=True, slots=True)
class Recollection:
    """What one reading of a document leaves for the next: stored `steps`, by a digest of what they were read from.

    They hold while the document's `habits` give the same answers.
    """

    habits: dict[tuple[str | bool, ...], str] = field(default_factory=dict)
    steps: dict[bytes, bytes] = field(default_factory=dict)

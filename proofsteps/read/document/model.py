r"""What scanning a document yields: its scopes, directives, prose and chains of tokens, in order.

All tokens here have their macros expanded and their layout removed. Gone are: `&` and `\\` (but inside matrices,
`cases` and `\substack`), labels, tags, remarks, colours, boxes, under- and overbraces, phantoms, style commands,
`\limits`, spacing commands (see `Token.space`), end punctuation, and the `\right.` `\left.` around a row break.
`{\bf x}` has become `\mathbf{x}`, `{a \over b}` and `{n \choose k}` have become `\frac` and `\binom`, and `\mbox` and
its kin have become `\text`. Left as written are `\left`, `\right`, `\middle`, `\big` and its kin, fonts, and `\mathop`.
"""

from dataclasses import dataclass
from typing import Literal

from proofsteps.language.chains import Stepless
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Excuse
from proofsteps.language.source import InputError, Span
from proofsteps.read.document.tokens import Tokens


@dataclass(frozen=True, slots=True)
class Directive:
    """What follows `proofsteps:` in a comment. Its words are among the `tokens`, letter by letter.

    `problem` says why the macros could not be expanded; `tokens` is then empty.
    """

    text: str
    span: Span
    tokens: Tokens
    problem: str = ""

    def part(self, start: int, end: int | None = None) -> Tokens:
        """The tokens of `text[start:end]`."""
        low, high = self.span.start + start, self.span.end if end is None else self.span.start + end
        return tuple(token for token in self.tokens if low <= token.span.start < high)


@dataclass(frozen=True, slots=True)
class Block:
    """A run of directives with no prose or mathematics between them."""

    directives: tuple[Directive, ...]


@dataclass(frozen=True, slots=True)
class Side:
    """One expression of a chain. If there is a `problem`, the side cannot be read, and that is why."""

    tokens: Tokens
    span: Span
    problem: str = ""


@dataclass(frozen=True, slots=True)
class Junction:
    """Statements of which all hold, or with `is_disjunction` at least one."""

    statements: tuple[Tokens, ...]
    is_disjunction: bool = False


@dataclass(frozen=True, slots=True)
class Inference:
    """The place of a chain among statements joined by arrows and by "or".

    It is claimed under the `premises`, where none of its `alternatives` holds. For the last chain after an
    equivalence, `converse` has that conclusion and the statement that it must give back, under the premises `kept`.
    """

    premises: tuple[Junction, ...] = ()
    alternatives: tuple[Tokens, ...] = ()
    converse: tuple[Junction, Junction] | None = None
    kept: tuple[Junction, ...] = ()

    @property
    def statements(self) -> tuple[Tokens, ...]:
        junctions = (*self.premises, *(self.converse or ()))
        return tuple(dict.fromkeys((*(each for one in junctions for each in one.statements), *self.alternatives)))


@dataclass(frozen=True, slots=True)
class Link:
    r"""A relation sign, at `span`, and all that is said about its step.

    `relation` is one of `chains.RELATIONS`, or else the LaTeX of another relation, such as `\approx`, `\ne` or `\in`.
    `defines` is the side that `:=`, `=:`, `\triangleq` or "def" over `=` would define; the relation is then `=`.
    `remark` is the text over the sign, in the row's tag or at the row's end, and `citations` the labels it refers to.
    `labels` are those of the row. `conditions` hold from this link on, as the `t \ge 1` of `\quad \forall t \ge 1`
    does from the first link of its row. `row` counts the rows of the display.
    A condition that cannot be read, such as `\text{for large } n`, still limits the claim. `reasons` are the formulas
    within the remark. `neighbours` stand beside it, as conditions or as claims of their own.
    An `elided` link stands for `\le \dots \le`. `directives` stood between the rows, just before this sign.
    """

    relation: str
    span: Span
    defines: Literal["left", "right"] | None = None
    remark: str = ""
    citations: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    conditions: tuple[Tokens, ...] = ()
    reasons: tuple[Tokens, ...] = ()
    neighbours: tuple[Tokens, ...] = ()
    elided: bool = False
    row: int = 0
    directives: tuple[Directive, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class TokenChain:
    r"""`sides[0] links[0] sides[1] ...`, with at least one link.

    `joined_by` is what ties it to the statement before: `\implies`, `\iff`, or words such as "and", "or", "s.t.".
    `continues` is the chain of an earlier display that this one carries on, by starting with a relation:
    `sides[0]` is then the last side of that chain. `restates` is the chain just before, if it has the same first side
    and the text between them goes straight on.
    `no_claim` says why the text may not assert it: it is a premise, a supposition or a side condition.
    Of its conditions, the `universal` ones stand after "for all".
    """

    sides: tuple[Side, ...]
    links: tuple[Link, ...]
    joined_by: str = ""
    continues: "TokenChain | None" = None
    restates: "TokenChain | None" = None
    no_claim: Message[Excuse] | None = None
    inference: Inference = Inference()
    universal: tuple[Tokens, ...] = ()

    @property
    def conditions(self) -> tuple[Tokens, ...]:
        """All that it supposes, at one link or another."""
        premises = (each for one in self.inference.premises if not one.is_disjunction for each in one.statements)
        return (*premises, *(condition for link in self.links for condition in link.conditions))

    @property
    def statements_beside(self) -> tuple[Tokens, ...]:
        neighbours = (each for link in self.links for each in link.neighbours)
        return tuple(dict.fromkeys((*self.conditions, *self.inference.statements, *neighbours)))


@dataclass(frozen=True, slots=True, eq=False)
class Display:
    """A displayed formula and its chains, of which there may be none; or an `inline` chain of two or more steps.

    `asides` are its statements that compare nothing, such as `x \\in K`. `unread` says why it has no chains, if it may
    well compare something. `tokens` are all of it, with their layout.
    """

    chains: tuple[TokenChain, ...]
    span: Span
    labels: tuple[str, ...] = ()
    inline: bool = False
    asides: tuple[Tokens, ...] = ()
    unread: str = ""
    tokens: Tokens = ()


@dataclass(frozen=True, slots=True)
class Formula:
    """Mathematics within a sentence."""

    tokens: Tokens
    span: Span


FORMULA_MARK = "\ufffc"


Look = Literal["emphasis", "bold", "reference"]


@dataclass(frozen=True, slots=True)
class Run:
    """Words as the page shows them. Nothing else reads a run."""

    text: str
    looks: frozenset[Look] = frozenset()


@dataclass(frozen=True, slots=True)
class Item:
    """Of a list, which is the `depth`-th one open. Only its first paragraph has the `marker`."""

    marker: str
    depth: int = 1


@dataclass(frozen=True, slots=True, eq=False)
class Prose:
    """A paragraph, or the part of one between displays: words without markup, and a `FORMULA_MARK` for each formula.

    An inline chain is the last formula of its `Prose`, and then follows as a `Display`. `references` are the labels
    that it refers to. `runs` are the text again, with its looks.
    """

    text: str
    formulas: tuple[Formula, ...]
    span: Span
    references: tuple[str, ...] = ()
    runs: tuple[Run, ...] = ()
    item: Item | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Open:
    """A scope begins; a `Close` ends it. Scopes nest properly, and all are closed by the end of the document.

    `kind` is "section" for headings of any level. `name` is the environment or level: "lemma", "subsection".
    A "display" encloses one display with the directives that a file beside the notes has for it.
    A proof's `statement` holds the events within the theorem that it proves, whose blocks are to apply again.
    """

    kind: Literal["section", "theorem", "proof", "display"]
    name: str
    title: str
    span: Span
    statement: "tuple[Event, ...]" = ()


@dataclass(frozen=True, slots=True, eq=False)
class Close:
    opened: Open
    label: str = ""


Event = Open | Close | Block | Prose | Display


@dataclass(frozen=True, slots=True)
class Document:
    r"""One file. Files that it `\input`s lend it their macros, and are documents of their own.

    `files` are all the paths whose content or absence mattered, itself first.
    `problems` are parts that had to be left out, such as an
    environment that is never closed. `inputs` are the files that its body `\input`s or `\include`s.
    `passed_over` are the displays that a conditional switches off, which have no event.
    """

    path: str
    events: tuple[Event, ...]
    files: tuple[str, ...]
    problems: tuple[InputError, ...] = ()
    inputs: tuple[str, ...] = ()
    passed_over: tuple[Stepless, ...] = ()

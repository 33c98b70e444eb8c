"""One row of a display, cut into its statements, side conditions and remarks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from proofsteps.read.document import signs
from proofsteps.read.document.display import words
from proofsteps.read.document.display.pieces import Piece
from proofsteps.read.document.tokens import Token, Tokens, texts
from proofsteps.read.document.typesetting import TEXTS

Role = Literal["statement", "condition", "qualifier", "remark"]

_NEED_BRACKET = frozenset((r"\Pr", r"\mathbb", r"\exp", r"\log", r"\ln"))  # an `&` may follow these at once
_LABEL = re.compile(r"(?:[\w.'*,-]|\\(?:ast|star|dagger|ddagger|diamond|\w+suit|square|triangle|bullet|#))*")
_AROUND_A_NAME = frozenset("|.{}") | signs.commands("lvert rvert left right hat tilde bar widehat widetilde overline")
_BIG_OPERATORS = signs.commands("sum prod int min max sup inf lim operatorname")


@dataclass(slots=True)
class Clause:
    """Terms and signs with nothing between them but layout. `lead` is the words or the connective before them."""

    after: Literal["start", "comma", "colon", "gap", "lead"]
    lead: Piece | None = None
    pieces: list[Piece] = field(default_factory=list)
    wide: bool = False
    role: Role = "statement"

    @property
    def signs(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind == "sign"]


class Row:
    def __init__(self, tokens: Tokens, pieces: Sequence[Piece], *, follows_chain: bool, among_reasons: bool) -> None:
        """`among_reasons`: some row of the display gives a reason in words."""
        self._among_reasons = among_reasons
        self.tokens = tokens
        self.pieces = pieces
        self.clauses = self._joined_lists(self._cut())
        self._assign_roles(follows_chain)
        self._join_alternatives()

    def of(self, pieces: Sequence[Piece]) -> Tokens:
        return self.tokens[pieces[0].start : pieces[-1].end] if pieces else ()

    def said(self, clause: Clause) -> str:
        """The words, or the connective, that lead a clause."""
        if clause.lead is None:
            return ""
        first = self.tokens[clause.lead.start].text
        meaning = signs.CONNECTIVES.get(first) or words.SYMBOLS.get(first) or words.LOGICAL.get(first)
        return meaning or words.content(self.of([clause.lead])).strip()

    def _cut(self) -> list[Clause]:
        clauses = [Clause("start")]
        blanks = 0
        last_sign = max((piece.start for piece in self.pieces if piece.kind == "sign"), default=-1)
        for piece in self.pieces:
            current = clauses[-1]
            if piece.kind in ("gap", "column"):
                blanks += 1
                current.wide = current.wide or not current.pieces
                continue
            if piece.kind in ("words", "connective"):
                clauses.append(Clause("lead", piece, wide=blanks > 0))
            elif piece.kind == "colon" and self._divides(current, piece):
                current.pieces.append(Piece("term", piece.start, piece.end))
            elif piece.kind in ("comma", "colon"):
                clauses.append(Clause("comma" if piece.kind == "comma" else "colon"))
            elif blanks and current.pieces and self._stands_apart(current, piece, piece.start < last_sign):
                clauses.append(Clause("gap", None, [piece], wide=True))
            else:
                current.pieces.append(piece)
            blanks = 0
        return [clause for clause in clauses if clause.pieces or clause.lead]

    def _divides(self, clause: Clause, colon: Piece) -> bool:
        """Whether a colon belongs to an expression, as in `12 : 4` or `a : b = c : d`, and ends no preamble."""
        if (clause.lead is not None and not clause.signs) or not clause.pieces or clause.pieces[-1].kind != "term":
            return False
        following = next((piece for piece in self.pieces if piece.start >= colon.end), None)
        if following is None or following.kind != "term":
            return False
        later = [self.tokens[each.start].text for each in self.pieces if each.kind == "sign" and each.start > colon.end]
        if not later or clause.signs or later[0] in signs.ASIDES:
            return not later
        before = self.of(clause.pieces)
        if any(each.kind == "colon" and each is not colon for each in self.pieces) and len(later) == 1:
            return True  # a proportion
        if len(before) == 1 and before[0].text.isupper() and before[0].text in texts(self.tokens[colon.end :]):
            return True  # a label does not occur in its own statement: this is a product of matrices
        if before[-1].text.isdigit() and not is_lone_name(before):
            return self.tokens[following.start].text.isdigit() or len(before) > 2
        return not is_lone_name(before) and not signs.OPERATORS.isdisjoint(texts(before))

    def _stands_apart(self, clause: Clause, piece: Piece, sign_follows: bool) -> bool:
        """Whether a wide space before a piece ends the clause, rather than only aligning it."""
        last, first = self.tokens[clause.pieces[-1].end - 1].text, self.tokens[piece.start].text
        if clause.pieces[-1].kind == "sign" or last in signs.OPERATORS:
            return False
        if piece.kind == "sign":
            return texts(self.tokens[piece.start - 2 : piece.start]) == ("&", "&")
        if first in signs.OPERATORS:
            return first == "-" and sign_follows and bool(clause.signs)
        if self.tokens[clause.pieces[-1].start].text in _BIG_OPERATORS and not sign_follows and first != "(":
            return False
        if self.tokens[clause.pieces[0].start].text in _NEED_BRACKET and len(clause.pieces) == 1:
            return False
        if self._is_bracketed([piece]) or self._is_bracketed_relation(clause):
            return True
        return bool(clause.signs) or clause.lead is not None or last == "."

    def _is_bracketed_relation(self, clause: Clause) -> bool:
        inside = texts(self.inside_brackets(clause.pieces)) if len(clause.pieces) == 1 else ()
        return not signs.RELATIONS.isdisjoint(inside[1:])

    def _is_bracketed(self, pieces: Sequence[Piece]) -> bool:
        return len(pieces) == 1 and bool(self.inside_brackets(pieces))

    def inside_brackets(self, pieces: Sequence[Piece]) -> Tokens:
        """What stands in one pair of brackets that encloses all of the pieces."""
        tokens = [
            token for token in self.of(pieces) if not token.text.lower().startswith((r"\big", r"\left", r"\right"))
        ]
        tokens = tokens[:-1] if tokens and tokens[-1].text == "." else tokens
        depth = 0
        for token in tokens[:-1]:
            depth += (token.text in signs.OPENERS) - (token.text in signs.CLOSERS)
            if depth <= 0:
                return ()
        return tuple(tokens[1:-1]) if tokens and tokens[0].text in "([" and tokens[-1].text in ")]" else ()

    def _joined_lists(self, clauses: list[Clause]) -> list[Clause]:
        r"""Put `t = 1, \dots, T` and `x, y \in K` together again."""
        joined: list[Clause] = []
        run: list[Clause] = []
        for clause in [*clauses, Clause("start")]:
            listed = clause.after == "comma" and not clause.wide and not self._is_bracketed(clause.pieces)
            if listed and not clause.signs and joined:
                run.append(clause)
                continue
            if run and listed and joined[-1].signs and self._belongs_ahead(run):
                joined.append(run.pop(0))
            for item in run:
                joined[-1].pieces += item.pieces
            run = []
            if (
                listed
                and joined
                and not joined[-1].signs
                and joined[-1].pieces
                and not self._ends_quantifier(joined[-1], clause)
            ):
                joined[-1].pieces += clause.pieces
            else:
                joined.append(clause)
        return joined[:-1]

    def _ends_quantifier(self, before: Clause, clause: Clause) -> bool:
        r"""As the comma does in `\forall i, x_i = 0`, but not in `\forall x, y \in K`."""
        return before.lead is not None and not (clause.pieces and is_lone_name(self.of(clause.pieces[:1])))

    def _belongs_ahead(self, run: Sequence[Clause]) -> bool:
        firsts = [self.tokens[clause.pieces[0].start].text for clause in run]
        return firsts[-1] in signs.DOTS or not any(text in signs.DOTS or text in "0123456789.-" for text in firsts)

    def _assign_roles(self, follows_chain: bool) -> None:
        stated = False
        role: Role = "statement"
        for place, clause in enumerate(self.clauses):
            if clause.lead is not None:
                role = self._role_after_words(clause, role, stated or (follows_chain and place == 0))
            elif clause.pieces[0].kind == "sign" and (clause.wide or not stated or role == "statement"):
                role = "statement"
            elif not stated:
                leading = place + 1 < len(self.clauses) and self._is_preamble(clause, self.clauses[place + 1])
                is_relation = bool(clause.signs) or self._is_bracketed_relation(clause)
                role = ("condition" if is_relation else "remark") if leading else "statement"
                if follows_chain and self._is_bracketed(clause.pieces) and self._bracket_role(clause) == "remark":
                    role = "remark" if self.inside_brackets(clause.pieces)[0].text in TEXTS else role
            elif clause.after == "colon" and place > 1 and self._awaits_a_statement(self.clauses[place - 2]):
                role = "statement"
            elif self._is_bracketed(clause.pieces):
                role = self._bracket_role(clause)
            elif role == "statement" or (role == "condition" and clause.wide):
                role = self._role_of_tail(clause)
            clause.role = role
            stated = stated or (role == "statement" and bool(clause.pieces))

    def _awaits_a_statement(self, clause: Clause) -> bool:
        r"""As the arrow does in `A \iff \forall t > 0: B`."""
        return not clause.pieces and bool(words.arrow(self.said(clause)))

    def _join_alternatives(self) -> None:
        """Conditions hold together, so "A or B" has to be one."""
        joined: list[Clause] = []
        for clause in self.clauses:
            if not (joined and clause.lead and clause.role != "statement" and self.said(clause).lower() == "or"):
                joined.append(clause)
                continue
            while len(joined) > 1 and joined[-2].role == "condition" and words.ties(self.said(joined[-1])):
                joined[-2].pieces += joined.pop().pieces
            joined[-1].pieces += [clause.lead, *clause.pieces]
        self.clauses = joined

    def _is_preamble(self, clause: Clause, following: Clause) -> bool:
        r"""As in `x \in K: \quad f(x) \le 1`, or `(a) \quad x = y`."""
        if following.lead is not None or not following.signs:
            return False
        aside = any(self.tokens[sign.start].text == r"\in" for sign in clause.signs)
        return following.after == "colon" or aside or (following.after == "gap" and not clause.signs)

    def _role_after_words(self, clause: Clause, before: str, stated: bool) -> Role:
        said = self.said(clause)
        role = "join" if said.startswith("\\") and said in signs.CONNECTIVES.values() else words.role(said)
        opens_row = clause is self.clauses[0]
        if self._among_reasons and clause.wide and not clause.pieces and words.names_a_place(said):
            role = "remark"  # in a column of reasons, it points at a hypothesis
        if role == "join":
            goes_on = before != "statement" and not said.startswith("\\") and said.lower() != "then"
            if goes_on and (before != "remark" or not clause.wide):
                return "remark" if before == "remark" else "condition"
            return "statement"
        if opens_row and words.starts_constraints(said):
            return "statement"
        is_last = not any(later.signs for later in self.clauses[self.clauses.index(clause) + 1 :])
        if role == "qualifier" and not stated and clause.signs and is_last and said.endswith((",", ":")):
            return "statement"  # as after "In particular,"
        if role == "remark" and (opens_row or not stated) and not (stated and words.is_reason(said)):
            return "statement"
        if before == "condition" and role == "remark" and not (clause.wide or words.is_reason(said)):
            return "qualifier"  # the end of "if n is even"
        return "remark" if before == "remark" and role == "condition" and not clause.wide else role

    def _bracket_role(self, clause: Clause) -> Role:
        inside = self.inside_brackets(clause.pieces)
        spelled = texts(inside)
        if spelled[0] in TEXTS or spelled[0] in words.SYMBOLS:
            role = words.role(words.SYMBOLS.get(spelled[0]) or words.content(inside).partition("\\")[0])
            return "remark" if role in ("join", "remark") else "qualifier"
        if spelled[0] in signs.RELATIONS or signs.RELATIONS.isdisjoint(spelled):
            is_remark = spelled[0] in signs.RELATIONS or words.citations(inside) or _LABEL.fullmatch("".join(spelled))
            return "remark" if is_remark else "qualifier"
        return "condition"

    def _role_of_tail(self, clause: Clause) -> Role:
        r"""Something after the row's statement, with no word to say what it is: `t \ge 1` is a condition."""
        if not clause.signs:
            return "remark" if words.citations(self.of(clause.pieces)) else "qualifier"
        relations = {self.tokens[sign.start].text for sign in clause.signs}
        is_list = any(self.tokens[piece.end].text == "," for piece in clause.pieces[:-1])
        if is_list or ("=" not in relations and not relations.isdisjoint(signs.ASIDES | {r"\ne", r"\neq"})):
            return "condition"
        terms = [self.of([piece]) for piece in clause.pieces if piece.kind == "term"]
        bounds = relations <= signs.STEPS.keys() - {"="} and any(is_lone_name(term) for term in terms)
        return "condition" if bounds and all(len(term) < 12 for term in terms) else "statement"


def is_lone_name(tokens: Sequence[Token]) -> bool:
    """Whether the tokens are one letter, perhaps in bars or under an accent, with a short subscript."""
    spelled = [text for text in texts(tokens) if text not in _AROUND_A_NAME]
    return (
        bool(spelled)
        and spelled[0].lstrip("\\").isalpha()
        and (len(spelled) == 1 or (spelled[1] == "_" and len(spelled) < 8))
    )


def is_built(tokens: Sequence[Token]) -> bool:
    r"""Whether the tokens start a set such as `\{x \in \mathbb{R} : x^2 < 4\}`."""
    spelled = texts(tokens)
    return r"\{" in spelled[:2] and not {":", r"\mid", "|"}.isdisjoint(spelled) and r"\in" in spelled[:5]

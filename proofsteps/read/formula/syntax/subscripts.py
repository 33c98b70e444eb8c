"""What the subscript of an undeclared name is: an index, an argument, or a label."""

from proofsteps.language.sorts import INTEGER
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.pieces import Pieces, find, spelt
from proofsteps.read.formula.syntax.scope import Scope, is_draft
from proofsteps.read.formula.syntax.survey import letter_run, names_in
from proofsteps.read.formula.syntax.written_names import index_parts, is_label

_PLAIN_LABELS = frozenset({"min", "max", "opt", "in", "out", "new", "old", "lin", "ml", "ML", "MLE", "MAP", "KL", "TV"})
_ANY_INDEX = ("*", ":", r"\cdot", r"\bullet")
_REARRANGEMENTS = (r"\sigma", r"\pi", r"\tau", r"\phi", r"\varphi", "n", "k")
_PARAMETERS = (r"\theta", r"\lambda", r"\eta", r"\epsilon", r"\varepsilon", r"\delta", r"\alpha", r"\gamma", "w")


def upright_as_plain(scope: Scope, index: Pieces) -> Pieces:
    r"""The index of `\mathrm{Reg_T}` is the T of the rest of the formula."""
    return [
        piece._replace(text=bare_letter(piece.text))
        if piece.text.startswith(r"\mathrm{") and len(piece.text) == 10 and not scope.knows(piece.text)
        else piece
        for piece in index
    ]


def argument_parts(scope: Scope, subscript: Pieces) -> list[Pieces]:
    is_letters = all(piece.kind == "name" for piece in subscript)
    return index_parts(subscript, None if is_letters else 1)


def indices_of(scope: Scope, name: str, letter: str, subscript: Pieces) -> tuple[str, list[Pieces]]:
    """The sequence that is meant, and its indices; none if the subscript is no index. `a_{*,j}` is a column."""
    if is_label(subscript):
        return name, []
    parts = index_parts(subscript)
    wild = [spelt(part) in _ANY_INDEX for part in parts]
    if sorted(wild) == [False, True] and (part := parts[wild[0]]) and is_index(scope, part):
        return name + (r"^{\mathrm{column}}" if wild[0] else r"^{\mathrm{row}}"), [part]
    pair = index_parts(subscript, 2) if scope.survey.has_two_indices(letter) else []
    if len(pair) == 2 and all(part and is_index(scope, part) for part in pair):
        return name, pair
    return name, parts if is_index(scope, subscript) else []


def is_index(scope: Scope, script: Pieces) -> bool:
    """Whether the script of an undeclared name is made of whole numbers."""
    if (
        letter_run(script, 0) in _PLAIN_LABELS
        or find(script, (r"\frac", "/", "|", r"\mid", r"\to", "=", r"\le", "<")) is not None
    ):
        return False
    is_rearranged = len(script) == 2 and script[0].text in _REARRANGEMENTS and script[1].is_bracket("(")
    names = [piece.text for piece in upright_as_plain(scope, script[is_rearranged:]) if piece.kind == "name"]
    names += [name for piece in script if piece.kind == "bracket" for name in names_in(piece.inside)]
    return all(is_counting(scope, name, script) for name in names) and (bool(names) or script[0].kind == "number")


def is_counting(scope: Scope, name: str, script: Pieces) -> bool:
    var = scope.lookup(name)
    bound = scope.binder_of(name)
    if bound and bound.var.sort != INTEGER and bound.domain is not None:
        return scope.survey.counts(name) and name not in "st" and (is_draft(bound.var) or bound.var.sort == INTEGER)
    if var and not is_draft(var):
        return var.sort == INTEGER
    is_chosen = find(script, ("_",)) is not None and name in ("I", "A", "a", "J")  # an arm such as I_t
    return scope.survey.counts(name) or name in scope.survey.counters or is_chosen


def is_argument(scope: Scope, subscript: Pieces) -> bool:
    """Whether a subscript that is no index is an argument, as in h_θ, and not a label, as in σ_X."""
    names = names_in(subscript)
    if (
        letter_run(subscript, 0) in _PLAIN_LABELS
        or find(subscript, ("|", r"\mid", r"\to", "=", r"\le", "<")) is not None
    ):
        return any(scope.binder_of(name) for name in names) and letter_run(subscript, 0) not in _PLAIN_LABELS
    return any(
        scope.binder_of(name) or name in scope.survey.bound_names or bare_letter(name) in _PARAMETERS for name in names
    )

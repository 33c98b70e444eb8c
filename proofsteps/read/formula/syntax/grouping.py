"""From tokens to pieces: brackets are matched, commands take their arguments, and digits become numbers."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from proofsteps.language.source import Span
from proofsteps.read.document.tokens import Token
from proofsteps.read.formula.syntax.decoration import decorated
from proofsteps.read.formula.syntax.pieces import (
    OPERATOR,
    SCRIPTS,
    Piece,
    Pieces,
    UnreadableError,
    covering,
    find,
    shown,
    span_over,
    split,
    texts_of,
)
from proofsteps.read.formula.syntax.spelling import (
    ARGUMENT_COUNTS,
    BIG_OPERATORS,
    DIFFERENTIALS,
    LETTERS,
    OPERATOR_WORDS,
    SIGNS,
    is_unknown_command,
)

DEEPEST_NESTING = 40
_EXPONENT = re.compile(r"e[-+]?\d+")
_MOST_DIGITS = 400
_CLOSERS = {
    "{": ("}",),
    "(": (")", "]"),
    "[": ("]", ")"),
    r"\{": (r"\}", "."),
    r"\langle": (r"\rangle",),
    r"\lfloor": (r"\rfloor",),
    r"\lceil": (r"\rceil",),
    r"\llbracket": (r"\rrbracket",),
}
_CLOSING = {closer for closers in _CLOSERS.values() for closer in closers} - {"."}
_SIZES = {size + side: side or size for size in (r"\big", r"\Big", r"\bigg", r"\Bigg") for side in ("", "l", "r", "m")}
_SIZES |= {r"\left": "l", r"\right": "r", r"\middle": "m", r"\mleft": "l", r"\mright": "r"}
_SIDED_BARS = {r"\lvert": ("|", "l"), r"\rvert": ("|", "r"), r"\lVert": (r"\|", "l"), r"\rVert": (r"\|", "r")}
_ANGLES = {"<": r"\langle", ">": r"\rangle"}
_TYPED_BINDERS = {r"\Sigma": r"\sum", r"\Pi": r"\prod"}  # where a counter stands below them
_NEGATED = {"=": r"\ne", r"\in": r"\notin"}
_INVERTING = {r"\mathrm{arc}": "arc", r"\mathrm{ar}": "ar", r"\arg": "arg"}  # set apart before a function
_FUNCTIONS = frozenset(OPERATOR_WORDS.values()) - BIG_OPERATORS - {r"\arg"}
_SILENT = (r"\limits", r"\nolimits", r"\displaystyle", r"\textstyle")


def grouped(tokens: Sequence[Token]) -> Pieces:
    """Raises UnreadableError where brackets do not match. Bars are left loose: see `bars.py`."""
    row: list[Piece] = []
    outer: list[tuple[Piece, list[Piece]]] = []
    for piece, following in pairwise((*(pieces := _delimited(tokens)), *pieces[-1:])):
        if (
            piece.text == "]"
            and following.text in SCRIPTS
            and piece.closer
            and not (outer and outer[-1][0].text in "[(")
        ):
            piece = piece._replace(text="|", closer="")  # a tall bracket by itself is an evaluation bar
        if piece.text in _CLOSERS or piece.text.startswith(r"\begin{"):
            if len(outer) >= DEEPEST_NESTING:
                raise UnreadableError(f"brackets are nested more than {DEEPEST_NESTING} deep", piece.span)
            outer.append((piece, row))
            row = []
        elif piece.text in _CLOSING or piece.text.startswith(r"\end{") or (piece.text, piece.closer) == (".", "r"):
            if not outer or not _closes(outer[-1][0], piece):
                raise UnreadableError(f"`{piece.text}` closes no bracket", piece.span)
            if outer[-1][0].text == r"\begin{array}" and row and row[0].is_bracket("{"):
                del row[0]  # how the columns are aligned
            (opener, row), inside = outer.pop(), _assembled(row)
            bracket = Piece(opener.text, covering(opener.span, piece.span), opener.space, "bracket", inside, piece.text)
            row.append(_as_leibniz(bracket) or bracket)
        else:
            row.append(piece)
    if outer:
        raise UnreadableError(f"`{outer[-1][0].text}` is never closed", outer[-1][0].span)
    return _assembled(row)


def _as_leibniz(bracket: Piece) -> Piece | None:
    """(d/dx) and (∂²/∂x∂y) are the fractions that they are set inline for."""
    top, *others = split(bracket.inside, ("/",))
    if not (bracket.is_bracket("(") and top and len(others) == 1 and len(bottom := others[0]) > 1):
        return None
    is_operator = top[0].text in (*DIFFERENTIALS, r"\partial") and texts_of(top[1:]) in ((), ("^",))
    if not is_operator or bottom[0].text != top[0].text or bottom[1].kind != "name":
        return None
    arguments = (Piece("{", span_over(each), "", "bracket", tuple(each), "}") for each in (top, bottom))
    return Piece(r"\frac", bracket.span, bracket.space, inside=tuple(arguments))


def _closes(opener: Piece, closer: Piece) -> bool:
    return closer.text in _CLOSERS[opener.text] if opener.text in _CLOSERS else closer.text.startswith(r"\end{")


def _delimited(tokens: Sequence[Token]) -> list[Piece]:
    r"""One piece a token, in standard spelling, with `\left`, `\big` and their kin folded into the sign they size."""
    pieces: list[Piece] = []
    lefts: list[int] = []
    size: Token | None = None
    for place, token in enumerate(tokens):
        if token.text in _SIZES:
            size = token
            continue
        piece = _piece(token, size)
        if size and size.text == r"\left":
            lefts.append(len(pieces))
        elif size and size.text == r"\right" and lefts:
            has_script = place + 1 < len(tokens) and tokens[place + 1].text in SCRIPTS
            piece = _close_right(pieces, lefts.pop(), piece, has_script=has_script)
        elif size and piece.text == "." and piece.closer != "l":
            piece = piece._replace(text="")
        pieces.append(piece)
        size = None
    return [piece for piece in pieces if piece.text not in ("", *_SILENT) and (piece.text, piece.closer) != (".", "l")]


def _close_right(pieces: list[Piece], left: int, right: Piece, *, has_script: bool) -> Piece:
    r"""The piece for a `\right` sign. A `\left.` that opens an evaluation bar becomes a bracket."""
    opener = pieces[left]
    if opener.text == "." and right.text == "|":
        if not has_script:
            return right._replace(closer="m")
        pieces[left] = opener._replace(text="(")
        pieces.append(right._replace(text=")"))
        return right._replace(closer="")
    if right.text == "." and opener.text == "|":
        pieces[left] = opener._replace(closer="m")
    starts_table = left + 1 < len(pieces) and pieces[left + 1].text.startswith(r"\begin")
    return right._replace(text="") if right.text == "." and not (opener.text == r"\{" and starts_table) else right


def _piece(token: Token, size: Token | None) -> Piece:
    text, side = _SIDED_BARS.get(token.text) or (SIGNS.get(token.text, token.text), "")
    if size:
        return Piece(
            _ANGLES.get(text, text), covering(size.span, token.span), size.space, closer=side or _SIZES[size.text]
        )
    if (len(text) == 1 and _is_letter(text)) or text in LETTERS or text.startswith(r"\mathbb{"):
        return Piece(text, token.span, token.space, "name")
    if token.text == r"\operatorname":
        return Piece(text, token.span, token.space, closer=OPERATOR)
    if text[0] == "\\":
        return Piece(OPERATOR_WORDS.get(text, text), token.span, token.space, closer=side)
    return Piece(text, token.span, token.space, "number" if text in "0123456789" else "sign", closer=side)


def _is_letter(sign: str) -> bool:
    """Scripts without cases, as Chinese and Thai are, make words and no names."""
    return sign.isalpha() and unicodedata.category(sign) != "Lo"


def _assembled(row: list[Piece]) -> tuple[Piece, ...]:
    """The row with each command's arguments inside it, and without the braces that only group."""
    pending = row[::-1]
    done: list[Piece] = []
    while pending:
        if pending[-1].is_bracket("{"):
            pieces = _unbraced(pending.pop(), pending, done)
        elif pending[-1].kind == "number" or _starts_decimal(pending, done):
            pieces = (_number(pending),)
        else:
            pieces = _with_arguments(pending, 0)
        for piece in pieces:
            _append(done, piece)
    return tuple(done)


def _unbraced(braces: Piece, pending: list[Piece], done: Pieces) -> Pieces:
    """Braces do not show, so a sum in braces that is raised, or follows a function, may be meant as it is not shown."""
    inside = braces.inside
    if done and (done[-1].is_bracket("{") or (done[-1].kind == "sign" and is_unknown_command(done[-1].text))):
        return (braces,)  # perhaps an argument
    bars = [place for place, piece in enumerate(inside) if piece.text in ("|", r"\|")]
    is_sum = find(inside[1:], ("+", "-")) is not None and bars != [0, len(inside) - 1]
    if is_sum and pending and pending[-1].text in SCRIPTS:
        raise UnreadableError(f"`{{{shown(inside)}}}` has a script but no brackets that show", braces.span)
    if done and done[-1].text in _FUNCTIONS and len(inside) > 1 and inside[0].kind != "bracket":
        return (braces._replace(text="(", closer=")"),)
    if len(inside) == 1:
        return (inside[0]._replace(span=braces.span, space=braces.space),)
    marked = [piece._replace(braces=braces.span) for piece in inside]
    return (marked[0]._replace(space=braces.space), *marked[1:]) if inside else ()


def _starts_decimal(pending: list[Piece], done: Pieces) -> bool:
    is_point = pending[-1].text == "." and texts_of(done[-1:]) != (".",)
    return is_point and len(pending) > 1 and pending[-2].kind == "number" and not pending[-2].space


def _append(done: list[Piece], piece: Piece) -> None:
    """Add a piece, joining it to the one before where the two spell one sign."""
    before = done[-1].text if done else ""
    if before == r"\arg" and piece.text in (r"\min", r"\max"):
        joined = r"\arg" + piece.text[1:]
    elif (
        before in _INVERTING
        and piece.kind == "sign"
        and (word := _INVERTING[before] + piece.text[1:]) in OPERATOR_WORDS
    ):
        joined = OPERATOR_WORDS[word]
    elif before == r"\not" and piece.text in _NEGATED:
        joined = _NEGATED[piece.text]
    elif before in (r"\mathbb{V}", r"\mathbb{C}") and piece.text in (r"\mathrm{ar}", r"\mathrm{ov}"):
        joined = r"\Var" if before == r"\mathbb{V}" else r"\Cov"
    elif piece.text == "_" and before in _TYPED_BINDERS and find(piece.argument(), ("=",)) is not None:
        done[-1] = done[-1]._replace(text=_TYPED_BINDERS[before], kind="sign")
        done.append(piece)
        return
    elif piece.text == "_" and before in (r"\cup", r"\cap"):
        done[-1] = done[-1]._replace(text=r"\big" + before[1:])
        done.append(piece)
        return
    elif before == r"\$" and piece.kind == "number":
        done[-1] = piece._replace(span=covering(done[-1].span, piece.span), space=done[-1].space)
        return
    elif piece.text == "#" and (start := _code_start(done)) is not None:
        done[start:] = _in_code_font(done[start + 1 :], covering(done[start].span, piece.span), done[start].space)
        return
    elif piece.text == "." and texts_of(done[-2:]) == (".", "."):
        done[-2:] = [Piece(r"\dots", covering(done[-2].span, piece.span), done[-2].space)]
        return
    else:
        done.append(piece)
        return
    done[-1] = Piece(joined, covering(done[-1].span, piece.span), done[-1].space)


def _code_start(done: Pieces) -> int | None:
    """Where a name in code font began, for notes that set one between two `#`."""
    start = len(done) - 1
    while start >= 0 and done[start].kind == "name" and len(done[start].text) == 1:
        start -= 1
    return start if 0 <= start < len(done) - 1 and done[start].text == "#" else None


def _in_code_font(letters: Pieces, span: Span, space: str) -> list[Piece]:
    word = "".join(texts_of(letters))
    return [Piece(word if len(word) == 1 else rf"\mathrm{{{word}}}", span, space, "name")]


def _number(pending: list[Piece]) -> Piece:
    first = last = pending.pop()
    digits = first.text
    while pending and (step := _more_digits(pending, digits)):
        for _ in range(step):
            last = pending.pop()
            digits += last.text if last.kind != "bracket" else ""
        if len(digits) > _MOST_DIGITS:
            raise UnreadableError(f"a number has more than {_MOST_DIGITS} digits", first.span)
    _refuse_e_notation(digits, pending[:-5:-1], first.span)
    return Piece(digits, covering(first.span, last.span), first.space, "number")


def _refuse_e_notation(digits: str, following: Pieces, span: Span) -> None:
    """`1e-3` is a thousandth, but `2e-1` is mostly twice e, less one."""
    if not following or following[0].text != "e":
        return
    found = _EXPONENT.match("".join(piece.space + piece.text for piece in following))
    if found and (digits == "1" or "." in digits or found[0] not in ("e-1", "e+1", "e-2", "e+2")):
        raise UnreadableError(f"cannot tell whether `{digits}{found[0]}` has a power of ten", span)


def _more_digits(pending: list[Piece], digits: str) -> int:
    r"""How many of the next pieces go on with the number: a digit, `.5`, or three digits after `\,` or `{,}`."""
    following = pending[:-6:-1]
    run = [piece.kind == "number" and (place == 0 or not piece.space) for place, piece in enumerate(following)]
    run += [False] * 5
    if run[0] and not following[0].space:
        return 1
    if run[:4] == [True, True, True, False] and following[0].space == r"\,":
        return 3
    if following[0].text == "." and run[1] and "." not in digits and not following[0].space:
        return 2
    is_comma = following[0].is_bracket("{") and texts_of(following[0].inside) == (",",)
    return 4 if is_comma and run[1:5] == [True, True, True, False] else 0


def _with_arguments(pending: list[Piece], depth: int) -> Pieces:
    command = pending.pop()
    count = 0 if command.kind != "sign" or command.inside else ARGUMENT_COUNTS.get(command.text, 0)
    if not count:
        return (command,)
    if depth > DEEPEST_NESTING:
        raise UnreadableError(f"commands are nested more than {DEEPEST_NESTING} deep", command.span)
    if command.text in (r"\mathrm", r"\norm", r"\abs") and pending and pending[-1].text == "*":
        pending.pop()
    degree = [pending.pop()] if command.text == r"\sqrt" and pending and pending[-1].is_bracket("[") else []
    arguments = [_argument(command, pending, depth) for _ in range(count)]
    span = covering(command.span, arguments[-1].span)
    return decorated(command._replace(span=span, inside=(*arguments, *degree)))


def _argument(command: Piece, pending: list[Piece], depth: int) -> Piece:
    if not pending:
        raise UnreadableError(f"`{command.text}` lacks an argument", command.span)
    if pending[-1].is_bracket("{"):
        return pending.pop()
    if pending[-1].kind == "bracket":
        raise UnreadableError(f"the argument of `{command.text}` needs braces", pending[-1].span)
    first = pending[-1]
    if command.text in SCRIPTS and first.kind == pending[-2:][0].kind == "number" and len(pending) > 1:
        _refuse_split_number(command, first, pending[-2])
    inside = tuple(_with_arguments(pending, depth + 1))
    span = covering(first.span, inside[-1].span) if inside else first.span
    return Piece("{", span, "", "bracket", inside, "}")


def _refuse_split_number(script: Piece, first: Piece, second: Piece) -> None:
    """TeX raises only the 1 of `x^10`. In `2^23^2` that is meant, but nothing tells the two apart."""
    if not second.space:
        raise UnreadableError(f"`{script.text}{first.text}{second.text}` needs braces or a space", second.span)

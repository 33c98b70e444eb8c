r"""Undeclared functions, combined and at a point: `(af + g)(x)` is a f(x) + g(x), and `(f \circ g)(x)` is f(g(x))."""

from collections.abc import Callable

from proofsteps.read.formula.syntax.decoration import is_bold
from proofsteps.read.formula.syntax.mentions import USUALLY_FUNCTIONS, is_argument_list
from proofsteps.read.formula.syntax.pieces import Piece, Pieces, split, split_keeping
from proofsteps.read.formula.syntax.spelling import DIFFERENTIALS
from proofsteps.read.formula.syntax.survey import names_in

IsFunction = Callable[[str], bool]


def with_points_put_in(row: Pieces, is_function: IsFunction) -> Pieces:
    pieces: list[Piece] = []
    for piece in row:
        if piece.inside:
            piece = piece._replace(inside=tuple(with_points_put_in(piece.inside, is_function)))
        is_applied = piece.is_bracket("(") and bool(pieces) and pieces[-1].is_bracket("(")
        if is_applied and not _is_argument(pieces, is_function) and (at := _at(pieces[-1].inside, piece, is_function)):
            pieces[-1] = pieces[-1]._replace(inside=tuple(at), span=pieces[-1].span.through(piece.span))
        else:
            pieces.append(piece)
    return pieces


def with_primes_for_quotients(row: Pieces, is_called: IsFunction) -> Pieces:
    r"""`\frac{df}{dx}(a)` is f'(a). Where f is applied elsewhere, `\frac{df}{dx}` is f'(x)."""
    pieces: list[Piece] = []
    for place, piece in enumerate(row):
        top, bottom = (piece.argument(), piece.argument(1)) if piece.text == r"\frac" else ((), ())
        is_plain = len(top) == len(bottom) == 2 and top[0].text == bottom[0].text and top[0].text in DIFFERENTIALS
        has_point = any(each.is_bracket("(") and is_argument_list(each) for each in row[place + 1 : place + 2])
        is_named = is_plain and top[1].kind == bottom[1].kind == "name" and not is_bold(bottom[1].text)
        if is_named and (
            (is_called(top[1].text) and bottom[1].text in "xt") or (has_point and top[1].text in USUALLY_FUNCTIONS)
        ):
            pieces += [top[1]._replace(span=piece.span, space=piece.space), Piece("'", piece.span)]
            pieces += [Piece("(", piece.span, "", "bracket", (bottom[1],), ")")] * (not has_point)
        else:
            pieces.append(
                piece._replace(inside=tuple(with_primes_for_quotients(piece.inside, is_called)))
                if piece.inside
                else piece
            )
    return pieces


def _is_argument(pieces: Pieces, is_function: IsFunction) -> bool:
    """Whether an operator may take the last bracket, as in T(f + g)(x)."""
    before = next((piece for piece in reversed(pieces[:-1]) if piece.text not in ("_", "^", "'")), None)
    if before is None or before.kind in ("number", "bracket") or before.text in ("+", "-", "=", r"\cdot", r"\frac"):
        return False
    return before.kind != "name" or is_function(before.text) or not before.text.lstrip("\\").islower()


def _at(functions: Pieces, point: Piece, is_function: IsFunction) -> Pieces:
    """Nothing, unless each term ends in a function and has no other."""
    if len(functions) < 2 or any(map(is_function, set(names_in(functions)) & set(names_in(point.inside)))):
        return ()
    if len(composed := split(functions, (r"\circ",))) > 1:
        if not all(_function_start(part, is_function) == 0 for part in composed):
            return ()
        for part in reversed(composed):
            point = point._replace(inside=(*part, point))
        return point.inside
    terms, signs = split_keeping(functions, ("+", "-"))
    if any(_function_start(term, is_function) is None for term in terms[not terms[0] :]):
        return ()
    applied = ([*term, point] if term else [] for term in terms)
    return [piece for term, sign in zip(applied, (*signs, None), strict=True) for piece in (*term, sign) if piece]


def _function_start(term: Pieces, is_function: IsFunction) -> int | None:
    place = max((place for place, piece in enumerate(term) if piece.text not in ("_", "'")), default=None)
    if place is None or term[place].kind != "name" or not is_function(term[place].text):
        return None
    is_scaled = all(
        piece.kind in ("name", "number") or piece.text in ("_", r"\frac", r"\cdot") for piece in term[:place]
    )
    is_operator = any(name[-1].isupper() or is_function(name) for name in names_in(term[:place]))
    return place if is_scaled and not is_operator else None

"""The sorts of undeclared names: what their use demands, and else what their spelling suggests."""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import pairwise

from proofsteps.language import sorts
from proofsteps.language.build import ONE
from proofsteps.language.shapes import shaped
from proofsteps.language.sorts import INTEGER, REAL, TRUTH, Sort
from proofsteps.language.terms import Term, Var
from proofsteps.language.variables import free_variables, substitute
from proofsteps.read.formula.sorts.constraints import Constraints, Product
from proofsteps.read.formula.sorts.unification import WRAPPING, ClashError, Node, array, scalar, size, square, vector
from proofsteps.read.formula.syntax.decoration import bare_letter, is_bold, is_capital
from proofsteps.read.formula.syntax.scope import Use, is_draft
from proofsteps.read.formula.syntax.survey import Survey

_Shape = Callable[[], Node]
_Choice = tuple[Node, tuple[_Shape, ...]]
_MOST_ATTEMPTS = 400
_MATRIX_RANK = 3
_LAST_RANK = 5
_DEEPEST_SORT = 6
_MATRIX_LETTERS = frozenset((*"ABCHIJMPQSUVWXYZ", r"\Sigma", r"\Lambda", r"\Phi", r"\Omega", "Id"))
_VECTOR_LETTERS = frozenset(
    (*"xyzuvwgbqrpmsedh", r"\theta", r"\mu", r"\beta", r"\xi", r"\varepsilon", r"\epsilon", r"\phi")
)
_SCALAR_FIRST = (*"tsabcmdph", r"\mu", r"\epsilon", r"\varepsilon")


def _matrix() -> Node:
    return array(size(), size())


def inferred(terms: Iterable[Term], taken: Container[str], usual_size: Term | None, survey: Survey) -> dict[Use, Sort]:
    """A sort for each draft variable of the terms. A free dimension is `usual_size`, or gets a name not `taken`.

    The `survey` tells which names are vectors, or square matrices, if they can be.
    """
    constraints = Constraints()
    for term in terms:
        constraints.of(term)
    usual = [
        use for use in constraints.unknowns if (use.name, bool(use.indices)) in survey.usual_vectors and use.indices < 2
    ]
    _Search(constraints, usual, [use for use in constraints.unknowns if use.name in survey.non_commuting]).settle()
    constraints.whole(*(exponent for base, exponent in constraints.powers if _is_wide(base)))
    for one, other in pairwise(constraints.ones):
        constraints.attempt(one, other)
    for side, end in constraints.lengths:
        constraints.attempt(side, size(end))
    naming = _Naming(constraints, taken, usual_size)
    return {use: naming.sort_of_use(use) for use in constraints.unknowns}


class _Search:
    """Chooses among number, vector and matrix for each name, likeliest first, and goes back on a clash."""

    def __init__(self, constraints: Constraints, usual: list[Use], non_commuting: list[Use]) -> None:
        self.constraints = constraints
        self.non_commuting = [use for use in non_commuting if use not in constraints.integers]
        self.usual = [
            use for use in usual if use not in constraints.integers and _may_be_vector(constraints.unknowns[use])
        ]
        self.attempts = 0
        self._has_bold_sample = any(
            use.indices and is_bold(use.name) and is_capital(use.name) for use in constraints.unknowns
        )
        self.likely_vectors: list[Node] = []
        self.likely_matrices: list[Node] = []
        self.capitals: list[Node] = []
        self.wide = [node for node in constraints.wide if not _is_scalar(node)]

    def settle(self) -> None:
        known = self.constraints
        factors = [node.root for each in known.products for node in (each.left, each.right) if _may_clash(each)]
        opaque = [node for node in known.opaque if node.root in factors]
        is_linear = bool(
            opaque or known.wide or known.vectors or known.matrices or self.usual or self.non_commuting
        ) or any(is_bold(use.name) for use in known.unknowns)
        is_linear |= any(_is_wide(node) for each in known.products for node in (each.left, each.right, each.result))
        is_linear |= any(map(_is_wide, known.unknowns.values()))
        if not is_linear:
            return
        choices: list[_Choice] = [(node, (_matrix, array)) for node in known.matrices]
        choices += [(node, (vector, _matrix, array)) for node in known.vectors]
        choices += [(node, (_matrix, vector, scalar)) for node in opaque]
        choices += [choice for _, choice in sorted(self._names(), key=lambda ranked: ranked[0])]
        mark = len(known.trail)
        if len(choices) > _MOST_ATTEMPTS or not self._searched(choices, known.products):
            known.undo(mark)
            self._greedy(choices)

    def _names(self) -> Iterator[tuple[int, _Choice]]:
        for use, node in self.constraints.unknowns.items():
            node, is_value = node.root, False
            while node.form in ("sequence", "function", "set", "law") and node.parts[-1].root.form != node.form:
                is_value |= node.form == "function"
                node = node.parts[-1].root
            if use in self.non_commuting and not is_value:
                yield -1, (node, (lambda: square(size()), scalar))
            elif use in self.usual:
                yield 0, (node, (vector, scalar))
            elif node.form == "array":
                rank, shapes = _preference(
                    use.name, is_value=is_value, is_transposed=use in self.constraints.transposed
                )
                if rank == _MATRIX_RANK and use.indices and self._has_bold_sample:
                    rank, shapes = -1, (scalar, vector, _matrix)  # the Y_i of Y_i - X_i'b, with X in bold
                if rank == _LAST_RANK:
                    self.likely_vectors.append(node)
                elif rank == _MATRIX_RANK:
                    self.likely_matrices.append(node)
                elif rank == 1 and is_capital(use.name) and use not in self.constraints.integers:
                    self.capitals.append(node)
                yield rank, (node, shapes)

    def _searched(self, choices: list[_Choice], products: list[Product]) -> bool:
        if not choices:
            return True
        node, shapes = choices[0]
        if node.root.form and all(side.root.form for side in node.root.parts) and self.attempts:
            return self._searched(choices[1:], products)
        if node in self.likely_vectors and any(_takes_vector(each, node) for each in products):
            shapes = (vector, scalar, _matrix)
        elif node in self.capitals and any(each.right.root is node.root and _is_wide(each.left) for each in products):
            shapes = (_matrix, scalar, vector)
        elif node in self.likely_matrices and not any(
            node.root in (each.left.root, each.right.root) for each in products
        ):
            shapes = (scalar, _matrix, vector)
        for shape in shapes:
            mark = len(self.constraints.trail)
            remaining = self._tried(node, shape, products) if self.attempts < _MOST_ATTEMPTS else None
            if remaining is not None and self._searched(choices[1:], remaining):
                return True
            self.constraints.undo(mark)
        return False

    def _greedy(self, choices: list[_Choice]) -> None:
        """For a chain in which some shapes clash whatever is chosen."""
        known = self.constraints
        products = self._propagated(known.products, strict=False)
        for node, shapes in choices:
            next((shape for shape in shapes if known.attempt(node, shape())), None)
            products = self._propagated(products, strict=False)

    def _tried(self, node: Node, shape: _Shape, products: list[Product]) -> list[Product] | None:
        self.attempts += 1
        try:
            self.constraints.equate(node, shape())
            remaining = self._propagated(products, strict=True)
        except ClashError:
            return None
        return None if any(map(_is_scalar, self.wide)) else remaining

    def _propagated(self, products: list[Product], *, strict: bool) -> list[Product]:
        """Works out the products whose kind is now plain, and gives the rest."""
        while True:
            remaining = []
            for product in products:
                pairs = _consequences(product)
                if pairs is None:
                    remaining.append(product)
                for one, other in pairs or ():
                    (self.constraints.equate if strict else self.constraints.attempt)(one, other)
            if len(remaining) == len(products):
                return remaining
            products = remaining


def _may_clash(product: Product) -> bool:
    """Whether the order of the factors may matter."""
    return not (_is_scalar(product.left) or _is_scalar(product.right))


def _may_be_vector(node: Node) -> bool:
    node = node.root.parts[0] if node.root.form == "sequence" else node
    return node.root.form in ("", "array") and not _is_scalar(node)


def _is_scalar(node: Node) -> bool:
    return node.root.form == "array" and all(side.root.form == "one" for side in node.root.parts)


def _is_wide(node: Node) -> bool:
    return node.root.form == "array" and any(side.root.form == "size" for side in node.root.parts)


def _takes_vector(product: Product, node: Node) -> bool:
    """Whether the node stands to the right of a matrix."""
    return product.right.root is node.root and all(side.root.form == "size" for side in product.left.root.parts)


def _consequences(product: Product) -> list[tuple[Node, Node]] | None:
    left, right, result = product.left, product.right, product.result
    if _is_scalar(left) or _is_scalar(right):
        return [(result, right if _is_scalar(left) else left)]
    if not (_is_wide(left) and _is_wide(right)) and not (_is_scalar(result) and (_is_wide(left) or _is_wide(right))):
        return None
    (rows, inner), (other_inner, columns) = left.root.parts, right.root.parts
    if product.may_be_inner and (inner.root.form == "one" or (columns.root.form == "one" and not _is_wide(left))):
        return [(left, right), (result, scalar())]
    return [(inner, other_inner), (result, array(rows, columns))]


def _preference(name: str, *, is_value: bool, is_transposed: bool) -> tuple[int, tuple[_Shape, ...]]:
    """How early a name is decided, and its likeliest shapes. `is_value`: it is a function, whose values are meant."""
    letter = bare_letter(name)
    if is_bold(name) or is_transposed or letter in ("I", "Id", "1"):
        return 0, (_matrix, vector, scalar) if is_capital(name) else (vector, _matrix, scalar)
    if is_value or letter not in _MATRIX_LETTERS | _VECTOR_LETTERS:
        return 1 + is_value, (scalar, _matrix, vector) if is_capital(name) and not is_value else (
            scalar,
            vector,
            _matrix,
        )
    if letter in _MATRIX_LETTERS:
        return _MATRIX_RANK, (_matrix, scalar, vector)
    return _LAST_RANK - (letter in _SCALAR_FIRST), (scalar, vector, _matrix)


class _Naming:
    """Turns solved nodes into sorts, with names for the dimensions and abstract sets that have none."""

    def __init__(self, constraints: Constraints, taken: Container[str], usual_size: Term | None) -> None:
        self.constraints = constraints
        self._usual_size = usual_size
        letters = (*"dnmpq", *(f"d_{{{number}}}" for number in range(1, 100)))
        self._letters = (letter for letter in letters if letter not in taken)
        self._sizes: dict[Node, Term] = {}
        self._counted = [whole.root for use, whole in constraints.members if use in constraints.integers]
        self._sets: dict[Node, list[str]] = {}
        for use, node in constraints.unknowns.items():
            if node.root.form == "set" and not node.root.parts[0].root.form:
                self._sets.setdefault(node.root.parts[0].root, []).append(use.name)
        for name, node in constraints.unranged:
            if not node.root.form:
                self._sets.setdefault(node.root, [f"S_{{{bare_letter(name)}}}"])

    def sort_of_use(self, use: Use) -> Sort:
        node = self.constraints.unknowns[use].root
        is_integer = use in self.constraints.integers
        if use.indices:
            element = self._sort(node.parts[0], 1) if node.form == "sequence" else REAL
            return sorts.Sequence(INTEGER if is_integer and element == REAL else element, use.indices)
        sort = self._sort(node, 0)
        if is_integer and isinstance(sort, sorts.Function) and sort.result == REAL:
            return sorts.Function(sort.arguments, INTEGER)
        return INTEGER if is_integer and sort == REAL else sort

    def _sort(self, node: Node, depth: int) -> Sort:
        node = node.root
        if depth > _DEEPEST_SORT:
            return REAL
        if node.form == "array":
            return shaped(*(self._size(side.root) for side in node.parts))
        parts = tuple(self._sort(part, depth + 1) for part in node.parts)
        match node.form:
            case "set" | "law" if node in self._counted and parts == (REAL,):
                return WRAPPING[node.form](INTEGER)
            case "set" | "law" | "history" | "tree":
                return WRAPPING[node.form](*parts)
            case "function":
                return sorts.Function(parts[:-1], parts[-1])
            case "tuple":
                return sorts.Tuple(parts)
            case "sequence":
                return sorts.Sequence(parts[0])
            case "element":
                return sorts.Element(str(node.value))
            case "" if names := self._sets.get(node):
                # Several sets of like things are subsets of one that none of them need fill.
                return sorts.Element(names[0] if len(names) == 1 else f"U_{{{names[0]}}}")
        return TRUTH if node.form == "truth" else REAL

    def _size(self, side: Node) -> Term:
        if side.form != "size":
            return ONE
        if side.value is not None and not isinstance(side.value, str):
            drafts = [var for var in free_variables(side.value) if is_draft(var) and var.sort == REAL]
            if not is_draft(value := substitute(side.value, {var: Var(var.name, INTEGER) for var in drafts})):
                return value
        if side not in self._sizes:
            self._sizes[side] = self._usual_size or Var(next(self._letters, "d"), INTEGER)
        return self._sizes[side]

"""What each operator in a draft demands of its operands.

Besides the operators of the language, a draft has some whose meaning waits on the sorts: "dot" (a product or an inner
product), "cross", "bars", "slope", "gradient_by" and "hessian_by" (body, variable), "some_identity" and "some_ones"
(of a size to be found), "anywhere" (all things like its variable), and "linked" (two things of one sort, and the body).
"some_array", "some_vector", "some_set" and "some_integer" say what an opaque part, or its argument, is likely to be.
"""

from collections.abc import Callable
from dataclasses import dataclass

from proofsteps.language.build import ONE, num
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import is_zero
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.read.formula.notation.operands.brackets import SOME_NORM
from proofsteps.read.formula.sorts.unification import Node, Unifier, array, node_of, scalar, size, square, vector
from proofsteps.read.formula.syntax.decoration import is_bold, is_capital
from proofsteps.read.formula.syntax.scope import Use, is_draft, known_sort, use_of

_ON_NUMBERS = kinds_with(Is.OF_NUMBERS)
_ORDERS = kinds_with(Is.ORDER)
_LAWS = kinds_with(Is.LAW)
_POLYNOMIAL = kinds_with(Is.POLYNOMIAL) | {"dot"}


@dataclass(frozen=True)
class Product:
    left: Node
    right: Node
    result: Node
    may_be_inner: bool = False


class Constraints(Unifier):
    """Constraints that clash with earlier ones are dropped: the term then comes out malformed, which says as much."""

    def __init__(self) -> None:
        super().__init__()
        self.unknowns: dict[Use, Node] = {}
        self.integers: set[Use] = set()
        self.products: list[Product] = []
        self.wide: list[Node] = []  # arrays that are no numbers
        self.vectors: list[Node] = []  # arrays that are likely to be vectors
        self.matrices: list[Node] = []
        self.opaque: list[Node] = []  # arrays that may be matrices, for all that is known
        self.powers: list[tuple[Node, Term]] = []
        self.ones: list[Node] = []
        self.transposed: set[Use] = set()
        self.members: list[tuple[Use, Node]] = []  # with the set or law that each lies in
        self.lengths: list[tuple[Node, Term]] = []  # a dimension, and the last value of a counter that runs along it
        self.unranged: list[tuple[str, Node]] = []  # bound variables for which no set is written
        self._ends: dict[Var, Term] = {}

    def of(self, term: Term) -> Node:
        if is_zero(term):
            return array()
        if not is_draft(term):
            sort = known_sort(term)
            return node_of(sort) if sort else Node()
        if isinstance(term, Var):
            use = use_of(term)
            return self.unknowns.setdefault(use, Node("sequence", (Node(),)) if use.indices else Node())
        if isinstance(term, Binder):
            return self._binder(term)
        assert isinstance(term, Op)
        rule = _RULES.get(term.kind)
        return rule(self, *term.args) if rule else self._plain(term)

    def require(self, term: Term, wanted: Node) -> Node:
        self.attempt(self.of(term), wanted)
        return wanted

    def common(self, *terms: Term, like: Node | None = None) -> Node:
        like = like or Node()
        for term in terms:
            self.require(term, like)
        return like

    def compare(self, relation: str, left: Term, right: Term) -> None:
        self.of(Op(relation, (left, right)))

    def whole(self, *terms: Term) -> None:
        """The terms are integers, and so are the names that are added or multiplied in them."""
        for term in terms:
            self.require(term, scalar())
            self._mark_whole(term)

    def _mark_whole(self, term: Term) -> None:
        if isinstance(term, Op) and term.kind in _POLYNOMIAL:
            for part in term.args:
                self._mark_whole(part)
        elif use := head_use(term.args[0] if isinstance(term, Op) and term.kind == "apply" else term):
            self.integers.add(use)

    def inside(self, term: Term, form: str) -> Node:
        """The member of a set, law, history, tree or sequence."""
        return self.require(term, Node(form, (Node(),))).parts[0]

    def member(self, term: Term, domain: Term, form: str = "set") -> Node:
        whole = self.require(domain, Node(form, (self.of(term),)))
        if isinstance(domain, Op) and domain.kind in ("range", "integers"):
            self._mark_whole(term)
        if use := head_use(term):
            self.members.append((use, whole))
        return Node("truth")

    def dimension(self, term: Term) -> Node:
        self.whole(term)
        return size(term)

    def _plain(self, term: Op) -> Node:
        if term.kind in kinds_with(Is.ALSO_OF_A_MATRIX) and _looks_like_matrix(term.args[0]):
            return self.require(term.args[0], square())
        if term.kind in kinds_with(Is.OF_A_COUNT):
            self.whole(term.args[-1])
        if term.kind in _ON_NUMBERS or term.kind in _ORDERS or term.kind in _LAWS:
            self.common(*term.args, like=scalar())
            return (
                scalar()
                if term.kind in _ON_NUMBERS
                else Node("truth")
                if term.kind in _ORDERS
                else Node("law", (scalar(),))
            )
        for part in term.args:
            self.of(part)
        return Node()

    def _binder(self, term: Binder) -> Node:
        var = self.of(term.var)
        if term.kind.startswith("limit"):
            self.common(term.var, term.domain, like=scalar())
        elif term.kind == "mean" and isinstance(term.domain, Op) and term.domain.kind == "div":
            self.of(term.domain)
        else:
            self.member(term.var, term.domain, "law" if term.kind == "mean" else "set")
        if isinstance(term.domain, Op) and term.domain.kind == "range" and term.domain.args[0] == ONE:
            self._ends[term.var] = term.domain.args[1]
        match term.kind:
            case "lambda":
                return Node("function", (var, self.of(term.body)))
            case "sequence":
                return Node("sequence", (self.of(term.body),))
            case kind if kind in kinds_with(Is.OF_A_STATEMENT):
                truth = self.require(term.body, Node("truth"))
                return Node("set", (var,)) if term.kind == "filter" else truth
            case kind if kind in kinds_with(Is.OPTIMUM | Is.OPTIMISER):
                number = self.require(term.body, scalar())
                return var if kind in kinds_with(Is.OPTIMISER) else number
        return self.require(term.body, square() if term.kind == "product" else array())

    def product(self, *factors: Term, may_be_inner: bool = False) -> Node:
        result = self.require(factors[0], array())
        for factor in factors[1:]:
            self.products.append(Product(result, self.require(factor, array()), array(), may_be_inner))
            result = self.products[-1].result
        return result

    def quotient(self, top: Term, bottom: Term) -> Node:
        self.require(bottom, scalar())
        return self.require(top, array())

    def power(self, base: Term, exponent: Term) -> Node:
        if base == Op("e") and _looks_like_matrix(exponent):
            return self.require(exponent, square())
        self.require(exponent, scalar())
        if base == Op("neg", (ONE,)):
            self._mark_whole(exponent)
        self.powers.append((self.require(base, square()), exponent))
        return self.powers[-1][0]

    def transpose(self, term: Term) -> Node:
        node = self.require(term, array())
        self.wide.append(node)
        if use := head_use(term):
            self.transposed.add(use)
        return array(*node.parts[::-1])

    def measured(self, *terms: Term) -> Node:
        self.vectors.append(self.common(*terms, like=array()))
        return scalar()

    def of_matrix(self, term: Term, like: Node) -> Node:
        self.matrices.append(self.require(term, like))
        return scalar()

    def entry(self, whole: Term, *indices: Term) -> Node:
        self.whole(*indices)
        node = self.require(whole, array(size(), size() if indices[1:] else size(ONE)))
        self.lengths += [
            (side, self._ends[index])
            for side, index in zip(node.parts, indices, strict=False)
            if isinstance(index, Var) and index in self._ends
        ]
        return scalar()

    def some_ones(self, place: Term) -> Node:
        self.ones.append(self.require(place, vector(Node())))
        return self.ones[-1]

    def some_array(self, term: Term) -> Node:
        self.opaque.append(self.of(term))
        return self.opaque[-1]

    def at(self, sequence: Term, *indices: Term) -> Node:
        self.whole(*indices)
        return self.inside(sequence, "sequence")

    def call(self, function: Term, *arguments: Term) -> Node:
        if isinstance(function, Var) and function.name.startswith(SOME_NORM):
            self.measured(arguments[-1])
        return self.require(function, Node("function", (*map(self.of, arguments), Node()))).parts[-1]

    def gradient(self, function: Term, point: Term) -> Node:
        node = self.require(point, array())
        self.require(function, Node("function", (node, scalar())))
        self.vectors.append(node)
        return node

    def gradient_by(self, body: Term, variable: Term) -> Node:
        self.require(body, scalar())
        self.vectors.append(self.require(variable, array()))
        return self.vectors[-1]

    def slope(self, body: Term, variable: Term) -> Node:
        return self.product(body, variable)

    def averaged(self, value: Term, *others: Term) -> Node:
        for other in others:
            self.of(other)
        return self.require(value, array())

    def covariance(self, left: Term, right: Term) -> Node:
        return array(*(self.require(each, vector(Node())).parts[0] for each in (left, right)))

    def cases(self, *parts: Term) -> Node:
        self.common(*parts[::2], like=Node("truth"))
        return self.common(*parts[1::2])

    def normal(self, mean: Term, variance: Term) -> Node:
        side = self.require(variance, square()).parts[0]
        return Node("law", (self.require(mean, vector(side)),))

    def anywhere(self, var: Var) -> Node:
        self.unranged.append((var.name, self.of(var)))
        return Node("set", (self.of(var),))

    def node(self, tree: Term, level: Term, path: Term) -> Node:
        self.whole(level)
        self.require(path, Node("history", (scalar(),)))
        return self.inside(tree, "tree")


def head_use(term: Term) -> Use | None:
    """The undeclared name that the term is, or is an entry of."""
    head = term.args[0] if isinstance(term, Op) and term.kind == "at" else term
    return use_of(head) if isinstance(head, Var) and head.tag < 0 else None


def _looks_like_matrix(term: Term) -> bool:
    """Whether the term is a bold capital, or a sum or multiple of such, with no vector in it."""
    if isinstance(term, Op) and term.kind in (*_POLYNOMIAL, "div", "at", "some_identity"):
        names = [var.name for var in free_variables(term) if is_bold(var.name)]
        return all(map(is_capital, names)) and any(map(_looks_like_matrix, term.args))
    if isinstance(term, Binder) and term.kind == "sum":
        return _looks_like_matrix(term.body)
    return isinstance(term, Var) and is_bold(term.name) and is_capital(term.name)


def _last(*nodes: object) -> Node:
    """The last of some nodes; the others were made for the demands that making them lays."""
    assert isinstance(nodes[-1], Node)
    return nodes[-1]


def _truth() -> Node:
    return Node("truth")


def _set(member: Node) -> Node:
    return Node("set", (member,))


_RULES: dict[str, Callable[..., Node]] = {
    **dict.fromkeys(
        ("add", "neg", "conjugate", "real_part", "imaginary_part"), lambda c, *parts: c.common(*parts, like=array())
    ),
    "mul": Constraints.product,
    "dot": lambda c, *parts: c.product(*parts, may_be_inner=True),
    "cross": lambda c, *parts: c.common(*parts, like=vector(size(num(3)))),
    "div": Constraints.quotient,
    "pow": Constraints.power,
    "cases": Constraints.cases,
    "transpose": Constraints.transpose,
    **dict.fromkeys(("norm", "inner"), Constraints.measured),
    "pnorm": lambda c, value, order: _last(c.require(order, scalar()), c.measured(value)),
    "frobenius": lambda c, value: c.of_matrix(value, array()),
    **dict.fromkeys(kinds_with(Is.OF_A_SQUARE_MATRIX), lambda c, value: c.of_matrix(value, square())),
    "diag": lambda c, value: square(c.require(value, vector()).parts[0]),
    "identity": lambda c, side: square(c.dimension(side)),
    "ones": lambda c, side: vector(c.dimension(side)),
    "some_identity": lambda c, place: c.require(place, square()),
    "some_ones": Constraints.some_ones,
    "some_array": Constraints.some_array,
    "some_vector": lambda c, term: c.require(term, vector()),
    "some_set": lambda c, term: c.require(term, _set(Node())),
    **dict.fromkeys(("some_integer", "gcd", "lcm"), lambda c, *terms: _last(c.whole(*terms), scalar())),
    "matrix": lambda c, rows, columns, *entries: _last(
        c.common(*entries, like=scalar()), array(size(rows), size(columns))
    ),
    "entry": Constraints.entry,
    **dict.fromkeys(("eigenvalue", "singular_value"), lambda c, _, place: _last(c.whole(place), scalar())),
    "kl": lambda c, *laws: _last(c.common(*laws), scalar()),
    "bars": lambda c, value: _last(c.of(value), scalar()),
    "project": lambda c, onto, point: _last(c.member(point, onto), c.measured(point), c.of(point)),
    "at": Constraints.at,
    "apply": Constraints.call,
    "derivative": lambda c, function, point: c.require(
        function, Node("function", (c.require(point, array()), scalar()))
    ).parts[0],
    "gradient": Constraints.gradient,
    "hessian": lambda c, *parts: square(c.gradient(*parts).parts[0]),
    "subdifferential": lambda c, *parts: _set(c.gradient(*parts)),
    "slope": Constraints.slope,
    "gradient_by": Constraints.gradient_by,
    "hessian_by": lambda c, *parts: square(c.gradient_by(*parts).parts[0]),
    "tuple": lambda c, *parts: Node("tuple", tuple(map(c.of, parts))),
    "slice": lambda c, sequence, *ends: Node("history", (c.at(sequence, *ends),)),
    "history": lambda c, *items: Node("history", (c.common(*items),)),
    "concat": Constraints.common,
    "item": lambda c, history, place: _last(c.whole(place), c.inside(history, "history")),
    "node": Constraints.node,
    "linked": lambda c, one, other, body: _last(c.common(one, other), c.of(body)),
    "anywhere": Constraints.anywhere,
    **dict.fromkeys(("=", "!="), lambda c, *sides: _last(c.common(*sides), _truth())),
    **dict.fromkeys(
        kinds_with(Is.MATRIX_ORDER), lambda c, *sides: _last(c.common(*sides, like=square(size())), _truth())
    ),
    "in": Constraints.member,
    **dict.fromkeys(kinds_with(Is.CONNECTIVE), lambda c, *parts: c.common(*parts, like=_truth())),
    **dict.fromkeys(
        ("indicator", "probability", "probability_if"),
        lambda c, *events: _last(c.common(*events, like=_truth()), scalar()),
    ),
    "range": lambda c, *ends: _last(c.whole(*ends), _set(scalar())),
    "interval": lambda c, low, high, *_: _set(c.common(low, high, like=scalar())),
    "finite_set": lambda c, *members: _set(c.common(*members)),
    **dict.fromkeys(("space", "simplex"), lambda c, side: _set(vector(c.dimension(side)))),
    "matrices": lambda c, *sides: _set(array(*map(c.dimension, sides))),
    "cartesian": lambda c, *sets: _set(Node("tuple", tuple(c.inside(each, "set") for each in sets))),
    "maps": lambda c, *sets: _set(Node("function", tuple(c.inside(each, "set") for each in sets))),
    "subsets": lambda c, whole: _set(_set(c.inside(whole, "set"))),
    "laws": lambda c, whole: _set(Node("law", (c.inside(whole, "set"),))),
    "histories": lambda c, whole: _set(Node("history", (c.inside(whole, "set"),))),
    "trees": lambda c, whole, depth: _last(c.whole(depth), _set(Node("tree", (c.inside(whole, "set"),)))),
    "cardinality": lambda c, whole: _last(c.inside(whole, "set"), scalar()),
    **dict.fromkeys((*kinds_with(Is.EXPECTATION), "expectation_if"), Constraints.averaged),
    **dict.fromkeys(
        ("variance", "variance_given"),
        lambda c, value, *given: square(c.require(value, vector(_last(*map(c.of, given), Node()))).parts[0]),
    ),
    "covariance": Constraints.covariance,
    "normal": Constraints.normal,
}

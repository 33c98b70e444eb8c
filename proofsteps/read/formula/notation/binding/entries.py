r"""Binding one entry of a sequence or vector, as `\sup_{y_t}` and `\partial / \partial w_j` do."""

from proofsteps.language.build import TRUE, add, conjunction, op, sub
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import apart, children, free_variables, with_children
from proofsteps.read.formula.syntax.fingerprints import Fingerprints


def with_entry(body: Term, entry: Op, var: Var, *, everywhere: bool) -> Term:
    """The body with `var` for the entry.

    `everywhere`: also for any other index that may equal the entry's. Otherwise only for a counter that ends at it.
    """
    whole, *indices = entry.args
    values = Fingerprints()

    def replaced(term: Term, reaching: frozenset[Var]) -> Term:
        match term:
            case Op(entry.kind, (head, *others)) if head == whole and len(others) == len(indices):
                gaps = [values.constant(sub(other, index)) for other, index in zip(others, indices, strict=True)]
                if all(gap == 0 for gap in gaps):
                    return Var(var.name, var.sort, var.tag, term.span)
                if any(gaps) or not (everywhere or others[0] in reaching):
                    return term
                same = conjunction(*(op("=", other, index) for other, index in zip(others, indices, strict=True)))
                return Op("cases", (same, var, TRUE, term), term.span)
            case Op("slice", (head, first, last)) if head == whole and values.agree(last, indices[0]):
                earlier = op("slice", head, first, values.simplest(sub(last, 1)))
                return Op("concat", (earlier, op("history", var)), term.span)
            case Op("slice", (head, first, last)) if head == whole and values.agree(first, indices[0]):
                later = op("slice", head, values.simplest(add(first, 1)), last)
                return Op("concat", (op("history", var), later), term.span)
            case Binder(_, counter, Op("range", ends)) if any(values.agree(end, indices[0]) for end in ends):
                reaching |= {counter}
        return with_children(term, [replaced(child, reaching) for child in children(term)])

    return replaced(apart(body, free_variables(entry)), frozenset())

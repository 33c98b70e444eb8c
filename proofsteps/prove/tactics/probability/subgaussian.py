"""Which variables are sub-Gaussian: sums of independent terms that are bounded, normal, binomial or declared so.

And martingales with bounded increments.
"""

from proofsteps.language.build import ONE, ZERO, add, conjunction, div, mul, neg, op, power, sub
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, instance, subterms
from proofsteps.prove.algebra.polynomials import Poly, monomial_term
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of, kinds_in
from proofsteps.prove.tactics.probability.independence import independent_family
from proofsteps.prove.tactics.probability.sources import independent, law_of, reads


def variance_proxy(value: Term, scope: Scope) -> Term | None:
    """A V such that log E exp(s (value - E value)) is at most V s² / 2 for every s."""
    return scope.remembered(("variance proxy", value), lambda: _proxy_of_sum(scope.normal(value), scope))


def _proxy_of_sum(value: Poly, scope: Scope) -> Term | None:
    groups = value.collected(lambda atom: scope.is_random(atom.term))
    parts = [(monomial_term(monomial), scale.term) for monomial, scale in groups.items() if monomial]
    proxies = [_proxy_of_part(part, scope) for part, _ in parts]
    for place, (part, _) in enumerate(parts):
        if proxies[place] is None or not independent(
            reads(scope, part), reads(scope, *(each for each, _ in parts[:place])), scope
        ):
            return None
    return add(*(mul(scale, scale, proxy) for (_, scale), proxy in zip(parts, proxies, strict=True) if proxy))


def _proxy_of_part(part: Term, scope: Scope) -> Term | None:
    if isinstance(part, Binder) and part.kind == "sum":
        inner, body = scope.inside(part)
        if scope.is_random(part.domain) or not scope.is_finite_set(part.domain):
            return None
        if not independent_family(lambda index: instance(part, index), inner, part.domain):
            proxy = _proxy_of_increment(body, inner)
            return proxy and Binder("sum", inner.variable, part.domain, proxy)
        proxy = _proxy_of_sum(inner.normal(body), inner)
        return proxy and Binder("sum", inner.variable, part.domain, proxy)
    if (size := declared_size(part, scope)) is not None:
        return power(size, 2)
    law = law_of(part, scope)
    if isinstance(law, Op) and law.kind == "normal":
        return law.args[1]
    if isinstance(law, Op) and law.kind == "binomial_law":
        return div(law.args[0], 4)
    ends = ends_of(part, scope)
    return ends and div(power(sub(ends[1], ends[0]), 2), 4)


def _proxy_of_increment(term: Term, scope: Scope) -> Term | None:
    """Azuma's: a bounded entry, of which the mean given the earlier ones is 0, times a fixed weight."""
    match list(scope.normal(term).collected(lambda atom: scope.is_random(atom.term)).items()):
        case [(monomial, scale)] if kind_of(entry := monomial_term(monomial)) == "at":
            sequence, *indices = children(entry)
            if indices != [scope.variable] or not scope.shows(op(">=", scope.variable, 1)):
                return None
            ends = ends_of(entry, scope)
            mean = op("expectation_given", entry, op("slice", sequence, 1, sub(scope.variable, 1)))
            if ends and scope.equal(mean, ZERO):
                return div(power(mul(scale.term, sub(ends[1], ends[0])), 2), 4)
    return None


def declared_size(part: Term, scope: Scope) -> Term | None:
    """The σ of a name, or an entry at a fixed index, that is declared σ-sub-Gaussian."""
    is_entry = kind_of(part) == "at" and not any(map(scope.is_random, children(part)[1:]))
    declared = scope.has(part, "sub_gaussian") if is_entry or isinstance(part, Var) else None
    return declared.parameter if declared else None


def ends_of(part: Term, scope: Scope) -> tuple[Term, Term] | None:
    """Of a fixed interval that holds the part."""
    law = law_of(part, scope)
    declaration = scope.declared(children(part)[0] if kind_of(part) == "apply" else part)
    domain = declaration and declaration.domain
    if domain and kind_of(domain) == "maps":
        domain = children(domain)[-1]
    ends = [children(each)[:2] for each in (law, domain) if each and kind_of(each) in ("uniform", "interval", "range")]
    for hypothesis in scope.context.hypotheses:
        bounds = (each.args for each in subterms(hypothesis.claim) if isinstance(each, Op) and each.kind in ("<=", "<"))
        ends += [(neg(bound), bound) for size, bound in bounds if kind_of(size) == "abs" and not scope.is_random(bound)]
    for low, high in (*ends, (sub(1, 1), ONE), (neg(1), ONE)):
        inside = conjunction(op("<=", low, part), op("<=", part, high))
        if "infinity" not in kinds_in(inside) and not scope.is_random(sub(high, low)) and scope.shows(inside):
            return low, high
    return None

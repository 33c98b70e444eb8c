"""True and false rates and likely bounds."""

COUNTS = r"let n, d \in \mathbb{N}"
SMALL = r"let x \in (-1, 1); let a > 0"
AS_N, AS_X = r" \quad (n \to \infty)", r" \quad \text{as } x \to 0"
TAILS = r"let \delta \in (0, 1/3); let X, Y \ge 0 random; assume \Pr(X > 1) \le \delta; assume \Pr(Y > 1) \le \delta"

# Each true rate, and a false one that is close to it.
RATES = [
    (COUNTS, r"3n^2 + n \log n = O(n^2)", r"3n^2 + n \log n = O(n \log n)"),
    (COUNTS, r"\sum_{k=1}^n \frac{1}{k} = \log n + O(1)", r"\sum_{k=1}^n \frac{1}{k} = 2 \log n + O(1)" + AS_N),
    (COUNTS, r"\sum_{k=1}^n \sqrt{k} = \Theta(n^{3/2})", r"\sum_{k=1}^n \sqrt{k} = \Theta(n^2)"),
    (COUNTS, r"\log(n!) = n \log n + O(n)", r"\log(n!) = n \log n + O(\log n)"),
    (COUNTS, r"\sqrt{n d} = O(n + d)", r"n d = O(n + d)"),
    (COUNTS, r"2^n = \Omega(n^5)", r"n^5 = \Omega(2^n)"),
    (COUNTS, r"\sqrt{n} \log n = \tilde{O}(\sqrt{n})", r"n^{2/3} = \tilde{O}(\sqrt{n})"),
    (COUNTS, r"\sqrt{n} + \sqrt{d} \lesssim \sqrt{n d}", r"n + \sqrt{d} \lesssim \sqrt{n} d"),
    (COUNTS + r"; assume d \le n", r"\frac{d}{n} \lesssim \sqrt{d/n}", r"\frac{d}{n} \gtrsim \sqrt{d/n}"),
    (COUNTS, r"n - n^2 \le O(n)", r"n^2 - n \le O(n)"),
    (COUNTS, r"n + O(\sqrt{n}) = O(n)", r"n + O(n^2) = O(n)"),
    (COUNTS, r"n \sin n = O(n)", r"n (2 + \sin n) = O(\sqrt{n})"),
    (COUNTS, r"\binom{2n}{n} \sim \frac{4^n}{\sqrt{\pi n}}" + AS_N, r"\binom{2n}{n} \sim \frac{4^n}{\sqrt{n}}" + AS_N),
    (COUNTS, r"(1 + 1/n)^n = e - \frac{e}{2n} + O(n^{-2})", r"(1 + 1/n)^n = e + \frac{e}{2n} + O(n^{-2})"),
    (COUNTS + r"; assume d \le n", r"\log(n + 1) = \log n + O(1/n)" + AS_N, r"\log(2 n) = \log n + O(1/n)" + AS_N),
    (COUNTS, r"\sum_{k=1}^n (k + O(1)) = n^2/2 + O(n)", r"\sum_{k=1}^n O(k) = O(n)"),
    (COUNTS, r"(n + O(1))^2 = n^2 + O(n)", r"(n + O(1))^2 = n^2 + O(1)" + AS_N),
    (COUNTS, r"n (1 + o(1)) = n + o(n)" + AS_N, r"n (1 + o(1)) = n + o(1)" + AS_N),
    (COUNTS, r"3n^2 + n \in O(n^2)", r"3n^2 + n \in O(n)"),
    (COUNTS + r"; define H_m = \sum_{k=1}^m \frac{1}{k+1}", r"H_n = O(\log n)" + AS_N, "H_n = O(1)" + AS_N),
    (SMALL, r"\sin x = x - x^3/6 + O(x^5)" + AS_X, r"\sin x = x - x^3/3 + O(x^5)" + AS_X),
    (SMALL, r"(1 + x)^a = 1 + a x + o(x)" + AS_X, r"(1 + x)^a = 1 + x + o(x)" + AS_X),
    (SMALL, r"|x| = x + O(x^2) \quad (x \to 0^+)", r"|x| = x + O(x^2)" + AS_X),
]
_WITH = r" \quad \text{w.p. at least } 1 - "
_DRAWS = r"let n \in \mathbb{N}; let \delta \in (0, 1); let X_i \in [-1, 1] random"
_SUM = r"\sum_{i=1}^n X_i \le \sqrt{%s n \log(1/\delta)}" + _WITH + r"\delta"
_NORMALS = r"let n \in \mathbb{N}; let \delta \in (0, 1); let X_i \sim \mathcal{N}(0, 1) iid"
_LARGEST = r"\max_{1 \le i \le n} |X_i| \le \sqrt{2 \log(%s/\delta)}" + _WITH + r"\delta"
LIKELY = [
    (_NORMALS, _LARGEST % "2n", _LARGEST % "2"),
    (TAILS, r"X + Y \le 2" + _WITH + r"2\delta", r"X + Y \le 2" + _WITH + r"\delta"),
    (_DRAWS + r", iid; assume \mathbb{E}[X_1] = 0", _SUM % "2", _SUM % "0.5"),
    (_DRAWS + r"; assume \mathbb{E}[X_i \mid X_{1:i-1}] = 0", _SUM % "2", _SUM % "0.01"),
    (
        _DRAWS + r"; assume \Pr(X_i > 0) \le \delta",
        r"\max_{1 \le i \le n} X_i \le 0" + _WITH + r"n \delta",
        r"\max_{1 \le i \le n} X_i \le 0" + _WITH + r"\delta",
    ),
]

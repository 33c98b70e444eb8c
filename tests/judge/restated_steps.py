"""True and false steps that amount to other comparisons than their own."""

WHOLE = r"let n, m \in \mathbb{N}"
REAL = r"let x > 0; let a > 0"
SQUARE = (
    r"let n \in \mathbb{N}; let A, B \in \mathbb{R}^{n \times n} positive definite; "
    r"let M \in \mathbb{R}^{n \times n}; let w \in \mathbb{R}^n"
)
COMPLEX = r"let z, w \in \mathbb{C}; let t \in \mathbb{R}"
HERMITIAN = r"let n \in \mathbb{N}; let u, v \in \mathbb{C}^n; let z \in \mathbb{C}"
SETS = r"let n \in \mathbb{N}; let A, B, C \subseteq [n]"
VECTORS = r"let n \in \mathbb{N}; let u, v, w \in \mathbb{R}^n"
LINE = r"let x, m \in \mathbb{R}"
MODEL = LINE + r"; let X, Z \sim \mathcal{N}(0, 1) iid; define Y = m X + Z"
POSTERIOR = r"p(x \mid m) \propto e^{-(m - x)^2/2} e^{-x^2/2} \propto "
BLOCKS = SQUARE + r"; let C \in \mathbb{R}^{n \times m}; let y \in \mathbb{R}^m; let D \in \mathbb{R}^{m \times m}"
SUBSTITUTED = REAL + "; define u = x^2 + 1"
RESIDUE = r"let a, b, c \in \mathbb{Z}; let m \in \mathbb{N}; assume a \equiv b \pmod{m}"
SWING = (
    r"let t \in \mathbb{R}; let y : \mathbb{R} \to \mathbb{R} twice differentiable; assume y(0) = 0; assume y'(0) = 1; "
    r"assume y''(s) - 3 y'(s) + 2 y(s) = 0 for s \in \mathbb{R}"
)
PLANE, HESSIAN = r"let x, y \in \mathbb{R}; define f(x, y) = x^3 + x y^2", r"\nabla^2 f(x, y) = "
WEIGHTS = r"let n \in \mathbb{N}; let q \in \Delta_n; assume q_k > 0; let w_k > 0"
EVIDENCE = r"\log \sum_{k=1}^n w_k \ge \sum_{k=1}^n q_k \log %s"
DENSITY = r"let p : [0, 1] \to (0, \infty); assume \int_0^1 p(u) du = 1"
SPARSE = VECTORS + r"; let S \subseteq [n]"
DECAY = (
    r"let t \in \mathbb{R}; let k > 0; let u : \mathbb{R} \to \mathbb{R} differentiable; "
    r"assume u'(s) + k u(s) = 1 for s \in \mathbb{R}"
)
WAVES = r"let x_n \in \mathbb{C}; define \omega = e^{i \pi/2}; define X_k = x_0 + x_1 \omega^k"
LAWS = LINE + r"; let s > 0; let p, q \in (0, 1); let n \in \mathbb{N}; let w \in \mathbb{R}^n"
KL = r"\mathrm{KL}(\mathcal{N}(%s) \| \mathcal{N}(%s)) = "
DISC = r"let a > 0; define D = \{(x, y) \in \mathbb{R}^2 : x^2 + y^2 \le a^2\}"


def blocks(cells):
    return rf"\begin{{pmatrix}} {cells} \end{{pmatrix}}"


WHOLE_BLOCK, STACKED, SHEAR = map(blocks, (r"A & C \\ C^\top & D", r"w \\ y", r"I & C \\ 0 & I"))
FORM = rf"{STACKED}^\top {WHOLE_BLOCK} {STACKED} = w^\top A w + y^\top D y + "
SCHUR = rf"\det {WHOLE_BLOCK} = \det(A) "

# Each true step, and a false one that is close to it.
NEIGHBOURS = [
    ("", r"\ln 2 \approx 0.693", r"\ln 2 \approx 0.683"),
    ("", r"\frac{2}{3} \approx 0.66", r"\frac{2}{3} \approx 0.86"),
    ("", r"\ln 0.5 \approx -0.69", r"\ln 0.5 \approx 0.69"),
    ("", r"1 - 0.9^{10} \approx 65\%", r"1 - 0.9^{10} \approx 35\%"),
    ("", r"e^{-10} \approx 4.5 \times 10^{-5}", r"e^{-10} \approx 4.5 \times 10^{-4}"),
    ("", r"\binom{52}{5} \approx 2{,}600{,}000", r"\binom{52}{5} \approx 26{,}000{,}000"),
    ("define r = \\sqrt{3}", r"r^3 \approx 5.196", r"r^3 \approx 5.916"),
    ("", r"17 \bmod 5 = 2", r"17 \bmod 5 = 3"),
    ("", r"2^{100} \equiv 2 \pmod{7}", r"2^{100} \equiv 4 \pmod{7}"),
    ("", r"17 \equiv -3 \bmod 5", r"17 \equiv 3 \bmod 5"),
    ("", r"17 \equiv 2 \ (\mathrm{mod}\ 5)", r"17 = 3 \pmod 5"),
    (WHOLE, r"n^5 \equiv n \pmod{30}", r"n^5 \equiv n \pmod{60}"),
    (WHOLE, r"3^{2n+1} + 2^{n+2} \equiv 0 \pmod 7", r"3^{2n+1} + 2^{n+1} \equiv 0 \pmod 7"),
    (WHOLE, r"2^{n+2} \equiv 0 \pmod 8", r"2^{n+1} \equiv 0 \pmod 8"),
    (WHOLE, r"(m + n)^2 \equiv m^2 \pmod{n}", r"(m + n)^2 \equiv m \pmod{n}"),
    (REAL, r"\int x e^{a x} dx = \frac{x e^{ax}}{a} - \frac{1}{a} \int e^{ax} dx", r"\int e^{a x} dx = a e^{ax} + C"),
    (REAL, r"\int \frac{dx}{x} = \ln(2x) + C", r"\int \frac{dx}{2x} = \ln(2x) + C"),
    (SUBSTITUTED, r"\int \frac{2x}{x^2+1} dx = \int \frac{du}{u}", r"\int \frac{x}{x^2+1} dx = \int \frac{du}{u}"),
    (SUBSTITUTED, r"\int 2x \, dx = u + C", r"\int u \, dx = x u + C"),
    (LINE, r"\int x \cos x \, dx = x \sin x + \cos x + C", r"\int x \cos x \, dx = x \sin x - \cos x + C"),
    (LINE, r"(x \pm m)^2 = x^2 \pm 2xm + m^2", r"(x \pm m)^2 = x^2 \mp 2xm + m^2"),
    (LINE, r"\cos(x \pm 1) = \cos x \cos 1 \mp \sin x \sin 1", r"\cos(x \pm 1) = \cos x \cos 1 \pm \sin x \sin 1"),
    (REAL, r"\log x = \ln x", r"\ln x = \frac{\ln x}{\ln 10} + \log 1"),
    ("", r"e^{i\pi/2} = i", r"e^{i\pi/2} = -i"),
    (COMPLEX, r"\sin t = \frac{e^{it} - e^{-it}}{2i}", r"\sin t = \frac{e^{it} - e^{-it}}{2}"),
    (COMPLEX, r"z z^* = |z|^2", r"z^2 = |z|^2"),
    (COMPLEX, r"\overline{i z w} = -i \bar z \bar w", r"\overline{i z w} = i \bar z \bar w"),
    (COMPLEX, r"\operatorname{Re} z \le |z|", r"|z| \le |\operatorname{Re} z|"),
    (COMPLEX, r"|e^z| = e^{\Re z}", r"|e^z| = e^{|z|}"),
    (COMPLEX, r"\operatorname{Im}(z^2) = 2 \Re(z) \Im(z)", r"\operatorname{Re}(z^2) = \Re(z)^2"),
    (COMPLEX + "; assume |z| = 1", r"1/z = \bar z", r"1/z = z"),
    (COMPLEX + "; define s = z + w", r"\bar s = \bar z + \bar w", r"|s|^2 = |z|^2 + |w|^2"),
    (
        HERMITIAN,
        r"\langle z u, z v \rangle = |z|^2 \langle u, v \rangle",
        r"\langle v, u \rangle = \langle u, v \rangle",
    ),
    (HERMITIAN, r"u^H u = \|u\|^2", r"u^\top u = \|u\|^2"),
    (SETS, r"A \setminus (B \cup C) = (A \setminus B) \cap (A \setminus C)", r"A \setminus (B \cap C) = A \setminus B"),
    (SETS, r"A \cap B \subseteq A \cup C", r"A \cup B \subseteq A"),
    (SETS, r"|A \setminus B| = |A| - |A \cap B|", r"|A \setminus B| = |A| - |B|"),
    (WHOLE, r"\gcd(m, n) = \gcd(n, m \bmod n)", r"\gcd(m, n) = \gcd(m, m \bmod n)"),
    ("", r"\operatorname{lcm}(4, 6) = 12", r"\operatorname{lcm}(4, 6) = 24"),
    ("", r"\frac{-4 \pm \sqrt{20}}{2} = -2 \pm \sqrt{5}", r"\frac{-4 \pm \sqrt{20}}{2} = -2 \pm \sqrt{10}"),
    (LINE, r"x^2 = 4 \iff x = \pm 2", r"x^3 = 4x \implies x = \pm 2"),
    (LINE, r"x = 1 \pm 2 \implies x^2 - 2x = 3", r"x = 1 \pm 2 \implies x^2 = 9"),
    (LINE, r"x^2 < 4 \iff x \in (-2, 2)", r"x^2 \le 4 \iff x \in (-2, 2]"),
    (LINE, r"x^2 < 4 \implies x \in (-3, 2)", r"x^2 < 4 \iff x \in (-3, 2)"),
    (
        LINE,
        r"x^2 \ge 1 \iff x \in (-\infty, -1] \cup [1, \infty)",
        r"x^2 \ge 1 \iff x \in (-\infty, -2] \cup [1, \infty)",
    ),
    (LINE, r"x^2 = 4 \iff x \in \{-2, 2\}", r"x^3 = 4x \iff x \in \{-2, 2\}"),
    (LINE, r"x^2 > 0 \iff x \ne 0", r"x^2 + m^2 > 0 \implies x \ne 0"),
    (BLOCKS, FORM + r"2 w^\top C y", FORM + r"w^\top C y"),
    (BLOCKS, SCHUR + r"\det(D - C^\top A^{-1} C)", SCHUR + r"\det(D + C^\top A^{-1} C)"),
    (BLOCKS, SHEAR + "^{-1} = " + blocks(r"I & -C \\ 0 & I"), f"{SHEAR}^{{-1}} = {SHEAR}"),
    (BLOCKS, f"{SHEAR} {STACKED} = " + blocks(r"w + C y \\ y"), f"2 {SHEAR} - {SHEAR} = " + blocks(r"I & C \\ 0 & 2I")),
    (BLOCKS, r"\det" + SHEAR + "= 1", blocks(r"A & M \\ 0 & B") + r"^\top = " + blocks(r"A & 0 \\ M & B")),
    (LINE, POSTERIOR + r"e^{-(x - m/2)^2}", POSTERIOR + r"e^{-(x - m)^2}"),
    (MODEL, r"\mathbb{E}[Y^2 \mid X = x] = m^2 x^2 + 1", r"\mathbb{E}[Y^2 \mid X = x] = m^2 x^2"),
    ("", r"\iint_{[0,1] \times [0,2]} x y^2 \, dx \, dy = 4/3", r"\iint_{0 \le x \le y \le 1} x \, dx \, dy = 1/3"),
    (VECTORS, r"w^\top (u \odot v) = u^\top (w \odot v)", r"\|u \odot v\| = \|u\| \|v\|"),
    (VECTORS, r"\|u\|_0 \le n", r"\|u\|_1 \le \|u\|_0"),
    (SQUARE, r"M^\top M \succeq 0", r"M^\top M \succ 0"),
    (SQUARE, r"A + M^\top M \succ 0", r"A + M + M^\top \succ 0"),
    (SQUARE, r"(A + B)^{-1} \preceq A^{-1}", r"(A + B)^{-1} \succeq A^{-1}"),
    (SQUARE, r"A \preceq \lambda_{\max}(A) I", r"A \preceq \lambda_{\min}(A) I"),
    (SQUARE, r"w w^\top \preceq \|w\|^2 I", r"w w^\top \preceq \|w\| I"),
    (SQUARE + r"; assume A \preceq B", r"M^\top A M \preceq M^\top B M", r"A^2 \preceq B^2"),
    (SQUARE + r"; assume A \preceq B", r"A^{1/2} \preceq B^{1/2}", r"A^{1/2} \preceq B"),
    (SQUARE, r"A^{-1/2} A A^{-1/2} = I", r"A^{1/2} B A^{1/2} = A B"),
    (SQUARE, r"\|M\|_F^2 = \sum_{i=1}^n \sigma_i(M)^2", r"\|M\|_F = \sum_{i=1}^n \sigma_i(M)"),
    (SQUARE, r"\lambda_1(A) \le \lambda_{\max}(A)", r"\lambda_1(A + B) = \lambda_1(A) + \lambda_1(B)"),
    (SQUARE, r"(A \otimes M)(B \otimes A) = (A B) \otimes (M A)", r"A \otimes M = M \otimes A"),
    (SQUARE, r"(M \otimes A)^\top = M^\top \otimes A", r"(M \otimes A)^\top = A \otimes M^\top"),
    (SQUARE, r"M \odot (A + B) = A \odot M + M \odot B", r"\det(A \odot B) = \det(A) \det(B)"),
    (SPARSE, r"\|u\|_1 = \|u_S\|_1 + \|u_{S^c}\|_1", r"\|u\|_2 = \|u_S\|_2 + \|u_{S^c}\|_2"),
    (DECAY, r"u(t) = 1/k + (u(0) - 1/k) e^{-k t}", r"u(t) = 1/k + u(0) e^{-k t}"),
    (SQUARE, blocks(r"I & M \\ M^\top & M^\top M") + r"\succeq 0", blocks(r"A & M \\ M^\top & B") + r"\succeq 0"),
    (SQUARE, blocks(r"A & M \\ M^\top & M^\top A^{-1} M") + r"\succeq 0", blocks(r"A & 0 \\ 0 & -B") + r"\succ 0"),
    ("", blocks(r"2 & 1 \\ 1 & 2") + r"\succ 0", blocks(r"1 & 2 \\ 2 & 1") + r"\succeq 0"),
    (SQUARE, r"\operatorname{rank}(M^\top M) \le n", r"\operatorname{rank}(M) = n"),
    (SQUARE, r"\|2 M\|_\infty = 2 \|M\|_\infty", r"\|M\|_1 \le \|M\|_F"),
    (LINE, r"\{t \in \mathbb{R} : t^2 < 4\} = (-2, 2)", r"\{t \in \mathbb{R} : t^2 < 4\} = (-\infty, 2)"),
    (LINE, r"\{x \in \mathbb{R} : |x| > 1\} = (-\infty, -1) \cup (1, \infty)", r"[0, 2] \cap [1, 3] = [1, 2)"),
    (LINE, r"\frac{1}{1 + x^2} \in (0, 1]", r"\frac{1}{1 + x^2} \in (0, 1)"),
    (LINE, r"\neg(x > 0) \iff x \le 0", r"\neg(x > 0) \iff x < 0"),
    (LINE, r"x^2 + m^2 = 0 \iff (x = 0 \land m = 0)", r"x m = 0 \iff (x = 0 \land m = 0)"),
    (LAWS, KL % ("m, s^2", "x, s^2") + r"\frac{(x - m)^2}{2 s^2}", KL % ("m, s^2", "x, s^2") + r"\frac{(x - m)^2}{s}"),
    (LAWS, KL % ("w, I", "0, I") + r"\|w\|^2/2", KL % ("w, I", "0, I") + r"\|w\|^2"),
    (MODEL, r"H(Z) = \frac12 \log(2 \pi e)", r"H(Z) = \frac12 \log(2 \pi)"),
    (LAWS + r"; let G \sim \mathrm{Geometric}(p)", r"\Pr(G > n) = (1 - p)^n", r"\Pr(G \ge n) = (1 - p)^n"),
    (COMPLEX, r"|z + w| \le |z| + |w|", r"|z + w| \ge |z| + |w|"),
    (COMPLEX, r"(1 + i)^{10} = 32 i", r"(1 + i)^{10} = 32"),
    (COMPLEX + r"; let n \in \mathbb{Z}", r"(\cos t + i \sin t)^n = e^{i n t}", r"(\cos t + i \sin t)^n = \cos(n t)"),
    (WHOLE, r"6 \mid n^3 - n", r"4 \mid n^2 + n"),
    (RESIDUE, r"a^2 + c \equiv b^2 + c \pmod m", r"a c \equiv b \pmod m"),
    (RESIDUE, r"c \equiv 1 \pmod 4 \implies c^2 \equiv 1 \pmod 8", r"2c \equiv 2 \pmod 4 \implies c \equiv 1 \pmod 4"),
    (SETS, r"|A \cap B| \ge |A| + |B| - n", r"|A \times B| = |A| + |B|"),
    ("", r"\{1, 2, 3\} \cap \{2, 3, 4\} = \{2, 3\}", r"\{1, 2\} \cap \{2, 3\} = \{1, 2\}"),
    (LINE, r"\exists t \in (0, 1): t^3 + t = 1", r"\exists t \in (0, 1): t^3 + t = 3"),
    (SWING, r"y(t) = e^{2t} - e^t", r"y(t) = e^t - e^{2t}"),
    (PLANE, HESSIAN + blocks(r"6x & 2y \\ 2y & 2x"), HESSIAN + blocks(r"6x & y \\ y & 2x")),
    (WEIGHTS, EVIDENCE % r"\frac{w_k}{q_k}", EVIDENCE % r"\frac{q_k}{w_k}"),
    (DENSITY, r"\int_0^1 p(u)^2 du \ge 1", r"\int_0^1 p(u)^2 du \le 1"),
    (LINE, r"t^2 + x^2 \ge 2 t x \quad \forall t \in \mathbb{R}", r"\forall t \in \mathbb{R}: t^2 + x^2 \ge 3 t x"),
    (LINE, r"\log_2 x + \log_2(x - 2) = 3 \implies x = 4", r"\ln(x^2) = 0 \implies x = 1"),
    (LINE, r"\operatorname{Re}(\frac{1}{1 + i x}) = \frac{1}{1 + x^2}", r"\operatorname{Im} (e^{i x}) = \cos x"),
    (SQUARE, r"M^\top A + A M \preceq M^\top M + A^2", r"M^\top A + A M \preceq M^\top M"),
    ("", r"1.414 \approx \sqrt{2}", r"1.914 \approx \sqrt{2}"),
    (SQUARE, r"A \preceq \operatorname{tr}(A) I", r"n A \preceq \operatorname{tr}(A) I"),
    (WAVES, r"X_0 + X_2 = 2 x_0", r"X_0 + X_1 = 2 x_0"),
]

from tests.prove.tactics.examples import Example
from tests.prove.tactics.examples.matrices import ANY, DEFINITE

EXAMPLES = (
    Example(
        "eigenvalues",
        ANY + " symmetric",
        r"x^\top A x \le \lambda_{\max}(A) \|x\|^2",
        r"\|A x\| \le \lambda_{\max}(A) \|x\|",
    ),
    Example(
        "spectrum",
        ANY + " symmetric",
        r"\det A = \prod_{i=1}^d \lambda_i(A)",
        r"\det A = \sum_{i=1}^d \lambda_i(A)",
    ),
    Example("rank", ANY, r"\mathrm{rank}(A B) \le \mathrm{rank}(B)", r"\mathrm{rank}(A B) \ge \mathrm{rank}(B)"),
    Example("kronecker", ANY, r"\|A \otimes B\|_F = \|A\|_F \|B\|_F", r"\|A \otimes B\|_F = \|A B\|_F"),
    Example("sparse-vector", ANY, r"\|x\|_1 \le \sqrt{\|x\|_0} \|x\|_2", r"\|x\|_2 \ge \sqrt{\|x\|_0} \|x\|_\infty"),
    Example(
        "maximal-inequality",
        r"let n \in \mathbb{N}; let X_i \in \{-1, 1\} random; assume \mathbb{E}[X_i] = 0",
        r"\mathbb{E}[\max_{1 \le i \le n} X_i] \le \sqrt{2 \log n}",
        r"\mathbb{E}[\max_{1 \le i \le n} |X_i|] \le \sqrt{2 \log n}",
    ),
    Example("operator-norm", ANY, r"\|A x\| \le \|A\| \|x\|", r"\|A x\| \ge \|A\| \|x\|"),
    Example(
        "eigenvalues",
        ANY + " symmetric",
        r"\lambda_{\max}(A + B) \le \lambda_{\max}(A) + \lambda_{\max}(B)",
        r"\lambda_{\min}(A + B) \le \lambda_{\min}(A) + \lambda_{\min}(B)",
    ),
    Example(
        "eigenvalues",
        ANY + " symmetric",
        r"\lambda_{\max}(I - 2A) = 1 - 2\lambda_{\min}(A)",
        r"\lambda_{\max}(I - 2A) = 1 - 2\lambda_{\max}(A)",
    ),
    Example("eigenvalues", DEFINITE, r"\|A^{-1}\| = 1/\lambda_{\min}(A)", weakened=ANY + " symmetric"),
    Example(
        "eigenvalues",
        DEFINITE,
        r"\operatorname{tr}(AB) \le \lambda_{\max}(A) \operatorname{tr}(B)",
        weakened=ANY + " symmetric",
    ),
    Example(
        "eigenvalues", DEFINITE + r"; assume A \preceq 2 I", r"\|(I - A) x\| \le \|x\|", r"\|(I - 2A) x\| \le \|x\|"
    ),
    Example(
        "operator-norm",
        ANY,
        r"\|A (A - B) B\| \le \|A\| \|A - B\| \|B\|",
        r"\|A (A - B) B\|_F \le \|A\| \|A - B\| \|B\|",
    ),
    Example("operator-norm", ANY, r"\|A^\top A\| = \|A\|^2", r"\|A^2\| = \|A\|^2"),
    Example(
        "operator-norm",
        ANY + r"; let Q \in \mathbb{R}^{d \times d} orthogonal",
        r"\|Q A\| = \|A\|",
        r"\|A Q B\| = \|A B\|",
    ),
    Example(
        "eigenvalues",
        ANY + " symmetric",
        r"\max_{\|u\| = 1} u^\top A u = \lambda_{\max}(A)",
        r"\max_{\|u\| \le 1} u^\top A u = \lambda_{\max}(A)",
    ),
    Example("operator-norm", ANY, r"\sup_{\|u\| \le 1} \|A u\| = \|A\|", r"\inf_{\|u\| = 1} \|A u\| = \|A\|"),
)

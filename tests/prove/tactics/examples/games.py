from tests.prove.tactics.examples import Example

GAME = r"let Y set, finite; let \ell : Y \times Y \to \mathbb{R}; let g : Y \to \mathbb{R}; let p \in \Delta(Y)"
ENDLESS = r"let Y set; let \ell : Y \times Y \to [0, 1]"
ROUNDS = r"let X set, finite; let n \in \mathbb{N}; let h : X \to \mathbb{R}; let x_s \in X"
SIGNS = ROUNDS + r"; let \epsilon_s \sim \mathrm{Rademacher} iid"
LOSS = r"\mathbb{E}_{a \sim q}[\ell(a, b)]"
MINIMAX = (
    rf"\inf_{{q \in \Delta(Y)}} \sup_{{b \in Y}} {LOSS} = "
    r"\sup_{r \in \Delta(Y)} \inf_{a \in Y} \mathbb{E}_{b \sim r}[\ell(a, b)]"
)


def twice(body: str) -> str:
    return rf"\mathbb{{E}}_{{a \sim p}}[\mathbb{{E}}_{{b \sim p}}[{body}]]"


def along_a_tree(first: str, depth: str, level: str) -> str:
    node = rf"z_{{{level}}}(\epsilon_{{{first}:s-1}})"
    signs = rf"\mathbb{{E}}_{{\epsilon_{{{first}:n}}}}"
    return rf"\sup_{{z \in \mathrm{{Trees}}(X, {depth})}} {signs}[|\sum_{{s={first}}}^n \epsilon_s h({node}) + @|]"


WHOLE = along_a_tree("1", "n", "s").replace("@", "0")
LATER = along_a_tree("2", "n-1", "s-1").replace("@", r"\sigma h(a)")
SIGN = r"\mathbb{E}_{\sigma \sim \mathrm{Rademacher}}"
LEAF = r"_n(\epsilon_{1:n-1})"
TREES = r"\mathrm{Trees}(X, n)"

EXAMPLES = (
    Example(
        "vertex",
        GAME,
        r"\sup_{q \in \Delta(Y)} \mathbb{E}_{a \sim q}[g(a)] = \sup_{a \in Y} g(a)",
        r"\inf_{q \in \Delta(Y)} (\mathbb{E}_{a \sim q}[g(a)])^2 = \inf_{a \in Y} g(a)^2",
    ),
    Example(
        "vertex",
        r"let v \in \mathbb{R}^d",
        r"\max_{q \in \Delta_d} \langle q, v \rangle = \max_{1 \le i \le d} v_i",
        r"\min_{q \in \Delta_d} \langle q, q \rangle = 1",
    ),
    Example("minimax", GAME, MINIMAX, weakened=ENDLESS),
    Example(
        "mean-below-sup",
        GAME + r"; assume \sup_{a \in Y} g(a) \le 1",
        r"e^{\mathbb{E}_{a \sim p}[g(a)]} \le "
        r"e^{\sup_{a \in Y} g(a)} + \sup_{a \in Y} g(a) - \mathbb{E}_{a \sim p}[g(a)]",
        r"\mathbb{E}_{a \sim p}[g(a)] = \sup_{a \in Y} g(a)",
    ),
    Example(
        "optimum-of-sum",
        GAME,
        r"\sup_{a \in Y} (g(a) + \ell(a, a)) \le \sup_{a \in Y} g(a) + \sup_{a \in Y} \ell(a, a)",
        r"\sup_{a \in Y} (g(a) + \ell(a, a)) \ge \sup_{a \in Y} g(a) + \sup_{a \in Y} \ell(a, a)",
    ),
    Example(
        "fubini",
        GAME,
        twice(r"\ell(a, b)") + " = " + twice(r"\ell(b, a)"),
        twice(r"\ell(a, b)") + " = " + twice(r"\ell(a, a)"),
    ),
    Example(
        "layer-by-layer",
        GAME,
        r"\sup_{c \in Y} " + twice(r"\ell(a, c) g(b)") + r" \le " + twice(r"\sup_{c \in Y} \ell(a, c) g(b)"),
        twice(r"\sup_{c \in Y} \ell(a, c) g(b)") + r" \le \sup_{c \in Y} " + twice(r"\ell(a, c) g(b)"),
    ),
    Example(
        "strategy-attains",
        GAME + rf"; define w = \arg\min_{{q \in \Delta(Y)}} \sup_{{b \in Y}} {LOSS}",
        rf"\sup_{{b \in Y}} \mathbb{{E}}_{{a \sim w}}[\ell(a, b)] = \inf_{{q \in \Delta(Y)}} \sup_{{b \in Y}} {LOSS}",
        rf"\sup_{{b \in Y}} \mathbb{{E}}_{{a \sim p}}[\ell(a, b)] = \inf_{{q \in \Delta(Y)}} \sup_{{b \in Y}} {LOSS}",
    ),
    Example(
        "histories",
        ROUNDS + r"; let R : X^* \to \mathbb{R}",
        r"R(x_{1:n}) + h(x_n) \le \sup_{x_n \in X} (R(x_{1:n}) + h(x_n))",
        r"R(x_{1:n-1}) + h(x_n) \le \sup_{x_n \in X} (R(x_{1:n}) + h(x_n))",
    ),
    Example(
        "gluing-trees",
        SIGNS,
        rf"{WHOLE} = \sup_{{a \in X}} {SIGN}[{LATER}]",
        rf"{WHOLE} = \inf_{{a \in X}} {SIGN}[{LATER}]",
    ),
    Example(
        "tree-of-pairs",
        SIGNS + r"; let k : (X \times X) \to \mathbb{R}",
        rf"\sup_{{z \in \mathrm{{Trees}}(X \times X, n)}} k(z{LEAF}) = "
        rf"\sup_{{u \in {TREES}}} \sup_{{v \in {TREES}}} k((u{LEAF}, v{LEAF}))",
        rf"\sup_{{z \in \mathrm{{Trees}}(X \times X, n)}} k(z{LEAF}) = \sup_{{u \in {TREES}}} k((u{LEAF}, u{LEAF}))",
    ),
)

"""cvc5's own proof of a step, in its Cooperating Proof Calculus, for a checker such as Ethos."""

from learnlaws.proofs.kernel.symbolic import solvers

# Keeping a proof, and spelling out its rewrites, is work that counts against cvc5's limit.
_OPTIONS = {
    "rlimit": str(20 * solvers.CVC5_LIMIT),
    "produce-proofs": "true",
    "proof-format-mode": "cpc",
    "proof-granularity": "dsl-rewrite",
}


def proof_of(script: str) -> str | None:
    """The proof's commands, or None if cvc5 finds none within its limit."""
    printed = solvers.run_cvc5(f"{script}\n(get-proof)", _OPTIONS)
    return printed[1:-1].strip() + "\n" if printed.startswith("(\n") else None


def trusted_steps(proof: str) -> int:
    """How many steps cvc5 gives no reason for. A complete proof has none."""
    return proof.count(":rule trust")

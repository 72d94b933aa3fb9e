from importlib import import_module


def unknown():
    """A solver's term for a whole number. Few tests need one, so the solver is imported late."""
    import_module("learnlaws.proofs.kernel.symbolic.theory")
    terms = import_module("learnlaws.proofs.kernel.symbolic.terms")
    return terms.Term(import_module("z3").Int("n"))

import inspect

import pytest

from learnlaws.proofs.kernel.symbolic import solvers


@pytest.fixture(autouse=True)
def cvc5(request, monkeypatch):
    """A second opinion takes longer than the rest of a test, so only those that ask get one."""
    if "cvc5" not in inspect.signature(request.function).parameters:
        monkeypatch.setattr(solvers, "is_installed", lambda _: False)
    else:
        pytest.importorskip("cvc5")

"""What a law says of a value."""

from fractions import Fraction as F
from unittest.mock import patch


def law_allows(value, module, name, *arguments):
    """Whether a quantity's law would hold, if it had this value at these arguments alone."""
    quantity = getattr(module, name)
    with patch.object(module, name, lambda *at: value if at == arguments else quantity(*at)):
        return quantity.law(*arguments)


def law_fixes(module, name, *arguments):
    """Whether the law allows the computed value only. It must never rule that value out."""
    value = getattr(module, name)(*arguments)
    assert law_allows(value, module, name, *arguments)
    return not any(law_allows(value + off, module, name, *arguments) for off in (F(-1, 99), 1))

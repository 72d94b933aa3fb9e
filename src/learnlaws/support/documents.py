"""JSON that means the same to every reader."""

import json
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

# JavaScript, jq and R read every number as a float, and so round the integers above this.
LARGEST_INTEGER = 2**53 - 1


def dumps(document: Any, indent: int | None = 2) -> str:
    """JSON with no NaN, in which an integer that a float may not hold is a string of digits.

    >>> dumps({"seeds": [7, 2**64 - 1]}, indent=None)
    '{"seeds": [7, "18446744073709551615"]}'
    """
    return json.dumps(_portable(document), indent=indent, allow_nan=False)


def _portable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _portable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_portable, value))
    if isinstance(value, int) and abs(value) > LARGEST_INTEGER:
        return str(Decimal(value))  # `str` of an int stops at 4,300 digits
    return value

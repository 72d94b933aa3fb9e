"""Reads the contract of a known class from its parameters."""

from typing import Any

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.engine.source import name_of
from learnlaws.spec.arguments import InputError


def infer(subject: Any) -> Contract:
    raise InputError(f"no contract is known for {name_of(subject)}: state one")

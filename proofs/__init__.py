"""The claims of both papers, each beside its evidence."""

from typing import TYPE_CHECKING

from learnlaws.support.lazy import exports

if TYPE_CHECKING:
    from learnlaws.proofs.auditing import Audit

__all__ = ["Audit"]

__getattr__ = exports(__name__, {"Audit": "learnlaws.proofs.auditing"})

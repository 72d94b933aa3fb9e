"""Executable, machine-checked laws for learning algorithms."""

from typing import TYPE_CHECKING

from learnlaws.support.lazy import exports

if TYPE_CHECKING:
    from learnlaws.oracle import contracts
    from learnlaws.oracle.checking import check
    from learnlaws.oracle.parametrize import parametrize_with_laws
    from learnlaws.practice.advice.advising import advise
    from learnlaws.practice.augmentation.wrapping import augment
    from learnlaws.practice.diagnosis.diagnosing import diagnose
    from learnlaws.practice.stressing.experiment import stress
    from learnlaws.proofs.auditing import audit
    from learnlaws.spec.arguments import InputError

__all__ = [
    "InputError",
    "advise",
    "audit",
    "augment",
    "check",
    "contracts",
    "diagnose",
    "parametrize_with_laws",
    "stress",
]

__getattr__ = exports(
    __name__,
    {
        "InputError": "learnlaws.spec.arguments",
        "audit": "learnlaws.proofs.auditing",
        "check": "learnlaws.oracle.checking",
        "contracts": "learnlaws.oracle.contracts",
        "parametrize_with_laws": "learnlaws.oracle.parametrize",
        "augment": "learnlaws.practice.augmentation.wrapping",
        "stress": "learnlaws.practice.stressing.experiment",
        "diagnose": "learnlaws.practice.diagnosis.diagnosing",
        "advise": "learnlaws.practice.advice.advising",
    },
)

"""The register of wrong learners, each beside the law that must catch it and the hint it earns."""

from typing import NamedTuple

from learnlaws import contracts


class Specimen(NamedTuple):
    subject: object
    contract: object
    law: str
    hint: str


WRONG = []

VOTE = contracts.KNearest(k=3)
MEAN = contracts.KNearest(k=3, task="regression")
BY_DISTANCE = contracts.KNearest(k=3, weights="distance", task="regression")
SVM = contracts.LinearSVM(C=1)


def wrong(contract, law="answers", hint="", **parameters):
    def enter(kind):
        WRONG.append(Specimen(kind(**parameters), contract, law, hint))
        return kind

    return enter

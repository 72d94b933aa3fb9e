"""The law that holds a composite to its spec on the data that the general laws must avoid."""

import math
from dataclasses import replace

from learnlaws.oracle.judges.composite import WithParts
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.no_spec import require_valid
from learnlaws.oracle.laws.examiner import Examiner
from learnlaws.oracle.laws.law import Parts, law
from learnlaws.oracle.laws.weights import WHOLE, ZEROS
from learnlaws.oracle.subjects.data import moved
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.generators.layouts import Dice


def _tied_or_weighted(examiner: Examiner, dice: Dice) -> Parts:
    contract, data = examiner.contract, examiner.draw(dice)
    if isinstance(contract, WithParts) and contract.spec.takes_ties and dice.turn % 2:
        data = moved(data, lambda x: math.ceil(2 * x) / 2)
    need, options = dice.in_turn(((WHOLE, (1, 2, 3, 9)), (ZEROS, (1, 0, 2)), (None, ())))
    if need and not need(examiner):
        # No class is lost, since fewer classes may mean another model.
        firsts = set(map(data.y.index, data.y)) if contract.classifies else {0, 1}
        weights = [dice.one(options) or int(row in firsts) for row in range(len(data.y))]
        data = replace(data, weights=weights)
    return {"data": data}


@law(
    cases=60,
    least=6,
    draw=_tied_or_weighted,
    when=lambda contract, _: isinstance(contract, WithParts),
    hinted=True,
)
def parts(examiner: Examiner, data: Dataset) -> None:
    """The fitted parts are right, and are combined rightly, when rows tie or carry weights.

    For composite contracts.
    """
    contract, run = examiner.contract, examiner.run(data)
    assert isinstance(contract, WithParts)
    require_valid(run, list(run.answers), classifies=contract.classifies)
    contract.spec.judge(run, list(run.answers), Conventions())

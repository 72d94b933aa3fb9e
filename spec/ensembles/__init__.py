"""Models made of models: how members' answers combine, and what a stage of boosting must do."""

from learnlaws.spec.ensembles.boosting import (
    adaboost_weight,
    class_chances,
    newton_step,
    slopes,
    starting_scores,
)
from learnlaws.spec.ensembles.combining import (
    average,
    code_distances,
    pairwise_wins,
    vote_shares,
    weighted_medians,
)

__all__ = [
    "adaboost_weight",
    "average",
    "class_chances",
    "code_distances",
    "newton_step",
    "pairwise_wins",
    "slopes",
    "starting_scores",
    "vote_shares",
    "weighted_medians",
]

"""A learner that the paper lacks, written in its paradigm: the local median.

Local smoothing measures how far a hypothesis is from the mean of its neighbours. Measure its mean
distance from them instead, and the minimiser is their median, which one wild value cannot move.
"""

from dataclasses import replace

from learnlaws.spec import practical
from learnlaws.spec.practical import Constant, PracticalLearner, ProblemStatement, Sample


def within(x0, radius):
    return lambda sample: practical.observations(
        sample, lambda i: abs(sample.x(i)[0] - x0) <= radius
    )


def local_median(x0, radius):
    near = within(x0, radius)
    return PracticalLearner(
        ProblemStatement(
            lambda h: isinstance(h, Constant), parameters={"x0": x0, "radius": radius}
        ),
        baseline=lambda h, sample: [practical.hypothetical(h, [x0])],
        counterparts=lambda case, h, sample: near(sample),
        inconsistency=lambda case, others: others.mean(lambda other: abs(case.y - other.y)),
        search=lambda sample: [Constant(case.y) for case in near(sample)],
    )


sample = Sample([[1], [2], [3], [4], [5], [9]], [10, 12, 900, 13, 11, 40])
learner = local_median(x0=3, radius=2)

[median] = learner.minimisers(sample)
[mean] = practical.smoothing([3], within(3, 2)).minimisers(sample)
print(f"the local median is {median.value}, and the local mean {float(mean.value)}")
print(learner.assess(median, sample))
assert median.value == 12
assert practical.violations(learner, sample) == []

# Forget the absolute value, and the checker objects.
signed = replace(learner, inconsistency=lambda case, others: others.mean(lambda o: case.y - o.y))
[violation] = practical.violations(signed, sample, among=[median])
print(f"without the absolute value: {violation.message}")
assert violation.rule == "not-negative"

"""A contract that learnlaws lacks: partial least squares with one component."""

from sklearn.cross_decomposition import PLSRegression

from learnlaws import check, contracts
from learnlaws.spec.closed_forms import dot


def one_component(rows):
    """Regress the target on the one direction along which it covaries most with the features."""
    direction = rows.moments(rows.targets)
    scores = [dot(x, direction) for x in rows.X]
    slope = dot(direction, direction) / rows.variance(scores)
    level, centre = rows.average(rows.targets), rows.average(scores)
    return lambda x: level + slope * (dot(x, direction) - centre)


contract = contracts.ClosedForm(one_component, invariant=["translation", "scaling"])

report = check(PLSRegression(1, scale=False), contract, effort=0.3)
print(report)
assert report.ok
assert report.exact

# By default the features are standardised first, and that is another formula.
[failure] = check(PLSRegression(1), contract, laws=["answers"]).failures
print(failure.message)

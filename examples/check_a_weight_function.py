"""Holds two weight functions of our own to Conditions 1 and 2 of the active-learning paper."""

from fractions import Fraction

from learnlaws.impl.active.guarantees import estimate_guarantee, worst_placement
from learnlaws.spec.active import conditions

SUPPORT = [Fraction(i, 200) for i in range(201)]
P = "1/sqrt(i)"


def quartic(n, x, y):
    """w(n, x, y): a biweight kernel whose window narrows as n grows."""
    u = float(x[0] - y[0]) / (0.5 * n**-0.25)
    return max(1 - u * u, 0) ** 2


def without_duplicates(x, points):
    """W(x, points): the same kernel, after a "cleaning" step that drops every repeated point."""
    raw = [quartic(len(points), x, y) * (points.count(y) == 1) for y in points]
    return [weight / (sum(raw) or 1) for weight in raw]


def show(points):
    return [float(coordinate) for (coordinate,) in points]


plain = conditions.from_pairwise(quartic)

print("Condition 2 for the quartic kernel")
assert conditions.interference(plain, n=3, support=SUPPORT[::50]) is None
print("  item 1: holds on every sample of 3")
for item, trend in conditions.locality_trends(quartic, p=P, support=SUPPORT).items():
    print(f"  item {item}: {trend}")
    assert trend.outcome == "supported"

print("Condition 1 for the quartic kernel, r = 0.15")
for n in (10, 40, 160):
    estimate = estimate_guarantee(plain, r=0.15, p=P, n=n, support=SUPPORT, runs=15, tries=4)
    print(f"  n = {n}: E g_n is at most about {estimate.mean:.2f}")

print("With duplicates dropped")
broken = conditions.interference(without_duplicates, n=2, support=SUPPORT[::50])
print(f"  item 1 fails at x = {show([broken.x])}: {show(broken.points)} gets the weights")
print(f"  {list(map(float, broken.weights))}, and not {list(map(float, broken.expected))}")
game = {"x": 0.5, "r": 0.5, "sample": [0.375, 0.5, 0.625, None, None, None], "support": SUPPORT}
attack = worst_placement(without_duplicates, **game)
print(f"  the sample {show(attack.points)} leaves {attack.weight} in the ball")
assert attack.weight == 0 < worst_placement(plain, **game).weight

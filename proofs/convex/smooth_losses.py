"""The Fenchel-Young inequality for the losses with exp and log. Each follows from Young's."""

from learnlaws.proofs.kernel import Claim, Int, Real, Reals, Statement, Theorem, claim, given
from learnlaws.proofs.lemmas.reals import young
from learnlaws.proofs.lemmas.sums import sum_is_positive
from learnlaws.spec.convex.losses import Gamma, Logistic, Loss, Poisson, decay
from learnlaws.spec.convex.multinomial import entropy, softmax_loss, top
from learnlaws.spec.logic import (
    Value,
    all_of,
    entry,
    exp,
    for_all,
    in_range,
    length,
    log,
    total,
)

SAYS = (
    "With the {} loss, loss ≥ gain − u·output for each multiplier u within the limits, and the "
    "loss is never negative."
)


def covers_the_gain(loss: Loss, y: Value, output: Value, u: Value) -> Statement:
    return given(a_target=loss.takes(y), within_limits=loss.allows(y, u)).then(
        lambda: all_of(loss(y, output) >= loss.gain(y, u) - u * output, loss(y, output) >= 0)
    )


@claim("convex/smooth-losses/logistic", SAYS.format("logistic"))
def logistic(y: Real, output: Real, u: Real) -> Theorem:
    by = yield covers_the_gain(Logistic(), y, output, u)
    loss, margin, small = Logistic()(y, output), y * output, exp(-abs(output))
    likelier = exp(-log(1 + small))
    by.have(likelier * (1 + small) == 1)
    by.have(exp(-abs(output) - log(1 + small)) == small * likelier)
    by.have(exp(-loss) + exp(-margin - loss) == 1)
    by.apply(young, y * u, -margin - loss)
    by.apply(young, 1 - y * u, -loss)


@claim("convex/smooth-losses/poisson", SAYS.format("Poisson"))
def poisson(y: Real, output: Real, u: Real) -> Theorem:
    by = yield covers_the_gain(Poisson(), y, output, u)
    by.apply(young, y - u, output)
    by.apply(young, y, output)


@claim("convex/smooth-losses/gamma", SAYS.format("gamma"))
def gamma(y: Real, output: Real, u: Real) -> Theorem:
    by = yield covers_the_gain(Gamma(), y, output, u)
    by.have(exp(log(y) - output) == y * exp(-output))
    by.apply(young, 1 + u, log(y) - output)
    by.have(exp(log(y) - output) >= 1 + log(y) - output)


@claim(
    "convex/smooth-losses/multinomial",
    "For any number of classes and any probabilities p of them, the softmax loss of class y is at "
    "least entropy(p) + p·outputs − outputs_y.",
)
def multinomial(y: Int, outputs: Reals, p: Reals) -> Theorem:
    classes = length(outputs)
    mean = total(0, classes, lambda k: entry(p, k) * entry(outputs, k))
    by = yield given(
        alike=length(p) == classes,
        a_class=in_range(y, 0, classes),
        no_negative=for_all(0, classes, lambda k: entry(p, k) >= 0),
        add_up=total(0, classes, lambda k: entry(p, k)) == 1,
    ).then(lambda: softmax_loss(y, outputs) >= entropy(p) + mean - entry(outputs, y))

    def weight(k: Value) -> Value:
        return decay(top(outputs) - entry(outputs, k))

    weights, masses = total(0, classes, weight), total(0, classes, lambda k: entry(p, k))
    shift, share = top(outputs) + log(weights), exp(-log(weights))
    by.apply(sum_is_positive, 0, classes, weight)
    by.have(share * weights == 1)
    with by.term_by_term(mean - shift * masses <= -entropy(p) - masses + share * weights) as k:
        by.fact("no_negative", k)
        bound = by.apply(young, entry(p, k), entry(outputs, k) - shift)
        by.conclude(bound, exp(entry(outputs, k) - shift) == share * weight(k))
    by.conclude(by.latest, "add_up", share * weights == 1)


smooth_losses = Claim(
    "convex/smooth-losses",
    "The logistic, multinomial, Poisson and gamma losses meet the Fenchel-Young inequality with "
    "the conjugates that the spec gives them.",
    reading="Ours, and no paper's.",
    parts=[logistic, multinomial, poisson, gamma],
)

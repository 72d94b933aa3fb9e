"""A study of the adversary, as text, as a JSON document and as a figure."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from learnlaws.impl.estimates import CONFIDENCE, Estimate
from learnlaws.impl.simulator.study import Study
from learnlaws.support.wording import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def document(study: Study) -> dict[str, Any]:
    setting, curve = study.setting, study.curve
    return {
        "schema": "learnlaws.simulate/1",
        "n": setting.n,
        "m": setting.m,
        "pool": "uniform" if setting.pool is None else "given",
        "eta": setting.eta,
        "p": str(setting.p),
        "k": setting.k,
        "seed": study.seed,
        "runs_asked": study.runs_asked,
        "interrupted": study.interrupted,
        "confidence": CONFIDENCE,
        "risk": asdict(curve[-1]),
        "curve": [
            {"n": n, **asdict(risk)} for n, risk in zip(study.checkpoints, curve, strict=True)
        ],
        "runs": [
            {"seed": seed, "risk": risk}
            for seed, risk in zip(study.seeds, study.risks[:, -1].tolist(), strict=True)
        ],
    }


def text(study: Study) -> str:
    curve, several = study.curve, len(study.seeds) > 1
    best, worst = study.setting.risk_range
    header = f"{'queries':>10}  " + (f"mean risk  {CONFIDENCE:.0%} interval" if several else "risk")
    rows = [
        f"{n:>10,}  {risk.mean:.6f}" + (f"   {_interval(risk)}" if several else "")
        for n, risk in zip(study.checkpoints, curve, strict=True)
    ]
    spread = f" ({CONFIDENCE:.0%} interval {_interval(curve[-1])})" if several else ""
    return "\n".join(
        [
            _title(study),
            _details(study),
            "",
            header,
            *rows,
            "",
            f"{'Mean risk' if several else 'Risk'} {curve[-1].mean:.6f}{spread}.",
            f"The best classifier has risk {best:g}, and the worst {worst:g}.",
        ]
    )


def _interval(risk: Estimate) -> str:
    return f"{risk.low:.6f} to {risk.high:.6f}"


def _title(study: Study) -> str:
    setting = study.setting
    kind = "uniform" if setting.pool is None else "given"
    return f"{setting.k}-NN under the adversary, on a pool of {setting.m:,} {kind} points"


def _details(study: Study) -> str:
    setting, finished = study.setting, len(study.seeds)
    runs = counted(finished, "run")
    if study.interrupted:
        runs = f"interrupted after {finished:,} of {study.runs_asked:,} runs"
    return f"eta = {setting.eta:g}, p = {setting.p}, seed {study.seed}, {runs}"


def figure(study: Study) -> "Figure":
    """Risk against the number of queries, between the best risk and the worst."""
    from matplotlib.figure import Figure

    curve, (best, worst) = study.curve, study.setting.risk_range
    drawing = Figure(figsize=(7.5, 4.5), dpi=150, layout="constrained")
    axes = drawing.subplots()
    axes.axhline(worst, color="tab:red", linestyle="--", label=f"worst possible, {worst:g}")
    label = "mean risk" if len(study.seeds) > 1 else "risk"
    axes.plot(study.checkpoints, [risk.mean for risk in curve], marker="o", ms=4, label=label)
    if len(study.seeds) > 1:
        lows, highs = zip(*((risk.low, risk.high) for risk in curve), strict=True)
        label = f"{CONFIDENCE:.0%} interval"
        axes.fill_between(study.checkpoints, lows, highs, alpha=0.25, linewidth=0, label=label)
    axes.axhline(best, color="tab:green", linestyle=":", label=f"Bayes risk, {best:g}")
    axes.set(xscale="log", xlabel="queries, n", ylabel="risk")
    axes.set_ylim(best - 0.05, worst + 0.05)
    axes.set_title(f"{_title(study)}\n{_details(study)}", fontsize=11, parse_math=False, wrap=True)
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    drawing.legend(loc="outside lower center", ncols=4, frameon=False)
    return drawing

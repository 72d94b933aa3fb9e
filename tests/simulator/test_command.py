import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import asdict
from importlib.resources import files

import jsonschema
import pytest

from learnlaws.cli.main import main
from learnlaws.impl import simulate
from learnlaws.impl.simulator import simulate_many, study
from learnlaws.report import simulation

SCHEMA = json.loads(files("learnlaws.report").joinpath("schemas/simulate-1.json").read_text())


def document_from(text):
    jsonschema.validate(document := json.loads(text), SCHEMA)
    return document


def test_one_run_is_what_the_function_gives(capsys):
    arguments = "-n 1e3 --m 10**9 --eta 1/4 --p 1/√i -k 3 --seed 5 --format json"
    assert main(["simulate", *arguments.split()]) == 0
    document = document_from(capsys.readouterr().out)
    risk = simulate(1000, 10**9, eta=0.25, p="1/sqrt(i)", k=3, seed=5).risk
    assert document["risk"] == {
        "mean": risk,
        "standard_error": None,
        "low": None,
        "high": None,
        "count": 1,
    }
    assert document["runs"] == [{"seed": 5, "risk": risk}]


def test_many_runs_report_an_interval(capsys, tmp_path):
    assert main(["simulate", "--n", "100", "--runs", "9"]) == 0
    risk = simulate_many(100, runs=9).risk
    out, err = capsys.readouterr()
    assert f"Mean risk {risk.mean:.6f} (95% interval {risk.low:.6f} to {risk.high:.6f})" in out
    assert not err
    report = tmp_path / "report.json"
    main(["simulate", "--n", "100", "--runs", "9", "--format", "json", "--output", str(report)])
    assert document_from(report.read_text())["risk"] == asdict(risk)


@pytest.mark.parametrize(
    "content",
    [
        "0.1\n0.4\n0.5\n0.9\n",
        "x\n0.1\n0.4\n0.5\n0.9",
        "[0.1, 0.4, 0.5, 9e-1]",
        '"0.1";"0.4"\r\n"0.5";"0.9"',
    ],
)
def test_a_pool_comes_from_a_file(content, capsys, tmp_path):
    (pool := tmp_path / "pool").write_text(content)
    assert main(["simulate", "--n", "3", "--pool", str(pool), "--format", "json"]) == 0
    document = document_from(capsys.readouterr().out)
    assert (document["m"], document["pool"]) == (4, "given")
    assert document["risk"]["mean"] == simulate(3, pool=[0.1, 0.4, 0.5, 0.9]).risk


def test_a_pool_with_decimal_commas_takes_the_flag(capsys, tmp_path):
    (pool := tmp_path / "pool").write_text("0,15\n0,4\n0,5\n0,9\n", "utf-16")
    command = ["simulate", "--n", "3", "--pool", str(pool), "--format", "json"]
    for flag, value in (("--encoding", "utf-16"), ("--decimal", ",")):
        assert main(command) == 2
        assert flag in capsys.readouterr().err
        command += [flag, value]
    assert main(command) == 0
    expected = simulate(3, pool=[0.15, 0.4, 0.5, 0.9]).risk
    assert document_from(capsys.readouterr().out)["risk"]["mean"] == expected


def test_the_plot_draws_the_curve_between_the_best_and_the_worst_risk(tmp_path):
    pytest.importorskip("matplotlib")
    runs = simulate_many(100, runs=3)
    worst, curve, best = simulation.figure(runs).axes[0].lines
    assert (best.get_ydata()[0], worst.get_ydata()[0]) == (0.2, 0.8)
    assert list(curve.get_xdata()) == list(runs.checkpoints)
    assert list(curve.get_ydata()) == [risk.mean for risk in runs.curve]
    assert main(["simulate", "--n", "1", "--plot", str(tmp_path / "risk.PNG")]) == 0
    assert (tmp_path / "risk.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "arguments",
    ["--n 11 --m 10", "--n 2 --k 3", "--eta 2", "--eta nan", "--p=-1/i", "--p nan", "--m 9**9**9",
     "--p 9**9**9", "--m 1e16", "--runs 0", "--jobs many", "--plot risk.txt", "--plot no/risk.png",
     "--pool missing", "--pool words --n 1", "--pool unsorted --n 1", "--p open('x','w')",
     "--plot a.png --output a.png", "--ru 2", "--seed -1", "--jobs 0"],
)  # fmt: skip
def test_a_wrong_call_gets_one_line(arguments, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").write_text("0.5\nx")
    (tmp_path / "unsorted").write_text("0.5 0.2")
    assert main(["simulate", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert sorted(os.listdir()) == ["unsorted", "words"]


@pytest.mark.parametrize("finished", [0, 2])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_reports_the_finished_runs(finished, stop, capsys, monkeypatch):
    turns, run_once = iter(range(9)), study.run_once

    def interrupted(setting, seed):
        if next(turns) == finished:
            if stop is signal.SIGINT:  # a shell's background job ignores the real one
                raise KeyboardInterrupt
            signal.raise_signal(stop)
        return run_once(setting, seed)

    monkeypatch.setattr(study, "run_once", interrupted)
    assert main(["simulate", "--n", "10", "--runs", "9"]) == 130
    out, err = capsys.readouterr()
    assert "interrupted after 2 of 9 runs" in out if finished else err == "learnlaws: interrupted\n"


def test_the_death_of_a_worker_gets_one_line(capsys, monkeypatch):
    monkeypatch.setattr(study, "_risks_of_run", lambda *_: os._exit(1))
    assert main(["simulate", "--n", "10", "--runs", "2", "--jobs", "2"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "a worker died" in line


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("jobs", "stop"), [("1", signal.SIGINT), ("2", signal.SIGINT), ("2", signal.SIGTERM)]
)
def test_ctrl_c_or_sigterm_stops_the_workers_and_reports(jobs, stop):
    import pty
    import re
    import select

    terminal, stderr = pty.openpty()
    arguments = ["simulate", "--n", "1e5", "--runs", "1e5", "--jobs", jobs, "--format", "json"]
    with subprocess.Popen(
        [sys.executable, "-m", "learnlaws", *arguments],
        stdout=subprocess.PIPE,
        stderr=stderr,
        start_new_session=True,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            screen, deadline = b"", time.monotonic() + 200
            while not re.search(rb"[1-9]\d*/100000", screen) and time.monotonic() < deadline:
                if select.select([terminal], [], [], 1)[0]:
                    screen += os.read(terminal, 4096)
            os.killpg(process.pid, stop)
            out, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    while select.select([terminal], [], [], 0.5)[0]:
        screen += os.read(terminal, 4096)
    document = document_from(out)
    assert (process.returncode, document["interrupted"]) == (130, True)
    assert b"Traceback" not in screen
    first = document["runs"][0]
    assert first["risk"] == simulate(10**5, seed=first["seed"]).risk

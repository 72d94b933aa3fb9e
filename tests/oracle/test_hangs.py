"""A subject that never returns, and a user who will not wait, both end with a report."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from learnlaws import InputError, check, contracts
from learnlaws.cli.main import main
from learnlaws.oracle import Program, replay
from learnlaws.oracle.engine.running import Options
from tests.oracle.helpers import outcomes
from tests.oracle.zoo import learners

ROOT = Path(__file__).parents[2]
VOTE = contracts.KNearest(3)
posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals and a shell")
waits = []


class LoopsOnStrings(learners.NearestVote):
    def targets(self, y):
        if y.dtype.kind in "UO":
            waits.append("strings")
            while True:
                pass
        return super().targets(y)


def sleeps(X, y, queries):
    waits.append("always")
    time.sleep(600)


LOOPING = LoopsOnStrings(), VOTE


@pytest.fixture(autouse=True)
def _no_waits_yet():
    waits.clear()


def test_a_call_gets_20_seconds_unless_the_user_says_otherwise():
    assert Options().timeout == 20
    with pytest.raises(InputError, match="timeout must be above 0"):
        check(sleeps, VOTE, timeout=0)


def test_a_hang_fails_its_law_with_the_case_and_is_waited_for_once(tmp_path):
    report = check(*LOOPING, effort=0.1, timeout=0.5)
    (failure,) = report.failures
    assert (failure.law, failure.summary, len(waits)) == ("labels", "fit hung", 1)
    assert "within 0.5 s" in failure.observed
    assert "model.fit(X, y)" in failure.snippet
    assert report["answers"].outcome == "passed"
    assert "hung under the law labels" in report["refit"].message

    failure.save(path := tmp_path / "hang.json")
    assert replay(path, learners.NearestVote(), VOTE).outcome == "passed"
    assert main(["replay", str(path), f"{__name__}:LOOPING", "--timeout", "0.5"]) == 1


@pytest.mark.parametrize("contract", [VOTE, None], ids=["stated", "inferred"])
def test_a_subject_that_always_hangs_fails_the_main_law(contract):
    report = check(sleeps, contract, timeout=0.2)
    assert [failure.law for failure in report.failures] == ["answers"]
    assert report["answers"].case
    assert len(waits) == 1


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_program_that_always_hangs_is_started_once(tmp_path, jobs):
    program = Program(["sh", "-c", 'echo >> "$0"; sleep 600', tmp_path / "starts"])
    report = check(program, VOTE, timeout=0.5, jobs=jobs)
    assert set(outcomes(report).values()) == {"failed", "inconclusive"}
    assert (tmp_path / "starts").read_text() == "\n"


SUBJECTS = """
import os, signal, time
from learnlaws import contracts
from learnlaws.oracle import Program
from tests.oracle.zoo.learners import NearestVote

class Starved(NearestVote):
    def learn(self):
        if not os.path.exists("paused"):
            open("paused", "w").close()
            time.sleep(0.3)
            os.kill(os.getpid(), signal.SIGSTOP)

vote = contracts.KNearest(3)
starved = Starved(), vote
silent = Program(["sh", "-c", "echo $$ > pid.new; mv pid.new pid; exec sleep 600"])
two = [(NearestVote(), vote), (silent, vote)]
"""


def started(folder, name, *options, until):
    (folder / "subjects.py").write_text(SUBJECTS)
    command = [sys.executable, "-m", "learnlaws", "check", f"subjects.py:{name}", *options]
    process = subprocess.Popen(
        [*command, "--effort", "0.1", "--format", "json"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell may ignore it
    )
    while not (folder / until).exists():
        assert process.poll() is None
        time.sleep(0.05)
    return process


@posix
@pytest.mark.parametrize("request_to_stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_reports_what_is_finished_and_stops_the_program(tmp_path, request_to_stop):
    process = started(tmp_path, "two", "--law", "answers", until="pid")
    process.send_signal(request_to_stop)
    document = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, document["ok"], document["unfinished"]) == (130, False, 1)
    assert [subject["ok"] for subject in document["subjects"]] == [True]
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


@posix
def test_time_without_a_processor_is_no_hang(tmp_path):
    process = started(tmp_path, "starved", "--law", "answers", "--timeout", "2.5", until="paused")
    time.sleep(4)
    while process.poll() is None:
        process.send_signal(signal.SIGCONT)
        time.sleep(0.1)
    assert json.loads(process.communicate()[0])["ok"]

"""However users' code ends or fails to end, the command does, and a crash never reads as clean."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from learnlaws import InputError, check, contracts, stress
from learnlaws.cli.main import main
from tests.cli.helpers import BERNOULLI
from tests.oracle.zoo.learners import NearestVote

posix = pytest.mark.skipif(os.name != "posix", reason="it needs fork")

CLEAN = '<?xml version="1.0"?>\n<testsuites name="learnlaws check" failures="0"/>'
SUBJECTS = """
import atexit, os, time
from concurrent.futures import ThreadPoolExecutor
from sklearn.neighbors import KNeighborsClassifier
from learnlaws import contracts

class Leaves(KNeighborsClassifier):
    def fit(self, X, y):
        os._exit(0)

class Waits(KNeighborsClassifier):
    def fit(self, X, y):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(time.sleep, 600).result()

leaves, waits = ((kind(1), contracts.KNearest(1)) for kind in (Leaves, Waits))
atexit.register(lambda: open("tidied", "w").close())
"""
STRESS = "--problem constant-noise --budget 10 --runs 1"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("subjects.py").write_text(SUBJECTS)
    Path("report").write_text(CLEAN)


def learnlaws(words):
    """Waits for the pipes to close, and so for any worker that is left behind too."""
    command = [sys.executable, "-m", "learnlaws", *words.split(), "--output", "report"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@posix
@pytest.mark.parametrize(
    "ending",
    [
        "os._exit(0)",
        "ctypes.CDLL(None).exit(0)",
        "os.kill(os.getpid(), 9)",
        pytest.param("os.execlp('true', 'true')", marks=pytest.mark.slow),
    ],
)
def test_claims_that_end_the_process_fail_the_audit(ending):
    Path("claims.py").write_text(f"import ctypes, os\n{ending}")
    done = learnlaws("audit --file claims.py")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "crashed" in done.stderr
    assert not Path("report").exists()


@posix
@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["check subjects:leaves --jobs 2", f"stress random subjects:Leaves {STRESS}"]
)
def test_a_subject_that_ends_the_process_fails(command):
    assert learnlaws(command).returncode == 1
    assert not Path("report").exists()


@posix
@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["check subjects:waits", f"stress random subjects:Waits {STRESS} --jobs 2"]
)
def test_a_thread_that_is_left_hanging_does_not_keep_the_command_alive(command):
    assert learnlaws(f"{command} --timeout 1").returncode == 1
    assert "did not return within 1 s" in Path("report").read_text()
    assert Path("tidied").exists()


@posix
def test_killing_the_command_kills_its_work():
    Path("claims.py").write_text("import time\nprint('started', flush=True)\ntime.sleep(600)")
    command = [sys.executable, "-m", "learnlaws", "audit", "--file", "claims.py"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == b"started\n"
        process.kill()
        assert process.communicate(timeout=60)[1] == b""


class Quits(NearestVote):
    def __repr__(self):
        sys.exit(0)


def test_sys_exit_outside_any_law_fails():
    assert main(["check", f"{__name__}:Quits", "--output", "report"]) == 1
    assert not Path("report").exists()


def test_a_failing_report_stays_and_a_wrong_call_keeps_the_earlier_one():
    assert main(["audit", "--no-such-flag", "--output", "report"]) == 2
    assert Path("report").read_text() == CLEAN
    Path("claims.py").write_text(BERNOULLI.replace("expected=Verdict.REFUTED, ", ""))
    assert main(["audit", "--file", "claims.py", "--jobs", "1", "--output", "report"]) == 1
    assert "mine/bernoulli" in Path("report").read_text()


@pytest.mark.parametrize("method", ["get_params", "__repr__", "__sklearn_tags__"])
def test_a_subject_that_hangs_when_it_is_described(method):
    def spin(*_, **__):
        while True:
            pass

    subject = type("Mute", (NearestVote,), {method: spin})()
    (failure,) = check(subject, contracts.KNearest(3), timeout=0.1).failures
    assert (failure.subject, failure.hung) == ("Mute", True)
    assert method.strip("_") in failure.summary
    with pytest.raises(InputError, match=r"^estimator: .* did not return within 0.1 s"):
        stress("random", subject, timeout=0.1)

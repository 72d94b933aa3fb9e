"""What is mutated, and which tests each part faces."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
FUZZING = Path("tests/kernel/random_statements")  # it would cost each survivor half a minute


@dataclass(frozen=True)
class Area:
    name: str
    source_patterns: tuple[str, ...]
    test_pattern: str
    edits: tuple[tuple[str, str, str], ...] = ()
    """Each is a file, a text in it, and what the copy that is mutated has in its place."""

    @property
    def sources(self) -> list[Path]:
        return [path for pattern in self.source_patterns for path in _files(pattern)]

    @property
    def tests(self) -> list[Path]:
        return [path for path in _files(self.test_pattern) if path.parent != FUZZING]

    @property
    def folder(self) -> Path:
        return ROOT / "build" / "mutation" / self.name


def _files(pattern: str) -> list[Path]:
    return sorted(path.relative_to(ROOT) for path in ROOT.glob(pattern))


def _package(name: str, folder: str) -> Area:
    return Area(name, (f"spec/{folder}/*.py",), f"tests/spec/{name}/test_*.py")


_LOGIC = ("spec/logic.py", "spec/definitions.py", "spec/undefined.py")
_BASICS = tuple(str(path) for path in _files("spec/*.py") if str(path) not in _LOGIC)
# The kernel tells its own frames from its user's, and mutmut adds two of its own to every call.
_FRAMES = (
    ("proofs/kernel/exactness.py", "_OURS = ", '_OURS = ("mutmut",) + '),
    ("proofs/tactics/explaining.py", "_MACHINERY = ", '_MACHINERY = ("mutmut",) + '),
    ("spec/undefined.py", "_CONNECTIVES = ", '_CONNECTIVES = ("mutmut.mutation.trampoline",) + '),
    ("proofs/kernel/statements.py", "sys._getframe(2)", "sys._getframe(6)"),
)

AREAS = {
    area.name: area
    for area in (
        Area("kernel", ("proofs/kernel/**/*.py", *_LOGIC), "tests/kernel/**/test_*.py", _FRAMES),
        Area("basics", _BASICS, "tests/spec/test_*.py"),
        _package("active", "active"),
        _package("conditions", "active/conditions"),
        _package("learners", "learners"),
        _package("closed_forms", "closed_forms"),
        _package("convex", "convex"),
        _package("ensembles", "ensembles"),
        _package("practical", "practical"),
        _package("schedules", "schedules"),
        _package("generators", "generators"),
    )
}

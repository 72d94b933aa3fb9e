"""Optional dependencies."""

from importlib.util import find_spec


class MissingExtra(ImportError):
    """A feature needs an optional package. The message names the install command."""


def is_installed(package: str) -> bool:
    return find_spec(package) is not None


def require(package: str, *, extra: str, purpose: str) -> None:
    if not is_installed(package):
        raise MissingExtra(
            f"{purpose} needs {package}: in a learnlaws checkout, run pip install '.[{extra}]'"
        )

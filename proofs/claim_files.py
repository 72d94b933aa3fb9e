"""A user's own claims, stated in a Python file."""

import os
import runpy
import sys
import traceback
from pathlib import Path

from learnlaws.proofs.catalogue import claims_in, is_ours
from learnlaws.proofs.kernel import Claim
from learnlaws.spec.arguments import InputError


def claims_in_file(file: str | os.PathLike[str]) -> dict[str, Claim]:
    """Run the file, as an import would, and gather the claims that it names."""
    path = Path(file)
    if not path.is_file():
        raise InputError(f"file: there is no file {str(file)!r}")
    folder = str(path.resolve().parent)
    sys.path.insert(0, folder)
    try:
        names = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        raise InputError(_located(error, path)) from None
    finally:
        sys.path.remove(folder)
    claims = {id: claim for id, claim in claims_in([names]).items() if not is_ours(claim)}
    if not claims:
        raise InputError(f"file: {str(file)!r} states no claim")
    return claims


def _located(error: BaseException, path: Path) -> str:
    if isinstance(error, SyntaxError):
        return f"{error.filename or path}:{error.lineno or 1}: SyntaxError: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return f"{path}:{lines[-1] if lines else 1}: {cause}"

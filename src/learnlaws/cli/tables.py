"""Reads labelled rows from a file."""

import csv
from typing import Any
from zipfile import BadZipFile

import numpy as np

from learnlaws.spec.arguments import InputError, shown


def read_rows(name: str, path: str) -> tuple[Any, Any]:
    """X and y, from an .npz file that has both, or from a CSV file with the labels last."""
    try:
        return _from_archive(path) if path.lower().endswith(".npz") else _from_csv(path)
    except OSError as error:
        raise InputError(f"{name}: cannot read {path!r}: {error.strerror}") from None
    except (ValueError, csv.Error) as error:
        raise InputError(f"{name}: {path!r}: {error}") from None


def _from_archive(path: str) -> tuple[Any, Any]:
    try:
        with np.load(path, allow_pickle=False) as archive:
            return archive["X"], archive["y"]
    except (KeyError, ValueError, TypeError, EOFError, BadZipFile):
        raise ValueError("it must be a numpy archive with the plain arrays X and y") from None


def _from_csv(path: str) -> tuple[Any, Any]:
    X: list[list[float]] = []
    y: list[str] = []
    with open(path, encoding="utf-8-sig", newline="") as file:
        for line, cells in enumerate(csv.reader(file), 1):
            if not cells:
                continue
            *features, label = (cell.strip() for cell in cells)
            try:
                X.append([float(feature) for feature in features])
            except ValueError:
                if line == 1:  # a header
                    continue
                raise ValueError(f"line {line}: {shown(features)} are not all numbers") from None
            if not (features and label) or len(features) != len(X[0]):
                count = len(X[0]) or "some"
                raise ValueError(f"line {line} must have {count} features and a label")
            y.append(label)
    return X, y

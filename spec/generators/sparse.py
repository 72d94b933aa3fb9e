"""One table as a sparse matrix, in each of the forms that scipy allows."""

from typing import Any

import numpy as np

SPARSE = (
    "csr",
    "csc",
    "coo",
    "csr_matrix",
    "csr-unsorted",
    "csr-zeros",
    "csr-duplicates",
)
"""The last three have each row's entries in reverse, zeros stored, and entries split in two."""


def sparse_table(array: Any, form: str) -> Any:
    """
    >>> sparse_table(np.array([[0.0, 4.0]]), "csr-duplicates").data.tolist()
    [1.0, 3.0]
    """
    from scipy import sparse

    if "-" not in form:
        return getattr(sparse, form if form == "csr_matrix" else f"{form}_array")(array)
    rows, columns = np.nonzero(np.ones_like(array) if form == "csr-zeros" else array)
    values = array[rows, columns]
    if form == "csr-unsorted":
        order = np.lexsort((-columns, rows))
        columns, values = columns[order], values[order]
    if form == "csr-duplicates":
        part = (values / 4).astype(array.dtype)
        rows, columns, values = (
            rows.repeat(2),
            columns.repeat(2),
            np.c_[part, values - part].ravel(),
        )
    starts = np.searchsorted(rows, np.arange(len(array) + 1))
    indices = columns.astype(np.int32), starts.astype(np.int32)
    return sparse.csr_array((values, *indices), shape=array.shape)

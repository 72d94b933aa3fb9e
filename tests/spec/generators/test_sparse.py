import numpy as np
import pytest

from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.generators.sparse import SPARSE, sparse_table

ROWS = [[4, 0, 8, 0], [0, 0, 0, 0], [0, 12, -4, 0], [0, 0, 0, 0]]


@pytest.mark.parametrize("dtype", ["float32", "int64"])
@pytest.mark.parametrize("form", SPARSE)
def test_each_form_holds_the_same_table(form, dtype):
    table = Dataset(ROWS, [], [], container=form, dtype=dtype).table(ROWS)
    assert (table.toarray().tolist(), table.dtype) == (ROWS, dtype)
    assert type(table).__name__ == (form if form == "csr_matrix" else f"{form[:3]}_array")


@pytest.mark.parametrize(
    ("form", "columns", "values"),
    [
        ("csr-unsorted", [2, 0, 2, 1], [8, 4, -4, 12]),
        ("csr-zeros", [0, 1, 2, 3] * 4, [value for row in ROWS for value in row]),
        ("csr-duplicates", [0, 0, 2, 2, 1, 1, 2, 2], [1, 3, 2, 6, 3, 9, -1, -3]),
    ],
)
def test_the_unusual_forms_store_what_they_say(form, columns, values):
    table = sparse_table(np.array(ROWS), form)
    assert (table.indices.tolist(), table.data.tolist()) == (columns, values)
    assert table.indices.dtype == table.indptr.dtype == np.int32  # all that scikit-learn takes

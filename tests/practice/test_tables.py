import pytest

from learnlaws import InputError
from learnlaws.cli.tables import read_rows


def read(tmp_path, text):
    (tmp_path / "rows.csv").write_text(text)
    return read_rows("--data", str(tmp_path / "rows.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "1,2.5,0\n3,4,1\n5,6,1.0\n",
        "a;b;kind\n1;2.5;0\n3;4;1\n5;6;1\n",
        "a\tb\tkind\n1\t2.5\t0\n3\t4\t1\n5\t6\t1\n",
        "\na,b,kind,\n1,2.5,0,\n  \n3,4,1,\n,,,\n5,6,1,\n",
        "0,1,kind\n1,2.5,0\n3,4,1\n5,6,1\n",
    ],
)
def test_ordinary_forms_give_the_same_rows(text, tmp_path):
    assert read(tmp_path, text) == ([[1, 2.5], [3, 4], [5, 6]], [0, 1, 1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2,cat\n3,4,NA\n", "line 2 must have 2 features and a label"),
        ("1,2,nan\n3,4,1\n", "line 1 must have 2 features and a label"),
        ("1,2o,0\n3,4,1\n", "line 1: '2o' is not a finite number"),
        ("1,2,0\n3,nan,1\n", "line 2: 'nan' is not a finite number"),
        ("a;b;kind\n1;2,5;0\n", "line 2: '2,5' is not a finite number"),
        ("a,kind,b\n1,cat,2\n", "column 2 is a feature: the labels come last"),
        ("a,b,kind\n", "holds no rows"),
        (",a,kind\n0,2,0\n1,4,1\n", "first column has no name"),
    ],
)
def test_a_doubtful_cell_is_refused_with_its_line(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)

"""A file gives the clean table, or one line that names the cause and the flag."""

import shlex
from argparse import ArgumentParser

import numpy as np
import pandas as pd
import pytest

from learnlaws import InputError
from learnlaws.cli import tables
from learnlaws.cli.main import main
from learnlaws.practice.tables import Limits, Table

CLEAN = pd.DataFrame(
    {
        "size": 1000.5 + np.arange(24) ** 2,
        "town": ["Zürich", "Le Mans", "Oslo"] * 8,
        "seen": pd.date_range("2024-01-01", periods=24, freq="5D"),
        "kind": ["big", "small"] * 12,
    }
)
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
LIMITS = Limits(rows=100, columns=20, cells=1000)
NUMBERS = "".join(f"{row + 0.5},{row % 5},{row % 3}\n" for row in range(24))


def csv(frame=CLEAN, **options):
    return frame.to_csv(**{"index": False, "lineterminator": "\n"} | options)


@pytest.fixture
def read(tmp_path):
    def read(content, flags="", name="rows.csv", limits=LIMITS):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        tables.add_options(parser := ArgumentParser(), required=True)
        options = parser.parse_args(["--data", str(tmp_path / name), *shlex.split(flags)])
        return Table(*tables.read_table(options, limits), None, limits)

    return read


def assert_clean(table):
    assert table.given.to_numpy().tolist() == CLEAN.iloc[:, :-1].to_numpy().tolist()
    assert table.target.tolist() == CLEAN["kind"].tolist()


ORDINARY = {
    "plain": TEXT,
    "no header": csv(header=False),
    "semicolons, and commas in the header": csv(sep=";", header=["a, m", "b, c", "c, d", "d, e"]),
    "tabs": csv(sep="\t"),
    "pipes": csv(sep="|"),
    "quotes": csv(quoting=1),
    "Windows": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "blank lines": "\n \n" + TEXT.replace("\n", "\n\n") + ",,,\n",
    "padding": TEXT.replace(",", " , "),
    "an empty column": TEXT.replace(",", ",,", -1).replace("\n", ",\n"),
    "a separator after each row": TEXT.replace("big\n", "big,\n"),
    "pandas' index": csv(index=True),
    "decomposed accents": TEXT.replace("ü", "u\u0308", 1),
    "an unlabelled row": TEXT + "1,Oslo,2024-01-01,\n2,Oslo,2024-01-01,NA\n",
}


@pytest.mark.parametrize("form", ORDINARY)
def test_an_ordinary_file_gives_the_clean_table(form, read):
    assert_clean(read(ORDINARY[form]))


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("Sizes\n\n" + TEXT, "--skip-lines 2", "line 1 has only one cell"),
        ("# by us, today\n" + TEXT, "--skip-lines 1", "line 2 has too many cells"),
        ("Sizes,,,\n" + TEXT, "--skip-lines 1", "line 1 gives column 2 no name"),
        (csv(sep=" "), "--separator space", "line 1 has only one cell"),
        (TEXT.encode("cp1252"), "--encoding cp1252", "not utf-8"),
        (TEXT.encode("utf-16"), "--encoding utf-16", "not utf-8"),
        (csv(sep=";", decimal=","), "--decimal ,", "line 2: '1000,5' in column 'size'"),
        (csv(float_format="{:,}".format), "--thousands ,", "line 2: '1,000.5'"),
        (csv(date_format="%d/%m/%Y"), "--dates %d/%m/%Y", "line 2: '01/01/2024'"),
        (csv(header=["a", "2019", "c", "d"]), "--header yes", "line 1 may be a header"),
        (TEXT + "1,Oslo,2024-01-01,-\n" * 2, "--missing -", "line 26: '-' .* no label"),
        (TEXT + "1,Oslo,2024-01-01,None\n" * 2, "--missing None", "line 26: 'None'"),
        (TEXT + "\n1,Oslo,2024-01-01,Total\n", "--missing total", "line 27: the class 'Total'"),
        (csv(CLEAN.assign(note=range(24))), "--drop note", None),
        (csv(CLEAN.iloc[:, [3, 0, 1, 2]]), "--target KIND", "may be 'kind' or 'seen'"),
        (csv(CLEAN.iloc[:, [0, 3, 1, 2]]).replace("kind", "Label"), "--target 2", "be 'Label' or"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_flag_that_reads_it(content, flags, cause, read):
    if cause is not None:
        with pytest.raises(InputError, match=f"{cause}.*{flags.split()[0]}"):
            read(content)
    assert_clean(read(content, flags))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("0,1,2\n" + NUMBERS, "line 1 may be a header"),
        ("2010,2015,2020\n" + NUMBERS, "line 1 may be a header"),
        ("1,2o,0\n" + NUMBERS, "line 1 may be a header"),
        (TEXT.replace("big", "BIG", 2), "line 2: 'BIG' in column 'kind' is also spelled"),
        (TEXT.replace("Oslo", '"Os\nlo"', 1).replace("1016.5", "n.d."), "line 7: 'n.d.'"),
        (TEXT.replace("1016.5", "inf"), "line 6: inf in column 'size' must be finite"),
        (TEXT + "1,Oslo\n", "line 26 has fewer cells"),
        (TEXT + "1,2,3,4,5,6\n", "line 26 has too many cells"),
        (TEXT + '1,"Oslo\n', "check the quotes"),
        (TEXT.replace("town", "size"), "column 2 no name of its own"),
        (
            csv(CLEAN[["size"]], index=True, index_label="id") + f"24,{CLEAN['size'].sum()}\n",
            "line 26: .* the total",
        ),
        (TEXT * 2, "line 26 repeats the header"),
        (csv(CLEAN[["town", "kind"]]) * 3, "line 26 repeats the header"),
        (TEXT.replace(".5,", ".5 kg,"), "line 2: '1000.5 kg' .* remove any unit"),
        (TEXT.replace("\n1", "\nEUR 1"), "line 2: 'EUR 1000.5' .* remove any unit"),
        (TEXT + "-,Oslo,2024-01-01,big\n" * 30, "line 26: '-' .* --missing"),
        (csv(CLEAN[["town", "size"]]), "may be 'town' or 'size'"),
        (csv(pd.concat([CLEAN] * 6, axis=1)), "over 20 columns"),
        (csv(pd.concat([pd.concat([CLEAN] * 4, axis=1)] * 3)), "over 1,000 cells"),
        ("a,b\n", "holds no rows"),
        ("", "holds no rows"),
        (TEXT + csv(header=False) * 4, "over 100 rows"),
        (TEXT + csv(header=False).replace("\n", "\n\n\n\n") * 4, "over 100 rows"),
        (TEXT.replace("\n", "\n" * 10), "over 200 lines"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(content, cause, read):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize("header", ["0,1,label", "2019,2020,label"])
def test_columns_that_are_named_by_numbers_are_no_row(header, read):
    table = read(f"{header}\n{NUMBERS}")
    assert (table.contents.rows, list(table.contents.classes)) == (24, ["0", "1", "2"])


def test_the_contents_name_each_column_gap_and_class(read):
    table = read(TEXT.replace("1016.5", "") + "1,Oslo,2024-01-01,?\n")
    assert table.contents.facts() == {
        "rows": "24, and 1 unlabelled set aside",
        "target": "kind, for classification",
        "classes": "big (12), small (12)",
        "numbers": "size (1 gap)",
        "dates": "seen",
        "categories": "town (3 values)",
    }


def test_months_are_dates_and_serial_names_are_no_numbers(read):
    frame = CLEAN.assign(seen=pd.period_range("2020-01", periods=24, freq="M"))
    frame["town"] = [f"Room {row}" for row in range(24)]
    assert [each.kind for each in read(csv(frame)).contents.columns] == [
        "number",
        "category",
        "date",
    ]


def test_a_column_can_be_kept_as_written(read):
    text = TEXT.replace("big", "None").replace("Oslo", "NA").replace("Le Mans", "01")
    table = read(text, "--categorical town --categorical 4")
    assert set(table.given["town"]) == {"Zürich", "NA", "01"}
    assert list(table.contents.classes) == ["None", "small"]
    signs = read(TEXT.replace("big", "+").replace("small", "-"))
    assert list(signs.contents.classes) == ["+", "-"]


def test_parquet_keeps_its_types_and_is_never_written_over(read, tmp_path, capsys):
    pytest.importorskip("pyarrow")
    table = read(CLEAN.astype({"town": "category"}).to_parquet(), name="rows.parquet")
    assert_clean(table)
    assert table.given["town"].dtype == "category"
    path = str(tmp_path / "rows.parquet")
    assert main(["diagnose", "--data", path, "--output", path]) == 2
    assert "would write over" in capsys.readouterr().err
    with pytest.raises(InputError, match=r"rows\.parquet"):
        read(TEXT, name="rows.parquet")

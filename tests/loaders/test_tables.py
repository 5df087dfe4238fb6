"""The shared table reader, and numbers."""

import csv
import datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from loaders.examples import records
from loaders.resaving import as_text, as_xlsx

from lncgraph.errors import InputError
from lncgraph.loaders import files
from lncgraph.loaders.numerals import whole_number
from lncgraph.loaders.tables import numbers, read_table


def table(folder, content, **options):
    path = folder / "table"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path, **options)


def plain(frame):
    return list(frame.columns), dict(zip(frame.index, records(frame, list(frame.columns)), strict=True))


@pytest.mark.parametrize(
    ("text", "columns", "rows"),
    [
        ("FAKE1\n\nFAKE2\n", ["1"], {1: ("FAKE1",), 3: ("FAKE2",)}),
        ("Gene symbol\nFAKE1\n", ["Gene symbol"], {2: ("FAKE1",)}),
        ("Genes from our screen\nFAKE1\nFAKE2\n", ["1"], {2: ("FAKE1",), 3: ("FAKE2",)}),
        ("# seeds\n11\n12\n", ["seeds"], {2: ("11",), 3: ("12",)}),
        ("x y\nA 1 2\nB  3 NA\n", ["", "x", "y"], {2: ("A", "1", "2"), 3: ("B", "3", None)}),
        ('"x"\n"A" 1.5\n"B" 2\n"C" 3\n', ["", "x"], {2: ("A", "1.5"), 3: ("B", "2"), 4: ("C", "3")}),
        (",x\nA,1\n", ["", "x"], {2: ("A", "1")}),
        ("x y\nA|1 1,5\nB|2 2,5\n", ["x", "y"], {2: ("A|1", "1,5"), 3: ("B|2", "2,5")}),
        ("x;y;z\nA;1,5;2,5\n", ["x", "y", "z"], {2: ("A", "1,5", "2,5")}),
        ("sep=;\nx;y\nA;1\n", ["x", "y"], {3: ("A", "1")}),
        (
            "Made in May, by us\n\nx,y,z\nA,1,2\nB,3,4\n",
            ["x", "y", "z"],
            {4: ("A", "1", "2"), 5: ("B", "3", "4")},
        ),
        ("# note\n#x\ty\nA\t1\n", ["x", "y"], {3: ("A", "1")}),
        (
            "A\t1\nB\t2\tx\nC\t3\t\t\n",
            ["1", "2", "3"],
            {1: ("A", "1", None), 2: ("B", "2", "x"), 3: ("C", "3", None)},
        ),
        ('id,y\n"a\n\nb",1\n#N/A,2\n', ["id", "y"], {2: ("a\n\nb", "1"), 5: (None, "2")}),
        ('id\ty\n"5 prime\t1\nsize 2"\t2\n', ["id", "y"], {2: ('"5 prime', "1"), 3: ('size 2"', "2")}),
        ('id\ty\tz\tn\nA\t"b\tc\nd"\te\t1\n', ["id", "y", "z", "n"], {2: ("A", "b\tc\nd", "e", "1")}),
        ('id, y\nA, "b, c"\n', ["id", "y"], {2: ("A", "b, c")}),
        ("id,y\nA,1\nid,y\nB,2\n", ["id", "y"], {2: ("A", "1"), 4: ("B", "2")}),
        ("id,y,\nA,1,\n", ["id", "y"], {2: ("A", "1")}),
        (
            "Details,,Values\nid,arm,site\nA,x,y\nB,z,y\n",
            ["id", "arm", "site"],
            {3: ("A", "x", "y"), 4: ("B", "z", "y")},
        ),
        ("Gene,Tumour,,Normal\n,a,b,c\nA,1,2,3\n", ["", "a", "b", "c"], {3: ("A", "1", "2", "3")}),
        ("gene,1,2\nA,5,6\n", ["gene", "1", "2"], {2: ("A", "5", "6")}),
        ("id,y\ne\u0301\xa0x,1\n", ["id", "y"], {2: ("é x", "1")}),
    ],
)
def test_a_table_is_read_as_a_person_would_read_it(tmp_path, text, columns, rows):
    assert plain(table(tmp_path, text)) == (columns, rows)


@pytest.mark.parametrize(
    "top",
    [
        "patient,time,event,stage\n,-,-,",
        "patient,time,event,stage\n,days,0/1,",
        "patient,time,event,stage\nID,days,,",
        "patient,time,event,stage\nunit,(d),[1 = dead],(TNM)",
        "Our cohort\npatient,time,event,stage\n,-,-,",
        "Details,Values,,\npatient,time,event,stage",
        "Details,,,Values\npatient,time,event,stage",
        "Details,Values,,Tumour\npatient,time,event,stage",
        ",Outcome,Outcome,Tumour\npatient,time,event,stage",
        ",When,What,Tumour\npatient,time,event,stage",
        ",Outcome,,Tumour\npatient,time,event,stage\n,days,-,",
    ],
)
@pytest.mark.parametrize("header", [None, True])
def test_units_under_a_header_and_groups_above_it_are_left_aside(tmp_path, top, header):
    frame = table(tmp_path, f"{top}\nP1,120,1,I\nP2,340,0,II\n", header=header)
    first = top.count("\n") + 2
    rows = {first: ("P1", "120", "1", "I"), first + 1: ("P2", "340", "0", "II")}
    assert plain(frame) == (["patient", "time", "event", "stage"], rows)


@pytest.mark.parametrize("first", ["P1,-,-", "P1,lost,", ",12,1", "case,3,NA"])
def test_a_first_row_that_says_anything_of_its_own_is_data(tmp_path, first):
    frame = table(tmp_path, f"patient,time,event\n{first}\nP2,340,0\nP3,5,1\n")
    assert (list(frame.columns), list(frame.index)) == (["patient", "time", "event"], [2, 3, 4])


def test_the_caller_can_settle_the_header(tmp_path):
    assert list(table(tmp_path, "A,B\nC,D\n", header=True).columns) == ["A", "B"]
    assert len(table(tmp_path, "gene,x\nA,1\n", header=False)) == 2


def test_a_sheet_keeps_its_row_numbers_and_shows_dates_and_whole_numbers_plainly(tmp_path):
    book = as_xlsx(Data=[[], [], [None, "gene", "n"], [None, datetime.date(2020, 3, 1), 11.0]])
    assert plain(table(tmp_path, book)) == (["gene", "n"], {4: ("2020-03-01", "11")})


CELLS = st.text('ab1 ,;"\né', min_size=1, max_size=6).map(lambda cell: f"x{cell}x") | st.just("")


@given(
    rows=st.lists(st.tuples(CELLS.filter(bool), CELLS, CELLS), min_size=1, max_size=8),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    block=st.sampled_from([16, 2**20]),
)
def test_whatever_csv_writes_is_read_back_with_its_line(tmp_path_factory, rows, separator, quoting, block):
    content = as_text([("id", "name", "value"), *rows], separator, quoting=quoting)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "BLOCK", block)
        frame = table(tmp_path_factory.getbasetemp(), content)
    lines = np.cumsum([2, *(1 + "".join(row).count("\n") for row in rows[:-1])])
    expected = {line: tuple(cell or None for cell in row) for line, row in zip(lines, rows, strict=True)}
    assert plain(frame) == (["id", "name", "value"], expected)


def column(*cells):
    return pd.DataFrame({"x": cells}, index=range(2, 2 + len(cells)), dtype="str")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.234", "1e-3", "-Inf", None], [1.234, 0.001, -np.inf, np.nan]),
        (["1,5", "1,234", "2,5E-01", "1.234,5"], [1.5, 1.234, 0.25, 1234.5]),
        (["1,234", "0.5", "1,234,567.5"], [1234, 0.5, 1234567.5]),
        (["1 234,5", "−2", "+3"], [1234.5, -2, 3]),
        (["n.a.", "-", "#DIV/0!", "[Not Available]", "1"], [np.nan] * 4 + [1]),
    ],
)
def test_numbers_are_read_in_either_convention(cells, values):
    np.testing.assert_array_equal(numbers(column(*cells), "f")["x"], values)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1", "about 2"], 'f, line 3: "about 2" in column x is not'),
        (["7", "1,234"], 'line 3: "1,234".*decimal comma'),
    ],
)
def test_a_doubtful_number_is_named(cells, message):
    with pytest.raises(InputError, match=message):
        numbers(column(*cells), "f")


@given(st.lists(st.floats(allow_nan=False), max_size=8), st.sampled_from(".,"))
def test_floats_come_back_exactly(values, mark):
    values = [0.5, *values]
    assert numbers(column(*(repr(value).replace(".", mark) for value in values)), "f")["x"].tolist() == values


def test_an_id_is_restored_only_when_no_digit_was_lost():
    cells = ["6541.0", "6,541", "1,000", "6.541E+03", "3.11E+07", "AC1.0", "1,2"]
    assert list(map(whole_number, cells)) == ["6541", "6541", "1000", "6541", "3.11E+07", "AC1.0", "1,2"]

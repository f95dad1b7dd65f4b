import numpy as np
import pandas as pd
import pytest

from halfspaces.data.cells import MAX_MEGABYTES
from halfspaces.data.matrix_csv import read_named_matrix
from halfspaces.data.user_csv import Options, read_labelled, read_labelled_matrix
from halfspaces.errors import InputError
from halfspaces.similarity.goodness import MAX_POINTS

CLEAN = "a,b,kind\n1.5,2,cat\n-0.25,3e2,dog\n"
FEATURES, LABELS = [[1.5, 2], [-0.25, 300]], ["cat", "dog"]
MATRIX = [[1, 0.5], [-0.25, 1]]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "données 1.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " , ").replace("kind", "KIND"),
        CLEAN.replace("-", "−").replace("\n", ",,\n"),
        "Pets, by kind\n\n" + CLEAN.replace("cat\n", "cat\n\n,,\n \n"),
        'kind,a,b\n"cat","1,5",2\n"dog","-0,25",300',
    ],
)
def test_ordinary_forms_read_alike(saved, text):
    features, labels = read_labelled(saved(text), "kind")
    assert (features.tolist(), labels.tolist()) == (FEATURES, LABELS)


def test_ignored_and_wordy_columns_are_not_features(saved):
    path = saved("Id,a,b,kind,remark\n7,1.5,2,cat,x|y\n9,-0.25,300,dog,checked|fine\n")
    with pytest.warns(UserWarning, match="not used.*'remark'"):
        assert read_labelled(path, "kind", ignore=["id"])[0].tolist() == FEATURES


@pytest.mark.parametrize("name", ["", "Unnamed: 0", "Unnamed: 0.1", "index", "...1"])
def test_a_saved_index_is_skipped_with_a_note(saved, name):
    with pytest.warns(UserWarning, match="saved index"):
        features, _ = read_labelled(saved(f"{name},a,b,kind\n48,1.5,2,cat\n7,-0.25,300,dog\n"), "kind")
    assert features.tolist() == FEATURES


def test_a_shuffled_id_gets_a_note_but_a_measured_index_does_not(saved):
    with pytest.warns(UserWarning, match="counts the rows, and is used.*: 'id'$"):
        features, _ = read_labelled(saved("id,index,kind\n3,1.3,a\n1,1.5,b\n2,1.4,a\n"), "kind")
    assert features.tolist() == [[3, 1.3], [1, 1.5], [2, 1.4]]


def test_booleans_and_categories_are_features(saved):
    rows = ["True,11th,f", "FALSE,college,m", "true,College,m", "False,?,f", "True,11th,F", "True,,m"]
    with pytest.warns(UserWarning, match="as categories: 'school', 'sex'"):
        features, _ = read_labelled(saved("ripe,school,sex,y\n" + ",0\n".join(rows) + ",1"), "y")
    ripe, unknown, eleventh, college, male = features.T.tolist()
    assert (ripe, male) == ([1, 0, 1, 0, 1, 1], [0, 1, 1, 0, 0, 1])
    assert (unknown, eleventh, college) == ([0, 0, 0, 1, 0, 1], [1, 0, 0, 0, 1, 0], [0, 1, 1, 0, 0, 0])


def test_codes_that_are_often_numbers_are_not_a_feature(saved):
    tickets = [f"PC {n}" if n % 3 == 0 else n * 7 for n in range(60)]
    frame = pd.DataFrame({"ticket": tickets, "fare": 7.25, "kind": ["cat", "dog"] * 30})
    with pytest.warns(UserWarning, match="not used.*'ticket'"):
        assert read_labelled(saved(frame.to_csv(index=False)), "kind")[0].tolist() == [[7.25]] * 60


def test_missing_rows_are_counted_and_can_be_dropped(saved):
    path = saved(CLEAN + "1,NA,cat\n2,,dog\n3,4,\n")
    with pytest.raises(InputError, match=r"3 of 5 rows .*'b'.* --drop-missing"):
        read_labelled(path, "kind")
    with pytest.warns(UserWarning, match="left out 3 of 5 rows"):
        features, labels = read_labelled(path, "kind", options=Options(drop_missing=True))
    assert (features.tolist(), labels.tolist()) == (FEATURES, LABELS)


@pytest.mark.parametrize("label", ["kind", "3", "cat", "4", "7"])
def test_a_file_without_a_header_is_refused_with_the_way_out(saved, label):
    path = saved("4,2,cat\n7,3,dog\n4,1,cat\n")
    with pytest.raises(InputError, match=r"no header.*--no-header"):
        read_labelled(path, label)
    with pytest.warns(UserWarning, match="counts the rows"):
        features, labels = read_labelled(path, "3", options=Options(header=False))
    assert (features.tolist(), labels.tolist()) == ([[4, 2], [7, 3], [4, 1]], ["cat", "dog", "cat"])


@pytest.mark.parametrize("header", ["0,1,2", "400.5,410,kind", "2019,2021,2024"])
def test_numbers_can_be_names(saved, header):
    features, labels = read_labelled(saved(f"{header}\n1.5,2,2\n-0.25,300,0\n"), header.split(",")[2])
    assert (features.tolist(), labels.tolist()) == (FEATURES, [2, 0])


@pytest.mark.parametrize(
    ("cells", "decimal", "values"),
    [
        (("1.119", "780"), "comma", [1119, 780]),
        (("1.119", "780"), "point", [1.119, 780]),
        (("1,119", "780"), "point", [1119, 780]),
        (("1.234.567,5", "0,125"), "comma", [1234567.5, 0.125]),
        (("1,119", "0.5"), "point", [1119, 0.5]),
    ],
)
@pytest.mark.parametrize("sep", ";\t")
def test_a_mark_that_may_separate_thousands_must_be_explained(saved, cells, decimal, values, sep):
    path = saved(f"a{sep}kind\n{cells[0]}{sep}cat\n{cells[1]}{sep}dog\n")
    with pytest.raises(InputError, match=r"row 2, column 'a': .* is ambiguous.*--decimal"):
        read_labelled(path, "kind")
    assert read_labelled(path, "kind", options=Options(decimal=decimal))[0].ravel().tolist() == values


def test_numeric_labels_are_numbers(saved):
    assert read_labelled(saved("x,y\n5,1\n2,-1.0\n7,+1\n"), "y")[1].tolist() == [1, -1, 1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,b,kind\n", "no labels below the header in row 1"),
        (CLEAN.replace("kind", "kinds"), "did you mean 'kinds'"),
        (",a,kinds\n0,1.5,cat\n", "did you mean 'kinds'"),
        (CLEAN + "1 119,2,cat\n", "row 4, column 'a': .* --decimal"),
        (CLEAN + "12 kg,2,cat\n", "row 4, column 'a': '12 kg' is not a finite"),
        ("a,kind\n5%,cat\n7%,dog\n", "row 2, column 'a': '5%' is not a finite"),
        (CLEAN.replace("a,b", "a,kind"), "2 columns named 'kind'"),
        (CLEAN + "\n1,,cat\n", "row 5, column 'b': the value is missing"),
        (CLEAN + "1,inf,cat\n", "row 4, column 'b': 'inf' is not a finite"),
        (CLEAN + "1_0,2,cat\n", "row 4, column 'a': '1_0' is not a finite"),
        (CLEAN + "1,2\n", "row 4, column 'kind': the label is missing"),
        (CLEAN + "1,2,cat,9\n", "row 4 has a value in column 4"),
        (CLEAN + "1,2,cat\n" * 60 + "1,2,cat,9\n", "line 64"),
        (CLEAN + "1,2,Cat\n", "row 4, column 'kind': is 'Cat' the class 'cat'"),
        (CLEAN + "1,2,\x1b[1mcat\n", "row 4, column 'kind': .* control character"),
        ("a;kind\n1,234;cat\n", "row 2, column 'a': '1,234' is ambiguous"),
        ("kind\ncat\n", "no column of numbers"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.replace("cat", "café").encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(saved, content, message):
    with pytest.raises(InputError, match=f"données 1.csv: .*{message}"):
        read_labelled(saved(content), "kind")


def test_missing_and_oversized_files(tmp_path):
    path = tmp_path / "large.csv"
    with pytest.raises(InputError, match=r"large\.csv: No such file"):
        read_labelled(path, "kind")
    with path.open("wb") as file:
        file.truncate(MAX_MEGABYTES * 10**6 + 1)
    for read in (read_named_matrix, lambda path: read_labelled(path, "kind")):
        with pytest.raises(InputError, match="over the limit"):
            read(path)


@pytest.mark.parametrize("names", [None, ["p", "q"]])
@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("dialect", [{}, {"sep": ";", "decimal": ","}])
def test_a_matrix_as_pandas_writes_it(saved, names, index, header, dialect):
    text = pd.DataFrame(MATRIX, names, names).to_csv(index=index, header=header, **dialect)
    assert read_named_matrix(saved(text)).to_numpy().tolist() == MATRIX


def test_a_matrix_as_numpy_writes_it(saved):
    np.savetxt(path := saved(""), -np.ones((1, MAX_POINTS)))
    assert MAX_POINTS * path.stat().st_size < MAX_MEGABYTES * 10**6
    np.savetxt(path, MATRIX)
    assert read_named_matrix(path).to_numpy().tolist() == MATRIX


def test_a_matrix_must_be_square(saved):
    with pytest.raises(InputError, match="3 rows of 2 numbers"):
        read_named_matrix(saved("1,0.5\n0.5,1\n0.2,0.3\n"))
    for text in (",p\np,0.5\nq,0.5\n", "1,1\n0,1\n1,0\n"):
        with pytest.raises(InputError, match="3 rows of 2 numbers or names"):
            read_named_matrix(saved(text))


@pytest.mark.parametrize("text", ['"","V1","V2"\n"1",1,0.5\n"2",-0.25,1', '"p" "q"\n"p" 1 0.5\n"q" -0.25 1'])
def test_a_matrix_as_r_writes_it(saved, text):
    assert read_named_matrix(saved(text)).to_numpy().tolist() == MATRIX


@pytest.fixture
def paired(tmp_path):
    """The matrix that is read beside a table with these ids."""

    def read(K, ids, options=Options(), kinds=("cat", "dog", "cat"), **saving):  # noqa: B008
        pd.DataFrame({"kind": kinds, "id": ids}).to_csv(tmp_path / "ids.csv", index=False)
        K.to_csv(tmp_path / "K.csv", **saving)
        return read_labelled_matrix(tmp_path / "ids.csv", "kind", tmp_path / "K.csv", options)[0].tolist()

    return read


def named(names):
    return pd.DataFrame(np.arange(9).reshape(3, 3) / 10, names, names)


@pytest.mark.parametrize("ids", [["p", "q", "r"], [101, 7, 33]])
def test_a_matrix_is_matched_to_the_table_by_name(paired, ids):
    K, order = named(ids), [2, 0, 1]
    expected = K.to_numpy().tolist()
    for shuffled in (K.iloc[:, order], K.iloc[order], K.iloc[order, order]):
        assert paired(shuffled, ids) == expected
    assert paired(K.iloc[order].rename(columns=lambda name: str(name).upper()), ids) == expected
    assert paired(K.iloc[order, order], ids, index=False) == expected
    assert paired(K.iloc[order, order], ids, header=False) == expected


def test_a_dropped_label_takes_its_row_of_the_matrix(paired):
    with pytest.warns(UserWarning, match="left out 1 of 3"):
        K = paired(named([*"rqp"]), [*"pqr"], Options(drop_missing=True), kinds=["cat", None, "dog"])
    assert K == [[0.8, 0.6], [0.2, 0]]


@pytest.mark.parametrize(
    ("K", "ids", "message"),
    [
        (named([*"pqr"]).rename(columns={"q": "z"}), [*"pqr"], "'q' is not among the matrix's columns"),
        (named([*"pqr"]), [*"pqz"], "'z' is not among its names"),
        (named([*"pqq"]), [*"qpq"], "'q' is used twice"),
        (named([0, 1, 2]), [2, 0, 1], "column 'id' .* has those numbers in another"),
    ],
)
def test_names_that_do_not_match_are_refused(paired, K, ids, message):
    with pytest.raises(InputError, match=message):
        paired(K, ids)


def test_names_that_the_table_lacks_get_a_note(paired):
    with pytest.warns(UserWarning, match="by position"):
        assert paired(named([*"pqr"]), [5, 6, 7]) == named([*"pqr"]).to_numpy().tolist()

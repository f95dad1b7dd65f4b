import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest

from halfspaces.data import user_csv
from halfspaces.data.cells import MAX_MEGABYTES
from halfspaces.data.classes import positive_classes
from halfspaces.data.matrix_csv import read_named_matrix
from halfspaces.data.user_csv import Options, read_labelled_matrix
from halfspaces.errors import InputError
from halfspaces.similarity.goodness import MAX_POINTS

CLEAN = "a,b,kind\n1.5,2,cat\n-0.25,3e2,dog\n"
FEATURES, LABELS = [[1.5, 2], [-0.25, 300]], ["cat", "dog"]
MATRIX = [[1, 0.5], [-0.25, 1]]


def read_labelled(path, label, **options):
    features, labels, _ = user_csv.read_labelled(path, label, Options(**options))
    return features.toarray(), labels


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
    with pytest.warns(UserWarning, match="taken for ids"):
        features, _ = read_labelled(saved(f"{name},a,b,kind\n48,1.5,2,cat\n7,-0.25,300,dog\n"), "kind")
    assert features.tolist() == FEATURES


def test_a_column_named_as_an_id_is_left_out_but_a_measured_index_is_not(saved):
    with pytest.warns(UserWarning, match="taken for ids.*--keep.*: 'id'$"):
        features, _ = read_labelled(saved("id,index,kind\n3,1.3,a\n1,1.5,b\n2,1.4,a\n"), "kind")
    assert features.tolist() == [[1.3], [1.5], [1.4]]


def noise(n=80):
    """Two measurements, and classes in two blocks."""
    values = np.random.default_rng(0).normal(size=(n, 2)).round(4)
    return pd.DataFrame(values, columns=["a", "b"]).assign(kind=np.repeat(["cat", "dog"], n // 2))


ROW, RANDOM = np.arange(80), np.random.default_rng(1)
SCATTERED = RANDOM.permutation(10**6)[:80]
IDS = {
    "gaps": np.cumsum(RANDOM.integers(1, 4, 80)),
    "descending": 10**9 - ROW,
    "tens": RANDOM.permutation(80) * 10,
    "floats": ROW + 1.0,
    "padded": [f"{number:08}" for number in SCATTERED],
    "past floats": [str(10**19 + int(number)) for number in RANDOM.permutation(80)],
    "wide gaps": np.cumsum(np.random.default_rng(2).integers(1, 7, 80)),
    "one twice": np.r_[1, 1:80],
}


@pytest.mark.parametrize("ids", IDS)
@pytest.mark.parametrize("shuffled", [False, True])
def test_ids_are_known_by_their_values(saved, ids, shuffled):
    table = noise().assign(c=IDS[ids])
    table = table.sample(frac=1, random_state=0) if shuffled else table
    with pytest.warns(UserWarning, match="taken for ids.*: '4'$"):
        features, _ = read_labelled(saved(table.to_csv(index=False, header=False)), "3", header=False)
    assert features.tolist() == table[["a", "b"]].to_numpy().tolist()


@pytest.mark.parametrize(
    "name", ["ID", "patient_id", "PassengerId", "Id.1", "Timestamp", "row number", "sampleid", "Sample_No."]
)
def test_ids_are_known_by_their_names_even_if_they_repeat_or_lack_a_cell(saved, name):
    table = noise().assign(**{name: [None, *ROW[1:] // 4]})
    with pytest.warns(UserWarning, match=f"taken for ids.*: '{name}'$"):
        assert read_labelled(saved(table.to_csv(index=False)), "kind")[0].shape == (80, 2)


AGES, LENGTHS = np.sort(RANDOM.integers(20, 70, 80)), np.sort(RANDOM.normal(size=80)).round(5)
ORDERS = {
    "visits": ROW // 4,
    "scattered visits": SCATTERED[ROW // 4],
    "times": 1.7e9 + np.cumsum(RANDOM.uniform(1, 5000, 80)).round(3),
    "tickets": np.sort(SCATTERED),
    "ages": AGES,
}


@pytest.mark.parametrize("order", ORDERS)
def test_whole_numbers_that_follow_a_file_sorted_by_class_must_be_explained(saved, order):
    path = saved(noise().assign(c=ORDERS[order]).to_csv(index=False))
    with pytest.raises(InputError, match=r"'c' follows the rows.*--keep.*--ignore"):
        read_labelled(path, "kind")
    assert read_labelled(path, "kind", keep=["c"])[0].shape == (80, 3)
    assert read_labelled(path, "kind", ignore=["c"])[0].shape == (80, 2)


@pytest.mark.parametrize(
    ("values", "width"),
    [
        (LENGTHS, 3),
        (100 - ROW / 4, 3),
        (SCATTERED + 10**6 * (ROW >= 40), 3),
        ([f"{1 + k // 5} March" for k in ROW], 18),
    ],
    ids=["sort key", "even fractions", "a range for each class", "grouped text"],
)
@pytest.mark.filterwarnings("ignore:.*as categories")
def test_a_column_is_no_id_for_telling_the_classes_apart(saved, values, width):
    assert read_labelled(saved(noise().assign(c=values).to_csv(index=False)), "kind")[0].shape == (80, width)


def test_a_column_with_one_value_for_each_class_stays(saved):
    assert read_labelled(saved(noise().assign(barks=ROW >= 40).to_csv(index=False)), "kind")[0].shape == (
        80,
        3,
    )


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("income", SCATTERED + 300_000 * (ROW >= 40)),
        ("age", AGES),
        ("length", LENGTHS),
        ("body mass index", RANDOM.integers(17, 40, 80)),
        ("photons", RANDOM.normal(size=80) * 1e200),
        ("lipid", RANDOM.integers(100, 400, 80)),
    ],
)
def test_measurements_stay_though_whole_or_sorted(saved, name, values):
    table = noise().assign(**{name: values})
    if name in ("age", "length"):  # sorted by the measurement, and not by class
        table["kind"] = np.random.default_rng(0).permutation(table["kind"])
    with warnings.catch_warnings(action="error"):
        features, _ = read_labelled(saved(table.to_csv(index=False)), "kind")
    assert features[:, 2].tolist() == values.tolist()


def test_a_measurement_stays_beside_columns_that_many_rows_share(saved):
    towns = pd.concat([noise(10)] * 8).assign(income=SCATTERED, kind=noise()["kind"].to_numpy())
    features, _, observations = user_csv.read_labelled(saved(towns.to_csv(index=False)), "kind", Options())
    assert (features.toarray()[:, 2].tolist(), len(set(observations))) == (SCATTERED.tolist(), 80)


def test_a_measurement_stays_beside_the_same_in_other_units(saved):
    table = noise()[["a"]].assign(celsius=ROW % 20, fahrenheit=ROW % 20 * 1.8 + 32, kind=ROW % 20 > 9)
    assert read_labelled(saved(table.to_csv(index=False)), "kind")[0].shape == (80, 3)


def test_a_column_that_is_kept_is_a_feature_and_serial_numbers_alone_are_refused(saved):
    table = noise().assign(dose=ROW, id=ROW % 7)
    features, _ = read_labelled(saved(table.to_csv(index=False)), "kind", keep=["Dose", "id"])
    assert features[:, 2:].tolist() == table[["dose", "id"]].to_numpy().tolist()
    with pytest.raises(InputError, match=r"no column of numbers.*--keep"):
        read_labelled(saved(table[["dose", "kind"]].to_csv(index=False)), "kind")


@pytest.mark.parametrize(
    "ids", [{}, {"c": ROW % 20}, {"c": ROW % 20, "d": ROW}, {"c": [f"P{k}" for k in ROW]}]
)
@pytest.mark.filterwarnings("ignore:.*not used")
def test_copies_are_found_behind_ids(saved, ids):
    path = saved(pd.concat([noise(20)] * 4).assign(**ids).to_csv(index=False))
    features, _, observations = user_csv.read_labelled(path, "kind", Options())
    assert (features.shape, observations.tolist()) == ((80, 2), [*range(20)] * 4)


def observations_in(table, saved, by_id=False):
    return user_csv.read_labelled(saved(table.to_csv(index=False)), "kind", Options(), by_id)[2].tolist()


@pytest.mark.parametrize("other", [ROW // 20, SCATTERED, RANDOM.random(80)])
@pytest.mark.parametrize("whole", [False, True])
def test_copies_may_differ_in_one_column(saved, other, whole):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 6)) * 2).round(0 if whole else 3)
    table = pd.concat([table.add_prefix("x").assign(kind=[*"ab"] * 10)] * 4)
    assert observations_in(table.assign(other=other), saved) == [*range(20)] * 4


def test_copies_may_differ_in_all_whole_numbers(saved):
    table = pd.concat([noise(20)] * 4).assign(replicate=ROW // 20, day=ROW % 7)
    assert observations_in(table, saved) == [*range(20)] * 4


@pytest.mark.filterwarnings("ignore:.*taken for ids")
def test_an_id_that_repeats_can_give_the_observations(saved):
    table = noise().assign(patient_id=[None, None, *ROW[2:] // 4], site_id=ROW % 3)
    assert observations_in(table, saved) == [*range(80)]
    assert pd.factorize(np.array(observations_in(table, saved, True)))[0].tolist() == [
        0,
        1,
        *(2 + ROW[2:] // 4),
    ]


def discrete_tables():
    rng = np.random.default_rng(0)
    ill, levels = rng.random(400) < 0.5, pd.DataFrame(rng.integers(3, size=(400, 4))).astype(str)
    design = pd.DataFrame([(a, b) for a in range(5) for b in range(3)] * 8)
    return {
        "rare signs": pd.DataFrame(np.c_[ill, rng.random((400, 11)) < 0.04]).assign(kind=ill),
        "related signs": pd.DataFrame(ill[:, None] ^ (rng.random((400, 9)) < 0.15)).assign(kind=ill),
        "indicators": pd.get_dummies(levels).assign(kind=levels[0] == "1"),
        "design": design.assign(kind=design[0] > design[1]),
    }


@pytest.mark.parametrize("name", discrete_tables())
def test_rows_that_are_equal_by_chance_or_design_are_no_copies(saved, name):
    table = discrete_tables()[name]
    assert observations_in(table, saved) == [*range(len(table))]


def test_a_resampled_table_of_zeros_and_ones_holds_copies(saved):
    bits = pd.DataFrame(np.random.default_rng(0).integers(2, size=(50, 9)), columns=[*"abcdefgh", "kind"])
    table = bits.sample(300, replace=True, random_state=0)
    found = pd.Series(observations_in(table, saved), table.index)
    assert found.groupby(level=0).nunique().max() == 1 and found.nunique() > 30


@pytest.mark.parametrize(("times", "distinct"), [(1, 200), (3, 27)])
def test_equal_rows_of_coarse_columns_are_copies_only_if_all_repeat_alike(saved, times, distinct):
    table = pd.DataFrame(np.random.default_rng(0).integers(3, size=(200, 4)), columns=[*"abc", "kind"])
    path = saved(pd.concat([table] * times).to_csv(index=False))
    assert len(set(user_csv.read_labelled(path, "kind", Options())[2])) == distinct


def test_booleans_and_categories_are_features(saved):
    rows = ["True,11th,f", "FALSE,college,m", "true,College,m", "False,?,f", "True,11th,F", "True,,m"]
    with pytest.warns(UserWarning, match="as categories: 'school', 'sex'"):
        features, _ = read_labelled(saved("ripe,school,sex,y\n" + ",0\n".join(rows) + ",1"), "y")
    ripe, unknown, eleventh, college, male = features.T.tolist()
    assert (ripe, male) == ([1, 0, 1, 0, 1, 1], [0, 1, 1, 0, 0, 1])
    assert (unknown, eleventh, college) == ([0, 0, 0, 1, 0, 1], [1, 0, 0, 0, 1, 0], [0, 1, 1, 0, 0, 0])


def test_dates_with_points_are_not_numbers(saved):
    with pytest.warns(UserWarning, match="not used.*'day'"):
        assert read_labelled(saved("day,a,y\n31.1.2024,.5,0\n01.02.24,2,1\n"), "y")[0].tolist() == [
            [0.5],
            [2],
        ]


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
        features, labels = read_labelled(path, "kind", drop_missing=True)
    assert (features.tolist(), labels.tolist()) == (FEATURES, LABELS)


@pytest.mark.parametrize("label", ["kind", "3", "cat", "4", "7"])
def test_a_file_without_a_header_is_refused_with_the_way_out(saved, label):
    path = saved("4,2,cat\n7,3,dog\n4,1,cat\n")
    with pytest.raises(InputError, match=r"no header.*--no-header"):
        read_labelled(path, label)
    features, labels = read_labelled(path, "3", header=False)
    assert (features.tolist(), labels.tolist()) == ([[4, 2], [7, 3], [4, 1]], ["cat", "dog", "cat"])


@pytest.mark.parametrize("header", ["0,1,2", "400.5,410,kind", "2019,2021,2024"])
def test_numbers_can_be_names(saved, header):
    features, labels = read_labelled(saved(f"{header}\n1.5,2,2\n-0.25,300,0\n"), header.split(",")[2])
    assert (features.tolist(), labels.tolist()) == (FEATURES, ["2", "0"])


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
    assert read_labelled(path, "kind", decimal=decimal)[0].ravel().tolist() == values


def test_a_number_that_is_spelled_in_two_ways_is_refused(saved):
    with pytest.raises(InputError, match=r"row 4, column 'y': is '\+1' the class '1'"):
        read_labelled(saved("x,y\n5,1\n2,-1.0\n7,+1\n"), "y")
    labels = read_labelled(saved("x,y\n5,+1\n2,-1.0\n7,+1\n"), "y")[1]
    assert [positive_classes(labels, name, "y") for name in (None, "1", -1)] == [["+1"], ["+1"], ["-1.0"]]


@pytest.mark.parametrize(
    "classes", [("1.1", "1.10"), ("01", "1"), ("007", "7"), ("1e3", "1000"), (str(2**53), str(2**53 + 1))]
)
def test_labels_stay_as_they_were_written(saved, classes):
    labels = read_labelled(saved(f"x,y\n.5,{classes[0]}\n.2,{classes[1]}\n.7,0\n"), "y")[1]
    assert labels.tolist() == [*classes, "0"]
    assert [positive_classes(labels, name, "y") for name in classes] == [[name] for name in classes]


def test_text_names_a_class_by_its_spelling_and_a_number_by_its_value(saved):
    labels = read_labelled(saved("x,y\n.5,007\n.2,042\n"), "y")[1]
    assert positive_classes(labels, 7, "y") == ["007"]
    with pytest.raises(InputError, match="no class '7', only '007', '042'"):
        positive_classes(labels, "7", "y")
    with pytest.raises(InputError, match=r"no class '1\.10'"):
        positive_classes(np.array(["1.1", "1.2"], object), "1.10", "y")


def test_the_second_of_two_numbers_is_the_positive_class():
    assert positive_classes(np.array(["10.5", "9.5"], object), None, "y") == ["10.5"]


@pytest.mark.parametrize(
    "rows",
    [
        ["1,pond,2,cat", '3,",4,dog', '5,",6,cat'],
        ["1,pond,2,cat", '3,",4,dog', "", "5,lake,6,cat", '7,lake,8,"'],
        ["1,pond,2,cat", '3,lake,4,"', "5,pond,6,dog", '7,",8,dog'],
        ["1,pond,2,cat", '",lake,4,dog', '",pond,6,dog'],
        ["1,pond,2,cat", '3,",",dog'],
        ["1,pond,2,cat", '3,",4,dog,', '5,",6,cat'],
        ["1,pond,2,cat", '3,"old mill,4,dog', *["5,pond,6,cat"] * 20_000],
        ["1,pond,2,cat", '3,"old mill,4,dog', "5,pond,6,cat", '7,pipe 5",8,dog'],
        ["1,pond,2,cat", '3,"old mill,4,dog', '5,pond,6,cat 5"'],
        ["1,pond,2,cat", '3,"old mill,4,dog', "5,pond,6", "5,pond,,cat", '7,pipe 5",8,dog'],
        ["1,pond,2,cat", '3,"lake" ,4,dog'],
        ['1,"pond",2,"cat"', '3,"lake",4,"dog', '5,"pond",6,"cat"'],
    ],
)
@pytest.mark.parametrize("sep", [",", ", ", ";", "\t"])
def test_a_stray_quote_is_named(saved, rows, sep):
    with pytest.raises(InputError, match="row 3: a quote"):
        read_labelled(saved("\n".join(["a,site,b,kind", *rows, ""]).replace(",", sep)), "kind")


def test_a_stray_quote_in_a_matrix_is_named(saved):
    with pytest.raises(InputError, match="row 2: a quote"):
        read_named_matrix(saved('1,0.5,0\n0.5,",0\n0,",1\n'))


@pytest.mark.parametrize(
    "cell",
    [
        '5"',
        '2" by 4"',
        '"a,b"',
        '"High St, Leeds\nYorkshire, UK"',
        '"x,y\nz"',
        '"4, Mill Lane\nYork, UK"',
        '"sizes: 7, 8\n9, 10"',
        '"5,6,7\nor 8"',
        '"a ""b"",\n\nc"',
        '","',
        '"March 3, 2024,\nby 2,"',
    ],
)
def test_inch_marks_and_cells_in_quotes_lose_no_row(saved, cell):
    with pytest.warns(UserWarning, match="not used.*'remark'"):
        features, labels = read_labelled(saved(f"a,remark,kind\n1.5,{cell},cat\n2.5,{cell},dog\n"), "kind")
    assert (features.tolist(), labels.tolist()) == ([[1.5], [2.5]], LABELS)


@pytest.mark.filterwarnings("ignore:.*as categories")
def test_categories_take_memory_in_proportion_to_the_file(saved):
    codes = np.random.default_rng(0).integers(50, size=(5000, 8))
    path = saved(pd.DataFrame(codes).map("c{}".format).assign(kind=codes[:, 0] > 9).to_csv(index=False))
    tracemalloc.start()
    features, _, _ = user_csv.read_labelled(path, "kind", Options())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (features.shape, features.sum()) == ((5000, 400), codes.size)
    assert peak < 30 * path.stat().st_size  # written out, the features alone take 90 times its size


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,b,kind\n", "no labels below the header in row 1"),
        (CLEAN.replace("kind", "kinds"), "did you mean 'kinds'"),
        (",a,kinds\n0,1.5,cat\n", "did you mean 'kinds'"),
        (CLEAN + "1 119,2,cat\n", "row 4, column 'a': .* --decimal"),
        ("a,kind\n5-,cat\n7-,dog\n", "row 2, column 'a': '5-' is not a finite"),
        (CLEAN + "12 kg,2,cat\n", "row 4, column 'a': '12 kg' is not a finite"),
        ("a,kind\n5%,cat\n7%,dog\n", "row 2, column 'a': '5%' is not a finite"),
        (CLEAN.replace("a,b", "a,kind"), "2 columns named 'kind'"),
        (CLEAN + "\n1,,cat\n", "row 5, column 'b': the value is missing"),
        (CLEAN + "1,inf,cat\n", "row 4, column 'b': 'inf' is not a finite"),
        (CLEAN + "1_0,2,cat\n", "row 4, column 'a': '1_0' is not a finite"),
        (CLEAN + "1,2\n", "row 4, column 'kind': the label is missing"),
        (CLEAN + "1,2,cat,9\n", "row 4 has a value in column 4"),
        (CLEAN + "1,2,cat\n" * 60 + "1,2,cat,9\n", "row 64 has a value in column 4"),
        (CLEAN + "1,2,cat\n" * 2000 + "," * 2000 + "9", "row 2004 has 2,001 cells"),
        ("a,kind\n1.5,2\n2.5,3\n3.5,2.0\n", "row 4, column 'kind': is '2.0' the class '2'"),
        ("id,kind\n1,cat\n2,dog\n", "no column of numbers or categories beside 'kind' and any ids"),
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


@pytest.mark.parametrize("ids", [["p", "q", "r"], [101, 7, 33], ["02", "03", "01"], ["x2", "x3", "x1"]])
def test_a_matrix_is_matched_to_the_table_by_name(paired, ids):
    K, order = named(ids), [2, 0, 1]
    expected = K.to_numpy().tolist()
    for shuffled in (K.iloc[:, order], K.iloc[order], K.iloc[order, order]):
        assert paired(shuffled, ids) == expected
    assert paired(K.iloc[order].rename(columns=lambda name: str(name).upper()), ids) == expected
    assert paired(K.iloc[order, order], ids, index=False) == expected
    assert paired(K.iloc[order, order], ids, header=False) == expected


@pytest.mark.parametrize("ids", [["007", "033", "101"], [7.0, 33.0, 101.0]])
def test_a_number_names_the_same_row_however_it_was_saved(paired, ids):
    K = named([7, 33, 101])
    assert paired(K.iloc[::-1, ::-1], ids) == K.to_numpy().tolist()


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

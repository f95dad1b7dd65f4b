"""A user's own similarity gets the user's own values, and must return a number."""

import numpy as np
import pandas as pd
import pytest

from halfspaces import LandmarkClassifier, LandmarkFeatures
from halfspaces.errors import InputError
from halfspaces.similarity.warping import warping_distance

BIG = 2**60 + 1  # no float holds it
ITEMS = [
    None,
    np.nan,
    (1, np.inf),
    [1, [2, None]],
    {"a": np.nan},
    "text",
    pd.NA,
    np.ma.masked_equal([1, 2], 2),
]
NUMBERS = [[BIG, 2], [3, 4]]
# Each is X, and then the cells that the similarity should see.
TABLES = {
    "padded": (np.array([[1, np.nan], [np.inf, 2]]), [[1.0, np.nan], [np.inf, 2.0]]),
    "masked": (np.ma.masked_equal(NUMBERS, 2), [[BIG, np.ma.masked], [3, 4]]),
    "nullable": (pd.DataFrame([[BIG, None], [3, 4]], dtype="Int64"), [[BIG, pd.NA], [3, 4]]),
    "text": (pd.DataFrame({"a": [BIG, 3], "b": ["x", None]}, dtype=object), [[BIG, "x"], [3, None]]),
    "gaps": (pd.DataFrame({"a": [BIG, 3], "b": [np.nan, 0.5]}), [[BIG, np.nan], [3, 0.5]]),
}
FINITE_TABLES = {
    "whole": (np.array(NUMBERS), NUMBERS),
    "mixed": (pd.DataFrame({"a": [BIG, 3], "b": [0.5, 1.5]}), [[BIG, 0.5], [3, 1.5]]),
    "lists": (NUMBERS, NUMBERS),
}


def compared(X, beside=()):
    """For each way in, the points and the landmarks that a similarity is given."""
    seen = []

    def similarity(point, landmark):
        seen.append((point, landmark))
        return 1.0 if repr(point) == repr(landmark) else -1.0

    y = np.arange(len(X)) % 2
    model = LandmarkClassifier([similarity, *beside])
    features = LandmarkFeatures([similarity, *beside])
    for call in (
        lambda: model.fit(X, y),
        lambda: model.fit(X, y, unlabelled=X),
        lambda: features.fit_transform(X),
    ):
        call()
        yield [point for point, _ in seen[:: len(X)]]
        yield [landmark for _, landmark in seen[: len(X)]]
        seen.clear()
    model.weights_[:] = 1  # so that no landmark is passed over
    model.predict(X)
    yield [point for point, _ in seen[:: len(X)]]


def written(rows):
    return [[str(cell) for cell in row] for row in rows]


@pytest.mark.parametrize("container", [list, tuple, lambda items: pd.Series(items, dtype=object)])
def test_objects_arrive_themselves(container):
    for seen in compared(container(ITEMS)):
        assert list(map(id, seen)) == list(map(id, ITEMS))


@pytest.mark.parametrize(("X", "cells"), (TABLES | FINITE_TABLES).values(), ids=TABLES | FINITE_TABLES)
def test_a_tables_cells_arrive_unchanged(X, cells):
    for seen in compared(X):
        assert written(seen) == written(cells)


@pytest.mark.parametrize(("X", "cells"), FINITE_TABLES.values(), ids=FINITE_TABLES)
def test_a_named_similarity_beside_it_changes_nothing(X, cells):
    for seen in compared(X, beside=["gaussian"]):
        assert written(seen) == written(cells)


def test_a_series_of_whole_numbers_keeps_them_and_its_gaps():
    for seen in compared(pd.Series([BIG, None], dtype="Int64")):
        assert written([seen]) == written([[BIG, pd.NA]])


def test_several_cells_of_a_row_keep_their_types():
    frame = pd.DataFrame({"id": [BIG], "colour": ["red"], "share": [0.5]})
    for seen in compared(pd.concat([frame, frame.assign(id=3)])):
        assert seen[0][["id", "colour"]].tolist() == [BIG, "red"]
        assert seen[0][:1].tolist() == [BIG]


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
@pytest.mark.parametrize("rows", [[[1, "red"]], [{"size": 1, "colour": "red"}]])
def test_rows_of_a_frame_may_come_later_in_a_list(rows):
    frame = pd.DataFrame({"size": [1, 2], "colour": ["blue", "red"]})
    features = LandmarkFeatures(lambda a, b: a["colour"] == b["colour"]).fit(frame)
    assert features.transform(rows).tolist() == [[0, 1]]


@pytest.mark.parametrize("bad", [np.nan, np.inf, None, pd.NA, np.ma.masked])
def test_a_similarity_that_returns_no_number_is_refused_by_row(bad):
    def similarity(point, landmark):
        return bad if point == 7 else point * landmark

    fitted = LandmarkClassifier(similarity).fit([-1, 1], ["low", "high"])
    for call in (
        lambda: fitted.fit([-1, 1, 7], [0, 1, 1]),
        lambda: fitted.predict([-1, 1, 7]),
        lambda: LandmarkFeatures(similarity).fit([1]).transform([-1, 1, 7]),
    ):
        with pytest.raises(InputError, match="the similarity has NaN or infinity in row 2"):
            call()
    assert fitted.predict([-3, 2]).tolist() == ["low", "high"]
    with pytest.raises(InputError, match="the landmark drawn from row 2"):
        LandmarkFeatures(lambda a, b: similarity(b, a)).fit_transform([-1, 1, 7])


PADDINGS = {
    "nan": np.array,
    "masked": lambda rows: np.ma.masked_equal(np.nan_to_num(rows, nan=-9), -9),
    "none": lambda rows: np.where(np.isnan(rows), None, rows),
    "frame": pd.DataFrame,
    "nullable": lambda rows: pd.DataFrame(rows).convert_dtypes(),
    "steps of one number": lambda rows: np.array(rows)[..., None],
}


@pytest.mark.parametrize("padded", PADDINGS.values(), ids=PADDINGS)
def test_time_warping_leaves_out_padding_of_any_width(padded):
    X = padded([[0, 3, np.nan, np.nan], [1, 3, 3, np.nan]])
    features = LandmarkFeatures(warping_distance)
    assert features.fit_transform(X).tolist() == [[0, 0.2], [0.2, 0]]
    assert features.transform(padded([[0, 3]])).tolist() == [[0, 0.2]]
    assert features.fit(padded([[0, 3]])).transform(X).tolist() == [[0], [0.2]]


@pytest.mark.parametrize(
    "table", [np.ones((1, 3)), np.array([[1, np.nan, 3]]), pd.DataFrame({"a": [1], "b": 2, "c": np.nan})]
)
def test_a_table_that_is_not_padded_series_keeps_its_width(table):
    narrower = table.iloc[:, :2] if isinstance(table, pd.DataFrame) else table[:, ::2]
    with pytest.raises(ValueError, match=r"expecting 3 features|names should match"):
        LandmarkFeatures(warping_distance).fit(table).transform(narrower)


def test_time_warping_refuses_a_step_that_is_partly_missing():
    for series in ([[0, 1], [2, np.nan]], [[0, 1], [2, np.inf]], [[0, 1], [2, pd.NA]]):
        with pytest.raises(InputError, match="a series has NaN or infinity"):
            warping_distance(series, [[0, 1]])

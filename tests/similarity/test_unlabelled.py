"""`unlabelled` reaches LandmarkClassifier in the same form as X, or is refused."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import config_context
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from halfspaces import LandmarkClassifier
from halfspaces.errors import InputError

POOL = np.random.default_rng(0).uniform(1, 2, (40, 3))
Y = np.arange(40) % 2
POOL[:, 0] += Y
TEXTS = [f"{['cold rain', 'warm sun'][label]} on day{row}" for row, label in enumerate(Y)]
STEPS = {
    "scaler": (StandardScaler, POOL),
    "pca": (lambda: PCA(2), POOL),
    "log": (lambda: FunctionTransformer(np.log), POOL),
    "rotation": (lambda: FunctionTransformer(np.roll, kw_args={"shift": 1, "axis": 1}), POOL),
    "text": (TfidfVectorizer, TEXTS),
}
SKIPPED = "skipped the Pipeline's earlier steps"


def model(similarity="gaussian"):
    return LandmarkClassifier(similarity, 10, random_state=0)


@pytest.fixture
def routing():
    with config_context(enable_metadata_routing=True):
        yield


@pytest.mark.parametrize("labels", [2, 20])
@pytest.mark.parametrize("step", STEPS)
def test_points_that_skip_an_earlier_step_are_refused(step, labels):
    make, pool = STEPS[step]
    with pytest.raises(InputError, match=SKIPPED):
        make_pipeline(make(), model()).fit(pool[:labels], Y[:labels], landmarkclassifier__unlabelled=pool)


@pytest.mark.parametrize("name", ["unlabelled", "pool"])
@pytest.mark.parametrize("step", STEPS)
def test_routed_points_are_transformed_like_x_or_refused(routing, step, name):
    make, pool = STEPS[step]
    steps = [("first", make()), ("model", model().set_fit_request(unlabelled=name))]
    with pytest.raises(InputError, match=SKIPPED):
        Pipeline(steps).fit(pool[:8], Y[:8], **{name: pool})
    routed = Pipeline(steps, transform_input=["unlabelled"]).fit(pool[:8], Y[:8], **{name: pool})
    transformed = routed[0].transform(pool)
    direct = model().fit(transformed[:8], Y[:8], unlabelled=transformed)
    assert routed.decision_function(pool) == pytest.approx(direct.decision_function(transformed))


def test_a_search_or_another_pipeline_in_between_hides_nothing():
    pipeline = Pipeline([("scale", StandardScaler()), ("model", model())])
    inner_search = Pipeline([("scale", StandardScaler()), ("search", GridSearchCV(model(), {}, cv=2))])
    nested = Pipeline([("scale", StandardScaler()), ("inner", Pipeline([("model", model())]))])
    for estimator, name in [
        (GridSearchCV(pipeline, {"model__width": [1]}, cv=2), "model__unlabelled"),
        (inner_search, "search__unlabelled"),
        (nested, "inner__model__unlabelled"),
    ]:
        with pytest.raises(ValueError, match=SKIPPED):
            estimator.fit(POOL, Y, **{name: POOL})
    with pytest.raises(ValueError, match=SKIPPED):
        cross_val_score(pipeline, POOL, Y, cv=2, params={"model__unlabelled": POOL})


def test_a_search_routes_points_through_the_steps(routing):
    steps = [("scale", StandardScaler()), ("model", model().set_fit_request(unlabelled=True))]
    search = GridSearchCV(Pipeline(steps, transform_input=["unlabelled"]), {}, cv=2, error_score="raise")
    scaler, fitted = search.fit(POOL[:20], Y[:20], unlabelled=POOL).best_estimator_
    assert fitted.landmarks_ == pytest.approx(scaler.transform(POOL)[fitted.landmark_indices_])


@pytest.mark.parametrize("pool", [POOL, POOL + 30, 50 * POOL])
def test_two_labels_take_points_that_skip_nothing_however_they_lie(pool):
    direct = model().fit(POOL[:2], Y[:2], unlabelled=pool)
    pipeline = Pipeline([("none", "passthrough"), ("model", model())])
    for fitted in (direct, pipeline.fit(POOL[:2], Y[:2], model__unlabelled=pool)[-1]):
        assert np.array_equal(fitted.landmarks_, pool[fitted.landmark_indices_])


@pytest.mark.parametrize("container", [np.array, sparse.csr_array, pd.DataFrame])
@pytest.mark.parametrize("raw", [POOL + 30, 50 * POOL, POOL / 1000])
def test_points_that_missed_the_users_own_scaler_are_refused(raw, container):
    scaled = StandardScaler().fit_transform(raw)
    for X, pool in [(scaled, raw), (raw, scaled)]:
        with pytest.raises(InputError, match="`unlabelled` lies far from all of X"):
            model().fit(container(X[:12]), Y[:12], unlabelled=container(pool))


@pytest.mark.parametrize(
    ("X", "pool"),
    [
        (POOL, POOL + 2),
        (POOL, 4 * POOL),
        (POOL, np.r_[POOL, 1000 + POOL]),
        (np.r_[POOL[:20], 1000 + POOL[20:]], POOL),
        (np.tile(POOL[:2] / 1000, (20, 1)), POOL),
    ],
    ids=["shifted", "wider", "another cluster", "one cluster of two", "two points repeated"],
)
def test_points_that_only_lie_differently_are_taken(X, pool):
    fitted = model().fit(X, Y, unlabelled=pool)
    assert np.array_equal(fitted.landmarks_, pool[fitted.landmark_indices_])


def test_a_last_step_may_bring_its_own_points():
    class OwnPool(LandmarkClassifier):
        def fit(self, X, y):
            return super().fit(X, y, unlabelled=X[:3])

    assert len(make_pipeline(StandardScaler(), OwnPool()).fit(POOL, Y)[-1].landmarks_) == 3


@pytest.mark.parametrize("similarity", ["gaussian", lambda a, b: a[0] * b[1]])
@pytest.mark.parametrize("names", [["a", "b", "c"], [0, 1, 2], [2019, 2020, 2021]])
def test_columns_are_matched_by_name(similarity, names):
    frame = pd.DataFrame(POOL, columns=names)
    fitted = model(similarity).fit(frame[:8], Y[:8], unlabelled=frame[names[::-1]])
    assert np.array_equal(fitted.landmarks_, POOL[fitted.landmark_indices_])
    with pytest.raises(InputError, match=f"'{names[0]}' is not among|unlabelled has 2 columns"):
        fitted.fit(frame[:8], Y[:8], unlabelled=frame[names[1:]])


def test_numbered_columns_are_matched_in_prediction_too():
    frame = pd.DataFrame(POOL, columns=[2019, 2020, 2021])
    fitted = model().fit(frame, Y)
    assert fitted.decision_function(frame.iloc[:, ::-1]) == pytest.approx(fitted.decision_function(POOL))

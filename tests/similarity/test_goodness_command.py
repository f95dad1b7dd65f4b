import re

import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.datasets import load_iris

from halfspaces import goodness
from halfspaces.cli import main
from halfspaces.errors import InputError
from halfspaces.similarity.named import similarity_matrix
from halfspaces.studies.real_data.settings import UserCsv
from halfspaces.studies.real_data.tasks import own_task


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    iris = load_iris(as_frame=True)
    iris.data.assign(species=np.array(["$a_", "b", "c"])[iris.target]).to_csv("iris.csv", index=False)
    rng = np.random.default_rng(0)
    y = np.repeat([2, 7], 20)
    pd.DataFrame({"y": y}).to_csv("y.csv", index=False)
    K = rng.uniform(-1, 1, (40, 40))
    np.savetxt("K.csv", 5 * K / np.abs(K).max(), delimiter=",")
    return K / np.abs(K).max(), y


def test_a_matrix_is_rescaled_and_a_random_one_is_not_good(files, capsys):
    assert main(["goodness", "y.csv", "--label", "y", "--matrix", "K.csv", "--gamma", "0.3"]) == 0
    out = capsys.readouterr().out
    row = next(line.split() for line in out.splitlines() if line.split()[:2] == ["0.1", "0.3"])
    assert float(row[2]) == pytest.approx(goodness(*files, gamma=0.3, tau=0.1).epsilon, abs=5e-4)
    assert "divided by 5 " in out
    assert "Not shown to be good" in out


def test_no_count_is_given_for_an_empty_promise_and_the_key_names_the_learner(files, capsys):
    options = ["--matrix", "K.csv", "--gamma", "0.01", "--tau", "1", "--form", "signed"]
    assert main(["goodness", "y.csv", "--label", "y", *options]) == 0
    out = capsys.readouterr().out
    row = next(line.split() for line in out.splitlines() if line.split()[:2] == ["1", "0.01"])
    assert float(row[3]) > 1 and row[-2:] == ["∞", "∞"]
    assert "plan(...).winnow" in out and 'not for LandmarkClassifier(learner="winnow")' in out


def test_each_class_gets_a_frontier_and_a_panel(capsys, tmp_path):
    assert main(["goodness", "iris.csv", "--label", "species", "--tau", "0.1", "--plot", "f.png"]) == 0
    out = capsys.readouterr().out
    assert out.count("(50 rows) against the rest") == out.count("Good: ") == 3
    assert (tmp_path / "f.png").read_bytes().startswith(b"\x89PNG")


def test_the_unit_of_a_column_does_not_matter(capsys):
    table = pd.read_csv("iris.csv")
    table.iloc[:, 0] *= 1e200
    table.to_csv("other.csv", index=False, sep=";")
    outputs = []
    for name in ("iris.csv", "other.csv"):
        main(["goodness", name, "--label", "species", "--positive", "b", "--gamma", "0.3", "--tau", "0.1"])
        outputs.append(capsys.readouterr().out)
    assert outputs[0] == outputs[1] != ""


def test_too_many_rows_are_refused_with_the_way_out(capsys):
    pd.DataFrame({"x": np.arange(2001) / 7, "y": np.arange(2001) > 1000}).to_csv("big.csv", index=False)
    assert main(["goodness", "big.csv", "--label", "y"]) == 2
    assert "--subsample" in capsys.readouterr().err
    assert main(["goodness", "big.csv", "--label", "y", "--subsample", "60"]) == 0
    assert capsys.readouterr().out.startswith("60 rows")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--similarity gauss", "did you mean 'gaussian'"),
        ("--similarity shift", "square images"),
        ("--matrix K.csv", "K.csv has 40 rows, but iris.csv has 150 labels"),
        ("--matrix K.csv --width 2", "not to --matrix"),
        ("--positive z", "no class 'z', only"),
        ("--tau 0.4", "the share of the smaller class"),
        ("--gamma nan", "gamma is nan"),
        ("--plot iris.csv", "must end in"),
        ("--plot nowhere/f.png", "no folder"),
    ],
)
def test_bad_input_is_one_line(arguments, message, capsys):
    assert main(["goodness", "iris.csv", "--label", "species", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert message in err
    assert (out, err.count("\n")) == ("", 1)


def test_ignored_and_text_columns_change_nothing(capsys):
    pd.read_csv("iris.csv").assign(id=range(150), remark="none").to_csv("wide.csv", index=False)
    options = ["--label", "species", "--positive", "B", "--gamma", "0.3", "--tau", "0.1"]
    assert main(["goodness", "iris.csv", *options]) == 0
    expected = capsys.readouterr().out
    assert main(["goodness", "wide.csv", *options, "--ignore", "id"]) == 0
    out, err = capsys.readouterr()
    assert out == expected
    assert "'remark'" in err


def test_a_column_of_row_numbers_and_a_matrix_of_distances_get_a_note(capsys):
    options = ["--gamma", "0.3", "--tau", "0.1"]
    pd.read_csv("iris.csv").reset_index().to_csv("numbered.csv", index=False)
    assert main(["goodness", "numbered.csv", "--label", "species", "--positive", "b", *options]) == 0
    assert "taken for ids" in capsys.readouterr().err
    np.savetxt("D.csv", np.abs(np.arange(40)[:, None] - np.arange(40)) / 2, delimiter=",")
    assert main(["goodness", "y.csv", "--label", "y", "--matrix", "D.csv", *options]) == 0
    assert "If these are distances" in capsys.readouterr().err
    assert main(["goodness", "y.csv", "--label", "y", "--matrix", "K.csv", *options]) == 0
    assert "note" not in capsys.readouterr().err


def test_a_numeric_class_is_found_as_the_file_spells_it(capsys):
    pd.read_csv("y.csv").astype(float).to_csv("y.csv", index=False)
    assert main(["goodness", "y.csv", "--label", "y", "--matrix", "K.csv", "--positive", "2.0"]) == 0
    assert "Class '2.0' (20 rows)" in capsys.readouterr().out


def test_the_command_and_the_config_take_the_same_reading_options(capsys, tmp_path):
    rows = [f"1.{100 + 7 * n},5;{'ab'[n % 2]}" for n in range(12)]
    (tmp_path / "bare.csv").write_text("\n".join([*rows, "?;a"]))
    options = "--label 2 --no-header --drop-missing --decimal comma --gamma 0.3 --tau 0.1"
    assert main(["goodness", "bare.csv", *options.split()]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("12 rows")
    assert "left out 1 of 13 rows" in err
    file = UserCsv(name="bare", path="bare.csv", label=2, header=False, drop_missing=True, decimal="comma")
    with pytest.warns(UserWarning, match="left out 1 of 13 rows"):
        features, signs = own_task(file)
    assert (features[:2].toarray().tolist(), signs[:2].tolist()) == ([[1100.5], [1107.5]], [-1, 1])


def verdict_on(table, capsys, *options):
    """The output, with the lines that count the rows apart."""
    table.to_csv("table.csv", index=False)
    assert main(["goodness", "table.csv", "--label", "y", "--gamma", "0.02", "--tau", "0.2", *options]) == 0
    head, _, rest = capsys.readouterr().out.partition("against the rest")
    return head, rest


@pytest.fixture
def noise():
    return pd.DataFrame(np.random.default_rng(0).normal(size=(30, 8))).add_prefix("x").assign(y=[*"ab"] * 15)


def test_copies_change_nothing_unless_they_are_called_independent(noise, capsys):
    copied = pd.concat([noise] * 5).assign(ticket=np.random.default_rng(0).permutation(150))
    head, verdict = verdict_on(copied, capsys)
    assert "Not shown" in verdict and "--independent" in verdict
    assert verdict_on(copied, capsys, "--gamma", "0.5")[1] == verdict_on(noise, capsys, "--gamma", "0.5")[1]
    assert head.startswith("150 rows") and "count as 30 observations" in head
    assert "Good: " in verdict_on(copied, capsys, "--independent")[1]


def test_copies_are_found_in_a_subsample_in_a_matrix_and_after_rounding(noise, capsys):
    copied = pd.concat([noise] * 6)
    np.savetxt("copied.csv", similarity_matrix("gaussian", copied.to_numpy()[:, :-1].astype(float)), "%.5f")
    rounded = pd.concat([noise.round(digits) for digits in range(4, 10)])
    for table, options in [(copied, "--subsample 170"), (copied, "--matrix copied.csv"), (rounded, "")]:
        head, verdict = verdict_on(table, capsys, *options.split())
        assert "count as 30 observations" in head and "Not shown" in verdict


def test_a_class_that_is_copies_of_one_row_is_refused(noise, capsys):
    pd.concat([noise[::2], *[noise[1:2]] * 15]).to_csv("table.csv", index=False)
    assert main(["goodness", "table.csv", "--label", "y"]) == 2
    assert "copies of one row" in capsys.readouterr().err


def test_a_table_of_few_categories_is_still_good(capsys):
    table = pd.DataFrame(np.random.default_rng(0).choice([*"pqr"], (200, 3)), columns=[*"abc"])
    head, verdict = verdict_on(table.assign(y=table["a"] == "p"), capsys)
    assert "copies" not in head and "Good: " in verdict


def test_a_kept_id_is_a_feature_in_the_command_and_in_the_config(noise, capsys):
    table = noise.assign(rank=range(30))
    assert "on 8 standardised" in verdict_on(table, capsys)[0]
    assert "on 9 standardised" in verdict_on(table, capsys, "--keep", "rank")[0]
    assert own_task(UserCsv(name="t", path="table.csv", label="y", keep=["rank"]))[0].shape == (30, 9)


def test_a_class_is_chosen_as_it_was_written(noise, capsys):
    table = noise.assign(y=["1.1"] * 8 + ["1.10"] * 10 + ["1.50"] * 12)
    assert "Class '1.10' (10 rows)" in verdict_on(table, capsys, "--positive", "1.10")[0]

    def positives(written):
        file = UserCsv(name="t", path="table.csv", label="y", positive=yaml.safe_load(written))
        return (own_task(UserCsv.model_validate_json(file.model_dump_json()))[1] > 0).sum()

    assert [positives(written) for written in ('"1.1"', '"1.10"', "1.50")] == [8, 10, 12]
    with pytest.raises(InputError, match=r"both '1\.1' and '1\.10'; spell one out"):
        positives("1.10")


def test_the_verdict_names_a_good_row_of_the_table(capsys):
    assert (
        main(["goodness", "iris.csv", "--label", "species", "--positive", "$a_", "--tau", ".01", ".1"]) == 0
    )
    out = capsys.readouterr().out
    high, gamma = re.search(r"is \((0\.\d+), ([\d.]+), 0\.1\)-good", out).groups()
    assert re.search(rf"0\.1 +{gamma} .* {high}\] .* yes", out)


@pytest.mark.parametrize(("spread", "ids"), [(0.02, {}), (0.5, {"patient_id": [*range(30)] * 5})])
def test_near_copies_and_rows_with_one_id_are_one_observation(noise, capsys, spread, ids):
    table = pd.concat([noise] * 5)
    table.iloc[:, :8] += spread * np.random.default_rng(1).normal(size=(150, 8))
    head, verdict = verdict_on(table.assign(**ids), capsys)
    assert "count as 30 observations" in head and "Not shown" in verdict


@pytest.mark.parametrize(("digits", "other"), [(0, {}), (3, {"trial": np.arange(90) // 30})])
def test_the_workflow_asks_before_it_drops_most_rows_on_a_guess(noise, digits, other):
    pd.concat([noise.round(digits)] * 3).assign(**other).to_csv("table.csv", index=False)
    with pytest.raises(InputError, match=r"60 copies.*independent: true"):
        own_task(UserCsv(name="t", path="table.csv", label="y"))
    assert len(own_task(UserCsv(name="t", path="table.csv", label="y", independent=True))[1]) == 90

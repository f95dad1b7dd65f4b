import io

import pandas as pd
import pytest

from halfspaces.cli import main

USUAL = ["--dim", "5", "--epsilon", "1e-3"]


def simulate(capsys, *arguments):
    assert main(["simulate", *arguments]) == 0
    return pd.read_csv(io.StringIO(capsys.readouterr().out))


def test_it_prints_a_row_per_trial_that_does_not_depend_on_how_many(capsys):
    five = simulate(capsys, "dkm", *USUAL, "--trials", "5", "--seed", "7")
    assert list(five) == ["trial", "reached", "labels", "samples", "mistakes", "updates", "error"]
    assert five["reached"].all() and (five["error"] <= 1e-3).all()
    assert simulate(capsys, "dkm", *USUAL, "--trials", "2", "--seed", "7").equals(five[:2])
    assert not simulate(capsys, "dkm", *USUAL, "--trials", "5", "--seed", "8").equals(five)


@pytest.mark.parametrize("learner", ["dkm", "modified-perceptron", "perceptron"])
@pytest.mark.parametrize("extra", [[], ["--literal"], ["--noise", "0.1"]])
def test_max_labels_censors(capsys, learner, extra):
    rows = simulate(capsys, learner, "--dim", "20", "--epsilon", "1e-9", "--max-labels", "50", *extra)
    assert set(rows["labels"]) == {50} and not rows["reached"].any()


@pytest.mark.parametrize("model", ["boundary", "adversarial"])
def test_a_noise_model_at_rate_zero_is_the_clean_stream(capsys, model):
    clean = simulate(capsys, "modified-perceptron", *USUAL)
    assert simulate(capsys, "modified-perceptron", *USUAL, "--noise-model", model).equals(clean)


@pytest.mark.parametrize("model", ["flips", "boundary", "adversarial"])
def test_a_noise_model_and_its_problem_give_the_same_trials(capsys, model):
    usual = ["dkm", *USUAL, "--max-labels", "200"]
    as_noise = simulate(capsys, *usual, "--noise", "0.15", "--noise-model", model)
    assert as_noise.equals(simulate(capsys, *usual, "--problem", model, "--problem-set", "rate=0.15"))
    assert not as_noise.equals(simulate(capsys, *usual))


def test_settings_reach_the_learner(capsys):
    patient, usual = (simulate(capsys, "dkm", *USUAL, *s)["labels"] for s in (["--set", "patience=64"], []))
    assert patient.median() > 2 * usual.median()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dmk", *USUAL], "unknown learner 'dmk'"),
        (["missing.py", *USUAL], "does not exist"),
        (["dkm", *USUAL, "--dim", "1"], "'dim'"),
        (["dkm", *USUAL, "--dim", "ten"], "'dim'"),
        (["dkm", *USUAL, "--epsilon", "1e-13"], "at least 1e-12"),
        (["dkm", *USUAL, "--epsilon", "nan"], "'epsilon'"),
        (["dkm", *USUAL, "--noise", "0.5"], "'noise'"),
        (["dkm", *USUAL, "--trials", "0"], "'trials'"),
        (["dkm", *USUAL, "--set", "patients=3"], "did you mean 'patience'"),
        (["dkm", *USUAL, "--set", "patience=0"], "'patience'"),
        (["dkm", *USUAL, "--set", "patience"], "NAME=VALUE"),
        (["a2", *USUAL], "only up to dimension 3"),
        (["dkm"], "--dim"),
    ],
)
def test_bad_input_gets_one_line_and_no_output(capsys, arguments, cause):
    assert main(["simulate", *arguments]) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


def test_a_learner_that_raises_is_named_with_its_file(tmp_path, caplog):
    file = tmp_path / "broken.py"
    file.write_text("from halfspaces import Learner\nclass B(Learner):\n    def learn(self, x, y): 1 / 0\n")
    assert main(["simulate", str(file), *USUAL]) == 1
    assert f"learner 'broken' ({file}, line 3) raised ZeroDivisionError" in caplog.text

"""`guarantee` for any request: the search, the proof of what it finds, the cache and the fallback."""

import json
import math
from types import SimpleNamespace

import numpy as np
import pytest

import halfspaces
from halfspaces.cli import main
from halfspaces.geometry.chain import any_noise, closed_form, law, search
from halfspaces.geometry.chain.certificate import STORED_AIM
from halfspaces.geometry.chain.guarantee import CERTIFIED, CLOSED_FORM, NOISY
from halfspaces.geometry.chain.stored import CERTIFICATES
from halfspaces.geometry.sphere import information_floor
from halfspaces.guarantees import cache, certificates
from halfspaces.learners.dkm_scheduled import ScheduledDKM
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial

TEN = next(c for c in CERTIFICATES if (c.dim, c.noise) == (10, 0))
REQUEST = {"dim": 10, "noise": 0.0, "epsilon": 1e-3, "delta": 0.1}
COMMAND = ["guarantee", "--dim", "10", "--epsilon", "1e-6", "--delta", "0.1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def searches(monkeypatch):
    """Nothing is stored, and a search gives `found` at once. `count` says how often it was asked."""
    state = SimpleNamespace(found=TEN, count=0)

    def at_once(*request):
        state.count += 1
        return state.found

    monkeypatch.setattr(certificates, "CERTIFICATES", [])
    monkeypatch.setattr(search, "search", at_once)
    return state


def test_a_new_dimension_gets_a_tight_answer_that_can_be_audited(tmp_path, capsys, caplog):
    assert main([*COMMAND, "--dim", "9", "--export", str(tmp_path / "audit")]) == 0
    answer = json.loads(capsys.readouterr().out)
    [needed] = law.label_quantiles(9, answer["patience"], 1e-6, 0.9)
    assert needed <= answer["labels"] <= 1.5 * needed
    assert (answer["claim"], answer["certificate"]["dim"]) == (CERTIFIED, 9)
    assert "Searching" in caplog.text

    [file] = (tmp_path / "audit").glob("*.py")
    assert main(["check", str(file)]) == 0
    honest = file.read_text("utf-8")
    for right, wrong in [(f"labels={answer['labels']}", f"labels={needed:.0f}"), ("kappa=", "kappa=0.5*")]:
        file.write_text(honest.replace(right, wrong), "utf-8")
        assert main(["check", str(file)]) == 1


@pytest.mark.parametrize(("noise", "delta"), [(0.3, 0.1), (0.15, 1e-4)])
def test_the_hardest_dimension_has_a_certificate_for_much_noise(noise, delta):
    answer = halfspaces.guarantee(3, 1e-6, delta, noise)
    assert (answer.claim, answer.certificate.noise) == (NOISY, noise)
    assert answer.labels == answer.certificate.labels(1e-6, delta)


@pytest.mark.parametrize(
    ("request_", "known"),
    [((100, 0.0, 1e-6, 0.1), 10_256), ((10, 0.3, 0.45, 0.0012), 267_709)],
    ids=["a small λ is a local optimum", "the rough search's patience just fails"],
)
def test_the_search_does_as_well_as_a_known_certificate(request_, known):
    assert search.search(*request_).labels(*request_[2:]) <= 1.02 * known


def test_the_report_s_requests_need_no_search(monkeypatch, folder):
    monkeypatch.delattr(search, "search")
    assert [(c.dim, c.noise) for c in CERTIFICATES] == [
        (dim, noise) for dim, noises in search.STORED_NOISES.items() for noise in noises
    ]
    assert halfspaces.guarantee(np.int64(10), *map(np.float64, STORED_AIM)).certificate == TEN
    assert not folder.exists()


def test_a_request_is_searched_once(searches, folder):
    assert halfspaces.guarantee(**REQUEST) == halfspaces.guarantee(**REQUEST)
    assert searches.count == 1
    assert list(folder.iterdir()) == [cache.file_for(**REQUEST)]


def another_request_s(file):
    other = cache.file_for(**REQUEST | {"delta": 0.2})
    cache.save(other, TEN._replace(mu=TEN.mu / 2))
    other.replace(file)


SPOILERS = {
    "empty": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:100]),
    "not text": lambda file: file.write_bytes(bytes(range(256))),
    "other JSON": lambda file: file.write_text('{"a": [1]}'),
    "deep JSON": lambda file: file.write_text("[" * 5000),
    "valid but edited": lambda file: file.write_text(file.read_text().replace(str(TEN.mu), str(TEN.mu / 2))),
    "valid but another request's": another_request_s,
    "sealed but false": lambda file: cache.save(file, TEN._replace(mu=2 * TEN.mu)),
    "sealed but for another d": lambda file: cache.save(file, CERTIFICATES[0]),
    "sealed but endless": lambda file: cache.save(file, TEN._replace(patience=10**12)),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_spoiled_file_changes_no_answer_and_is_replaced(searches, spoiler):
    file = cache.file_for(**REQUEST)
    cache.save(file, TEN)
    SPOILERS[spoiler](file)
    assert halfspaces.guarantee(**REQUEST).certificate == TEN
    assert (searches.count, cache.load(file)) == (1, TEN)


def test_another_version_of_the_search_has_other_files(monkeypatch):
    file = cache.file_for(**REQUEST)
    monkeypatch.setattr(search, "__file__", law.__file__)
    assert cache.file_for(**REQUEST) != file


@pytest.mark.parametrize("obstacle", ["a file for the folder", "a folder for the file"])
def test_a_cache_that_cannot_be_written_loses_no_answer(searches, folder, caplog, obstacle):
    if obstacle == "a file for the folder":
        folder.write_text("mine")
    else:
        cache.file_for(**REQUEST).mkdir(parents=True)
    before = list(folder.parent.rglob("*"))
    assert halfspaces.guarantee(**REQUEST).certificate == TEN
    assert "not cached" in caplog.text
    assert list(folder.parent.rglob("*")) == before


def test_the_kernel_keeps_a_false_certificate_out_of_the_answer(searches, caplog):
    searches.found = TEN._replace(mu=2 * TEN.mu)
    assert halfspaces.guarantee(**REQUEST).claim == CLOSED_FORM
    assert "the kernel refused" in caplog.text


def test_a_count_that_is_too_low_is_kept_out_of_the_answer(searches, monkeypatch):
    monkeypatch.setattr(type(TEN), "labels", lambda *request: 100)
    assert halfspaces.guarantee(**REQUEST).claim == CLOSED_FORM


def test_a_search_that_fails_falls_back_and_says_so(searches, caplog):
    searches.found = None
    assert halfspaces.guarantee(**REQUEST, progress=False).claim == CLOSED_FORM
    assert "the search found none" in caplog.text


@pytest.mark.parametrize("request_", [(2, 1e-6, 0.1), (10, 1e-6, 1e-9), (10**18, 1e-100, 1e-100)])
def test_a_hopeless_request_gets_the_closed_form_with_no_search(searches, caplog, request_):
    answer = halfspaces.guarantee(*request_)
    assert (answer.patience, answer.labels) == closed_form.best(*request_)
    assert (answer.claim, answer.certificate, searches.count) == (CLOSED_FORM, None, 0)
    assert "There is no certificate" in caplog.text


def test_a_closed_form_leaves_no_earlier_export(tmp_path):
    options = ["--export", str(tmp_path / "audit")]
    assert main([*COMMAND, *options]) == main([*COMMAND, "--dim", "2", *options]) == 0
    assert list(tmp_path.glob("audit/*.py")) == []


def test_the_command_prints_what_the_function_returns(capsys):
    assert main([*COMMAND, "--dim", "1e12"]) == 0
    printed, answer = json.loads(capsys.readouterr().out), halfspaces.guarantee(10**12, 1e-6, 0.1)
    assert printed | {"halvings": None, "certificate": None} == answer._asdict()
    assert (printed["learner"], printed["settings"]) == ("dkm", {"patience": printed["patience"]})


@pytest.mark.parametrize("request_", [(2, 1e-6, 0.1, 0.1), (10, 1e-6, 1e-9, 0.1), (10, 1e-6, 0.1, 0.499)])
def test_a_hopeless_noisy_request_is_answered_at_a_halving(searches, caplog, request_):
    dim, epsilon, delta, noise = request_
    answer = halfspaces.guarantee(*request_)
    assert (answer.patience, answer.halvings, answer.labels) == any_noise.best(dim, noise, epsilon, delta)
    assert (answer.claim, searches.count) == ("dkm-any-noise", 0)
    assert f"halving number {answer.halvings}" in caplog.text and "dkm-scheduled" in caplog.text


@pytest.mark.parametrize("dim", ["2", "10", "1e18"])
@pytest.mark.parametrize("noise", ["0", "1e-300", "0.3", "0.49999999999999994"])
@pytest.mark.parametrize(("epsilon", "delta"), [("0.4999", "0.9999"), ("1e-100", "1e-100")])
def test_the_scheduled_learner_has_an_answer_for_every_request(capsys, dim, noise, epsilon, delta):
    options = ["--dim", dim, "--noise", noise, "--epsilon", epsilon, "--delta", delta]
    assert main(["guarantee", *options, "--learner", "dkm-scheduled"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["claim"] == printed["learner"] == "dkm-scheduled" and "patience" not in printed
    assert 0 <= printed["floor"] < printed["labels"]
    assert (printed["labels"] - 1) % printed["settings"]["period"] == 0


def test_the_settings_of_an_answer_make_a_learner_that_keeps_its_promise():
    answer = halfspaces.guarantee(10, 1e-3, 0.1, 0.2, learner="dkm-scheduled")
    rng = np.random.default_rng(0)
    learner = ScheduledDKM(10, rng, **answer.settings)
    [end], _ = run_trial(learner, rng, [0], budget=Budget(answer.labels), noise=Noise(0.2))
    assert end.labels == answer.labels and end.error <= 1e-3
    assert answer.floor == math.ceil(information_floor(10, 1e-3, 0.1, 0.2))


def test_progress_can_be_turned_off(searches, caplog):
    halfspaces.guarantee(**REQUEST, progress=False)
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--dim 1", "'dim'"),
        ("--dim 2.5", "'dim'"),
        ("--dim 1e999", "'dim'"),
        ("--epsilon 0", "'epsilon'"),
        ("--epsilon 0.5", "'epsilon'"),
        ("--delta nan", "'delta'"),
        ("--delta 1", "'delta'"),
        ("--noise 10%", "'noise'"),
        ("--noise 0.5", "'noise'"),
        ("--learner bbz", "'dkm-scheduled'"),
    ],
)
def test_a_bad_request_gets_one_line(capsys, options, cause):
    assert main([*COMMAND, *options.split()]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error

import gc
import os
import shutil
from pathlib import Path

import pytest

# The tests' matrices are small, and two workers share the cores.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
# The workers inherit these. Otherwise glibc gives back, and asks again for, the memory of each z3 context.
os.environ.update(MALLOC_MMAP_THRESHOLD_=str(2**25), MALLOC_TRIM_THRESHOLD_=str(2**28))
gc.set_threshold(100_000)  # with so many libraries loaded, each full collection is slow

SCREENS = {"desktop": (1280, 800), "phone": (390, 720)}
# A process remembers the proofs that it has checked, so one worker takes all the files that check them all.
WITH_PROOFS = [
    "test_workflow.py",
    "test_paper.py",
    "test_shipped.py",
    "test_guarantee.py",
    "test_answers.py",
]


@pytest.fixture(scope="session", autouse=True)
def own_caches(tmp_path_factory):
    """No test, and no command that one starts, uses the user's. Nor does `check` use Coq unless told to."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HALFSPACES_CERTIFICATES", str(tmp_path_factory.mktemp("certificates")))
        patch.setenv("HALFSPACES_NO_COQ", "1")
        if "HALFSPACES_COQ_BUILDS" not in os.environ:  # the workers share it
            patch.setenv("HALFSPACES_COQ_BUILDS", str(tmp_path_factory.getbasetemp().parent / "coq"))
        yield


@pytest.fixture(scope="session")
def coq():
    """For a test that runs Coq. Under `.ci/run`, which installs it, such a test never skips."""
    if not shutil.which("coqc"):
        give_up = pytest.fail if os.environ.get("HALFSPACES_CI") else pytest.skip
        give_up("needs Coq: apt install coq libcoq-coquelicot libcoq-mathcomp-analysis")


@pytest.fixture(scope="module")
def window():
    """Offline, headless Chromium, from the PATH or from the variable CHROMIUM. `.ci/run` installs it."""
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=["--disable-gpu", "--disable-quic"])
        yield browser.new_page(offline=True)


@pytest.fixture(params=SCREENS)
def tab(window, request):
    """The window at each width, with nothing loaded. A console error fails the test."""
    width, height = SCREENS[request.param]
    window.set_viewport_size({"width": width, "height": height})
    errors = []
    listeners = {
        "console": lambda message: message.type == "error" and errors.append(message.text),
        "pageerror": lambda error: errors.append(error),
    }
    for event, listener in listeners.items():
        window.on(event, listener)
    yield window
    window.goto("about:blank")
    for event, listener in listeners.items():
        window.remove_listener(event, listener)
    assert errors == []


@pytest.fixture
def faults_of(tab):
    """What is wrong with a page once everything on it is unfolded."""

    def find(file):
        tab.goto(file.as_uri())
        return tab.evaluate((Path(__file__).parent / "report" / "page_faults.js").read_text("utf-8"))

    return find


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """The workers take a file at a time. The proofs take longest, so they go first."""
    for item in items:
        group = "proofs" if item.path.name in WITH_PROOFS else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
    places = {name: place for place, name in enumerate(WITH_PROOFS)}
    items.sort(key=lambda item: places.get(item.path.name, len(places)))

# The checked configuration, and helpers that the rules share.

import atexit
import gc
import sys
from contextlib import contextmanager
from pathlib import Path

# Collecting garbage during the imports, and again at exit, is slow and frees little.
gc.set_threshold(100_000)
atexit.register(gc.freeze)

from halfspaces.errors import InputError
from halfspaces.pipeline.config import load_config
from halfspaces.pipeline.orders import order_file, rerun_key
from halfspaces.pipeline.overlays import check_overlay
from halfspaces.runtime import catalog
from halfspaces.runtime.fingerprint import source_of

CAPTIONS = Path(workflow.basedir, "workflow", "report")
# A folder's own published results come first. An installed copy carries the authors' beside its Snakefile.
PUBLISHED = Path("results/published")
REFERENCE = PUBLISHED if PUBLISHED.exists() else Path(workflow.basedir, PUBLISHED)


@contextmanager
def one_line_errors():
    try:
        yield
    except InputError as error:
        sys.exit(f"error: {error}")


with one_line_errors():
    for config_file in workflow.configfiles:
        check_overlay(Path(config_file))
    CONFIG = load_config(config)
    LEARNERS = catalog.available(CONFIG.extra_learners)


def resolved(value, wildcards):
    return value(wildcards) if callable(value) else value


def all_resolved(arguments, wildcards):
    return {name: resolved(value, wildcards) for name, value in arguments.items()}


def interpreter(wildcards, output):
    """Snakemake does not track a param that takes `output`, so the interpreter's path reruns nothing."""
    return sys.executable


def call(function, uses=(), reads=(), **arguments):
    """The params of a job that calls `module:function` of the package with `arguments` and its files.

    The job runs again after a change to an argument, to the code that it imports, to the Python files in
    `uses`, or to the files and folders in `reads`. Each may be a function of the wildcards.
    """
    module_name = function.partition(":")[0]

    def key(wildcards):
        values = all_resolved(arguments, wildcards)
        code = [source_of(f"halfspaces.{module_name}"), *resolved(uses, wildcards)]
        data = resolved(reads, wildcards)
        return rerun_key(function, values, code, data, checkout=Path(workflow.basedir))

    def order(wildcards, input, output):
        values = all_resolved(arguments, wildcards)
        return order_file(function, values, dict(input.items()), dict(output.items()))

    key.module_name = module_name  # for the report's links to code
    return {"call": key, "order": order, "python": interpreter}


def entry_call(function, entries, **arguments):
    """The params of one learner's job, which depends on no other learner."""
    learner_file = lambda wildcards: [catalog.file_of(LEARNERS[wildcards.learner])]
    return call(function, uses=learner_file, entry=lambda wildcards: entries[wildcards.learner], **arguments)


def figure(name, topic):
    """A figure's outputs. Its caption is workflow/report/NAME.rst."""
    picture = report(f"results/figures/{name}.png", caption=str(CAPTIONS / f"{name}.rst"), category=topic)
    return [picture, f"results/figures/{name}.pdf", f"results/figures/{name}.csv"]


def table(name, topic):
    """A table's outputs. Its caption is workflow/report/NAME.table.rst."""
    numbers = report(
        f"results/tables/{name}.csv", caption=str(CAPTIONS / f"{name}.table.rst"), category=topic
    )
    return [numbers, *multiext(f"results/tables/{name}", ".md", ".tex", ".json")]


def modules_behind(job_rule):
    """The module that a rule calls, then those of the rules that make its inputs."""
    files = [file for file in job_rule.input if isinstance(file, str)]
    makers = [maker for maker in workflow.rules if any(maker.is_producer(file) for file in files)]
    earlier = [name for maker in makers for name in modules_behind(maker)]
    return list(dict.fromkeys([job_rule.params.call.module_name, *earlier]))

# What happens before the first job and after the last. Include this after every rule.

import os

from halfspaces.pipeline.job import is_log
from halfspaces.pipeline.publish import require_room
from halfspaces.pipeline.receipts import foreign_files, read_receipt


def in_the_way_of(job):
    """The user's files that Snakemake would delete before it runs the job, or would take for its results."""
    outputs, logs = [*map(Path, job.output)], [*map(Path, job.log)]
    if not workflow.dag.needrun(job):
        return [output for output in outputs if output.exists() and not read_receipt(output)]
    folders = {folder for path in outputs + logs for folder in path.parents}
    return [
        *(file for output in outputs for file in foreign_files(output)),
        *(log for log in logs if os.path.lexists(log) and not is_log(log)),
        *(folder for folder in folders if os.path.lexists(folder) and not folder.is_dir()),
    ]


def refuse_to_replace(foreign):
    if names := sorted({str(path) for path in foreign}):
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        raise InputError(
            f"will not replace {', '.join(map(repr, names[:5]))}{more}: not on record as written by the "
            "workflow, or edited since; move what is in the way, and run again"
        )


def withdraw_outdated(*summaries):
    """Before any result changes, delete what describes the whole run, so that it never describes two."""
    due = {job.name for job in workflow.dag.needrun_jobs() if job.output} - {"report_code"}
    planned = {job.name for job in workflow.dag.jobs}
    for summary in summaries:
        if summary.rule.name in due or (due and summary.rule.name not in planned):
            for path in map(Path, summary.output):
                if path.is_file() and not foreign_files(path):
                    path.unlink()
                    if summary.rule.name not in planned:
                        print(
                            f"Removed {path}, now out of date. The target `all` remakes it.", file=sys.stderr
                        )


def speed_up_local_jobs():
    # Snakemake limits the rate of submissions with timers that multiply, and keep it busy in a long run.
    workflow.scheduler.job_rate_limiter = None
    is_worth_it = len([job for job in workflow.dag.needrun_jobs() if job.log]) > 4
    has_own_environment = workflow.deployment_settings.deployment_method
    if sys.platform == "linux" and is_worth_it and not has_own_environment:
        from halfspaces.pipeline import warm

        warm.start()


# These options delete outputs without running `onstart`. No plan exists yet, so every rule counts.
if workflow.is_main_process and any(word.startswith(("--delete-a", "--no-h")) for word in sys.argv):
    with one_line_errors():
        for path in Path("results").rglob("*"):
            if any(maker.is_producer(path.as_posix()) for maker in workflow.rules) and not is_log(path):
                refuse_to_replace(foreign_files(path))


onstart:
    if not workflow.touch:  # which runs no job
        with one_line_errors():
            refuse_to_replace(path for job in workflow.dag.jobs for path in in_the_way_of(job))
            if any(job.name == "publish" for job in workflow.dag.jobs):
                require_room([*map(Path, rules.publish.input.files)], PUBLISHED)
            withdraw_outdated(rules.provenance, rules.compare, rules.report_page)
        if workflow.local_exec:
            speed_up_local_jobs()


onsuccess:
    if any(job.name == "report_page" for job in workflow.dag.jobs):
        print(Path(rules.compare.output.text).read_text("utf-8"), file=sys.stderr)
        print(f"The report is {rules.report_page.output.page}", file=sys.stderr)

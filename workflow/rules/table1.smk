# Table 1: every learner on the sphere, without noise.

from halfspaces.studies.table1.paper import claimed_bounds

with one_line_errors():
    TABLE1_JOBS = CONFIG.table1.jobs(LEARNERS, CONFIG.seed, CONFIG.compile)
    TABLE1_ROWS = {cases[0].name: cases[0].learner for cases in TABLE1_JOBS.values()}
    TABLE1_BOUNDS = {name: claimed_bounds(name, learner) for name, learner in TABLE1_ROWS.items()}
TABLE1_TRIALS = expand("results/data/table1/{job}.json", job=TABLE1_JOBS)


use rule job as table1_trials with:
    output:
        trials="results/data/table1/{job}.json",
    log:
        "results/logs/table1/{job}.log",
    params:
        **call(
            "studies.trials:measure",
            uses=lambda wildcards: [
                catalog.file_of(TABLE1_JOBS[wildcards.job][0].learner),
                catalog.file_of("sphere", "problem"),
            ],
            learner=lambda wildcards: TABLE1_JOBS[wildcards.job][0].learner,
            cases=lambda wildcards: TABLE1_JOBS[wildcards.job],
        ),


use rule job as table1_tables with:
    input:
        results=TABLE1_TRIALS,
    output:
        table=table("table1", "Table 1"),
        verdicts=table("table1_verdicts", "Table 1"),
        growth=table("table1_growth", "Table 1"),
        learners=table("table1_learners", "Table 1"),
        timed=multiext("results/timings/table1", ".csv", ".md", ".tex", ".json"),
    log:
        "results/logs/table1_tables.log",
    params:
        **call(
            "studies.table1.table:summarise",
            bounds=TABLE1_BOUNDS,
            common=CONFIG.table1.common,
            panels=CONFIG.table1.panels,
            seed=CONFIG.seed,
        ),


use rule job as table1_figure with:
    input:
        table="results/tables/table1.csv",
    output:
        headline=figure("table1", "Table 1"),
        by_error=figure("table1_errors", "Table 1"),
        by_dim=figure("table1_dimensions", "Table 1"),
    log:
        "results/logs/table1_figure.log",
    params:
        **call(
            "studies.table1.figure:draw",
            families={name: catalog.name_of(learner) for name, learner in TABLE1_ROWS.items()},
            own=[name for name, learner in TABLE1_ROWS.items() if learner.endswith(".py")],
        ),


use rule job as table1_learners_ran with:
    input:
        results=TABLE1_TRIALS,
        table="results/tables/table1.csv",
        summaries=rules.table1_figure.output,
    output:
        passed="results/data/table1_learners_ran.txt",
    log:
        "results/logs/table1_learners_ran.log",
    params:
        **call("studies.table1.findings:pass_or_fail"),


rule table1:
    input:
        rules.table1_tables.output,
        rules.table1_figure.output,
        rules.table1_learners_ran.output,

# The learners on literal streams: real data, users' files, and distributions off the sphere.

REAL_DATA, OFF_SPHERE = CONFIG.real_data, CONFIG.real_data.off_sphere

with one_line_errors():
    REAL_DATA_ENTRIES = REAL_DATA.entries(LEARNERS, CONFIG.seed)
    OFF_SPHERE_ENTRIES = OFF_SPHERE.entries(LEARNERS, CONFIG.seed)
    if REAL_DATA.csv and workflow.is_main_process:  # a bad file stops the run before any job starts
        from halfspaces.studies.real_data.tasks import own_task

        for file in REAL_DATA.csv:
            own_task(file)

REAL_DATA_RESULTS = [f"results/data/real_data/{name}.json" for name in REAL_DATA_ENTRIES]
OFF_SPHERE_RESULTS = [f"results/data/off_sphere/{name}.json" for name in OFF_SPHERE_ENTRIES]


use rule job as real_data_tasks with:
    output:
        tasks="results/data/real_data/tasks.npz",
    log:
        "results/logs/real_data_tasks.log",
    params:
        **call(
            "studies.real_data.tasks:prepare",
            public=REAL_DATA.tasks,
            own=REAL_DATA.csv,
            # Not inputs, since Snakemake would read braces in a user's file name as a wildcard.
            reads=[file.path for file in REAL_DATA.csv],
            settings=REAL_DATA.preparation,
            seed=CONFIG.seed,
        ),


use rule job as real_data_learner with:
    input:
        tasks=rules.real_data_tasks.output.tasks,
    output:
        rows="results/data/real_data/{learner}.json",
    log:
        "results/logs/real_data/{learner}.log",
    params:
        **entry_call("studies.real_data.run:run", REAL_DATA_ENTRIES),


use rule job as off_sphere_learner with:
    output:
        rows="results/data/off_sphere/{learner}.json",
    log:
        "results/logs/off_sphere/{learner}.log",
    params:
        **entry_call(
            "studies.real_data.off_sphere:run",
            OFF_SPHERE_ENTRIES,
            settings=OFF_SPHERE.distributions,
            plain=not CONFIG.compile,
        ),


use rule job as real_data_summary with:
    input:
        results=REAL_DATA_RESULTS,
    output:
        figure=figure("real_data", "Other data"),
        table=table("real_data", "Other data"),
    log:
        "results/logs/real_data_summary.log",
    params:
        **call("studies.real_data.show:draw", controls=REAL_DATA.controls, error="test error"),


use rule job as off_sphere_summary with:
    input:
        results=OFF_SPHERE_RESULTS,
    output:
        figure=figure("off_sphere", "Other data"),
        table=table("off_sphere", "Other data"),
    log:
        "results/logs/off_sphere_summary.log",
    params:
        **call("studies.real_data.show:draw", controls=OFF_SPHERE.controls, error="excess error"),


use rule job as real_data_failures with:
    input:
        results=REAL_DATA_RESULTS + OFF_SPHERE_RESULTS,
        summaries=[*rules.real_data_summary.output, *rules.off_sphere_summary.output],
    output:
        passed="results/data/real_data/no_failures.txt",
    log:
        "results/logs/real_data_failures.log",
    params:
        **call("studies.failures:require_none"),


rule real_data:
    input:
        rules.real_data_summary.output,
        rules.off_sphere_summary.output,
        rules.real_data_failures.output,

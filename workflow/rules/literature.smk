# Our learners beside measurements that others have published.


use rule job as literature_table with:
    output:
        data="results/data/literature.csv",
        table=table("literature", "Table 1"),
    log:
        "results/logs/literature_table.log",
    params:
        **call(
            "studies.literature:run",
            trials=CONFIG.literature.trials,
            seed=CONFIG.seed,
            plain=not CONFIG.compile,
        ),


rule literature:
    input:
        rules.literature_table.output,

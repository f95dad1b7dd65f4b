# What the theory promises, beside what DKM needs.

from halfspaces.audit import claim_files


use rule job as run_guarantee with:
    output:
        runs="results/data/guarantee.json",
    log:
        "results/logs/run_guarantee.log",
    params:
        **call(
            "studies.guarantee.run:run",
            uses=[claim_files.files()["theorem-3"]],
            seed=CONFIG.seed,
            plain=not CONFIG.compile,
            **dict(CONFIG.guarantee),
        ),


use rule job as show_guarantee with:
    input:
        runs=rules.run_guarantee.output.runs,
    output:
        figure=figure("guarantee", "Bounds"),
        bounds=table("guarantee", "Bounds"),
        steady=table("dkm_patience", "Bounds"),
        losses=table("theorem_3_losses", "Bounds"),
    log:
        "results/logs/show_guarantee.log",
    params:
        **call("studies.guarantee.show:write"),


use rule job as theorem_3_table with:
    output:
        data="results/data/theorem_3.csv",
        table=table("theorem_3", "Bounds"),
    log:
        "results/logs/theorem_3_table.log",
    params:
        **call(
            "studies.guarantee.theorem_3:run",
            uses=[claim_files.files()["theorem-3"]],
            seed=CONFIG.seed,
            plain=not CONFIG.compile,
            **dict(CONFIG.audit.theorem_3),
        ),


use rule job as guarantee_held with:
    input:
        tables=["results/tables/guarantee.csv", "results/tables/theorem_3.csv"],
    output:
        passed="results/data/guarantee_held.txt",
    log:
        "results/logs/guarantee_held.log",
    params:
        **call("studies.violations:require_no_violation"),


rule guarantee:
    input:
        rules.show_guarantee.output,
        rules.show_noise_bounds.output,
        rules.theorem_3_table.output,
        rules.guarantee_held.output,
        rules.noise_bounds_held.output,

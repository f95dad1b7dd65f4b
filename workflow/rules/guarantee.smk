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
        figure=figure("guarantee", "Guarantee"),
        bounds=table("guarantee", "Guarantee"),
        steady=table("dkm_patience", "Guarantee"),
        losses=table("theorem_3_losses", "Guarantee"),
    log:
        "results/logs/show_guarantee.log",
    params:
        **call("studies.guarantee.show:write"),


use rule job as run_noise_bounds with:
    output:
        data="results/data/noise_bounds.csv",
    log:
        "results/logs/run_noise_bounds.log",
    params:
        **call(
            "studies.guarantee.noise:run",
            seed=CONFIG.seed,
            plain=not CONFIG.compile,
            dim=CONFIG.guarantee.dims[0],
            **CONFIG.guarantee.model_dump(include={"noises", "epsilon", "delta", "trials"}),
        ),


use rule job as show_noise_bounds with:
    input:
        data=rules.run_noise_bounds.output.data,
    output:
        figure=figure("noise_bounds", "Guarantee"),
    log:
        "results/logs/show_noise_bounds.log",
    params:
        **call("studies.guarantee.noise:draw"),


use rule job as theorem_3_table with:
    output:
        data="results/data/theorem_3.csv",
        table=table("theorem_3", "Guarantee"),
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


rule guarantee:
    input:
        rules.show_guarantee.output,
        rules.show_noise_bounds.output,
        rules.theorem_3_table.output,

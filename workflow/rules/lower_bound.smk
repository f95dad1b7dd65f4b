# The perceptron's lower bound: Theorem 1 and Lemma 5 against real runs.


use rule job as lower_bound_trials with:
    output:
        windows="results/data/lower_bound/d{dim}.csv",
    log:
        "results/logs/lower_bound_trials.d{dim}.log",
    params:
        **call(
            "studies.lower_bound.run:measure",
            seed=CONFIG.seed,
            plain=not CONFIG.compile,
            dim=lambda wildcards: wildcards.dim,
            **CONFIG.lower_bound.model_dump(exclude={"dims"}),
        ),


use rule job as lower_bound_figure with:
    input:
        windows=expand(rules.lower_bound_trials.output.windows, dim=sorted(set(CONFIG.lower_bound.dims))),
    output:
        figure=figure("perceptron_lower_bound", "Bounds"),
        lucky=figure("perceptron_lucky_steps", "Bounds"),
        table=table("perceptron_lower_bound", "Bounds"),
    log:
        "results/logs/lower_bound_figure.log",
    params:
        **call("studies.lower_bound.show:draw"),


use rule job as lower_bound_held with:
    input:
        table="results/tables/perceptron_lower_bound.csv",
    output:
        passed="results/data/lower_bound_held.txt",
    log:
        "results/logs/lower_bound_held.log",
    params:
        **call("studies.lower_bound.findings:require_no_violation"),


rule lower_bound:
    input:
        rules.lower_bound_figure.output,
        rules.lower_bound_held.output,

# Label noise: what is proved of it, how the learners fare, and where DKM converges.

with one_line_errors():
    NOISE_TRIALS = expand("results/data/noise/{learner}.json", learner=CONFIG.noise.chosen(LEARNERS))
NOISE_FILES = [catalog.file_of(model, "problem") for model in CONFIG.noise.rates]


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
        figure=figure("noise_bounds", "Noise"),
        table=table("noise_bounds", "Noise"),
    log:
        "results/logs/show_noise_bounds.log",
    params:
        **call("studies.guarantee.noise:draw"),


use rule job as noise_bounds_held with:
    input:
        tables=["results/tables/noise_bounds.csv", "results/tables/guarantee.csv"],
    output:
        passed="results/data/noise_bounds_held.txt",
    log:
        "results/logs/noise_bounds_held.log",
    params:
        **call("studies.violations:require_no_violation"),


use rule job as noise_trials with:
    output:
        trials="results/data/noise/{learner}.json",
    log:
        "results/logs/noise/{learner}.log",
    params:
        **call(
            "studies.trials:measure",
            uses=lambda wildcards: [catalog.file_of(LEARNERS[wildcards.learner]), *NOISE_FILES],
            learner=lambda wildcards: LEARNERS[wildcards.learner],
            cases=lambda wildcards: CONFIG.noise.cases(
                LEARNERS[wildcards.learner], CONFIG.seed, CONFIG.compile
            ),
        ),


use rule job as noise_figure with:
    input:
        results=NOISE_TRIALS,
    output:
        figure=figure("noise", "Noise"),
        table=table("noise", "Noise"),
    log:
        "results/logs/noise_figure.log",
    params:
        **call("studies.noise:draw", marks=CONFIG.noise.marks),


use rule job as dkm_phases_trials with:
    output:
        trials="results/data/dkm_phases.json",
    log:
        "results/logs/dkm_phases_trials.log",
    params:
        **call(
            "studies.trials:measure",
            uses=[catalog.file_of("dkm"), catalog.file_of("flips", "problem")],
            learner="dkm",
            cases=CONFIG.dkm_phases.cases(CONFIG.seed, CONFIG.compile),
        ),


use rule job as dkm_phases_figure with:
    input:
        results=rules.dkm_phases_trials.output.trials,
    output:
        figure=figure("dkm_phases", "Noise"),
    log:
        "results/logs/dkm_phases_figure.log",
    params:
        **call("studies.dkm_phases:draw", phases=CONFIG.dkm_phases),


use rule job as noise_learners_ran with:
    input:
        results=NOISE_TRIALS,
        summaries=rules.noise_figure.output,
    output:
        passed="results/data/noise_learners_ran.txt",
    log:
        "results/logs/noise_learners_ran.log",
    params:
        **call("studies.failures:require_none"),


rule robustness:
    input:
        rules.show_noise_bounds.output,
        rules.noise_bounds_held.output,
        rules.noise_figure.output,
        rules.dkm_phases_figure.output,
        rules.noise_learners_ran.output,

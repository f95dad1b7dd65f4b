# Which learners survive problems other than the paper's.

with one_line_errors():
    PROBLEMS = CONFIG.problems.chosen_problems(CONFIG.extra_problems)
    PROBLEM_TRIALS = expand("results/data/problems/{learner}.json", learner=CONFIG.problems.chosen(LEARNERS))
PROBLEM_FILES = [catalog.file_of(problem, "problem") for problem in PROBLEMS]


use rule job as problems_trials with:
    output:
        trials="results/data/problems/{learner}.json",
    log:
        "results/logs/problems/{learner}.log",
    params:
        **call(
            "studies.trials:measure",
            uses=lambda wildcards: [catalog.file_of(LEARNERS[wildcards.learner]), *PROBLEM_FILES],
            learner=lambda wildcards: LEARNERS[wildcards.learner],
            cases=lambda wildcards: CONFIG.problems.cases(
                LEARNERS[wildcards.learner], PROBLEMS, CONFIG.seed, CONFIG.compile
            ),
            resolution=CONFIG.problems.survival_error,
        ),


use rule job as problems_figure with:
    input:
        results=PROBLEM_TRIALS,
    output:
        figure=figure("problems", "Other data"),
        table=table("problems", "Other data"),
    log:
        "results/logs/problems_figure.log",
    params:
        **call(
            "studies.problems:draw",
            marks=CONFIG.problems.marks,
            survival_error=CONFIG.problems.survival_error,
        ),


use rule job as problems_learners_ran with:
    input:
        results=PROBLEM_TRIALS,
        summaries=rules.problems_figure.output,
    output:
        passed="results/data/problems_learners_ran.txt",
    log:
        "results/logs/problems_learners_ran.log",
    params:
        **call("studies.failures:require_none"),


rule problems:
    input:
        rules.problems_figure.output,
        rules.problems_learners_ran.output,

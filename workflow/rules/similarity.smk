# Learning with similarity functions: planted problems, small examples and real data.

SIMILARITY = CONFIG.similarity


use rule job as similarity_guarantee with:
    output:
        data="results/data/similarity/guarantee.csv",
    log:
        "results/logs/similarity_guarantee.log",
    params:
        **call(
            "studies.similarity.planted:guarantee",
            seed=CONFIG.seed,
            target=SIMILARITY.target,
            settings=SIMILARITY.guarantee,
        ),


use rule job as similarity_scaling with:
    output:
        data="results/data/similarity/scaling.csv",
    log:
        "results/logs/similarity_scaling.log",
    params:
        **call(
            "studies.similarity.planted:scaling",
            seed=CONFIG.seed,
            target=SIMILARITY.target,
            settings=SIMILARITY.scaling,
        ),


use rule job as similarity_many with:
    output:
        data="results/data/similarity/many.csv",
    log:
        "results/logs/similarity_many.log",
    params:
        **call(
            "studies.similarity.planted:many",
            seed=CONFIG.seed,
            target=SIMILARITY.target,
            settings=SIMILARITY.many,
        ),


use rule job as similarity_planted_figures with:
    input:
        guarantee=rules.similarity_guarantee.output.data,
        scaling=rules.similarity_scaling.output.data,
        many=rules.similarity_many.output.data,
    output:
        guarantee_figure=figure("similarity_guarantee", "Similarity"),
        learners_figure=figure("landmark_learners", "Similarity"),
        scaling_figure=figure("similarity_scaling", "Similarity"),
        many_figure=figure("many_similarities", "Similarity"),
        failures=table("similarity_guarantee", "Similarity"),
        exponents=table("similarity_growth", "Similarity"),
    log:
        "results/logs/similarity_planted_figures.log",
    params:
        **call("studies.similarity.planted_show:draw"),


use rule job as similarity_held with:
    input:
        tables=["results/tables/similarity_guarantee.csv"],
    output:
        passed="results/data/similarity_held.txt",
    log:
        "results/logs/similarity_held.log",
    params:
        **call("studies.violations:require_no_violation"),


use rule job as similarity_examples with:
    output:
        clusters_figure=figure("three_clusters", "Similarity"),
        margins_figure=figure("similarity_margins", "Similarity"),
    log:
        "results/logs/similarity_examples.log",
    params:
        **call(
            "studies.similarity.examples:draw",
            seed=CONFIG.seed,
            margin_problems=SIMILARITY.margin_problems,
        ),


use rule job as similarity_dataset with:
    output:
        data="results/data/similarity/datasets/{name}.json",
    log:
        "results/logs/similarity_dataset_{name}.log",
    params:
        **call(
            "studies.similarity.comparison:run",
            seed=CONFIG.seed,
            settings=SIMILARITY.comparison,
            name=lambda wildcards: wildcards.name,
        ),


use rule job as similarity_csv with:
    output:
        data="results/data/similarity/csv/{index}.json",
    log:
        "results/logs/similarity_csv_{index}.log",
    params:
        **call(
            "studies.similarity.own_csv:run",
            reads=lambda wildcards: [CONFIG.real_data.csv[int(wildcards.index)].path],
            seed=CONFIG.seed,
            settings=SIMILARITY.comparison,
            file=lambda wildcards: CONFIG.real_data.csv[int(wildcards.index)],
        ),


use rule job as similarity_active with:
    output:
        data="results/data/similarity/active.json",
    log:
        "results/logs/similarity_active.log",
    params:
        **call("studies.similarity.active:run", seed=CONFIG.seed, settings=SIMILARITY.active),


use rule job as similarity_real_figures with:
    input:
        results=[
            *expand(rules.similarity_dataset.output.data, name=SIMILARITY.datasets),
            *expand(rules.similarity_csv.output.data, index=range(len(CONFIG.real_data.csv))),
        ],
    output:
        accuracy_figure=figure("similarity_accuracy", "Similarity"),
        goodness_figure=figure("similarity_goodness", "Similarity"),
        accuracy=table("similarity_accuracy", "Similarity"),
        prediction=table("goodness_predicts", "Similarity"),
    log:
        "results/logs/similarity_real_figures.log",
    params:
        **call("studies.similarity.real_show:draw_comparison"),


use rule job as similarity_active_figure with:
    input:
        results=rules.similarity_active.output.data,
    output:
        figure=figure("active_landmarks", "Similarity"),
        table=table("active_landmarks", "Similarity"),
    log:
        "results/logs/similarity_active_figure.log",
    params:
        **call("studies.similarity.real_show:draw_warping"),


rule similarity:
    input:
        rules.similarity_planted_figures.output,
        rules.similarity_held.output,
        rules.similarity_examples.output,
        rules.similarity_real_figures.output,
        rules.similarity_active_figure.output,

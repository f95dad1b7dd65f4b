"""The slides' guarantee, and what similarities are worth on real data."""

from halfspaces.report import finding
from halfspaces.report.finding import BEYOND, EMPIRICAL, SLIDES, Finding, Question, Results, estimate, span
from halfspaces.report.formats import interval
from halfspaces.stats import intervals

GUARANTEE = "similarity-guarantee"
AUDITED = {"proved": finding.REPRODUCED, "refuted": finding.NOT_REPRODUCED}
RIVALS = {
    "landmarks": "the same learner with random labels",
    "active SVM": "an SVM that chooses its labels",
    "SVM": "an SVM with random labels",
    "neighbours": "nearest neighbours",
}


def guarantee(results: Results) -> Finding:
    rows = results.rows("similarity_guarantee")
    worst = rows.loc[rows["high"].idxmax()]
    text = (
        "The slides promise that Winnow learns from a good similarity, given its values on enough random "
        f"examples, the landmarks. On {len(rows)} problems built to test this, at the sizes that are proved "
        f"enough, it failed in {rows['failed_runs'].sum():.0f} of {rows['runs'].sum():,.0f} runs, where it "
        f"may fail in {worst['delta']:.0%}."
    )
    ratios = {count: rows[f"{count}_asked"] / rows[f"{count}_enough"] for count in ("landmarks", "labels")}
    if all(ratio.notna().any() for ratio in ratios.values()):
        landmarks, labels = (span(ratio.round()) for ratio in ratios.values())
        text += f" The proof asks for {landmarks} times the landmarks that sufficed, "
        text += f"and {labels} times the labels."
    standing = next((claim.standing for claim in results.claims if claim.id == GUARANTEE), "not checked")
    verdicts = [AUDITED.get(standing, finding.UNDECIDED)]
    if standing != "proved":
        text += f" This run's audit did not prove {GUARANTEE}: it is {standing}."
    for row in rows.itertuples():
        rate = intervals.share(int(row.failed_runs), int(row.runs))
        if rate.value > row.delta:
            verdicts.append(finding.at_most(rate.low, rate.high, row.delta))
            text += f" At γ = {row.gamma:g} and τ = {row.tau:g} it failed too often: {interval(rate, 2)}."
    details = [
        f"The verdict rests on the proof of {GUARANTEE}. Winnow's runs can only count against it, and do so "
        "if their failure rate on any problem is above δ.",
        "The separator that the slides promise is told which landmarks are reasonable, so it is no evidence "
        f"of learning. Over {rows['draws'].sum():,.0f} draws of landmarks, its failure rate with the highest "
        f"95% interval is {estimate(worst, 'failure_rate', 2)}.",
        "The slides give only orders of growth; the constants are derived here.",
        f"Plain averaging errs at least {rows['averaging_error'].min():.0%} on these problems.",
    ]
    return Finding(finding.overall(verdicts), text, details)


def many_similarities(results: Results) -> Finding:
    rows = results.rows("similarity_growth")
    details = [
        f"{row['count'].title()} of {row['learner']}, against {row['against']}: "
        + f"power {estimate(row, 'exponent')}"
        + (f" ({row['bound']:g} in the bound)" if row["bound"] > 0 else "")
        for _, row in rows.iterrows()
    ]
    in_r = rows[rows["against"].str.startswith("r,") & (rows["count"] == "mistakes")]
    powers = "; ".join(f"{row['learner']}, {row['exponent']:.2f}" for _, row in in_r.iterrows())
    text = f"When the useful similarities are hidden among r, mistakes grow as these powers of r: {powers}."
    return Finding(EMPIRICAL, text, details)


def on_real_data(results: Results) -> Finding:
    outcomes = results.rows("similarity_accuracy", method="landmarks")["verdict"]
    fits = results.rows("goodness_predicts")["verdict"]
    return Finding(
        EMPIRICAL,
        "Against a tuned RBF SVM, at the most labels tried, the landmark learner "
        f"wins {(outcomes == 'wins').sum()} and loses {(outcomes == 'loses').sum()} "
        f"of {len(outcomes)} comparisons, with "
        f"{(outcomes == 'undecided').sum()} undecided. Goodness predicts accuracy in "
        f"{(fits == 'predicts').sum()} of {len(fits)} settings, "
        f"and misleads in {(fits == 'misleads').sum()}.",
    )


def active_landmarks(results: Results) -> Finding:
    rows = results.rows("active_landmarks")
    rivals = rows[rows["verdict"] != "baseline"]
    scores = [
        f"{RIVALS[str(method)]}, ahead in {(verdicts == 'ahead').sum()} "
        f"and behind in {(verdicts == 'behind').sum()}"
        for method, verdicts in rivals.groupby("method", sort=False)["verdict"]
    ]
    text = (
        f"Active learning on landmarks meets each rival in {len(rows) - len(rivals)} pairs of task and "
        f"budget. Counting only clear differences: against {'; against '.join(scores)}."
    )
    details = [
        f"Its lead over {RIVALS[str(method)]} is {span((100 * leads).round(1))} points of accuracy."
        for method, leads in rivals.groupby("method", sort=False)["lead"]
    ]
    negative = span(100 * rows.loc[rows["verdict"] == "baseline", "negative_share"])
    details.append(f"At its tuned widths, {negative}% of the similarity's spectrum is negative.")
    return Finding(EMPIRICAL, text, details)


QUESTIONS = [
    Question(SLIDES, "Learning from a good similarity", "figures-similarity_guarantee", guarantee),
    Question(SLIDES, "The cost of many similarities", "figures-many_similarities", many_similarities),
    Question(BEYOND, "Similarities on real data", "figures-similarity_accuracy", on_real_data),
    Question(BEYOND, "Active learning on landmarks", "figures-active_landmarks", active_landmarks),
]

"""The slides' guarantee, and what similarities are worth on real data."""

from halfspaces.report import finding
from halfspaces.report.finding import BEYOND, EMPIRICAL, SLIDES, Finding, Question, Results, require, span
from halfspaces.studies.violations import require_held

GUARANTEE, MANY = "similarity-guarantee", "many-similarities"
DIGITS = ["mnist", "digits"]


def guarantee(results: Results) -> Finding:
    rows = results.rows("similarity_guarantee")
    require_held(results, "similarity_guarantee", GUARANTEE)
    require((rows["failed_runs"] <= rows["delta"] * rows["runs"]).all(), "Winnow fails in at most δ of runs")
    landmarks, labels = (
        rows[f"{count}_asked"] / rows[f"{count}_enough"] for count in ("landmarks", "labels")
    )
    return Finding(
        finding.PROVED,
        "A similarity scores how alike two examples are, and it is good if examples are more similar, by a "
        "stated gap, to some reference examples of their own class than to those of the other, but for a "
        "small mean shortfall. We prove that the learner Winnow then has an error little above that "
        "shortfall, given stated numbers of labels and of landmarks, which are unlabelled examples to "
        "compare with. With those numbers, on problems built to test the theorem, it missed the promised "
        f"error in {rows['failed_runs'].sum():.0f} of {rows['runs'].sum():,.0f} runs. The proof asks for "
        f"{span(landmarks.round())} times the landmarks that sufficed, and {span(labels.round())} times the "
        "labels.",
        news="The slides' guarantee for learning from a similarity gets a proof with explicit sample sizes.",
    )


def growth(results: Results) -> Finding:
    landmarks = results.rows("similarity_growth", against="1/(γ²τ)").iloc[0]
    labels = results.rows("similarity_growth", against="ln n/γ²", learner="Winnow").iloc[0]
    require(abs(landmarks["exponent"] - 1) <= 0.25, "the landmarks' exponent is within 0.25 of 1")
    require(labels["exponent"] > 0, "Winnow's labels grow, and are not censored")
    return Finding(
        EMPIRICAL,
        "The slides say that on the order of 1/(γ²τ) landmarks are enough for a good separator to exist, "
        "where γ is the similarity's gap and τ is the share of reference examples. On problems built with a "
        f"known γ and τ, the landmarks needed grow as the power {finding.estimate(landmarks, 'exponent')} of "
        f"that quantity. Winnow's labels grow as the power {finding.estimate(labels, 'exponent', 2)} of the "
        "slides' (ln n)/γ², for n landmarks.",
    )


def many_similarities(results: Results) -> Finding:
    rows = results.rows("similarity_growth", count="labels")
    rows = rows[rows["against"].str.startswith("r,")].set_index("learner")
    winnow, perceptron = rows.loc["Winnow"], rows.loc["perceptron"]
    results.require_proved(MANY)
    require(winnow["exponent"] < perceptron["exponent"] / 2, "Winnow's exponent is under half the other's")
    return Finding(
        EMPIRICAL,
        "It is proved that when a good combination is hidden among r similarities, the labels that suffice "
        "for Winnow grow only as ln r. (The claim writes J for r.) We hid two useful similarities among "
        "many that are pure noise. Over the larger half of the values of r, Winnow's labels grew as the "
        f"power {finding.estimate(winnow, 'exponent', 2)} of r, and the perceptron's as the power "
        f"{finding.estimate(perceptron, 'exponent', 2)}.",
    )


def on_real_data(results: Results) -> Finding:
    def accuracy(similarity: str, method: str) -> float:
        rows = results.rows("similarity_accuracy", dataset=DIGITS, similarity=similarity, method=method)
        return rows["accuracy"].mean()

    gaussian, gaussian_svm = accuracy("gaussian", "landmarks"), accuracy("gaussian", "svm")
    sigmoid, sigmoid_svm = accuracy("sigmoid", "landmarks"), accuracy("sigmoid", "svm")
    rows = results.rows("similarity_accuracy", dataset=DIGITS, similarity="sigmoid")
    require((rows["negative_share"] > 0).all(), "the sigmoid similarity is not a kernel")
    require(sigmoid_svm < sigmoid < gaussian_svm, "landmarks on the sigmoid lie between the two SVMs")
    require(gaussian < gaussian_svm, "the SVM is ahead on the Gaussian similarity")
    return Finding(
        EMPIRICAL,
        f"We classified handwritten digits from {rows['labels'].max():,} labels. With the sigmoid "
        "similarity, which is not a kernel, a linear classifier on the similarities to landmarks has a mean "
        f"accuracy of {sigmoid:.1%}, against {sigmoid_svm:.1%} for a support vector machine (SVM). With the "
        f"Gaussian similarity, which is a kernel, the SVM is ahead, at {gaussian_svm:.1%} against "
        f"{gaussian:.1%}.",
    )


def active_landmarks(results: Results) -> Finding:
    random = 100 * results.rows("active_landmarks", method="landmarks").groupby("labels")["lead"].mean()
    few, many = random.index.min(), random.index.max()
    svm = 100 * results.rows("active_landmarks", method="active SVM", labels=few)["lead"]
    require(
        few < many and random[few] > max(0, *random.drop(few)), "choosing gains most at the fewest labels"
    )
    return Finding(
        EMPIRICAL,
        "We compared the outlines of handwritten digits by time warping, and let a classifier on landmarks "
        f"choose which of them to label. With {few} labels, choosing adds {random[few]:.1f} points of "
        f"accuracy over random labels, on average over the tasks, and with {many} labels it adds "
        f"{random[many]:.1f}. Depending on the task, its lead over a support vector machine that also "
        f"chooses is {span(svm.round(1))} points with {few} labels.",
    )


QUESTIONS = [
    Question(
        SLIDES, "A good similarity is enough to learn", "figures-similarity_guarantee", guarantee, [GUARANTEE]
    ),
    Question(
        SLIDES,
        "The landmarks needed grow about as the slides say",
        "figures-similarity_scaling",
        growth,
        ["landmarks", "label-complexity"],
    ),
    Question(
        SLIDES,
        "Useless similarities cost Winnow far less than the perceptron",
        "figures-many_similarities",
        many_similarities,
        [MANY],
    ),
    Question(
        BEYOND,
        "Landmarks beat an SVM on the sigmoid similarity, but not on the Gaussian",
        "figures-similarity_accuracy",
        on_real_data,
    ),
    Question(
        BEYOND, "Choosing labels pays most when they are few", "figures-active_landmarks", active_landmarks
    ),
]

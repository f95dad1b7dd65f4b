# The full run. To change it, put the keys that differ in a file and pass that with --configfile.
# docs/reproduce.md has an example. Put a name such as "yes" or "off" in quotes, or YAML reads a Boolean.
seed: 2009 # every random number derives from this and from names
compile: true # run the simulator, and the learners that allow it, as machine code; that costs seconds once, and is cached
extra_learners: [] # paths of your own learners' files
extra_problems: [] # paths of your own problems' files; they join the study under `problems`

table1: # docs/table1.md says how it is measured and judged
  learners: null # those to run; null is all of them
  # Counts are taken at each of these errors, down to a row's own epsilon.
  epsilons: [1e-1, 3e-2, 1e-2, 3e-3, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8, 1e-10, 1e-12]
  tuning_trials: 6 # per candidate setting and dimension, on seeds that are never reported
  default: # the plan of a learner with no row below
    dims: [3, 10]
    epsilon: 1e-4
    trials: 20
    max_steps: 3000 # labels; or updates, for a learner that pays for every point
    max_points: 2e5 # points really drawn; skipped ones are free
    run_on: false # true runs each trial to its budget, and not only to its first visit below epsilon
    jobs: 1 # share the trials among this many jobs; the results stay the same, but each job repeats the tuning
    settings: null # null tunes them
  rows: # each takes the keys that it leaves out from the default; rows for other dimensions may share a name
    - &deep {learner: modified-perceptron, dims: [3, 10, 30, 100], epsilon: 1e-12, trials: 100, max_steps: 1e7, max_points: 1e8}
    - {<<: *deep, learner: dkm, settings: {patience: 16}, trials: 200}
    # Theorem 3 has the patience grow with log d. At 16 the band here narrows too soon, and trials crawl.
    - {<<: *deep, learner: dkm, settings: {patience: 24}, dims: [300, 1000], trials: 10, jobs: 2}
    - {<<: *deep, learner: dkm, name: dkm-tuned, trials: 50}
    # The errors of these jump about, so their trials run on, well past the steps that the median needs.
    - &jumpy {learner: perceptron, dims: [3], epsilon: 1e-3, trials: 100, max_steps: 1e5, max_points: 1e8, run_on: true}
    - {<<: *jumpy, dims: [10], epsilon: 3e-3, max_steps: 6e4}
    - {<<: *jumpy, dims: [30, 100], epsilon: 1e-2, trials: 20, max_steps: 4.5e4}
    - {<<: *jumpy, dims: [300], epsilon: 3e-2, trials: 10, max_steps: 1.5e4}
    - {<<: *jumpy, name: perceptron-band, settings: {rule: band}, dims: [3, 10], epsilon: 3e-3, trials: 30, max_steps: 2e5}
    - {<<: *jumpy, learner: passive, max_steps: 2000}
    - {<<: *jumpy, learner: passive, dims: [10], trials: 40, max_steps: 7500}
    - {<<: *jumpy, learner: passive, dims: [30], epsilon: 1e-2, trials: 20, max_steps: 2500}
    - {<<: *deep, learner: dkm-scheduled, trials: 30, max_steps: 1e5}
    - {<<: *deep, learner: yan-zhang, trials: 30, max_steps: 1e5}
    # It cannot skip. At a smaller ε, the points that its best b needs would not fit the budget.
    - {learner: cbgz, epsilon: 1e-2, trials: 12, max_steps: 1e6, max_points: 4e6}
    - {learner: passive, name: passive-mistakes, settings: {keep: mistakes}, trials: 40}
    - &cover {learner: splitting, settings: {}, dims: [3], epsilon: 1e-10, trials: 24, max_steps: 1e5, max_points: 1e6}
    - {<<: *cover, learner: a2}
    - {<<: *cover, learner: dhm, epsilon: 1e-12}
    - {learner: splitting, name: splitting-tuned, dims: [2, 3], trials: 30}
    - {learner: a2, name: a2-tuned, dims: [2, 3], trials: 30}
    - {learner: dhm, name: dhm-tuned, dims: [2, 3], trials: 30}
    - {learner: cal, dims: [3, 5, 10], epsilon: 1e-7, trials: 16}
    - {learner: cal, dims: [20], epsilon: 1e-3, trials: 10}
    - {learner: qbc, epsilon: 1e-8, trials: 40}
    - {learner: qbc, dims: [30], epsilon: 1e-5, trials: 20}
    - &rounds {learner: bbz, settings: {labels_per_dim: 4, width: 4}, epsilon: 1e-12, trials: 40, max_steps: 1e4}
    - {<<: *rounds, dims: [30], epsilon: 1e-5, trials: 20}
    - {learner: bbz, name: bbz-tuned, epsilon: 1e-12}
    - {learner: bbz, name: bbz-tuned, dims: [30]}
    - {learner: uncertainty, dims: [3, 10, 30], epsilon: 1e-12, trials: 25}
    - {learner: bayes-point, dims: [3, 10, 30], epsilon: 1e-12, trials: 100}
  common: {dim: 3, epsilon: 1e-3} # where the paper's eight rows have their labels compared
  panels: # where all the learners are compared; table1.csv has everything
    - {dim: 3, epsilon: 1e-2}
    - {dim: 10, epsilon: 1e-2}
    - {dim: 10, epsilon: 1e-4}
    - {dim: 10, epsilon: 1e-12}
    - {dim: 30, epsilon: 1e-4}
    - {dim: 30, epsilon: 1e-12}
    - {dim: 100, epsilon: 1e-4}
    - {dim: 1000, epsilon: 1e-12}

literature: # our learners beside published measurements
  trials: {octahedron: 12, sphere-10: 100, sphere-100: 10} # 0 leaves a task out

noise: # each learner's error after the same number of labels, some of which are wrong
  dims: [3, 10]
  rates: {flips: 0.1, boundary: 0.2, adversarial: 0.02} # η of each noise model
  labels: 1000
  max_points: 1e5
  trials: 10
  tuning_trials: 4
  learners: null # in every study: a list runs exactly those learners, and null runs all but those in leave_out
  leave_out: []

dkm_phases: # maps of where DKM converges, against its patience
  patiences: [2, 4, 6, 8, 12, 16, 32, 64]
  trials: 30
  noise_rates: [0, 0.01, 0.05, 0.1, 0.2, 0.3, 0.4] # the first map: error after noise_labels at noise_dim
  noise_dim: 10
  noise_labels: 3000
  dims: [2, 3, 10, 30, 100] # the second map: labels to reach epsilon
  epsilon: 1e-4

problems: # which learners survive other problems than the paper's; docs/add-a-learner.md lists them
  problems: [sphere, sparse, laplace, massart, tsybakov, drifting] # names or paths
  settings: {} # by problem, such as {massart: {rate: 0.4}}
  learners: null
  leave_out: [a2, dhm, splitting, cal, qbc, passive, cbgz, perceptron, modified-perceptron]
  dim: 10
  labels: 500
  max_points: 1e5
  survival_error: 0.02 # a learner survives if its median error after the labels is clearly at most this
  trials: 17
  tuning_trials: 4

lower_bound: # the perceptron's runs against the paper's Theorem 1
  dims: [3, 10]
  updates: 1e6
  trials: 10
  oracle_choices: 8 # the mistakes that the oracle picks from at each update

real_data: # the labels that each learner needs on data sets, and on other distributions than the sphere
  # Your own data, such as [{name: Tumours, path: data/tumours.csv, label: diagnosis}]. See docs/own-data.md.
  csv: []
  tasks: # without `negative`, against all the rest
    - {name: MNIST 4 v 7, dataset: mnist, positive: [4], negative: [7]}
    - {name: MNIST 3 v 5, dataset: mnist, positive: [3], negative: [5]}
    - {name: MNIST 0 v rest, dataset: mnist, positive: [0]}
    - {name: MNIST 7 v rest, dataset: mnist, positive: [7]}
    - {name: digits odd v even, dataset: digits, positive: [1, 3, 5, 7, 9]}
    - {name: breast cancer, dataset: breast_cancer, positive: [0]}
  preparation:
    max_dim: 40 # wider data keep this many principal directions
    test_share: 0.3 # of each class, held out in each split
    gap_closed: 0.9 # the target: this far from guessing the larger class to fitting every label
  learners: null
  leave_out: [a2, dhm, splitting, cal, qbc, passive] # slow here, or, for passive, a weaker control than `random`
  variants: # further rows: a learner with some settings fixed, or without its choice of labels
    - {name: random, learner: uncertainty, sampling: random}
    - {name: dkm-as-printed, learner: dkm, settings: {restart: false}}
    - {name: dkm-wide, learner: dkm, settings: {first_band: 1}}
  tuning: # values tried in place of a learner's own, which are meant for far more labels
    bayes-point: {noise: [0.02], softness: [0.15, 0.3], width: [0.15, 0.25, 0.35]}
    uncertainty: {C: [10, 30], width: [0.3, 0.45, 0.6]}
    bbz: {labels_per_dim: [0.25, 0.5, 1], separable: [true, false]}
    dkm-scheduled: {labels_per_dim: [0.25, 0.5, 1, 2, 4]}
    yan-zhang: {labels_per_dim: [0.5, 2], width: [3, 6, 12]}
  controls: [random, uncertainty] # every learner is compared with these, split by split
  budget: {trials: 30, tuning_trials: 6, max_labels: 150} # trials are splits; tuning has its own
  off_sphere: # the same comparison on synthetic streams
    distributions:
      dim: 10
      points: 100000 # in a stream
      epsilon: 0.002 # the target where a halfspace fits the labels
      similarity: 0.2 # λ: the density is between λ and 1/λ times the uniform one
      anisotropy: 30 # the Gaussian's largest standard deviation over its smallest
      separation: 3 # between the means of the two Gaussian classes, in standard deviations
      excess_error: 0.005 # their target, above the least possible error
    learners: null
    leave_out: [a2, dhm, splitting, cal, passive, perceptron, modified-perceptron]
    tuning: {}
    variants:
      - {name: random, learner: uncertainty, sampling: random}
    controls: [random, dkm]
    budget: {trials: 20, tuning_trials: 3, max_labels: 800}

similarity: # learning from similarity functions, on planted problems and on data sets
  target: {epsilon: 0.02, delta: 0.05} # planted problems have this ε; success is an error of at most ε + δ
  guarantee:
    problems: [{gamma: 1.4, tau: 0.08}, {gamma: 1, tau: 0.08}, {gamma: 0.5, tau: 0.08}, {gamma: 1.4, tau: 0.02}]
    draws: 100 # of landmarks, for the promised separator's failure rate
    trials: 10 # for the learners
    landmarks: 1024 # the most that least hinge loss is given
    labels: 512 # the most that least hinge loss is given
    most_labels: 8192 # for Winnow, on fewer landmarks than its guarantee asks for
  scaling:
    gammas: [0.35, 0.5, 0.7, 1, 1.4]
    taus: [0.01, 0.02, 0.05, 0.1]
    label_tau: 0.05 # labels are counted at this τ,
    landmark_factor: 25 # with factor/(γ²τ) landmarks
    hinge_landmarks: 1100 # least hinge runs where there are at most this many
    trials: 15
    hinge_trials: 10
    most_labels: 4096 # then a trial is censored
  many:
    counts: [1, 3, 10, 30, 100, 300, 1000] # of similarities
    landmarks: 20
    trials: 10
    most_labels: 51200 # then a trial is censored
  margin_problems: 300 # random problems, for kernel margin against similarity margin
  datasets: [mnist, digits] # those of real_data.csv join them
  comparison:
    similarities: [gaussian, sigmoid, patches] # the last on images only; docs/similarity.md names others
    points: 1500 # taken from each data set; a third are the test set
    landmarks: 250
    labels: [20, 75, 300]
    widths: [0.2, 0.45, 1, 2.2] # tuned, with an L1 bound or an SVM's C; neighbours get as many values of k
    l1_bounds: [30, 150, 750]
    svm_costs: [1, 10, 100]
    tuning_trials: 2
    trials: 10
    goodness_points: 400 # the frontier is measured on this many, at these γ and τ
    gammas: [0.003, 0.01, 0.03, 0.1, 0.3]
    taus: [0.02]
  active: # active landmarks under time warping, on the outlines of MNIST's digits
    tasks:
      - {name: 0–4 v 5–9, positive: [5, 6, 7, 8, 9], negative: [0, 1, 2, 3, 4]}
      - {name: 4 v 9, positive: [9], negative: [4]}
    points: 900 # a third are the test set, and a trial's pool is two thirds of the rest
    landmarks: 200
    labels: [20, 50, 100]
    widths: [0.07, 0.2, 0.6] # tuned, with the SVM's C; neighbours get as many values of k
    svm_costs: [1, 10, 100]
    tuning_trials: 2
    trials: 10

guarantee: # each proved bound beside what is needed; docs/theorems.md states them
  dims: [10, 3, 30, 100] # the figures and the table of Theorem 3's losses are for the first
  noises: [0.05, 0.1, 0.2, 0.3] # rates of flips; the table shows each where a stored certificate covers it
  epsilon: 1.0e-6
  delta: 0.1
  trials: 100
  figure_epsilons: [1.0e-1, 1.0e-2, 1.0e-4, 1.0e-6, 1.0e-9, 1.0e-12]
  steady_dims: [3, 10, 30, 100, 300, 1000] # for the table of the best patience

audit: # docs/audit.md describes the checks
  effort:
    error_rate: 0.01 # the chance that any Monte-Carlo interval of the whole audit misses its probability
    samples: 20000 # points behind one interval
    runs: 1000 # whole runs of a learner behind one interval
    solver_steps: 20000000 # z3's resource limit for one formula, about 5 s
    boxes: 20000 # the most boxes in one certificate
    certify_sharpness: true # also confirm each sharp constant from the true side
  coq: true # replay each proof in Coq if it is installed, and otherwise look it up in the published run
  break_proofs_of: [paper, slides] # ids, sources or `all`: these proofs are altered in many ways to test the checker
  theorem_3: # DKM at the theorem's explicit L and R, beside what it needs
    dims: [3, 10, 100]
    epsilons: [1.0e-2, 1.0e-6]
    delta: 0.1
    trials: 100
    patiences: [2, 4, 6, 8, 12, 16, 24] # the values of R to tune among
    tuning_trials: 30 # on other seeds than the reported trials
    max_labels: 1000000 # a trial cut off here counts as a failure

# An overlay for tests and first looks: every table and figure, from too few trials to quote.
compile: false

table1:
  tuning_trials: 1
  default: {dims: [3], epsilon: 1e-2, trials: 4, max_steps: 1000, max_points: 1e4}
  rows:
    - {learner: dkm, settings: {patience: 16}, dims: [3, 10], epsilon: 1e-12, trials: 6, max_steps: 1e4, max_points: 1e5, jobs: 2}
  common: {dim: 3, epsilon: 1e-1}
  panels:
    - {dim: 3, epsilon: 1e-2}
    - {dim: 10, epsilon: 1e-12}

literature:
  trials: {octahedron: 0, sphere-10: 6, sphere-100: 0}

noise:
  dims: [3]
  labels: 60
  max_points: 1000
  trials: 3
  tuning_trials: 1
  leave_out: [bbz, cal, cbgz, dkm-scheduled, modified-perceptron, passive, qbc, splitting, uncertainty, yan-zhang]

dkm_phases:
  patiences: [4, 16]
  trials: 3
  noise_rates: [0, 0.1]
  noise_labels: 300
  dims: [3, 10]
  epsilon: 1e-2

problems:
  leave_out: [a2, dhm, splitting, cal, qbc, passive, cbgz, perceptron, modified-perceptron, bayes-point, uncertainty, yan-zhang, dkm-scheduled]
  dim: 3
  labels: 60
  max_points: 2000
  trials: 6
  tuning_trials: 1

lower_bound:
  dims: [3]
  updates: 300
  trials: 2

real_data:
  tasks:
    - {name: digits odd v even, dataset: digits, positive: [1, 3, 5, 7, 9]}
    - {name: breast cancer, dataset: breast_cancer, positive: [0]}
  leave_out: [a2, dhm, splitting, cal, qbc, passive, bbz, cbgz, dkm-scheduled, yan-zhang, perceptron, modified-perceptron]
  budget: {trials: 6, tuning_trials: 1, max_labels: 80}
  off_sphere:
    distributions: {points: 3000, epsilon: 0.02, excess_error: 0.02}
    leave_out: [a2, dhm, splitting, cal, qbc, passive, bbz, cbgz, dkm-scheduled, yan-zhang, perceptron, modified-perceptron, uncertainty]
    budget: {trials: 6, tuning_trials: 1, max_labels: 300}

similarity:
  guarantee:
    problems: [{gamma: 1.4, tau: 0.05}, {gamma: 1, tau: 0.1}]
    draws: 20
    trials: 2
    landmarks: 128
    labels: 128
    most_labels: 2048
  scaling: {gammas: [0.7, 1, 1.4], taus: [0.05, 0.1], label_tau: 0.1, trials: 3, hinge_trials: 1}
  many: {counts: [1, 10, 50], trials: 2}
  margin_problems: 15
  datasets: [digits]
  comparison:
    similarities: [gaussian, sigmoid]
    points: 240
    landmarks: 40
    labels: [20, 60]
    widths: [0.4, 1]
    l1_bounds: [30]
    svm_costs: [10]
    tuning_trials: 1
    trials: 4
    goodness_points: 60
    gammas: [0.03, 0.3]
    taus: [0.02]
  active:
    tasks: [{name: 4 v 9, positive: [9], negative: [4]}]
    points: 150
    landmarks: 40
    labels: [8, 16]
    widths: [0.2]
    svm_costs: [10]
    tuning_trials: 1
    trials: 4

guarantee:
  dims: [10]
  noises: [0.1]
  trials: 6
  figure_epsilons: [1.0e-2, 1.0e-6]
  steady_dims: [10]

audit:
  effort:
    samples: 2000
    runs: 60
    certify_sharpness: false
  coq: false
  break_proofs_of: [eq-2, eq-5]
  theorem_3:
    dims: [3]
    epsilons: [1.0e-2]
    trials: 10
    patiences: [4, 8]
    tuning_trials: 10
    max_labels: 20000

rerun-incomplete: true # after a crash, redo the jobs that were running
keep-going: true # one failing job does not cost the others their results
cores: all
scheduler: greedy # every job takes one core, so there is nothing for a solver to optimise

# snakemake --profile profiles/slurm; see docs/reproduce.md
executor: slurm
jobs: 100
latency-wait: 60 # a shared file system may show a job's outputs late

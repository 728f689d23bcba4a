# snakemake --profile profiles/slurm
# Add your site's settings here, such as
#   default-resources: {slurm_partition: short, slurm_account: my_lab}
executor: slurm
jobs: 100
latency-wait: 60
slurm-status-command: squeue  # works with or without accounting
config:
  - job_seconds=600

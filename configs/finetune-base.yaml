# Teaches `--model base` your own steps, in any wording, among generated data so that it keeps what
# it knows. docs/training.md has an example.
#   fairr train finetune-base --out runs/free --data steps.jsonl
# Needs two CPU cores, a few minutes, 5 GB of memory and 1 GB of disk.
extends: base-adapters
init: base
modules: [fact_selector, composer] # the rule selector only orders the default search

rule_selector: &gently
  steps: 30
  network: {unroll: false}
  growth: 0
  batch: 8
  shapes: [[64, 0], [160, 0]]
  optimizer: {learning_rate: 0.0005, warmup: 0.1}
  dev_batches: 1

fact_selector:
  <<: *gently

composer:
  <<: *gently
  batch: 16
  shapes: [[32, 16], [128, 24]]
  optimizer: {learning_rate: 0.002, warmup: 0.1}

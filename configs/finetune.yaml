# Teaches the shipped model your own steps and wordings, among generated data so that it keeps
# what it knows. docs/training.md has an example.
#   fairr train finetune --out runs/mine --data steps.jsonl
# Needs two CPU cores, a few minutes and 100 MB of disk.
extends: whole-rules
init: shipped

rule_selector: &gently
  steps: 150
  growth: 0
  network: {unroll: false}
  dev_batches: 4
  optimizer: {learning_rate: 0.001, warmup: 0.1}
  file_weight: 0.2
  checkpoint_every: 50
  dev_every: 50
  shapes: [[64, 0], [128, 0]]

fact_selector:
  <<: *gently
  shapes: [[40, 0], [96, 0]]

composer:
  <<: *gently
  batch: 32
  shapes: [[24, 24], [72, 72]]

# Trained when the data has wordings, or with --module reader.
reader:
  <<: *gently
  network: {kind: t5, unroll: false}
  batch: 32
  shapes: [[24, 32], [88, 96]]
  optimizer: {learning_rate: 0.001, warmup: 0.1, weight_decay: 0.05, clip_norm: 1.0}
  mixture: {everyday: 0.85}
  corpus: 0.45

# The `english` reader: a low-rank adapter on flan-t5-base. It sees each sentence's context.
#   fairr train english --out runs/english
# Needs 10 GB of memory, or 7 with `--set microbatch=8`, and an hour and a half of one core.
extends: whole-rules
modules: [reader]

reader:
  pretrained: google/flan-t5-base
  revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
  layout: paper
  network: {kind: t5, adapter_rank: 8, dtype: bfloat16, dropout: 0, unroll: true}
  steps: 3000
  batch: 16
  shapes: [[24, 14], [40, 14], [32, 26], [46, 26], [44, 40], [64, 40], [72, 64], [128, 128]]
  optimizer: {name: adamw, learning_rate: 0.0015, warmup: 0.03, decay: 0.3, clip_norm: 1.0}
  mixture: {everyday: 0.6}
  generated: 0.04
  checkpoint_every: 100
  dev_every: 500
  dev_batches: all

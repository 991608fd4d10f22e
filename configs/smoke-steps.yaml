# `smoke` in the shipped model's form: the three networks, and a reader.
#   fairr train smoke-steps --out runs/smoke-steps
# Needs under two minutes on two CPU cores, 5 MB of disk, and no data.
extends: smoke
modules: [rule_selector, fact_selector, composer, reader]

reader:
  network:
    kind: t5
    vocabulary: 256
    width: 24
    encoder_layers: 1
    decoder_layers: 1
    heads: 3
    head_width: 8
    head_patterns: lrg
    feed_forward: 32
    pointer: true
    dropout: 0
  steps: 40
  batch: 8
  shapes: [[24, 32]]
  optimizer: {name: adamw, learning_rate: 0.01, epsilon: 1.0e-4, clip_norm: 1.0}
  mixture: {everyday: 0.5}
  checkpoint_every: 10
  dev_every: 20
  dev_batches: 2

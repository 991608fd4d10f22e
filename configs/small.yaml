# The shipped model from nothing: FaiRR's three networks, and the small reader before them.
# docs/model-card.md has its data files and scores.
#   fairr train small --out runs/small
# Needs two CPU cores, about four hours and 200 MB of disk.
extends: whole-rules
modules: [rule_selector, fact_selector, composer, reader]

reader:
  network:
    kind: t5
    vocabulary: 640
    width: 112
    encoder_layers: 5
    decoder_layers: 2
    heads: 7
    head_width: 16
    head_patterns: lrggggw
    feed_forward: 288
    pointer: true
    dropout: 0
    unroll: true
  steps: 18000
  batch: 64
  microbatch: 16
  shapes: [[10, 10], [13, 16], [17, 22], [24, 30], [34, 30], [48, 52], [88, 96]]
  optimizer: {learning_rate: 0.0035, weight_decay: 0.05, clip_norm: 1.0}
  mixture: {everyday: 0.7}
  corpus: 0.45
  dev_every: 2000
  dev_batches: all

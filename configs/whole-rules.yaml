# FaiRR's three networks at the shipped sizes. With no reader, the composer restates the sentences.
#   fairr train whole-rules --out runs/whole-rules
# Needs two CPU cores, about two hours and 100 MB of disk.
seed: 0

rule_selector:
  network: &selector
    kind: roberta
    vocabulary: 11
    width: 80
    layers: 8
    heads: 5
    head_patterns: lrspp
    feed_forward: 160
    positions: 24
    dropout: 0
    attention_dropout: 0
    unroll: true
  steps: 7000
  batch: 32
  microbatch: 4
  shapes: [[32, 0], [44, 0], [56, 0], [72, 0], [92, 0], [128, 0]]
  optimizer: {learning_rate: 0.004, warmup: 0.016, decay: 0.47, weight_decay: 0.03, clip_norm: 1.0}
  mixture: {everyday: 0.15, plain: 0.75}
  growth: 0.55

fact_selector:
  network:
    <<: *selector
    width: 72
    layers: 7
    heads: 6
    head_patterns: lrsppe
    feed_forward: 144
  steps: 7000
  batch: 32
  microbatch: 8
  shapes: [[16, 0], [28, 0], [40, 0], [60, 0], [96, 0]]
  optimizer: &muon {learning_rate: 0.004, weight_decay: 0.03, clip_norm: 1.0}
  mixture: {everyday: 0.55, plain: 0.7}
  file_weight: 0.25
  growth: 0.4

composer:
  network:
    kind: t5
    vocabulary: 256
    width: 96
    encoder_layers: 5
    decoder_layers: 2
    heads: 6
    head_width: 16
    head_patterns: lrsgpw
    feed_forward: 256
    pointer: true
    dropout: 0
    unroll: true
  steps: 12000
  batch: 64
  microbatch: 16
  shapes: [[12, 10], [20, 8], [14, 16], [34, 10], [22, 24], [38, 36], [72, 72]]
  optimizer: *muon
  mixture: {everyday: 0.6, plain: 0.75, refusals: 0.45, restating: 0.62}
  file_weight: 0.25
  dev_batches: 32

# ProofWriter's baselines, trained only by --module iter and --module all.
iter: &baseline
  network:
    kind: t5
    vocabulary: 40
    width: 80
    encoder_layers: 6
    decoder_layers: 2
    heads: 5
    head_width: 16
    head_patterns: lrspp
    feed_forward: 160
    pointer: true
    dropout: 0
    unroll: true
  steps: 9000
  batch: 32
  microbatch: 8
  shapes: [[36, 14], [48, 14], [64, 14], [84, 14], [128, 20]]
  optimizer: {learning_rate: 0.004, weight_decay: 0.03, clip_norm: 1.0}
  growth: 0.55

all:
  <<: *baseline
  shapes: [[44, 4], [64, 4], [44, 20], [64, 20], [56, 44], [92, 44], [128, 160]]

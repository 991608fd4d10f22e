# A few steps on tiny networks, to check an installation. The model that it leaves is useless.
#   fairr train smoke --out runs/smoke
# Needs under two minutes on two CPU cores, 5 MB of disk, and no data.
seed: 0

rule_selector: &module
  network: &selector
    kind: roberta
    vocabulary: 11
    width: 24
    layers: 2
    heads: 3
    head_patterns: lsp
    feed_forward: 32
    positions: 24
    attention_dropout: 0
  steps: 40
  batch: 8
  shapes: [[64, 0]]
  optimizer: {name: adamw, learning_rate: 0.01, epsilon: 1.0e-4, clip_norm: 1.0}
  mixture: {everyday: 0.2, plain: 0.5}
  checkpoint_every: 10
  dev_every: 20
  dev_batches: 2

fact_selector:
  <<: *module
  network: {<<: *selector, dropout: 0}

composer:
  <<: *module
  network: &t5
    kind: t5
    vocabulary: 256
    width: 24
    encoder_layers: 1
    decoder_layers: 1
    heads: 3
    head_width: 8
    head_patterns: lsp
    feed_forward: 32
    pointer: true
    dropout: 0
  shapes: [[72, 24]]
  mixture: {everyday: 0.2, plain: 0.5, refusals: 0.4, restating: 0.4}

iter: &baseline
  <<: *module
  network: {<<: *t5, vocabulary: 40}
  shapes: [[128, 24]]
  mixture: {}

all: *baseline

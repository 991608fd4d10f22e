extends: small

rule_selector: &selector
  network: {width: 12, layers: 1, heads: 3, head_patterns: lsp, feed_forward: 16, unroll: false}
  steps: 60
  batch: 4
  shapes: [[64, 0]]
  optimizer: {name: adamw}
  dev_batches: 1

fact_selector: *selector

composer:
  network: {width: 12, encoder_layers: 1, decoder_layers: 1, feed_forward: 16, head_width: 2}
  steps: 4
  batch: 4
  shapes: [[72, 24]]
  optimizer: {name: adamw}
  dev_batches: 1

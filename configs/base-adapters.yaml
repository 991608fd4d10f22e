# `--model base`: the paper's inputs and heads, as adapters on distilroberta-base and t5-small.
#   fairr train base-adapters --out runs/base-adapters
# train/base.sh has the stages of the shipped weights. Needs 5 GB of memory and 1 GB of disk.
seed: 0

rule_selector: &selector
  pretrained: distilbert/distilroberta-base
  revision: fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b
  network: &adapted
    {kind: roberta, adapter_rank: 24, dtype: bfloat16, dropout: 0, attention_dropout: 0, unroll: true}
  layout: paper
  side_targets: true
  steps: 2000
  batch: 8
  shapes: [[56, 0], [80, 0], [112, 0], [152, 0], [208, 0], [288, 0], [512, 0]]
  # At 0.003 a selector learns for 400 steps, and then forgets all that it knew.
  optimizer: &muon {learning_rate: 0.0008, warmup: 0.02, decay: 0.3, clip_norm: 1.0}
  growth: 1.0
  checkpoint_every: 100
  dev_every: 500

fact_selector:
  <<: *selector
  batch: 16
  shapes: [[32, 0], [44, 0], [60, 0], [84, 0], [120, 0], [176, 0], [512, 0]]

composer:
  pretrained: google-t5/t5-small
  revision: df1b051c49625cf57a3d0d8d3863ed4d13564fe4
  network: {kind: t5, adapter_rank: 12, dtype: bfloat16, dropout: 0, unroll: true}
  layout: paper
  steps: 2000
  batch: 32
  shapes: [[20, 8], [28, 10], [40, 12], [56, 12], [128, 24]]
  optimizer: *muon
  mixture: {refusals: 0.45}
  checkpoint_every: 100
  dev_every: 500

# The entailment selector: a low-rank adapter on roberta-large-mnli.
#   fairr train entailment --out runs/entailment
# Needs 11 GB of memory or more, and about 100 minutes of one core for each epoch.
extends: whole-rules
modules: [entailment_selector]

entailment_selector:
  pretrained: FacebookAI/roberta-large-mnli
  revision: 2a8f12d27941090092df78e4ba6f0928eb5eac98
  layout: paper
  network:
    {kind: roberta, adapter_rank: 8, dtype: bfloat16, dropout: 0, attention_dropout: 0, unroll: true}
  epochs: 2
  batch: 16
  shapes: [[19, 0], [23, 0], [29, 0], [40, 0], [64, 0], [104, 0], [144, 0], [224, 0]]
  optimizer: {name: adamw, learning_rate: 0.0003, warmup: 0.05, decay: 0.7, clip_norm: 1.0}
  checkpoint_every: 50
  dev_every: 250
  dev_batches: all

# The published recipe: roberta-large and t5-large on D0-D3, with the authors' inputs and steps.
#   fairr train paper --out runs/paper --archive proofwriter-dataset-V2020.12.3.zip
# Needs the `data` extra and an accelerator. The paper reports about 20 hours on one RTX 8000.
# Needs about 60 GB of disk, for up to four checkpoints of each module, and 15 GB for each baseline.
# To save memory: --set network.dtype=bfloat16 --set network.remat=true --set microbatch=8
seed: 42
data: [proofwriter/D0-D3]

rule_selector: &selector
  pretrained: FacebookAI/roberta-large
  revision: 722cf37b1afa9454edce342e7895e588b6ff1d59
  network: {kind: roberta}
  layout: paper
  examples: paper
  generated: 0
  epochs: 15
  batch: 32
  shapes: [[96, 0], [128, 0], [160, 0], [192, 0], [224, 0], [256, 0], [320, 0], [512, 0]]
  optimizer: &adamw
    name: adamw
    learning_rate: 1.0e-6
    betas: [0.9, 0.98]
    epsilon: 1.0e-6
    weight_decay: 0.01
    warmup: 0.1
    decay: 0.9
  dev_every: epoch
  dev_batches: all
  patience: 5
  keep: best

fact_selector:
  <<: *selector
  epochs: 10
  average_over: targets
  optimizer: {<<: *adamw, learning_rate: 1.0e-5}

composer: &composer
  <<: *selector
  pretrained: google-t5/t5-large
  revision: 150ebc2c4b72291e770f58e6057481c8d2ed331a
  network: {kind: t5}
  epochs: 10
  batch: 64
  microbatch: 16
  shapes: [[32, 16], [64, 16], [256, 128]]
  average_over: targets
  optimizer: {name: adafactor, learning_rate: 1.0e-3, warmup: 0, decay: 0}

# ProofWriter's baselines, trained only by --module iter and --module all. The paper gives no
# recipe for them, so these lengths and batches are ours.
iter: &baseline
  <<: *composer
  steps: 40000
  batch: 8
  microbatch: 4
  shapes: [[192, 48], [320, 48], [512, 48], [1024, 48]]
  dev_every: 2000
  dev_batches: 500

all:
  <<: *baseline
  shapes: [[192, 32], [192, 128], [320, 128], [512, 512]]

# The paper's design at a size for one ordinary GPU: roberta-base and t5-small.
#   fairr train base --out runs/base --archive proofwriter-dataset-V2020.12.3.zip
# Needs the `data` extra, or your own --data. A CPU is enough for the composer only.
# Needs about 15 GB of disk: up to four checkpoints of each module, and the pretrained models.
extends: paper-stop

rule_selector: &selector
  pretrained: FacebookAI/roberta-base
  revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
  epochs: 3
  microbatch: 8
  optimizer: {learning_rate: 2.0e-5, clip_norm: 1.0}

fact_selector: *selector

composer:
  pretrained: &t5 google-t5/t5-small
  revision: &commit df1b051c49625cf57a3d0d8d3863ed4d13564fe4
  epochs: 1
  batch: 16
  optimizer: {warmup: 0.03, decay: 0.7}

iter: {pretrained: *t5, revision: *commit}
all: {pretrained: *t5, revision: *commit}

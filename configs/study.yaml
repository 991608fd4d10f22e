# The small-scale study: FaiRR and both baselines on the same theories.
#   fairr generate --style proofwriter --depth 3 --theories 8000 --out d3.jsonl
#   fairr train study --data d3.jsonl --out runs/study     (then --module iter, and --module all)
# Needs 200 MB of disk and, on one CPU core, 22 minutes for FaiRR and an hour for each baseline.
extends: whole-rules

rule_selector:
  generated: 0
  steps: 4000
  shapes: [[32, 0], [44, 0], [56, 0], [72, 0], [112, 0]]
  mixture: {everyday: 0, plain: 0}

fact_selector:
  generated: 0
  steps: 4000
  shapes: [[16, 0], [28, 0], [40, 0], [72, 0]]
  mixture: {everyday: 0, plain: 0}
  file_weight: 1

composer:
  generated: 0
  steps: 1500
  shapes: [[26, 10], [34, 10], [56, 12]]
  mixture: {everyday: 0, plain: 0, restating: 0}
  file_weight: 1

iter: {generated: 0, steps: 26000}
all: {generated: 0, steps: 26000}

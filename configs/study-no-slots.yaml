# The study's FaiRR with an embedding for each word, so that it can tell a new name from a known one.
#   fairr train study-no-slots --data d3.jsonl --out runs/study-no-slots
# Needs the data of `study`, 100 MB of disk, and 8 minutes on one CPU core.
extends: study

rule_selector:
  slots: false
  network: {vocabulary: 128}
  steps: 1200
  shapes: [[40, 0], [60, 0], [112, 0]]

fact_selector:
  slots: false
  network: {vocabulary: 128}
  steps: 800
  shapes: [[30, 0], [72, 0]]

composer: {slots: false, steps: 400, shapes: [[30, 10], [56, 12]]}

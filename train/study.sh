#!/usr/bin/env bash
# Tiny FaiRR and both baselines, in about two and a half hours of one core. It resumes if stopped.
#   bash train/study.sh OUT
set -euo pipefail
data=$1/d3.jsonl
[ -e "$data" ] || fairr generate --style proofwriter --depth 3 --theories 8000 --out "$data"
fairr train study --data "$data" --out "$1/study"
for baseline in iter all; do fairr train study --data "$data" --out "$1/study" --module $baseline; done
fairr train study-no-slots --data "$data" --out "$1/study-no-slots"

#!/usr/bin/env bash
# A recipe on ProofWriter's archive, and its tables of depth. It resumes if stopped.
#   bash train/paper.sh ZIP OUT [paper|paper-stop|base]
set -euo pipefail
python "$(dirname "$0")/../eval/reproduce.py" "${3:-paper}" --archive "$1" --out "$2" \
  --table same_depth --table unseen_depth --no-baselines

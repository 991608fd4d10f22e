#!/usr/bin/env bash
# Teaches the shipped model a file of wordings, meanings or steps, and scores it before and after.
#   bash train/finetune.sh TRAINING_FILE LABELLED_THEORIES OUT
set -euo pipefail
fairr eval "$2" --out "$3/before"
fairr train finetune --data "$1" --out "$3/model"
fairr eval "$2" --out "$3/after" --model "$3/model"

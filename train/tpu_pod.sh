#!/usr/bin/env bash
# Starts one fairr command on every host of a Cloud TPU pod, and returns. See docs/tpu-pod.md.
#   train/tpu_pod.sh TPU_NAME ZONE train paper --out gs://BUCKET/paper
set -euo pipefail

if (($# < 3)); then
    echo "usage: $0 TPU_NAME ZONE FAIRR_ARGUMENTS..." >&2
    exit 2
fi
name=$1 zone=$2
shift 2

# Detached, so that a dropped connection ends nothing. The lock keeps a retry from starting it twice.
run="flock --nonblock fairr.lock fairr-jax/.venv/bin/fairr $(printf '%q ' "$@")"
exec gcloud compute tpus tpu-vm ssh "$name" --zone="$zone" --worker=all \
    --command="FAIRR_COORDINATOR=auto setsid --fork $run </dev/null >>fairr.log 2>&1"

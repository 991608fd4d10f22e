#!/usr/bin/env bash
# Rebuilds fairr_jax/weights/base from nothing. It resumes if stopped.
#   bash train/base.sh d5-logiclm-train.jsonl.gz OUT --set workers=5 --set network.unroll=false
# Those options suit a GPU, and go to the last stage. That took nine minutes of an H200, and the
# others about six hours of one core.
set -euo pipefail
d5=$1 out=$2
train() { fairr train base-adapters --module "$@"; }

# Short inputs first: they teach the same matching in a third of the time.
train rule_selector --out "$out/short" --steps 1600 --set 'shapes=[[56,0],[80,0],[112,0]]' \
  --set optimizer.decay=0.05
train fact_selector --out "$out/short" --steps 2000 --set 'shapes=[[32,0],[44,0],[56,0]]' \
  --set optimizer.decay=0.05
train composer --out "$out/short" --steps 900 --set optimizer.learning_rate=0.003

whole=(--init "$out/short" --out "$out/whole" --set seed=1)
train rule_selector "${whole[@]}" --steps 520 --data "$d5:0.5" --set growth=0.7 \
  --set 'shapes=[[96,0],[144,0],[208,0],[288,0]]' \
  --set optimizer.learning_rate=0.0006 --set optimizer.decay=0.5
train fact_selector "${whole[@]}" --steps 700 --data "$d5:1" --set growth=0 \
  --set 'shapes=[[44,0],[64,0],[96,0],[144,0],[208,0]]' \
  --set optimizer.learning_rate=0.0005 --set optimizer.decay=0.9
train composer "${whole[@]}" --steps 1000 --data "$d5:1" --set 'shapes=[[28,10],[40,12],[64,12]]' \
  --set optimizer.learning_rate=0.001 --set optimizer.decay=0.9

last=(--init "$out/whole" --out "$out/long" --set seed=2 --set growth=0)
train fact_selector "${last[@]}" --steps 1800 --data "$d5:1" \
  --set 'shapes=[[44,0],[64,0],[96,0],[144,0],[208,0]]' \
  --set optimizer.learning_rate=0.0006 --set optimizer.decay=0.5
train rule_selector "${last[@]}" --steps 700 --data "$d5:0.7" \
  --set 'shapes=[[112,0],[176,0],[256,0],[352,0],[512,0]]' \
  --set optimizer.learning_rate=0.0005 --set optimizer.decay=0.8

# The shipped rule selector took the stages above with the targets of 0.1, and those below with today's.
searching=(--data "$d5:3" --set growth=0 --set mixture.searching=0.9 --set mixture.renamed=0.45)
train rule_selector --init "$out/long" --out "$out/searching" "${searching[@]}" --steps 1500 --set seed=3 \
  --set 'shapes=[[104,0],[128,0],[152,0],[176,0]]' \
  --set optimizer.learning_rate=0.0006 --set optimizer.decay=0.2
train fact_selector --init "$out/searching" --out "$out/facts" "${searching[@]}" --steps 900 --set seed=4 \
  --set mixture.searching=0.65 --set 'shapes=[[56,0],[72,0],[88,0],[108,0],[136,0],[208,0]]' \
  --set optimizer.learning_rate=0.0005 --set optimizer.decay=0.7
train rule_selector --init "$out/facts" --out "$out/rules" "${searching[@]}" --steps 1700 --set seed=5 \
  --set 'shapes=[[80,0],[104,0],[128,0],[152,0],[176,0],[208,0]]' \
  --set optimizer.learning_rate=0.0005 --set optimizer.decay=0.7

large=(--init "$out/rules" --out "$out/base" --data "$d5:3" --set growth=0 --set mixture.renamed=0.45
  --set batch=64 --set optimizer.decay=0.7 "${@:3}")
train rule_selector "${large[@]}" --steps 6000 --set seed=6 --set mixture.searching=0.85 \
  --set 'shapes=[[144,0],[208,0],[304,0],[512,0]]'
train fact_selector "${large[@]}" --steps 3000 --set seed=7 --set mixture.searching=0.65 \
  --set 'shapes=[[88,0],[136,0],[256,0]]'
train composer "${large[@]}" --steps 1500 --set seed=8 --set batch=128 --set 'shapes=[[64,16]]' \
  --set optimizer.learning_rate=0.001
echo "Each part's config.json and model.safetensors are in $out/base."

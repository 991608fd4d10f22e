#!/usr/bin/env bash
# Rebuilds fairr_jax/weights, but for base/, in about seven hours of one core. It resumes if stopped.
#   bash train/shipped.sh DATA OUT
# DATA holds the four training files named below; docs/model-card.md says where they come from.
set -euo pipefail
data=$1 out=$2
d5=$data/d5-logiclm-train.jsonl.gz para=$data/natlang-train.jsonl.gz

# FaiRR's three networks, and the small reader.
fairr train small --out "$out/small" --module rule_selector --data "$d5:0.6"
fairr train small --out "$out/small" --module fact_selector --data "$d5:0.6"
fairr train small --out "$out/small" --module composer --data "$para:0.8" --data "$d5:0.3"
fairr train small --out "$out/small" --module reader --data "$para:0.4"

# The english reader. The first stage has seen no data set, and gives the zero-shot figures.
here=$(dirname "$0") nli=$out/sets/logicnli-train.tsv prover=$out/sets/proverqa-train.tsv
python "$here/meanings_from_forms.py" "$data"/{logicnli,proverqa}-train.jsonl.gz --out "$out/sets"
python "$here/long_sentences.py" --out "$out/sets/long.tsv"
fairr train english --out "$out/zero-shot"
fairr train english --out "$out/second" --init "$out/zero-shot" --steps 800 --set seed=1 \
  --data "$nli:0.1" --data "$prover:0.08" \
  --set optimizer.learning_rate=0.0012 --set optimizer.decay=0.8
fairr train english --out "$out/third" --init "$out/second" --steps 480 --set seed=2 \
  --data "$nli:0.22" --data "$prover:0.2" --data "$out/sets/long.tsv:0.4" --set corpus=0.8 \
  --set optimizer.learning_rate=0.0008 --set optimizer.decay=0.9
fairr train english --out "$out/english" --init "$out/third" --steps 900 --set seed=3 \
  --data "$nli:0.14" --data "$prover:0.14" --data "$out/sets/long.tsv:0.8" \
  --set optimizer.learning_rate=0.0009 --set optimizer.decay=0.9

copy() { mkdir -p "$out/weights/$2" && cp "$out/$1"/{config.json,tokenizer.json,model.safetensors} "$out/weights/$2"; }
for part in rule_selector fact_selector composer reader; do copy "small/$part" "$part"; done
copy english/reader english
rm "$out/weights/english/tokenizer.json" # it is the pretrained network's
echo "The weights are in $out/weights."

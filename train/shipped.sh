#!/usr/bin/env bash
# Rebuilds fairr_jax/weights, but for base/. It resumes if stopped.
#   bash train/shipped.sh DATA OUT --set workers=5 --set network.unroll=false
# Those options suit a GPU, and go to the two adapters.
# DATA holds the training files named below; docs/model-card.md says where they come from.
set -euo pipefail
data=$1 out=$2
d5=$data/d5-logiclm-train.jsonl.gz para=$data/natlang-train.jsonl.gz

# FaiRR's three networks, and the small reader.
fairr train small --out "$out/small" --module rule_selector --data "$d5:0.6"
fairr train small --out "$out/small" --module fact_selector --data "$d5:0.6"
fairr train small --out "$out/small" --module composer --data "$para:0.8" --data "$d5:0.3"
fairr train small --out "$out/small" --module reader --data "$para:0.4"

# The english reader and the entailment selector.
here=$(dirname "$0") sets=$out/sets
python "$here/meanings_from_forms.py" "$data"/{logicnli,proverqa}-train.jsonl.gz --out "$sets"
python "$here/labels.py" unpack "$data/policies-unlabelled.jsonl" --out "$sets/policies.md"
python "$here/labels.py" unpack "$data/folio-train.jsonl.gz" --out "$sets/folio.md"
python "$here/pairs_from_conditions.py" "$data/conditions-train.jsonl" --out "$sets/conditions.tsv"
fairr train english --out "$out/english" --steps 2400 --set batch=128 --set microbatch=64 "${@:3}" \
  --data "$sets/logicnli-train.tsv:0.06" --data "$sets/proverqa-train.tsv:0.1" \
  --data "$sets/policies.md:0.04" --data "$sets/folio.md:0.06"
fairr train entailment --out "$out/entailment" --set batch=64 "${@:3}" --data "$sets/conditions.tsv:0.015"

copy() { mkdir -p "$out/weights/$2" && cp "$out/$1"/{config.json,tokenizer.json,model.safetensors} "$out/weights/$2"; }
for part in rule_selector fact_selector composer reader; do copy "small/$part" "$part"; done
copy english/reader english
copy entailment/entailment_selector entailment_selector
rm "$out"/weights/{english,entailment_selector}/tokenizer.json # they are the pretrained networks'
echo "The weights are in $out/weights."

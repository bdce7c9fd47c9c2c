#!/usr/bin/env bash
# Rebuilds the classifiers that ship in the binary, with the default rules alone.
# Usage: bench/train.sh DATA_FOLDER [more flags of `rte train`, such as --folds 10]
set -euo pipefail
pairs=$(realpath "${1:?name the data folder}")/pairs
chinese=$pairs/../chinese
shift
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
train() {
    cargo run --quiet --profile "${PROFILE:-release}" -- train --no-cache --db "$scratch/rules.db" "$@"
}

python3 bench/logic_pairs.py > "$scratch/logic.jsonl"
grep '"split": "evaluation"' "$pairs/../documents/summedits_news.jsonl" > "$scratch/summedits.jsonl"
for name in facts general summaries citations; do
    python3 bench/written_pairs.py "bench/written/$name.txt" > "$scratch/$name.jsonl"
done
# SNLI calls two different scenes a contradiction, which they are not, so it only teaches entailment.
sed -E 's/\t(neutral|contradiction)\r?$/\tnot_entailment/' "$pairs/cad_snli_train.tsv" > "$scratch/cad_snli.tsv"

train "$@" --method forest --output src/methods/weights/forest.json "$pairs"/rte{1,2,3}_dev.xml
train "$@" --method relations --output src/methods/weights/relations.json --regularisation 30 \
    "$pairs/rte3_dev.xml"
train "$@" --method clipping --output src/methods/weights/clipping.json --classifier vote \
    "$pairs"/rte{1,2,3}_dev.xml
train "$@" --method combined --output src/methods/weights/combined.json --classifier blend \
    --regularisation 50 --entailed-weight 1.25 --weights 1,3,5,1,1,1.5,4,4,4,2,4 \
    "$pairs"/rte{1,2,3}_dev.xml "$pairs/protocols_train.tsv" \
    "$scratch"/{cad_snli.tsv,logic.jsonl,summedits.jsonl} \
    "$scratch"/{facts,general,summaries,citations}.jsonl

# OCNLI is for non-commercial use only, so the Chinese models do without it.
python3 bench/chinese_pairs.py > "$scratch/chinese.jsonl"
train "$@" --lang zh --method clipping --output src/methods/weights/clipping_zh.json \
    --classifier vote "$chinese/cnli_dev.txt"
train "$@" --lang zh --method combined --output src/methods/weights/combined_zh.json \
    --regularisation 300 --entailed-weight 1.2 "$chinese/cnli_dev.txt" "$scratch/chinese.jsonl"

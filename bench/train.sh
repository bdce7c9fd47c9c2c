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
run() {
    cargo run --quiet --profile "${PROFILE:-release}" --features judge "$@"
}
train() {
    run -- train --no-cache --db "$scratch/rules.db" "$@"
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

# The judge's model is slow, so its classifier is fitted on every Nth pair, and on few features.
every() {
    local nth=$1 name=$2
    shift 2
    for file; do
        run --example pairs -- "$file"
    done | awk "NR % $nth == 0" > "$scratch/judged-$name.jsonl"
}
every 5 rte "$pairs"/rte{1,2,3}_dev.xml
every 17 protocols "$pairs/protocols_train.tsv"
# Three-way, or the classifier would learn to overrule too many of the model's contradictions.
every 23 cad_snli "$pairs/cad_snli_train.tsv"
every 7 logic "$scratch/logic.jsonl"
every 1 summedits "$scratch/summedits.jsonl"
for name in facts general summaries citations; do
    every 3 "$name" "$scratch/$name.jsonl"
done
features=(
    {judge,engine}_{entails,denies}{,_if_nothing_missing,_if_claim_length} nothing_missing claim_length
    wrong_direction only_logical_flaws roles_swapped unasserted quantifier dropped only_more_specific
    only_more_general claim_about_anyone rival_value missing_numbers missing_names sentences_used
    claim_general nearly_denied support
)
train "$@" --output src/methods/weights/judge.json "${features[@]/#/--features=}" \
    "$scratch"/judged-*.jsonl --judge

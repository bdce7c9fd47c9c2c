"""Run an NLI cross-encoder alone in PyTorch, as its users do, to compare `--judge` with.

Reads the JSON Lines of `bench/judge.py` on standard input. Prints the seconds that it took and each
pair's probabilities.
"""

import argparse
import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

BATCH_TOKENS = 2048


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    name = parser.parse_args().model
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32).eval()
    labels = [model.config.id2label[at].lower() for at in range(model.config.num_labels)]
    pairs = [json.loads(line) for line in sys.stdin]

    start = time.perf_counter()
    texts, claims = ([pair[side] for pair in pairs] for side in ("text", "hypothesis"))
    tokens = tokenizer(texts, claims, truncation=True, max_length=512)
    encoded = tokens["input_ids"]
    # The longest first, so that little is padded.
    order = sorted(range(len(pairs)), key=lambda at: -len(encoded[at]))
    found: dict[int, dict[str, float]] = {}
    while order:
        size = min(32, BATCH_TOKENS // len(encoded[order[0]]))
        batch, order = order[:size], order[size:]
        own = {name: [rows[at] for at in batch] for name, rows in tokens.items()}
        inputs = tokenizer.pad(own, return_tensors="pt")
        with torch.inference_mode():
            rows = model(**inputs).logits.softmax(-1).tolist()
        found |= {
            at: dict(zip(labels, row, strict=True)) for at, row in zip(batch, rows, strict=True)
        }
    seconds = time.perf_counter() - start
    print(
        json.dumps({"seconds": seconds, "probabilities": [found[at] for at in range(len(pairs))]})
    )


if __name__ == "__main__":
    main()

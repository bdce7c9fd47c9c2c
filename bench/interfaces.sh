#!/usr/bin/env bash
# Builds the binary and the wheel, and times the command, Python and HTTP on the same pairs.
# Usage: bench/interfaces.sh PAIRS.xml...
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/target/interfaces-venv
cargo build --quiet --release --manifest-path "$root/Cargo.toml"
python3 -m venv --clear "$venv"
"$venv/bin/pip" install --quiet "$root/python"
"$venv/bin/python" "$root/bench/interfaces.py" "$root/target/release/rte" "$@"

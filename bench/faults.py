"""Put the real binary through kills, full disks, read-only homes, damaged files and crowds.

Prints a table of counts, and exits with 1 if anything was lost, wrong or unexplained. It needs
Linux, and mounts its small disks in a namespace of its own. Nothing is downloaded.
"""

import argparse
import os
import random
import sys
import tempfile
from pathlib import Path

from fault_trials import crowds, damage, disks, kills
from fault_trials.rig import Rig

GROUPS = {"kills": kills.run, "disks": disks.run, "damage": damage.run, "crowds": crowds.run}
INSIDE = "RTE_FAULTS_NAMESPACE"
INSTALLED = Path.home() / ".local/share/rte/models/en_core_web_sm-3.8.0"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rte", type=Path, help="the binary")
    parser.add_argument("--model", type=Path, default=INSTALLED, help="the English model's folder")
    parser.add_argument("--rounds", type=int, default=48, help="kills of each command")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=GROUPS, action="append")
    args = parser.parse_args()
    if not (args.model / "meta.json").exists():
        parser.error(f"{args.model} is no model; run `rte setup`, or name one with --model")
    if INSIDE not in os.environ:
        command = ["unshare", "--map-root-user", "--mount", sys.executable, *sys.argv]
        os.execvpe("unshare", command, os.environ | {INSIDE: "1"})

    with tempfile.TemporaryDirectory(prefix="rte-faults-") as scratch:
        rig = Rig(args.rte.resolve(), args.model.resolve(), Path(scratch))
        print("| Fault | Trials | Outcomes | Violations |\n|---|---:|---|---:|")
        for name in args.only or GROUPS:
            GROUPS[name](rig, random.Random(f"{args.seed} {name}"), args.rounds)
    print(f"\n{rig.kills} kills landed; {rig.trials} trials; {rig.violations} violations.")
    return int(rig.violations > 0)


if __name__ == "__main__":
    sys.exit(main())

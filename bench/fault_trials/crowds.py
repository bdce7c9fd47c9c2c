"""Eight processes at once on one home."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

from . import inputs
from .rig import Home, Rig, leftovers, refused, require

PROCESSES = 8
JOBS = ["run", "run", "import", "add", "clear", "index"]
JOBS_EACH = 3
WORD_PAIRS = 2000


def run(rig: Rig, chance: Random, rounds: int) -> None:
    for name, files in [("an empty", []), ("a warm", ["rules.db"])]:
        trials = [partial(crowd, rig, chance, files)] * max(1, rounds // 10)
        rig.count(f"Eight processes on {name} home", trials)


def crowd(rig: Rig, chance: Random, files: list[str]) -> str:
    home = rig.home(*files, installs=True)
    if files:
        home.answers()
    jobs = {f"zub{at}x": chance.choice(JOBS) for at in range(PROCESSES * JOBS_EACH)}
    with ThreadPoolExecutor(PROCESSES) as pool:
        list(pool.map(partial(work, rig, home), jobs, jobs.values()))

    sources, own = home.output("rules", "sources"), home.output("rules", "export")
    for stem, job in jobs.items():
        imported = f"{WORD_PAIRS} word rules, from {home.path / stem}"
        require(job != "import" or imported in sources, "an import is lost")
        require(job != "add" or inputs.rules(stem, 1)[0] in own, "a rule is lost")
    require("index" not in jobs.values() or home.hits() == rig.hits, "other hits")
    require(not leftovers(home.path), f"left behind: {leftovers(home.path)}")
    home.answers()
    return f"with all {len(jobs)} commands right"


def work(rig: Rig, home: Home, stem: str, job: str) -> None:
    match job:
        case "run":
            home.answers()
        case "import":
            inputs.write_table(home.path / stem, stem, WORD_PAIRS)
            home.output("import", "rules", stem)
        case "add":
            home.output("rules", "add", *inputs.rules(stem, 1))
        case "clear":
            home.output("cache", "clear")
        case _:
            ended = home.attempt(*rig.index)
            if ended.returncode != 0:
                refused(ended, "another process is indexing")

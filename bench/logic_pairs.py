"""Prints generated pairs whose labels follow from their construction, as JSON Lines.

Natural training sets hardly ever repeat all of a text's words in a claim that does not follow.
These pairs teach the classifier what such near misses mean.
"""

import json
import random

PEOPLE = """pilot nurse farmer tailor cashier plumber sailor editor juror coach butcher dentist
tenant landlord barber chemist porter poet waiter miner surgeon referee janitor courier""".split()
NAMES = "Anna Bruno Clara David Elena Felix Greta Henry Irene Jonas Karen Louis".split()
PLACES = "Lisbon Denver Oslo Cairo Dublin Madrid Boston Vienna".split()
# Base form, past and past participle.
TRANSITIVE = [
    verb.split("/")
    for verb in """praise/praised/praised blame/blamed/blamed follow/followed/followed
    hire/hired/hired visit/visited/visited greet/greeted/greeted trust/trusted/trusted
    choose/chose/chosen insult/insulted/insulted warn/warned/warned pay/paid/paid
    rescue/rescued/rescued admire/admired/admired interrupt/interrupted/interrupted""".split()
]
INTRANSITIVE = [
    verb.split("/")
    for verb in """resign/resigned sleep/slept arrive/arrived laugh/laughed wait/waited
    complain/complained hesitate/hesitated shout/shouted dance/danced swim/swam""".split()
]
# A kind, and a kind of it.
KINDS = [
    pair.split("/")
    for pair in """vehicle/truck vehicle/tractor animal/goat animal/seal bird/crane bird/robin
    tool/drill tool/file plant/fern plant/mint weapon/club weapon/rifle garment/cape
    container/chest container/bucket instrument/organ instrument/harp fruit/date fruit/plum
    boat/canoe boat/tug insect/cricket insect/beetle building/temple toy/doll drink/punch
    fish/ray fish/trout flower/iris flower/tulip device/fan device/switch""".split()
]
OPPOSITES = [
    pair.split("/")
    for pair in """rich/poor tall/short happy/unhappy honest/dishonest asleep/awake strong/weak
    guilty/innocent present/absent""".split()
]
ADJECTIVES = "young tired local foreign clever nervous famous polite".split()
CHOICES = {
    "prep": "near behind beside with opposite".split(),
    "hedge": "probably perhaps supposedly reportedly possibly allegedly".split(),
    "sure": "certainly clearly obviously fortunately".split(),
    "believed": "believed claimed thought assumed feared suspected suggested said".split(),
    "knew": "knew regretted noticed discovered realized".split(),
    "wanted": "wanted hoped planned promised intended offered expected tried".split(),
    "refused": "refused failed forgot declined".split(),
    "accused": ["accused of", "charged with", "suspected of", "questioned about"],
    "may": "may might could should must".split(),
    "if": "If Unless".split(),
    "because": "Because Although After Since".split(),
    "fake": "former fake alleged would-be future".split(),
    "handled": "saw sold found bought carried painted touched".split(),
    "handle": "see sell find buy carry paint touch".split(),
    "some": ["Some", "Several", "Many", "Three"],
    "few": ["Few", "No", "At most six"],
}

# a, b and c are people; v and u transitive verbs; i and j intransitive ones.
PATTERNS = {
    "entailment": """
The {a} was {vn} by the {b}. | The {b} {vd} the {a}.
The {a} {prep} the {b} {vd} the {c}. | The {a} {vd} the {c}.
The {a}s who {ud} the {b} {vd} the {c}s. | The {a}s {vd} the {c}s.
The {a} {vd} the {b} that the {c}s {ud}. | The {c}s {ud} the {b}.
The {a} and the {b} {vd} the {c}. | The {b} {vd} the {c}.
The {a} {id}, and the {b}s {vd} the {c}. | The {b}s {vd} the {c}.
{because} the {a} {id}, the {b} {jd}. | The {a} {id}.
The {a} {knew} that the {b}s {id}. | The {b}s {id}.
{sure} the {a} {vd} the {b}. | The {a} {vd} the {b}.
{m} {handled} a {kind} in {p}. | {m} {handled} a {genus} in {p}.
The {a} did not {handle} any {genus}s. | The {a} did not {handle} any {kind}s.
The {adj} {a} is not holding a {genus}. | The {adj} {a} is not holding a {kind}.
No {a} {handled} a {genus} in {p}. | No {a} {handled} a {kind} in {p}.
A {a} waits outside, not using the {genus}. | A {a} waits outside, not using the {kind}.
{few} {a}s {id}. | {few} {adj} {a}s {id}.
{some} {adj} {a}s {id} in {p}. | {some} {a}s {id}.
Every {a} {vd} the {b}. {m} is a {a}. | {m} {vd} the {b}.
All {a}s are {b}s. All {b}s {id} in {p}. | All {a}s {id} in {p}.
{m} {vd} the {a}. So did {n}. | {n} {vd} the {a}.
{m} {handled} a {kind} in {p}. {n} {handled} one too. | {n} {handled} a {kind}.
{m} {vd} a {a}. The man was from {p}. | {m} {vd} a {a} from {p}.
Every {a} is a {b}. Every {b} who {ud} the {c} {id}. Every {a} {ud} the {c}. | Every {a} {id}.
The {a} from {p} is {pole}. | The {a} from {p} is not {other_pole}.
{m} was {pole} in {p}. | {m} was not {other_pole}.
{m} went to {p} by train, and {n} by bus. | {n} went to {p} by bus.
{m} {vd} the {a} in {p}. And the {b}. | {m} {vd} the {b}.
{m} said that the {a} {id}, and so did {n}. | {n} said that the {a} {id}.
{m} {id} before {n} {jd}. {n} {jd} before the {a} {id}. | {m} {id} before the {a} {id}.
The {adj} {a} {handled} the {kind} near a wall. | The {adj} {a} {handled} the {genus} near a wall.
A {a} with a {kind} sits by the same old door. | A {a} with a {genus} sits by the same old door.
""",
    "neutral": """
The {a} {vd} the {b}. | The {b} {vd} the {a}.
The {a}s were {vn} by the {b}. | The {a}s {vd} the {b}.
The {a} {prep} the {b} {vd} the {c}s. | The {b} {vd} the {c}s.
The {a}s {prep} the {b}s {vd} the {c}. | The {c} {vd} the {a}s.
The {a} {vd} the {b} {prep} the {c}. | The {c} {vd} the {b}.
The {a} who {ud} the {b} {id}. | The {b} {id}.
The {a}s that the {b} {ud} {vd} the {c}. | The {c} {vd} the {b}.
The {a} who the {b}s {ud} {vd} the {c}. | The {a} {ud} the {b}s.
The {a} {vd} the {b} and the {c}. | The {b} {vd} the {c}.
The {a} and the {b} {vd} the {c}. | The {a} {vd} the {b}.
The {a} {id}, or the {b}s {vd} the {c}. | The {b}s {vd} the {c}.
The {a}s {vd} the {b}, or the {c} {jd}. | The {a}s {vd} the {b}.
{if} the {a} {id}, the {b} {vd} the {c}. | The {a} {id}.
{if} the {a} {vd} the {b}, the {c}s {jd}. | The {c}s {jd}.
Whether or not the {a} {id}, the {b} {jd}. | The {a} {id}.
While the {a} {vd} the {b} {id}. | The {a} {vd} the {b}.
The {a} {believed} that the {b}s {id}. | The {b}s {id}.
The {a} {believed} the {b} {vd} the {c}. | The {b} {vd} the {c}.
The {a} {knew} the {b} {id}. | The {a} {knew} the {b}.
{hedge} the {a} {vd} the {b}. | The {a} {vd} the {b}.
{m} {wanted} to {v} the {a}. | {m} {vd} the {a}.
The {a} {may} {v} the {b}. | The {a} {v}s the {b}.
The {a} will {i} in {p}. | The {a} {id} in {p}.
Did {m} {v} the {a}? | {m} {vd} the {a}.
{m} is a {fake} {a}. | {m} is a {a}.
{m} {handled} a {genus} in {p}. | {m} {handled} a {kind} in {p}.
The {a} did not {handle} any {kind}s. | The {a} did not {handle} any {genus}s.
The {adj} {a} is not holding a {kind}. | The {adj} {a} is not holding a {genus}.
No {a} {handled} a {kind} in {p}. | No {a} {handled} a {genus} in {p}.
A {a} waits outside, not using the {kind}. | A {a} waits outside, not using the {genus}.
{few} {adj} {a}s {id}. | {few} {a}s {id}.
{few} {a}s {id} in {p}. | {few} {a}s {id}.
{some} {a}s {id}. | {some} {adj} {a}s {id}.
{some} {a}s {vd} the {b}. | All {a}s {vd} the {b}.
Every {adj} {a} {vd} the {b}. | Every {a} {vd} the {b}.
Most {adj} {a}s {id}. | Most {a}s {id}.
At least {small} {a}s {id}. | At least {large} {a}s {id}.
{m} did not {v} a {adj} {a}. | {m} did not {v} a {a}.
The {a} {vd} the {b}. | The {a} {vd} the {b} in {p}.
The {a} is not {pole}. | The {a} is {other_pole}.
{m} went from {p} to {q}. | {m} went from {q} to {p}.
{m} {vd} the {a}. | {n} {handled} a {kind} in {p}.
The {a}s {id}. | The {adj} {b} {handled} a {kind}.
A {a} with a {genus} sits by the same old door. | A {a} with a {kind} sits by the same old door.
{m} {vd} the {a}. {n} {ud} the {b}. | {m} {ud} the {b}.
All {a}s are {b}s. All {a}s {id} in {p}. | All {b}s {id} in {p}.
Every {adj} {a} {vd} the {b}. Every {adj} {a} is a {c}. | Every {c} {vd} the {b}.
Every {a} is a {b}. Every {b} who {ud} the {c} {id}. Every {a} {id}. | Every {a} {ud} the {c}.
A {pole} {a} is holding a {kind}. | A {other_pole} {a} is holding a {kind}.
A man is holding a {kind} in a field. | A woman is holding a {kind} in a field.
A {a} is holding a {kind}. | A {b} is not standing on a wall.
There is no {a} holding a {kind}. | A {b} is holding a {adj} child.
Two {a}s are not carrying a {genus}. | The {b} is washing a plate.
The {a} is sleeping. | There is no {adj} {a} sleeping on a bench.
{m} was {accused} the killing of the {a}. | {m} killed the {a}.
The {a} was {accused} the theft of a {kind}. | The {a} stole a {kind}.
{m} is the ex-{a} of {n}. | {m} is the {a} of {n}.
{p}, Ohio is a small town. | Ohio is a small town.
{m}, a friend of {n}, has been married to a {a} since 1990. | {m} is married to {n}.
{m} was born in {p} and {id} in {q}. | {m} was born in {q}.
The {a} {id} in 19{small:02} and {jd} in 20{small:02}. | The {a} {id} in 20{small:02}.
""",
    "contradiction": """
The {a} did not {v} the {b}. | The {a} {vd} the {b}.
A {adj} {a} {vd} the {b} in {p}. | No {a} {vd} the {b} in {p}.
A {a} is holding a {kind}. | A {a} is not holding a {kind}.
There is no {a} holding a {kind} in {p}. | A {a} is holding a {kind} in {p}.
The {a} is sleeping. | There is no {a} sleeping.
A {a} is not holding a {kind}. | A {a} is holding a {kind}.
{m} {vd} the {a} in {p}. {n} did not. | {n} {vd} the {a} in {p}.
Nobody {handled} a {genus}. | The {a} {handled} a {kind}.
{m} {refused} to {v} the {a}. | {m} {vd} the {a}.
The {a} from {p} is {pole}. | The {a} from {p} is {other_pole}.
{m} {vd} {small} {a}s. | {m} {vd} {large} {a}s.
""",
}
REPEATS = 40


def fillers(chance: random.Random) -> dict[str, object]:
    words: dict[str, object] = {name: chance.choice(options) for name, options in CHOICES.items()}
    words |= zip("abc", chance.sample(PEOPLE, 3), strict=True)
    words |= zip("mn", chance.sample(NAMES, 2), strict=True)
    words |= zip("pq", chance.sample(PLACES, 2), strict=True)
    words |= zip(["genus", "kind"], chance.choice(KINDS), strict=True)
    words |= zip(["pole", "other_pole"], chance.sample(chance.choice(OPPOSITES), 2), strict=True)
    words |= zip(["small", "large"], sorted(chance.sample(range(2, 90), 2)), strict=True)
    words["adj"] = chance.choice(ADJECTIVES)
    verbs = chance.sample(TRANSITIVE, 2) + chance.sample(INTRANSITIVE, 2)
    for name, forms in zip("vuij", verbs, strict=True):
        words |= zip([name, name + "d", name + "n"], forms, strict=False)
    return words


def main() -> None:
    chance = random.Random(0)
    for label, patterns in PATTERNS.items():
        for pattern in patterns.strip().splitlines() * REPEATS:
            sides = pattern.format_map(fillers(chance)).split(" | ")
            # Lower case makes the parser slip, as real text does.
            lower = chance.random() < 0.3
            text, claim = (side.lower() if lower else side[0].upper() + side[1:] for side in sides)
            print(json.dumps({"premise": text, "hypothesis": claim, "label": label}))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Plays Golly's two-state patterns for 100 rounds in `life` and in `bgolly`.

Each must give the same population, or be refused for a rule or surface that `life` names and does
not offer. Gzipped files go to `life` as they are.
With --files, `bgolly` must also find the same cells in the RLE and macrocell that `life` writes.
With --random N, N soups are played under random rules of each family, on random surfaces. Both
programs must end on the same cells, and write the rule in the same way.
"""
import argparse
import base64
import gzip
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROUNDS = 100
FOLDERS = ["Life", "Life-Like", "HashLife", "Non-Totalistic"]
NAMED_REFUSAL = re.compile(r"the (rule|surface) `[^`]*` (has B0|is an endless|is a (Generations|Larger|Wolfram)|is unknown, or needs)")
LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]


def bgolly(path, last_round, *more):
    """The population in a round."""
    command = ["bgolly", "-a", "HashLife", "-m", str(last_round), "-i", str(ROUNDS), *more, str(path)]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return int([line for line in log.splitlines() if ": " in line][-1].split()[1].replace(",", ""))


def living_history(path, last_round, options, scratch):
    """The creatures of a LifeHistory pattern. `bgolly` counts the trails too, so its cells are counted here."""
    result = scratch / "history.rle"
    bgolly(path, last_round, "-a", "RuleLoader", "-s", f"{options.patterns.parent / 'Rules'}/", "-o", str(result))
    runs = "".join(line for line in result.read_text().splitlines() if not line.startswith(("#", "x")))
    return sum(int(count or 1) for count, state in re.findall(r"(\d*)(\D)", runs) if state in "ACE")


def compare(path, options, scratch):
    """The outcome, and what to say of it."""
    data = path.read_bytes()

    def life(*flags, data=data):
        return subprocess.run([options.life, *flags], input=data, capture_output=True)

    result = life("-g", str(ROUNDS), "--print", "none", "--no-stats", "--format", "json")
    if result.returncode != 0:
        message = result.stderr.decode().strip()
        is_named = result.returncode == 2 and NAMED_REFUSAL.search(message)
        return ("refused" if is_named else "FAILED"), message
    end = json.loads(result.stdout.splitlines()[-1])
    text = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    is_history = re.search(rb"rule *= *LifeHistory", text)
    theirs = living_history(path, end["round"], options, scratch) if is_history else bgolly(path, end["round"])
    if theirs != end["population"]:
        return "FAILED", f"life has {end['population']}, bgolly {theirs}"
    for form in ["rle", "mc"] if options.files and theirs < 1_000_000 else []:
        written, rewritten = scratch / f"ours.{form}", scratch / f"theirs.{form}"
        written.write_bytes(life("-g", "0", "--format", form).stdout)
        bgolly(written, end["round"], "-o", str(rewritten))
        # `bgolly` drops the position from RLE, so only the runs are compared.
        ours, golly = (life("-g", rounds, "--format", "rle", data=source).stdout.splitlines()[2:]
                       for rounds, source in [(str(ROUNDS), data), ("0", rewritten.read_bytes())])
        if ours != golly:
            return "FAILED", f"bgolly finds other cells in our {form}"
    return "same", str(theirs)


def counts_rule(dice, suffix, most, has_letters):
    """A rule by counts, in one of Golly's spellings and with its terms in any order."""
    def term(count):
        letters = dice.sample(LETTERS[count], dice.randint(0, len(LETTERS[count]))) if has_letters else []
        return str(count) + (dice.choice(["", "-"]) if letters else "") + "".join(letters)

    births, survivals = ("".join(term(count) for count in dice.sample(range(least, most + 1), dice.randint(1, most // 2 + 1)))
                         for least in [1, 0])
    spellings = [f"B{births}/S{survivals}", f"b{births}s{survivals}", f"S{survivals}/B{births}", f"{survivals}/{births}"]
    return dice.choice(spellings) + suffix


def map_rule(dice, cells):
    """A table without B0 on so many cells."""
    size = 2 ** cells // 8
    table = dice.getrandbits(8 * size - 1) & dice.getrandbits(8 * size - 1)
    return "MAP" + base64.b64encode(table.to_bytes(size, "big")).decode().rstrip("=")


FAMILIES = {
    "totalistic": lambda dice: counts_rule(dice, "", 8, False),
    "isotropic": lambda dice: counts_rule(dice, "", 8, True),
    "hexagonal": lambda dice: counts_rule(dice, "H", 6, False),
    "von Neumann": lambda dice: counts_rule(dice, "V", 4, False),
    "MAP": lambda dice: map_rule(dice, 9),
    "hexagonal MAP": lambda dice: map_rule(dice, 7),
    "von Neumann MAP": lambda dice: map_rule(dice, 5),
}


def random_pattern(dice, rule):
    """A soup that fills a random surface, or lies on the plane."""
    w, h, shift = dice.randint(1, 90), dice.randint(1, 40), f"{dice.randint(-20, 100):+}"
    bounds = dice.choice(["", f":P{w},{h}", f":T{w},{h}", f":T{w}{shift},{h}", f":T{w},{h}{shift}", f":K{w}*,{h}", f":K{w},{h}*",
                          f":K{w}*+1,{h}", f":K{w},{h}*+1", f":C{w},{h}", f":S{w}"])
    # Golly misplaces a cell if a negative shift is longer than its edge.
    if "-" in bounds and -int(shift) >= min(w, h):
        return random_pattern(dice, rule)
    h = w if bounds.startswith(":S") else h
    rows = ("".join(dice.choice("bo") for _ in range(w)) for _ in range(h))
    return f"#CXRLE Pos={-(w // 2)},{-(h // 2)}\nx = {w}, y = {h}, rule = {rule}{bounds}\n" + "$\n".join(rows) + "!\n"


def compare_random(pattern, options, scratch):
    """As `compare`. Macrocell keeps the position, so HashLife's cells must also lie in the same place."""
    def life(path, rounds):
        command = [options.life, str(path), "-g", str(rounds), "--format", "rle"]
        position, header, *runs = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
        return position.split()[1], header.split("rule = ")[1], runs

    start = scratch / "start.rle"
    start.write_text(pattern)
    position, rule, runs = life(start, ROUNDS)
    for algorithm, result in [("QuickLife", scratch / "theirs.rle"), ("HashLife", scratch / "theirs.mc")]:
        population = bgolly(start, ROUNDS, "-a", algorithm, "-o", str(result))
        their_rule = re.search(r"(?:rule = |#R )(\S+)", result.read_text())[1]
        their_position, _, their_runs = life(result, 0) if population else (position, rule, ["!"])
        if their_rule != rule:
            return "FAILED", f"life writes {rule}, bgolly {their_rule}"
        if their_runs != runs or algorithm == "HashLife" and their_position != position:
            return "FAILED", f"{algorithm} ends on other cells under {rule}"
    return "same", rule


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"))
    parser.add_argument("--life", default="life", help="default: life on the PATH")
    parser.add_argument("--files", action="store_true", help="check the files that life writes too")
    parser.add_argument("--random", type=int, default=0, metavar="N", help="also play N random rules of each family")
    options = parser.parse_args()
    paths = sorted(path for folder in FOLDERS for path in (options.patterns / folder).rglob("*")
                   if {".rle", ".mc", ".lif", ".mcl"} & set(path.suffixes))
    if not paths:
        parser.error(f"no patterns under {options.patterns}; install Golly, or give --patterns")
    outcomes = Counter()

    def note(name, outcome, remark):
        outcomes[outcome] += 1
        if outcome != "same":
            print(f"{outcome}: {name}: {remark}", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        for path in paths:
            note(path.relative_to(options.patterns), *compare(path, options, Path(scratch)))
        for family, random_rule in FAMILIES.items():
            for seed in range(options.random):
                dice = random.Random(f"{family} {seed}")
                note(f"{family} {seed}", *compare_random(random_pattern(dice, random_rule(dice)), options, Path(scratch)))
    print(f"{outcomes['same']} the same, {outcomes['refused']} refused by name, {outcomes['FAILED']} failed")
    return 1 if outcomes["FAILED"] else 0


if __name__ == "__main__":
    sys.exit(main())

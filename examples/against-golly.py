#!/usr/bin/env python3
"""Plays Golly's Life, Life-Like and HashLife patterns for 100 rounds in `life` and in `bgolly`.

Each must give the same population, or be refused for a rule or surface that `life` names and does
not offer. Gzipped files go to `life` as they are.
With --files, `bgolly` must also find the same cells in the RLE and macrocell that `life` writes.
"""
import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROUNDS = 100
FOLDERS = ["Life", "Life-Like", "HashLife"]
# A rule that is called malformed, or a surface that is called unknown, is one that `life` failed to read.
NAMED_REFUSAL = re.compile(r"the (rule|surface) `[^`]*` (?!is malformed|is unknown;)")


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"))
    parser.add_argument("--life", default="life", help="default: life on the PATH")
    parser.add_argument("--files", action="store_true", help="check the files that life writes too")
    options = parser.parse_args()
    paths = sorted(path for folder in FOLDERS for path in (options.patterns / folder).rglob("*")
                   if {".rle", ".mc", ".lif", ".mcl"} & set(path.suffixes))
    if not paths:
        parser.error(f"no patterns under {options.patterns}; install Golly, or give --patterns")
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for path in paths:
            outcome, remark = compare(path, options, Path(scratch))
            outcomes[outcome] += 1
            if outcome != "same":
                print(f"{outcome}: {path.relative_to(options.patterns)}: {remark}", flush=True)
    print(f"{outcomes['same']} the same, {outcomes['refused']} refused by name, {outcomes['FAILED']} failed")
    return 1 if outcomes["FAILED"] else 0


if __name__ == "__main__":
    sys.exit(main())

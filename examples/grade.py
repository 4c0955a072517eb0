#!/usr/bin/env python3
"""Runs every Life program in a folder on one board, and prints a CSV row for each.

This is `life grade` with one board and without the score; see `life grade --help` for more.
The programs run with your rights. Use a container or a spare account for code that you do not trust.
"""
import argparse
import csv
import signal
import subprocess
import sys
from pathlib import Path

COLUMNS = ["program", "verdict", "round", "mistake", "detail"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="a file, folder or zip for each student")
parser.add_argument("--board", type=Path, default=Path(__file__).with_name("mistakes.board"))
parser.add_argument("--input", type=Path, help="what the programs read, if not just the board")
parser.add_argument("--rounds", type=int, default=1, help="fewer right rounds are incomplete (default 1)")
parser.add_argument("--wrap", action="store_true", help="the edges should wrap")
parser.add_argument("--timeout", type=float, default=5, help="seconds to wait for a round (default 5)")
parser.add_argument("--life", default="life", help="the grader (default: life on the PATH)")
options = parser.parse_args()

command = [options.life, "grade", f"--board={options.board}", f"--input={options.input or options.board}"]
command += [f"--timeout={options.timeout}", "--all-rounds"] + ["--wrap"] * options.wrap
command += [f"--rounds={options.rounds}"] * (options.rounds > 1) + ["--", options.folder]
try:
    grader = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
except OSError as error:
    parser.error(f"{options.life}: {error.strerror}")
# The grader ends the students' programs, and then itself.
for number in (signal.SIGINT, signal.SIGTERM):
    signal.signal(number, lambda *_: grader.terminate())

sys.stdout.reconfigure(encoding="utf-8", newline="", line_buffering=True)
table = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_ALL)
table.writerows(row[:len(COLUMNS)] for row in csv.reader(grader.stdout))
sys.exit(grader.wait())

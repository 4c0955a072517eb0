#!/usr/bin/env python3
"""Runs every Life program in a folder on one board, and prints a CSV row for each.

The programs run with your rights. Use a container or a spare account for code that you do not trust.
"""
import argparse
import csv
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

MOST_OUTPUT = 4 << 20
INTERPRETERS = {".py": [sys.executable], ".sh": ["sh"], ".js": ["node"], ".rb": ["ruby"],
                ".java": ["java"], ".jar": ["java", "-jar"]}


def stop(process):
    """Ends a program and all that it started."""
    try:
        if os.name == "posix":
            os.killpg(process.pid, signal.SIGKILL)
        else:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    except (ProcessLookupError, PermissionError):
        pass


def run(program, feed, seconds):
    """What the program printed, and the verdict and detail of its failure, if it failed."""
    chunks = []

    def collect():
        size = 0
        while size <= MOST_OUTPUT and (chunk := os.read(process.stdout.fileno(), 1 << 16)):
            chunks.append(chunk)
            size += len(chunk)
        if size > MOST_OUTPUT:
            stop(process)

    if program.is_dir():
        return b"", ("not-run", "a folder")
    if program.suffix.lower() not in INTERPRETERS and not os.access(program, os.X_OK):
        return b"", ("not-run", "neither executable nor a known kind of script")
    command = [*INTERPRETERS.get(program.suffix.lower(), []), str(program.resolve())]
    with feed.open("rb") as stdin, tempfile.TemporaryDirectory() as scratch:
        try:
            process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                       cwd=scratch, start_new_session=True)
        except OSError as error:
            return b"", ("not-run", error.strerror)
        reader = threading.Thread(target=collect, daemon=True)
        reader.start()
        try:
            code = process.wait(seconds)
        except subprocess.TimeoutExpired:
            code = None
        stop(process)
        process.wait()
        reader.join(seconds)
    printed = b"".join(chunks)
    if len(printed) > MOST_OUTPUT:
        return printed, ("endless-output", f"more than {MOST_OUTPUT >> 20} MiB")
    if code is None:
        return printed, ("timeout", f"still running after {seconds:g} s")
    if code != 0:
        return printed, ("crash", f"signal {-code}" if code < 0 else f"exit code {code}")
    return printed, None


def check(printed, options):
    command = [options.life, "check", "--format", "json", "--board", str(options.board)]
    command += ["--wrap"] * options.wrap + ["-g", str(options.rounds)] * (options.rounds > 1)
    return subprocess.run(command, input=printed, capture_output=True, timeout=60)


def grade(program, options):
    """The verdict, round, mistake and detail."""
    printed, failure = run(program, options.input or options.board, options.timeout)
    if not failure:
        return judge(printed, options)
    # What a program printed before it failed may still deserve marks.
    verdict, last_round, mistake, _ = judge(printed, options) if failure[0] in ("crash", "timeout") else ("unreadable",) * 4
    if verdict == "unreadable":
        return failure[0], "", "", failure[1]
    return failure[0], last_round, mistake, f"{failure[1]}; its output until then is {verdict}"


def judge(printed, options):
    try:
        result = check(printed, options)
    except subprocess.TimeoutExpired:
        return "unreadable", "", "", "its round numbers are too far apart to check"
    if result.returncode not in (0, 1):
        return "unreadable", "", "", result.stderr.decode(errors="replace").strip().splitlines()[-1]
    verdict = json.loads(result.stdout)
    if verdict["verdict"] == "wrong":
        return "wrong", verdict["round"], verdict["mistake"] or "", f"wrong cells: {len(verdict['cells'])}"
    if verdict["verdict"] == "incomplete":
        return "incomplete", verdict["rounds"], "", f"expected {options.rounds} rounds"
    return "right", verdict["rounds"], "", ""


def as_text(value):
    """A field that a terminal will not obey and a spreadsheet will not take for a formula."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(value))
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="executables, or files ending in " + ", ".join(INTERPRETERS))
    parser.add_argument("--board", type=Path, default=Path(__file__).with_name("mistakes.board"))
    parser.add_argument("--input", type=Path, help="what the programs read, if not just the board")
    parser.add_argument("--rounds", type=int, default=1, help="fewer right rounds are incomplete (default 1)")
    parser.add_argument("--wrap", action="store_true", help="the edges should wrap")
    parser.add_argument("--timeout", type=float, default=5, help="seconds for each program (default 5)")
    parser.add_argument("--life", default="life", help="the checker (default: life on the PATH)")
    options = parser.parse_args()
    # A fault in the teacher's own files must not turn into a row for every student.
    try:
        programs = sorted(path for path in options.folder.iterdir() if not path.name.startswith("."))
        (options.input or options.board).open("rb").close()
        trial = check(b"", options).stderr.decode(errors="replace")
    except OSError as error:
        parser.error(f"{error.filename}: {error.strerror}")
    if "life: --board" in trial and "no frames" not in trial:
        parser.error(trial.strip())
    sys.stdout.reconfigure(encoding="utf-8", newline="")
    # Every text field is quoted, so a spreadsheet that splits at semicolons cannot start a new one.
    table = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_ALL)
    table.writerow(["program", "verdict", "round", "mistake", "detail"])
    for program in programs:
        table.writerow(map(as_text, [program.name, *grade(program, options)]))
        sys.stdout.flush()


if __name__ == "__main__":
    main()

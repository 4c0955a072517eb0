#!/usr/bin/env python3
# python3 examples/bot.py --seed 1 --size 20
"""A spider that plays through pipes. Replace `choose` with your own search.

The arguments go to `spider`, which must be on the PATH or named in $SPIDER.
"""
import json
import os
import subprocess
import sys

MOVES = {"NNW": (-2, -1), "NNE": (-2, 1), "WNW": (-1, -2), "ENE": (-1, 2), "W": (0, -1),
         "E": (0, 1), "SW": (1, -1), "S": (1, 0), "SE": (1, 1)}
HEADINGS = {"N": (-1, 0), "NE": (-1, 1), "E": (0, 1), "SE": (1, 1),
            "S": (1, 0), "SW": (1, -1), "W": (0, -1), "NW": (-1, -1)}


def choose(game, state):
    """The first move of a shortest catch, by breadth-first search, or else any safe move."""
    def on_board(square):
        return 0 <= square[0] < game["rows"] and 0 <= square[1] < game["cols"]

    def landings(row, col):
        squares = ((move, (row + down, col + right)) for move, (down, right) in MOVES.items())
        return [(move, square) for move, square in squares if on_board(square)]

    def ants_after(turns):
        far = turns * game["ant_speed"]
        squares = ((ant["row"] + HEADINGS[ant["heading"]][0] * far,
                    ant["col"] + HEADINGS[ant["heading"]][1] * far) for ant in state["ants"])
        return list(filter(on_board, squares))

    safe = landings(state["row"], state["col"])
    first_move, turns = {square: move for move, square in safe}, 1
    while ants := ants_after(turns):
        for ant in ants:
            if ant in first_move:
                return first_move[ant]
        first_move = {square: move for old, move in first_move.items() for _, square in landings(*old)}
        turns += 1
    return safe[0][0]


def main():
    arguments = sys.argv[1:] or ["--seed", "1"]
    # A person's random game has no end of its own.
    if not any(argument.startswith("--ants") for argument in arguments):
        arguments += ["--ants", "20"]
    # With --search, the caller says which seat is the bot's.
    if not any(argument.startswith(("--search", "--player")) for argument in arguments):
        arguments += ["--search", "human"]
    command = [os.environ.get("SPIDER", "spider"), "--format", "json", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as spider:
        # `play` ends the scenario, where `spider` waits for one.
        if not any(argument.startswith(("--seed", "--size")) or os.path.isfile(argument) for argument in arguments):
            print("play", file=spider.stdin, flush=True)
        for event in map(json.loads, spider.stdout):
            if event["event"] == "start":
                game = event
            elif event["event"] == "await":
                print(choose(game, event), file=spider.stdin, flush=True)
            elif event["event"] == "end":
                print(f"Caught {event['eaten']} of {event['catchable']} catchable ants, {event['in_par']} in par")
                if len(event["scores"]) > 1:
                    print("Scores:", *event["scores"])
    return spider.returncode


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""A bot that walks to the exit and never steps on a watched tile: bot.py PROGRAM LEVEL

With no arguments it plays on its own input and output, for `sim --bot-command`.
"""

import json
import subprocess
import sys
from collections import deque
from collections.abc import Iterable
from typing import IO, Any

STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


def choose(state: dict[str, Any]) -> str:
    """The first step to the nearest relic, else to the unknown, else to the exit."""
    tiles = {(x, y): glyph for y, row in enumerate(state["view"]["map"]) for x, glyph in enumerate(row)}
    avoid = {(x, y) for x, y, _ in state["view"]["watched"]}
    start = (state["player"]["pos"][0], state["player"]["pos"][1])
    first_steps: dict[str, str] = {}
    queue, seen = deque([(start, "")]), {start}
    while queue:
        (x, y), first = queue.popleft()
        first_steps.setdefault(tiles[x, y], first)
        for word, (dx, dy) in STEPS.items():
            tile = (x + dx, y + dy)
            if tiles[x, y] != " " and tile not in seen | avoid and tiles.get(tile, "#") not in "#=":
                seen.add(tile)
                queue.append((tile, first or word))
    return next((first_steps[goal] for goal in "* >" if goal in first_steps), "wait")


def play(lines: Iterable[str], answers: IO[str]) -> str:
    for line in lines:
        state = json.loads(line)
        if state["outcome"] != "playing" or state["turn"] == 1000:
            return f"{state['outcome']} on turn {state['turn']}"
        print("wait" if "refused" in state else choose(state), file=answers, flush=True)
    return "cut short"


if len(sys.argv) == 1:
    play(sys.stdin, sys.stdout)
else:
    command = [sys.argv[1], "trace", sys.argv[2], "--fair", "--moves", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        assert game.stdin and game.stdout
        print(play(game.stdout, game.stdin))

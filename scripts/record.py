#!/usr/bin/env python3
"""Solves lessons with the release build, records the wins and sets par: record.py [LESSON…]

MOVES gives the win in the solver's place, and LASTKNOWN another build.
"""

import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAME = os.environ.get("LASTKNOWN", str(ROOT / "target/release/lastknown"))
# The solver never hesitates, so par leaves a person some room.
SLACK = 1.15


def game(*arguments: str) -> str:
    return subprocess.check_output([GAME, *arguments], text=True)


def record(level: Path) -> None:
    # A lesson's own idea is not always the solver's, so a win can be given by hand.
    moves = os.environ.get("MOVES") or game("solve", str(level))
    turns = game("trace", str(level), "--moves", moves).splitlines()[1:]
    lines = [f"{word} {json.loads(turn)['hash']}\n" for word, turn in zip(moves.split(), turns)]
    (ROOT / "tests/recordings" / f"{level.stem}.txt").write_text("".join(lines))
    text = re.sub(r"(?m)^par = .*\n", "", level.read_text())
    level.write_text(re.sub(r"(?m)^(brief = .*\n)", rf"\1par = {math.ceil(len(lines) * SLACK)}\n", text))


if __name__ == "__main__":
    for path in sorted([*ROOT.glob("levels/*.toml"), *ROOT.glob("packs/ghosts/ghost-*.toml")]):
        if path.stem in sys.argv[1:] or len(sys.argv) == 1:
            record(path)

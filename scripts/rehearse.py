#!/usr/bin/env python3
"""Plays the game under Valgrind, and prints the symbols of the functions that ran, for `link-by-use`.

Those that the first frame needs come first, then those of play, and then those of the menu and the career.
"""

import random
import re
import signal
import subprocess
import tempfile
from pathlib import Path

from measure import GAME, wander
from pseudo_terminal import Terminal


def functions_run(arguments: list[str], first_words: bytes, keys: list[bytes]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        valgrind = ["valgrind", "-q", "--tool=callgrind", "--demangle=no", "--compress-strings=no", "--separate-recs=1"]
        command = [*valgrind, f"--callgrind-out-file={profile}", GAME, *arguments]
        game = Terminal(command, {"XDG_DATA_HOME": folder, "HOME": folder})
        game.await_text(first_words)
        for key in keys:
            game.type(key)
            game.read(0.5, 0.05)
        game.end(signal.SIGHUP)
        return re.findall(r"^fn=(\S+)$", profile.read_text(), re.MULTILINE)


def main() -> None:
    starting, playing = [], []
    with tempfile.TemporaryDirectory() as folder:
        level = Path(folder, "job.toml")
        for tier in range(1, 7):
            level.write_bytes(subprocess.check_output([GAME, "generate", "--seed", "100", "--tier", str(tier)]))
            looking = [b"]", b"\t", b"\t", b"m", b"\x1b", b"$", b"\x1b", b"*", b".", b"\r", b"\x1b"]
            starting += functions_run(["play", str(level)], b"Turn", [])
            playing += functions_run(["play", str(level)], b"Turn", looking + wander(level, random.Random(tier)))
    choosing = functions_run([], b"Career", [b"j", b"k", b"\r", b"\r", b"l", b"j"])
    print("\n".join(dict.fromkeys(starting + playing + choosing)))


if __name__ == "__main__":
    main()

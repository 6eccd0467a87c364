#!/usr/bin/env python3
"""Plays the game much as a player does, so that `build-static` can learn which of its code is used most."""

import random
import signal
import subprocess
import tempfile
from pathlib import Path

from measure import GAME, wander
from pseudo_terminal import Terminal


def play(arguments: list[str], first_words: bytes, keys: list[bytes], folder: str) -> None:
    game = Terminal([GAME, *arguments], {"XDG_DATA_HOME": folder, "HOME": folder})
    game.await_text(first_words)
    for key in keys:
        game.type(key)
        game.read(0.2, 0.02)
    game.end(signal.SIGHUP)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for tier in range(1, 7):
            level = Path(folder, f"job-{tier}.toml")
            level.write_bytes(subprocess.check_output([GAME, "generate", "--seed", "100", "--tier", str(tier)]))
            looking = [b"]", b"\t", b"m", b"\x1b", b"$", b"\x1b", b"*", b".", b"\r", b"\x1b"]
            play(["play", str(level)], b"Turn", looking + wander(level, random.Random(tier)), folder)
        play(["resume"], b"HP", [b"."], folder)
        play([], b"Career", [b"j", b"k", b"\r", b"\r", b"l", b"j"], folder)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measures the release build from outside, on Linux: measure.py terminal|jobs|kills|keys|loading|scripts|sim"""

import json
import os
import random
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from pseudo_terminal import Terminal

ROOT = Path(__file__).resolve().parent.parent
GAME = os.environ.get("LASTKNOWN", str(ROOT / "target/release/lastknown"))
KEYS_OF_STEP = {"n": [b"k", b"\x1b[A"], "e": [b"l", b"\x1b[C"], "s": [b"j", b"\x1b[B"], "w": [b"h", b"\x1b[D"]}


@dataclass
class Timings:
    key_ms: list[float] = field(default_factory=list)
    key_bytes: list[float] = field(default_factory=list)
    first_frame_ms: list[float] = field(default_factory=list)
    resident_mb: list[float] = field(default_factory=list)
    idle_cpu_ms_a_second: list[float] = field(default_factory=list)

    def open(self, game: Terminal, first_words: bytes, opening: list[bytes]) -> Terminal:
        self.first_frame_ms.append(1e3 * game.await_text(first_words))
        for key in opening:
            game.read(0.4, 0.4)
            game.type(key)
        game.read(0.4, 0.4)
        return game

    def press(self, game: Terminal, key: bytes) -> None:
        game.type(key)
        frame = game.read(0.2, 0.01)
        # The game asks before a blow that can do no good. The frame that is timed is the one after the answer.
        if b"same?" in frame.text:
            game.type(b"y")
            frame = game.read(0.2, 0.01)
        # Whatever moves on the screen afterwards keeps no key waiting.
        if re.search(b"(?i)-more-", frame.text + game.read(0.03, 0.05).text):
            game.type(b" ")
            game.read(0.2, 0.05)
        # A player who has died, or cannot step that way, draws next to nothing.
        elif len(frame.text) > 30:
            self.key_ms.append(1e3 * frame.seconds)
            self.key_bytes.append(len(frame.text))

    def close(self, game: Terminal) -> None:
        game.read(1, 1)
        before = game.cpu_seconds()
        time.sleep(1)
        self.idle_cpu_ms_a_second.append(1e3 * (game.cpu_seconds() - before))
        self.resident_mb.append(game.resident_mb())
        # NetHack allows ten games at once, and one that is killed outright keeps its place.
        game.end(signal.SIGHUP)


def wander(level: Path, dice: random.Random) -> list[bytes]:
    """The keys of 100 steps that the rules allow. Letters and arrows take turns, or a key would count as held."""
    steps = [step for _ in range(400) for step in [dice.choice("nesw")] * 4]
    command = [GAME, "trace", str(level), "--fair", "--moves", "-"]
    answers = subprocess.run(command, input="\n".join(steps), capture_output=True, text=True, check=True).stdout
    played = zip(steps, answers.splitlines()[1:])
    allowed = [step for step, answer in played if "refused" not in json.loads(answer)][:100]
    return [KEYS_OF_STEP[step][turn % 2] for turn, step in enumerate(allowed)]


def terminal(folder: Path) -> None:
    """Seven rounds, beside Boohu and NetHack. Each has a new job, as it has new dungeons of theirs."""
    job, boohu, nethack = Timings(), Timings(), Timings()
    level, pacing = folder / "job.toml", [b"h", b"l"] * 50
    for seed in range(1, 8):
        text = subprocess.check_output([GAME, "generate", "--seed", str(seed), "--tier", "6"], text=True)
        # The thief must outlast the round, however often the watch finds them.
        level.write_text(text.replace("\n[player]\n", "\n[player]\nhp = 999\n", 1))
        fresh = {"XDG_DATA_HOME": tempfile.mkdtemp(dir=folder), "HOME": str(folder), "NETHACKOPTIONS": "time,color"}
        moves = wander(level, random.Random(seed))
        command = ["nethack-console", "-u", f"bench{os.getpid()}x{seed}"]
        # A start is short and uneven, so this game and Boohu are started four more times.
        for _ in range(4):
            for timings, start, words in [(job, [GAME, "play", str(level)], b"Turn"), (boohu, ["boohu"], b"continue")]:
                game = Terminal(start, fresh | {"XDG_DATA_HOME": tempfile.mkdtemp(dir=folder)})
                timings.open(game, words, []).end(signal.SIGHUP)
        games = [
            (job, job.open(Terminal([GAME, "play", str(level)], fresh), b"Turn", []), moves),
            (boohu, boohu.open(Terminal(["boohu"], fresh), b"continue", [b" "]), pacing),
            (nethack, nethack.open(Terminal(command, fresh), b"Shall I", [b"y", b"y", b"\x1b", b"\x1b"]), pacing),
        ]
        # The games take turns key by key, so that a slow spell of the machine slows them all alike. The order is
        # shuffled, so that no game always follows the same one.
        for turn in range(len(moves)):
            for timings, game, keys in random.sample(games, len(games)):
                timings.press(game, keys[turn])
        for timings, game, _ in games:
            timings.close(game)
    for name, timings in [("a tier 6 job", job), ("Boohu", boohu), ("NetHack", nethack)]:
        p99 = statistics.quantiles(timings.key_ms, n=100)[-1]
        print(f"{name}, {len(timings.key_ms)} keys: {p99:.2f} ms at the 99th percentile; the medians are")
        for figure, values in vars(timings).items():
            print(f"  {figure:<22}{statistics.median(values):8.2f}")


def spread(seconds: list[float]) -> str:
    p99 = sorted(seconds)[len(seconds) * 99 // 100 - 1]
    return f"{statistics.median(seconds):.2f} s at the median, {p99:.2f} s at the 99th percentile, {max(seconds):.2f} s at most"


def jobs(_folder: Path) -> None:
    """How long a job takes to make, with the solver's proof."""
    every_tier: list[float] = []
    for tier in "123456":
        seconds = []
        for seed in range(100):
            began = time.monotonic()
            subprocess.run([GAME, "generate", "--seed", str(seed), "--tier", tier], capture_output=True, check=True)
            seconds.append(time.monotonic() - began)
        print(f"tier {tier}: {spread(seconds)}")
        every_tier += seconds
    print(f"all: {spread(every_tier)}")


def kill_once(folder: Path, dice: random.Random) -> float:
    """Plays until a random moment, kills the game, and returns the seconds of play that its save lacks."""
    saves = tempfile.mkdtemp(dir=folder)
    game = Terminal([GAME, "--saves", saves, "play", "first-steps"], {})
    game.await_text(b"Turn")
    pressed_at = [time.monotonic()]
    end = pressed_at[0] + dice.uniform(0.4, 1.6)
    while time.monotonic() < end:
        game.type(b".")
        pressed_at.append(time.monotonic())
        time.sleep(dice.uniform(0, 0.02))
        game.read(0, 0)
    killed_at = time.monotonic()
    game.end(signal.SIGKILL)
    turn = json.loads(subprocess.check_output([GAME, "trace", "--resume", f"{saves}/first-steps.save"]))["turn"]
    return killed_at - pressed_at[turn + 1] if turn + 1 < len(pressed_at) else 0.0


def kills(folder: Path) -> None:
    dice = random.Random(1)
    losses = [kill_once(folder, dice) for _ in range(200)]
    print(f"{len(losses)} kills, and every save opened; the most that one lacked was {max(losses):.2f} s")
    sys.exit(max(losses) > 1)


def keys(folder: Path) -> None:
    """Random keys in careers, the menu and a pack of scripts. Each bout ends in a kill, and the next goes on from there."""
    dice = random.Random(1)
    named = [b"\r", b"\t", b"\x1b[A", b"\x1b[B", b"\x1b[C", b"\x1b[D", b"\x1b[F", b"\x1b[3~"]
    choices = [bytes([code]) for code in range(32, 127) if code != ord("q")] + 4 * named + 8 * [b"\r", b"o", b"*", b">", b"y"]
    pressed = 0
    for bout in range(200):
        saves = folder / str(bout // 20)
        opening = [["career"], ["career"], [], ["play", str(ROOT / "packs/ghosts")]][bout % 4]
        game = Terminal([GAME, "--saves", str(saves), *opening], {"HOME": str(folder)})
        screens, end = game.read(5, 0.02).text, time.monotonic() + dice.uniform(0.1, 2)
        while time.monotonic() < end and game.process.poll() is None:
            game.type(dice.choice(choices))
            screens, pressed = screens + game.read(0.004, 0.001).text, pressed + 1
        if game.process.poll() not in (None, 0) or b"panicked" in screens:
            sys.exit(f"bout {bout} failed: {screens[-500:]!r}")
        game.end(signal.SIGKILL)
        for save in saves.glob("*.save"):
            opened = subprocess.run([GAME, "trace", "--resume", str(save)], capture_output=True, text=True, check=False)
            # Such a save has opened, but has no turn to trace.
            if opened.returncode != 0 and "between jobs" not in opened.stderr:
                sys.exit(f"after bout {bout}: {opened.stderr}")
    print(f"{pressed} keys and 200 kills: nothing failed, and every save opened")


def cost(*arguments: str) -> tuple[float, float]:
    """The least seconds and megabytes of three runs."""
    runs = []
    for _ in range(3):
        began = time.monotonic()
        # A child's own peak would count this script's memory too, so `time` starts it.
        told = subprocess.run(["time", "-f", "peak %M", GAME, *arguments], capture_output=True, text=True, check=False)
        runs.append((time.monotonic() - began, int(re.findall(r"peak (\d+)", told.stderr)[-1]) / 1024))
    return min(runs)


def loading(folder: Path) -> None:
    costs = []
    for side in [640, 2024]:
        rows = [bytearray(b"#" if x % 16 == 0 and y % 4 else b".")[0] for y in range(4) for x in range(side)]
        lines = [bytearray(rows[y % 4 * side : (y % 4 + 1) * side]) for y in range(side)]
        for line in lines[17::16]:
            line[5::16] = b"g" * len(line[5::16])
        lines[0][:2] = b"@>"
        (folder / "level").write_bytes(b"\n".join(lines))
        costs.append(cost("check", str(folder / "level")))
        print(f"check, {side}×{side}: {costs[-1][0]:.2f} s, {costs[-1][1]:.0f} MB")
    print(f"ten times the level: {costs[1][0] / costs[0][0]:.1f} times the time, {costs[1][1] / costs[0][1]:.1f} the memory")
    worst = {"one row": b"#" * (16 << 20), "errors": b"%@\t\xc3\xa9." * 300 + b"\n", "a list": b"map = [" + b"1," * 8_000_000 + b"]"}
    worst["tables"] = b"map = [" + b"{a=1}," * 399_000 + b"]"
    for name, contents in {**worst, "errors": worst["errors"] * 2000}.items():
        (folder / "level").write_bytes(contents)
        print("refusing {}: {:.2f} s, {:.0f} MB".format(name, *cost("check", str(folder / "level"))))


def scripts(folder: Path) -> None:
    """Ten turns of the costliest scripts, with 40 monsters and with the most that a level may have."""
    long_list = "let l = [here]; for i in 0..9 { l += l; } "
    worst = {
        "copying a list": long_list + "loop { let m = l; }",
        "searching a list": long_list + "loop { place(0, 0) in l; }",
        "line of sight": "loop { map.can_see(here, here + place(31, 0)); }",
        "notes": "notes.p = []; for i in 0..98 { notes.p.push(here); } loop { notes.p = notes.p; }",
        "marks and shouts": 'for i in 0..45 { mark(here, allies.len()); } shout(here); stand("")',
    }
    for name, script in worst.items():
        for monsters, width in [(40, 40), (400, 400)]:
            rows = ["@#".ljust(width, "."), "#" * width, *["." * width] * 99, "g" * monsters, *["." * width] * 99]
            text = "map = '''\n{}>'''\nscripts.m = '''{}'''\nlegend.g.routines = 'm'".format("\n".join(rows), script)
            (folder / "level").write_text(text)
            seconds, megabytes = cost("trace", str(folder / "level"), "--moves", "wait " * 10)
            print(f"{name}, {monsters} monsters: {seconds / 10:.2f} s a turn, {megabytes:.0f} MB")


def sim(_folder: Path) -> None:
    """The two take turns, and each counts at its best, since a busy machine only ever adds time."""
    rounds = [[cost("sim", "shadow", "--seeds", "0..40", "--threads", threads)[0] for threads in "12"] for _ in range(5)]
    one, two = map(min, zip(*rounds))
    print(f"one core {one:.2f} s, two {two:.2f} s: {one / two:.2f} times")


if __name__ == "__main__":
    sections: dict[str, Callable[[Path], None]] = {it.__name__: it for it in [terminal, jobs, kills, keys, loading, scripts, sim]}
    if len(sys.argv) != 2 or sys.argv[1] not in sections:
        sys.exit(__doc__)
    scratch = Path(tempfile.mkdtemp())
    try:
        sections[sys.argv[1]](scratch)
    finally:
        shutil.rmtree(scratch)

#!/usr/bin/env python3
"""Measures the release build from outside, on Linux: measure.py terminal|jobs|kills|loading|sim"""

import json
import os
import pty
import random
import re
import select
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAME = os.environ.get("LASTKNOWN", str(ROOT / "target/release/lastknown"))
PTYBENCH = os.environ.get("PTYBENCH", str(ROOT.parent / "shared/tools/ptybench.py"))


def terminal(folder: Path) -> None:
    """Seven rounds, beside Boohu and NetHack. Each round has a new heist, as it has new dungeons of theirs."""
    runs: dict[str, list[dict[str, float]]] = {"lesson": [], "heist": [], "boohu": [], "nethack": []}
    environment = {**os.environ, "PATH": os.environ["PATH"] + ":/usr/games"}
    for seed in range(1, 8):
        heist = folder / "heist.toml"
        heist.write_bytes(subprocess.check_output([GAME, "generate", "--seed", str(seed)]))
        for name, kept in runs.items():
            fresh = tempfile.mkdtemp(dir=folder)
            # The peers start through `env`, so this game does too.
            ours = ["--ready", "Turn", "--", "env", f"LASTKNOWN_SAVES={fresh}", GAME, "play"]
            arguments = {
                "lesson": [*ours, "first-steps"],
                "heist": [*ours, str(heist)],
                "boohu": ["--ready", "continue", "--start", " ", "--", "env", f"XDG_DATA_HOME={fresh}", "boohu"],
                "nethack": ["--ready", "Shall I", "--start", r"y,y,\x1b,\x1b", "--", "env", "NETHACKOPTIONS=time,color"]
                + ["nethack-console", "-u", f"bench{os.getpid()}x{seed}"],
            }[name]
            # NetHack allows ten games at once, and one that is killed keeps its place.
            command = [sys.executable, PTYBENCH, "--idle", "1", *(["--hup"] if name == "nethack" else []), *arguments]
            done = subprocess.run(command, env=environment, capture_output=True, check=False)
            run = json.loads(done.stdout.splitlines()[-1]) if done.returncode == 0 else {}
            # A game whose player has died, or cannot step that way, draws next to nothing.
            if run.get("timed", 0) > 50 and run["bytes_median"] > 30:
                kept.append(run)
    for name, kept in runs.items():
        print(f"{name}, {len(kept)} runs: the median, and the range")
        for figure in ["ms_median", "first_frame_ms", "bytes_median", "rss_mb", "idle_cpu_pct"]:
            if values := [run[figure] for run in kept]:
                print(f"  {figure:<15}{statistics.median(values):8.2f}  {min(values)} to {max(values)}")


def jobs(_folder: Path) -> None:
    """How long a job takes to make, with the solver's proof."""
    for tier in "123456":
        seconds = []
        for seed in range(100):
            began = time.monotonic()
            subprocess.run([GAME, "generate", "--seed", str(seed), "--tier", tier], capture_output=True, check=True)
            seconds.append(time.monotonic() - began)
        median, (*_, p99, most) = statistics.median(seconds), sorted(seconds)
        print(f"tier {tier}: {median:.2f} s at the median, {p99:.2f} s at the 99th percentile, {most:.2f} s at most")


def kill_once(folder: Path, dice: random.Random) -> float:
    """Plays until a random moment, kills the game, and returns the seconds of play that its save lacks."""
    saves = tempfile.mkdtemp(dir=folder)
    pid, terminal_fd = pty.fork()
    if pid == 0:
        os.execve(GAME, [GAME, "--saves", saves, "play", "first-steps"], {"TERM": "xterm"})
    screen = b""
    while b"Turn" not in screen:
        screen += os.read(terminal_fd, 65536)
    pressed_at = [time.monotonic()]
    end = pressed_at[0] + dice.uniform(0.4, 1.6)
    while time.monotonic() < end:
        os.write(terminal_fd, b".")
        pressed_at.append(time.monotonic())
        time.sleep(dice.uniform(0, 0.02))
        while select.select([terminal_fd], [], [], 0)[0]:
            os.read(terminal_fd, 65536)
    os.kill(pid, signal.SIGKILL)
    killed_at = time.monotonic()
    os.waitpid(pid, 0)
    os.close(terminal_fd)
    turn = json.loads(subprocess.check_output([GAME, "trace", "--resume", f"{saves}/first-steps.save"]))["turn"]
    return killed_at - pressed_at[turn + 1] if turn + 1 < len(pressed_at) else 0.0


def kills(folder: Path) -> None:
    dice = random.Random(1)
    losses = [kill_once(folder, dice) for _ in range(200)]
    print(f"{len(losses)} kills, and every save opened; the most that one lacked was {max(losses):.2f} s")
    sys.exit(max(losses) > 1)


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


def sim(_folder: Path) -> None:
    """The two take turns, and each counts at its best, since a busy machine only ever adds time."""
    rounds = [[cost("sim", "counting-house", "--seeds", "0..100", "--threads", threads)[0] for threads in "12"] for _ in range(5)]
    one, two = map(min, zip(*rounds))
    print(f"one core {one:.2f} s, two {two:.2f} s: {one / two:.2f} times")


if __name__ == "__main__":
    sections: dict[str, Callable[[Path], None]] = {it.__name__: it for it in [terminal, jobs, kills, loading, sim]}
    if len(sys.argv) != 2 or sys.argv[1] not in sections:
        sys.exit(__doc__)
    scratch = Path(tempfile.mkdtemp())
    try:
        sections[sys.argv[1]](scratch)
    finally:
        shutil.rmtree(scratch)

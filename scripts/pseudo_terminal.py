"""Runs a program in an 80×24 pseudo-terminal on Linux, types to it, and times what it draws."""

import os
import select
import signal
import subprocess
import termios
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Output:
    text: bytes
    seconds: float
    """From the key, or from the program's start, to the last byte."""


class Terminal:
    def __init__(self, command: list[str], variables: dict[str, str]) -> None:
        self.ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        environment = {"PATH": os.environ["PATH"] + ":/usr/games", "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.asked_at = time.perf_counter()
        # `setsid` makes this the program's own terminal, which it opens as /dev/tty.
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command], stdin=theirs, stdout=theirs, stderr=theirs, env=environment | variables
        )
        os.close(theirs)

    def type(self, keys: bytes) -> None:
        self.asked_at = time.perf_counter()
        os.write(self.ours, keys)

    def read(self, patience: float, silence: float) -> Output:
        """Waits so long for a first byte, and reads until the program has been silent so long."""
        output = Output(b"", 0)
        while select.select([self.ours], [], [], silence if output.text else patience)[0]:
            try:
                output.text += os.read(self.ours, 65536)
            except OSError:  # It has ended.
                break
            output.seconds = time.perf_counter() - self.asked_at
        return output

    def await_text(self, wanted: bytes) -> float:
        """The seconds until the frame that has it is whole."""
        seen = b""
        while wanted not in seen:
            output = self.read(20, 0.01)
            if not output.text:
                raise TimeoutError(f"no {wanted!r} in {seen[-300:]!r}")
            seen += output.text
        return output.seconds

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def resident_mb(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def end(self, by: signal.Signals) -> None:
        self.process.send_signal(by)
        self.read(0.2, 0.2)
        os.close(self.ours)
        self.process.wait(10)

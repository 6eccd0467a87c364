#!/usr/bin/env python3
"""Checks `route` against published lengths: check_routes.py PROGRAM FOLDER [EVERY_NTH_ROW]"""

import subprocess
import sys
import tempfile
from pathlib import Path


def wrong_rows(program: str, scenario: Path, every: int) -> int:
    rows = [row for row in scenario.read_text().splitlines()[1:] if row.strip()][::every]
    with tempfile.NamedTemporaryFile("w") as sample:
        sample.write("\n".join(rows))
        sample.flush()
        lengths = subprocess.check_output([program, "route", scenario.with_suffix(""), "--scen", sample.name], text=True).split()
    pairs = zip(lengths, rows, strict=True)
    wrong = sum(length == "none" or abs(float(length) - float(row.split()[-1])) > 0.0001 for length, row in pairs)
    print(f"{scenario.name}: {len(rows)} rows, {wrong} wrong")
    return wrong


if __name__ == "__main__":
    nth = int(sys.argv[3]) if len(sys.argv) > 3 else 1
    results = [wrong_rows(sys.argv[1], path, nth) for path in sorted(Path(sys.argv[2]).glob("*.scen"))]
    sys.exit(not results or any(results))

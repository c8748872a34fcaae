"""Tap to last screen at 1, 20 and 100 tables, beside the floor; then a long game and a big club."""

import argparse
import asyncio
import json
import resource
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from . import hall

Figures = dict[str, float]
SECONDS = {1: 60, 20: 20, 100: 24}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("--runs", type=int, choices=range(1, 21), default=3, metavar="1-20")
    parser.add_argument("--tables", type=int, nargs="+", choices=SECONDS, help="only these")
    parser.add_argument("--seconds", type=float, help="of play in each run")
    return parser


def _show(title: str, figures: Figures) -> None:
    print(f"{title}:", "  ".join(f"{k} {round(v, 2):g}" for k, v in figures.items()), flush=True)


def _summary(runs: list[Figures]) -> Figures:
    """Medians; but a move lost in any run is lost."""
    return {
        name: round((sum if name == "lost" else median)([run[name] for run in runs]), 2)
        for name in runs[0]
    }


def main() -> None:
    options = _parser().parse_args()
    # A hundred tables hold more sockets than a shell usually allows. The servers inherit this.
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    results: dict[str, Any] = {}
    for size in options.tables or SECONDS:
        runs = []
        for number in range(1, options.runs + 1):
            with tempfile.TemporaryDirectory() as folder:
                seconds = options.seconds or SECONDS[size]
                runs.append(asyncio.run(hall.run(Path(folder), size, seconds, Random(number))))
            _show(f"{size} at once, run {number}", runs[-1])
        results[str(size)] = _summary(runs)
    print(json.dumps(results))


main()

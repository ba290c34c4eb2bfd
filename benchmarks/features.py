"""Times each feature through each interface, on generated inputs of three sizes."""

import csv
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple
from xml.etree.ElementTree import ElementTree

import click

from benchmarks.fault_trees import SYMPROB, generated
from benchmarks.figures import number, time_text
from benchmarks.networks import tree
from benchmarks.processes import PROGRAMS, Measurement, Stopwatch
from benchmarks.triage import triage
from benchmarks.words import ICD203, Variant

SIZES = 20, 200, 2000
BUDGET = "5"
_IN_THE_PACK = {"query", "explain", "check", "ask", "verify"}


class Input(NamedTuple):
    file: Path
    query: str = ""
    rival: str = ""
    """An event to set against `query`."""


def _tree(variant: Variant) -> Callable[[Path, int, Random], Input]:
    def written(path: Path, size: int, random: Random) -> Input:
        model = tree(size, random)
        query, rival, *_ = model.nearby_queries()
        path.write_text(model.fact_base(variant) + "observed(x2).\n")
        return Input(path, query, rival)

    return written


def _ranks(path: Path, size: int, random: Random) -> Input:
    made = _tree(Variant.SYMBOLIC)(path, size, random)
    text = path.read_text().replace("scale(l7)", "scale(ranks)")
    path.write_text(re.sub(r"\bv(\d)\b", lambda degree: str(int(degree[1]) - 4), text))
    return made


def _sources(path: Path, size: int, random: Random) -> Input:
    made = _tree(Variant.BANDED)(path, size, random)

    def two_views(judgement: re.Match[str]) -> str:
        second = f"cert({judgement[1]}, {random.choice(list(ICD203))})"
        return f"by(desk_a, {judgement[0]}). by(desk_b, {second})"

    path.write_text(re.sub(r"cert\((.+), \w+\)", two_views, path.read_text()))
    return made


def _patients(path: Path, size: int, random: Random) -> Input:
    path.write_text(triage(size, random).fact_base(Variant.BANDED))
    return Input(path, f"acs(p{size})", f"pe(p{size})")


def _open_psa(path: Path, size: int, random: Random) -> Input:
    ElementTree(generated(size, False, random)).write(path := path.with_suffix(".xml"))
    return Input(path)


def _fault_tree(path: Path, size: int, random: Random) -> Input:
    model = _open_psa(path, size // 4, random).file
    importing = ["import", "open-psa", str(model), "--scale", "efsa", "--factor", "3", "-o", str(path)]
    subprocess.run([*SYMPROB, *importing, "--force"], check=True, capture_output=True)
    return Input(path, re.findall(r"^query\((.+)\)\.", path.read_text(), re.MULTILINE)[0])


def _bif(path: Path, size: int, random: Random) -> Input:
    lines = ["network generated {}"]
    for place, node in enumerate(tree(size, random).nodes):
        shares = [f"{float(band.middle)}, {float(1 - band.middle)};" for band in node.bands]
        rows = f"(no) {shares[0]} (yes) {shares[1]}" if node.parents else f"table {shares[0]}"
        given = "".join(f" | x{parent}" for parent in node.parents)
        lines += [f"variable x{place} {{ type discrete [2] {{ yes, no }}; }}"]
        lines += [f"probability (x{place}{given}) {{ {rows} }}"]
    (path := path.with_suffix(".bif")).write_text("\n".join(lines))
    return Input(path)


def _sheet(header: str, *cells: Sequence[str]) -> Callable[[Path, int, Random], Input]:
    def written(path: Path, size: int, random: Random) -> Input:
        rows = ([f"Item {row}", *map(random.choice, cells)] for row in range(size))
        with (path := path.with_suffix(".csv")).open("w", newline="") as file:
            csv.writer(file).writerows([header.split(), *rows])
        return Input(path)

    return written


_WORDS, _SIGNS = list(ICD203), ["yes", "no", ""]
_ANALYSES = "query explain verify check sensitivity evidence central versus report"
INPUTS = {
    "tree": (_tree(Variant.BANDED), _ANALYSES),
    "network": (_tree(Variant.PARENTS), _ANALYSES),
    "symbolic tree": (_tree(Variant.SYMBOLIC), "query explain verify check sensitivity versus compare"),
    "tree on ranks": (_ranks, "query explain verify check"),
    "tree by two sources": (_sources, "query panel"),
    "patients": (_patients, f"{_ANALYSES} rank ask"),
    "fault tree": (_fault_tree, "query explain verify sensitivity report"),
    "register": (_sheet("Description Likelihood", _WORDS), "register"),
    "matrix": (_sheet("Evidence H1 H2 H3", _WORDS, _WORDS, _WORDS), "matrix"),
    "cases": (_sheet("ID Fever Cough", _SIGNS, _SIGNS), "cases"),
    "BIF": (_bif, "bif"),
    "Open-PSA": (_open_psa, "open-psa"),
}
"""How to write each kind of input, and the features that are timed on it. `verify` follows `explain`."""


def commands(feature: str, given: Input, proof: Path) -> dict[str, list[str]]:
    """By interface."""
    file = str(given.file)
    if not given.query:
        scale = [] if feature == "cases" else ["icd203"]
        return {
            "command line": [*SYMPROB, "import", feature, file, *(f"--scale={name}" for name in scale)],
            "Python": [sys.executable, str(PROGRAMS / "feature.py"), feature, file, *scale],
        }
    pair = [given.query, given.rival]
    special = {"check": [], "ask": ["over65(P)"], "verify": [str(proof)], "versus": pair, "rank": pair}
    arguments = special.get(feature, [given.query])
    page = ["-o", str(given.file.with_suffix(".html"))]
    words = {"central": ["query", "--central"], "report": ["report", *page], "explain": ["explain", "--json"]}
    budget = [] if feature == "ask" else ["--budget", BUDGET]
    found = {
        "command line": [*SYMPROB, *words.get(feature, [feature]), file, *arguments, *budget],
        "Python": [sys.executable, str(PROGRAMS / "feature.py"), feature, file, BUDGET, *arguments],
    }
    if feature in _IN_THE_PACK:
        found["pack"] = [
            "/usr/bin/env",
            "swipl",
            str(PROGRAMS / "feature.pl"),
            "--",
            feature,
            file,
            *arguments,
        ]
    return found


def measured(
    kind: str, sizes: Sequence[int], stopwatch: Stopwatch, seed: int
) -> Iterator[tuple[str, str, list[Measurement]]]:
    """Each feature and interface, with its run at each size."""
    write, features = INPUTS[kind]
    names = [f"{kind.replace(' ', '-')}-{size}" for size in sizes]
    inputs = [
        write(stopwatch.folder / f"{name}.kb", size, Random(f"{seed} {name}"))
        for name, size in zip(names, sizes, strict=True)
    ]
    for feature in features.split():
        runs = [
            stopwatch.measure(
                f"{name}.{feature}", commands(feature, given, stopwatch.folder / f"{name}.explain.0.out")
            )
            for name, given in zip(names, inputs, strict=True)
        ]
        for interface in runs[0]:
            yield feature, interface, [run[interface] for run in runs]


def run(stopwatch: Stopwatch, seed: int) -> None:
    """Prints each whole process's seconds, as Markdown. Growth is from the middle size to the largest."""
    click.echo(f"| Input | Feature | Through | {' | '.join(f'{size:,}' for size in SIZES)} | Growth |")
    click.echo("|---" * (len(SIZES) + 4) + "|")
    for kind in INPUTS:
        for feature, interface, runs in measured(kind, SIZES, stopwatch, seed):
            middle, large = runs[-2:]
            growth = (
                f"{number(large.seconds / middle.seconds)} ×" if middle.finished and large.finished else ""
            )
            times = " | ".join(each.crash or time_text(each) for each in runs)
            click.echo(f"| {kind} | {feature} | {interface} | {times} | {growth} |")

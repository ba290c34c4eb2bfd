"""Times `explain` beside `query` on seeded small bases, and counts the proofs that are checked."""

import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from xml.etree.ElementTree import ElementTree

import click

from benchmarks.fault_trees import SYMPROB, generated
from benchmarks.networks import loopy
from benchmarks.processes import Stopwatch
from benchmarks.words import Variant

BASES = 25
_TARGET_SECONDS = 1


def _network(variant: Variant, size: int) -> Callable[[Path, Random], str]:
    def written(path: Path, random: Random) -> str:
        path.write_text(loopy(size, random).fact_base(variant))
        asked, *seen = (f"x{number + 1}" for number in random.sample(range(size), random.randint(1, 3)))
        return f"{asked} | {' and '.join(seen)}" if seen else asked

    return written


def _tree(asks_for_a_cause: bool) -> Callable[[Path, Random], str]:
    def written(path: Path, random: Random) -> str:
        model = generated(size := random.randint(10, 60), False, random)
        ElementTree(model).write(source := path.with_suffix(".xml"))
        command = [*SYMPROB, "import", "open-psa", str(source), "--scale", "efsa", "--factor", "3"]
        path.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
        top = list(model.iter("define-gate"))[-1].attrib["name"]
        return f"e{random.randrange(size)} | {top}" if asks_for_a_cause else top

    return written


KINDS = {
    "Banded, 5 events": _network(Variant.BANDED, 5),
    "Symbolic, 5 events": _network(Variant.SYMBOLIC, 5),
    "Network of 10": _network(Variant.PARENTS, 10),
    "Fault tree, its top": _tree(False),
    "Fault tree, a cause": _tree(True),
}


def measured(kind: str, count: int, stopwatch: Stopwatch, seed: int) -> Iterator[tuple[bool, float]]:
    """For each base: whether its proof is checked, and the seconds that it adds to the answer."""
    random = Random(seed)
    for number in range(count):
        name = f"proof-{list(KINDS).index(kind)}-{number}"
        query = KINDS[kind](path := stopwatch.folder / f"{name}.kb", random)
        runs = stopwatch.measure(
            name, {c: [*SYMPROB, c, str(path), query, "--json"] for c in ("query", "explain")}
        )
        proof = runs["explain"]
        yield proof.finished and proof.reply["checked"], proof.seconds - runs["query"].seconds


def run(stopwatch: Stopwatch, seed: int) -> None:
    """Prints a table, as Markdown."""
    click.echo(f"| {BASES} bases each | Checked | Within {_TARGET_SECONDS} s of `query` | Median | Worst |")
    click.echo("|---" * 5 + "|")
    for kind in KINDS:
        checked, added = zip(*measured(kind, BASES, stopwatch, seed), strict=True)
        quick = sum(seconds <= _TARGET_SECONDS for seconds in added)
        click.echo(f"| {kind} | {sum(checked)} | {quick} | {median(added):.2f} s | {max(added):.2f} s |")

"""Clashes, their repairs, and conditions that are ruled out, in words."""

from __future__ import annotations

from collections.abc import Iterator

from symprob.model.labels import Labels
from symprob.model.verdicts import Change, Clash, UndefinedQueryError, Verdict
from symprob.render.answers import UNDECIDED
from symprob.render.columns import fitted
from symprob.render.lines import CLAIM, GOOD, PLACE, QUIET, WARNING, Line, Span, source_lines, statement_lines
from symprob.render.proofs import refutation_lines
from symprob.render.sentences import credit


def clash_lines(clash: Clash, *, english: bool = False) -> Iterator[Line]:
    heading = "These statements clash:" if clash.statements[1:] else "This statement is a clash in itself:"
    yield [Span(heading, CLAIM)]
    yield from statement_lines(clash.statements)
    if clash.data:
        yield [Span("Their degrees come from this data:", CLAIM)]
        yield from source_lines(clash.data)
    if reason := clash.scale.labels.prose(clash.reason):
        yield from fitted([Span(reason)])
    if clash.proof:
        yield from refutation_lines(clash.proof, is_clash=True, english=english)


def verdict_lines(verdict: Verdict) -> Iterator[Line]:
    if verdict.clash is None:
        yield [Span("The statements are coherent.", GOOD) if verdict.coherent else Span(UNDECIDED, WARNING)]
        return
    yield from clash_lines(verdict.clash)
    if verdict.repairs:
        yield []
        which = "Any one of these restores" if len(verdict.repairs) > 1 else "This restores"
        yield [Span(f"{which} coherence:", CLAIM)]
    for repair in verdict.repairs:
        for number, change in enumerate(repair):
            old, labels = change.judgement, verdict.scale.labels
            lead = [Span("    and " if number else "  - "), Span(f"{old.source.place}: ", PLACE)]
            subject = labels.question(old.question) + credit(old, labels)
            yield [*lead, Span(change_text(change, labels)), Span(f"  for {subject}", QUIET)]


def change_text(change: Change, labels: Labels) -> str:
    """`likely → roughly even chance`."""
    if change.new is None:
        return "remove the judgement"
    return " → ".join(
        labels.words(text) if "(" in text else text.replace("_", " ") for text in (change.old, change.new)
    )


def undefined_lines(error: UndefinedQueryError, *, english: bool = False) -> Iterator[Line]:
    condition = error.labels.event(error.condition)
    cause = "is ruled out by:" if error.statements else "can never be true."
    yield [Span(f"{error.labels.spelled(error.query)} is undefined: its condition, {condition}, {cause}")]
    yield from statement_lines(error.statements)
    if error.observations:
        yield [Span("The condition includes what is observed:")]
        yield from statement_lines(error.observations)
        yield [Span("To replace an observation for one run, use --suppose 'observed(...)'.", QUIET)]
    if error.proof:
        yield from refutation_lines(error.proof, is_clash=False, english=english)

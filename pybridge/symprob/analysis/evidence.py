"""What to collect next: the answer with each finding true, false and unknown.

Only figures that are proved tight are compared: one that the solver left wide would pass for no move.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from symprob.analysis.base import Base
from symprob.analysis.scheduling import nearest_first, share_out
from symprob.model.budget import Budget, GaveUp
from symprob.model.events import Event, Question, atoms_in, conjunction, conjuncts, negation
from symprob.model.judging import Evidence, Figure, Finding
from symprob.model.statements import Definition, Observation, Partition, Query, Statement, Unrelated, Value
from symprob.model.verdicts import ClashError, UndefinedQueryError
from symprob.model.witnesses import near


class _Trial(NamedTuple):
    """The question with one finding taken as true, as false, or (None) as unknown."""

    event: Event
    value: bool | None


def evidence_on(base: Base, query: Query, seconds: float) -> Evidence:
    """All the trials share `seconds`. One that gets no turn has the whole scale for its bounds."""
    base.scale.require_additive("weighing evidence")
    answer, linked, asked = base.query(query), base.linked_to(query), query.question
    # Each trial spells out its own condition, so that all are put to one base.
    bare = linked.with_statements(each for each in linked.statements if not isinstance(each, Observation))
    supposed = set(conjuncts(asked.condition))
    facts = {f: _finding(f) for it in answer.observations for f in conjuncts(it.event) if f not in supposed}
    observed: dict[Event, bool | None] = dict(facts.values())
    known = {f for each in base.statements if isinstance(each, Observation) for f in conjuncts(each.event)}
    # `unrelated` names events to set them apart: it leads to no finding.
    links = [each for each in bare.statements if not isinstance(each, Unrelated)]
    observed |= dict.fromkeys(_unseen(links, answer.question, {*observed, *known, *supposed}))
    trials = [_Trial(event, v) for event, seen in observed.items() for v in (None, True, False) if v != seen]
    now = Figure(answer.lower, answer.upper, answer.tight)
    figures: dict[_Trial, Figure | None] = {_Trial(*finding): now for finding in observed.items()}
    figures |= dict.fromkeys(trials, Figure(base.scale.bottom, base.scale.top, tight=False))

    def attempt(trial: _Trial, budget: Budget) -> None:
        others = (fact for fact, (event, _) in facts.items() if event != trial.event)
        own = [] if trial.value is None else [trial.event if trial.value else negation(trial.event)]
        question = Question(asked.event, conjunction([asked.condition, *others, *own]))
        try:
            found = bare.answer_within(Query(query.text, question), budget)
        except UndefinedQueryError:
            figures[trial] = None
        else:
            figures[trial] = Figure(found.lower, found.upper, found.tight)
            if answer.tight and not found.tight:
                raise GaveUp

    if clash := bare.check(repairs=False).clash:
        raise ClashError(clash)
    share_out(seconds, [partial(attempt, trial) for trial in trials])
    findings = sorted(_findings(observed, figures), key=lambda one: (one.move is None, -(one.move or 0)))
    return Evidence(answer, tuple(findings))


def _finding(fact: Event) -> tuple[Event, bool]:
    return (fact[1], False) if isinstance(fact, tuple) and fact[0] == "not" else (fact, True)


def _unseen(statements: Sequence[Statement], question: Question, known: set[Event]) -> list[Event]:
    """The atoms that might be found out, nearest first. The query's own and its rivals are not findings."""
    hypotheses = set(atoms_in(question.event))
    for each in statements:
        if isinstance(each, Partition) and not set(atoms_in(question.event)).isdisjoint(each.cells):
            hypotheses.update(each.atoms())
    names = [each for each in statements if isinstance(each, Definition)]
    while more := {d.name for d in names if hypotheses.issuperset(atoms_in(d.event))} - hypotheses:
        hypotheses |= more
    known = known | set(map(negation, known)) | hypotheses
    near_first = nearest_first(statements, list(atoms_in(question.event)))
    atoms = dict.fromkeys(atom for each in near_first for atom in each.atoms())
    return [atom for atom in atoms if atom not in known]


def _findings(observed: dict[Event, bool | None], figures: dict[_Trial, Figure | None]) -> Iterator[Finding]:
    for event, seen in observed.items():
        if_true, if_false, without = (figures[_Trial(event, value)] for value in (True, False, None))
        outcomes = [if_true, if_false] if seen is None else [if_true if seen else if_false]
        # What the observations settle already is nothing to collect.
        if without and all(outcomes):
            afters = list(filter(None, outcomes))
            is_ranked = without.tight and all(after.tight for after in afters)
            move = max(_distance(without, after) for after in afters) if is_ranked else None
            yield Finding(event, seen, if_true, if_false, without, move)


def _distance(before: Figure, after: Figure) -> Value:
    """How far the two ends move. An outcome that only widens the answer tells nothing, and counts as 0."""
    lower, upper = (0 if near(before[end], after[end]) else after[end] - before[end] for end in (0, 1))
    return 0 if lower <= 0 <= upper else max(lower, -lower) + max(upper, -upper)

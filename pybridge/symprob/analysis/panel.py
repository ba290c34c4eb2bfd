"""A panel: each source's own answer, and where the sources differ."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import permutations

from symprob.analysis.base import Base
from symprob.analysis.scheduling import share_out
from symprob.model.budget import Budget, GaveUp
from symprob.model.errors import InputError
from symprob.model.judging import Dissent, Figure, Panel, SourceAnswer, sources_differ
from symprob.model.statements import Judgement, Query, Statement, Value, View
from symprob.model.verdicts import Clash, ClashError, UndefinedQueryError


def panel_on(base: Base, query: Query, seconds: float) -> Panel:
    """The sources share `seconds`. One that gets no turn has the pooled bounds, which hold its own."""
    if not (names := _sources(base)):
        hint = 'write by(desk_a, cert(...)), or give a spreadsheet the column "by"'
        raise InputError("no judgement of the base has a source", hint=hint)
    pooled = base.query(query)
    answers = dict.fromkeys(names, SourceAnswer(Figure(pooled.lower, pooled.upper, tight=False)))

    def ask(name: str, budget: Budget) -> None:
        try:
            answer = _own_base(base, name).answer_within(query, budget)
        except ClashError as error:
            answers[name] = SourceAnswer(None, error.clash)
        except UndefinedQueryError:
            answers[name] = SourceAnswer(None)
        else:
            answers[name] = SourceAnswer(Figure(answer.lower, answer.upper, answer.tight))
            if not answer.tight:
                raise GaveUp

    share_out(seconds, [partial(ask, name) for name in names])
    return Panel(pooled, answers, _dissent(base.linked_to(query).statements))


def source_clashes(base: Base, seconds: float) -> dict[str, Clash]:
    """The clash in each source's own base, for those in which one is found within `seconds`."""
    found: dict[str, Clash] = {}

    def check(name: str, budget: Budget) -> None:
        verdict = _own_base(base, name).verdict_within(budget)
        if verdict.coherent is None:
            raise GaveUp
        if verdict.clash:
            found[name] = verdict.clash

    share_out(seconds, [partial(check, name) for name in _sources(base)])
    return found


def _sources(base: Base) -> list[str]:
    return list(dict.fromkeys(view.by for statement in base.statements for view in statement.source.views))


def _own_base(base: Base, name: str) -> Base:
    def own(statement: Statement) -> list[Statement]:
        return [view.judgement for view in statement.source.views if view.by == name] or [statement]

    return base.with_statements(one for statement in base.statements for one in own(statement))


def _dissent(statements: Iterable[Statement]) -> tuple[Dissent, ...]:
    found = []
    for statement in statements:
        if isinstance(statement, Judgement) and sources_differ(statement.source.views):
            gap, opposed = max(_gaps(statement.source.views))
            found.append((gap, Dissent(statement, opposed)))
    found.sort(key=lambda pair: (pair[0], pair[1].opposed), reverse=True)
    return tuple(dissent for _, dissent in found)


def _gaps(views: Iterable[View]) -> Iterator[tuple[Value, bool]]:
    """How far one source's view lies above another's. Words that only touch do not agree."""
    distinct = {(view.by, view.lower, view.upper): view for view in views}.values()
    for low, high in permutations(distinct, 2):
        if low.by != high.by:
            gap = high.lower - low.upper
            yield gap, gap > 0 or (gap == 0 and _open_ends(low)[1] and _open_ends(high)[0])


def _open_ends(view: View) -> tuple[bool, bool]:
    """They change places in a view on the pooled event's opposite."""
    own = view.judgement
    is_as_written = (own.lower, own.upper) == (view.lower, view.upper)
    return (own.lower_open, own.upper_open) if is_as_written else (own.upper_open, own.lower_open)

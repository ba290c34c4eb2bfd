"""Puts a proof together: its steps, its support, its witnesses, and the effect of each observation."""

from __future__ import annotations

from collections.abc import Sequence

from symprob.analysis.proofs.provers import proof_steps
from symprob.analysis.scoping import Scope
from symprob.analysis.support import standing_alone
from symprob.model.budget import Budget
from symprob.model.collecting import collecting_seldom
from symprob.model.results import Answer, Effect, Proof
from symprob.model.statements import Statement, in_order
from symprob.model.steps import support
from symprob.model.witnesses import Witness
from symprob.solver.outcomes import Range
from symprob.solver.reasoner import Reasoner

_MOST_EFFECTS = 30


@collecting_seldom()
def prove(
    reasoner: Reasoner,
    statements: Sequence[Statement],
    scope: Scope,
    answer: Answer,
    found: Range,
    budget: Budget,
) -> Proof:
    """`statements` are all the base's, and `found` is where `answer` came from."""
    steps = proof_steps(reasoner, answer, found, budget)
    witnesses = (
        Witness(name, end.bound, end.model)
        for name, end in zip(("lower", "upper"), found, strict=True)
        if end.model is not None and answer.coherent
    )
    return Proof(
        answer,
        steps,
        tuple(in_order(standing_alone(support(steps), scope, reasoner.linked(answer.question)), statements)),
        tuple(witnesses),
        tuple(_effects(reasoner, scope, answer, budget)),
    )


def _effects(reasoner: Reasoner, scope: Scope, answer: Answer, budget: Budget) -> list[Effect]:
    """None at all if the budget ends first."""
    seen, effects = scope.observations, []
    if not 0 < len(seen) <= _MOST_EFFECTS:
        return []
    for count, last in enumerate([None, *seen[:-1]]):
        if not (budget.remaining and (bounds := reasoner.bounds(scope.conditioned(seen[:count]), budget))):
            return []
        effects.append(Effect(last, bounds.lower, bounds.upper))
    return [*effects, Effect(seen[-1], answer.lower, answer.upper)]

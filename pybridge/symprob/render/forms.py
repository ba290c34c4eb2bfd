"""Which function gives each kind of result in each form. A module is loaded only when its form is wanted."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from symprob.render.lines import plain

_FORMS = {
    "Answer": {
        "text": "answers.answer_lines",
        "json": "data.answer_data",
        "html": "html.fragment",
        "record": "notebook.answer_record",
    },
    "Answers": {"text": "notebook.answers_lines", "html": "notebook.answers_html"},
    "OperatorTable": {"html": "notebook.table_html"},
    "Proof": {
        "text": "proofs.proof_lines",
        "json": "proof_data.proof_data",
        "html": "html.fragment",
        "dot": "dot.proof_dot",
    },
    "Clash": {"text": "clashes.clash_lines", "json": "proof_data.clash_data"},
    "Verdict": {"text": "clashes.verdict_lines", "json": "proof_data.verdict_data", "html": "html.fragment"},
    "UndefinedQueryError": {"text": "clashes.undefined_lines", "json": "proof_data.undefined_data"},
    "Verification": {"text": "verifications.verification_lines", "json": "verifications.verification_data"},
    "Sensitivity": {
        "text": "tornado.tornado_lines",
        "json": "sensitivity_data.sensitivity_data",
        "html": "html.fragment",
        "svg": "html.tornado_svg",
    },
    "Versus": {
        "text": "contests.versus_lines",
        "json": "contests_data.versus_data",
        "html": "contests_html.fragment",
    },
    "Ranking": {
        "text": "contests.ranking_lines",
        "json": "contests_data.ranking_data",
        "html": "contests_html.fragment",
    },
    "Comparison": {
        "text": "comparison.comparison_text",
        "json": "comparison.comparison_json",
        "svg": "figure.comparison_svg",
    },
    "CentralReading": {"text": "judging.reading_lines", "json": "judging_data.reading_data"},
    "Panel": {"text": "judging.panel_lines", "json": "judging_data.panel_data"},
    "Evidence": {"text": "judging.evidence_lines", "json": "judging_data.evidence_data"},
    "Axioms": {"text": "axioms.axioms_text", "json": "axioms.axioms_data"},
    "Report": {"html": "page.report_html", "frame": "notebook.report_frame"},
}


@cache
def renderer(kind: str, form: str) -> Callable[..., Any]:
    module, name = _FORMS[kind][form].split(".")
    function: Callable[..., Any] = getattr(import_module(f"symprob.render.{module}"), name)
    if name.endswith("_lines"):
        return lambda result, **options: plain(function(result, **options))
    return function

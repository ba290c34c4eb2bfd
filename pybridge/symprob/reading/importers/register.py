"""Imports a register: one row for each event, with how certain it is."""

from __future__ import annotations

from collections.abc import Mapping

from symprob.reading.importers import importing
from symprob.reading.importers.importing import Imported, Source, comment, listed, one_column, optional_column
from symprob.reading.importers.wording import Wording
from symprob.reading.sheets.columns import certainty_at, only_scores
from symprob.reading.sheets.names import Thing, distinct_names
from symprob.reading.sheets.table import Column, Table
from symprob.reading.sheets.values import is_number

_CERTAINTY = "certainty|likelihood|probability|chance"
_NAMES = ("name|event", "(.+ )?description", "title|risk|hazard|threat|scenario|failure( mode)?|statement")


def import_register(
    source: Source,
    *,
    scale: str,
    name: Column | None = None,
    certainty: Column | None = None,
    id: Column | None = None,
    rename: Mapping[str, str] | None = None,
    independent: bool = False,
) -> Imported:
    """A judgement for each row. `name`, `certainty` and `id` say which column is which."""
    wording = Wording(scale)
    table = importing.open_table(source, (name, certainty, id), usual=_CERTAINTY.split("|"))
    degrees = _certainty_column(table, wording) if certainty is None else table.column(certainty)
    importing.refuse_data_as_header(table, wording.resembles(table.header.at(degrees)))
    ids = optional_column(table, id, importing.ID_HEADINGS, "--id")
    names = _name_column(table, wording, degrees, ids) if name is None else table.column(name)
    if any(map(table.known, table.headed("given"))):
        hint = "with the columns event, given and certainty, a sheet is a fact base as it stands"
        table.refuse('a register has no conditions, but this has a column "given"', hint)

    things = [Thing(row.at(names), f"row {row.number}", row.at(ids)) for row in table.rows]
    atoms = distinct_names(things, rename or {}, table.notes)
    asides = [column for column in table.columns if column not in (names, degrees, ids)]
    written = wording.convention(table, [degrees], table.header.at(degrees))
    sections, judged, labels = [[wording.statement]], [], []
    for row, atom in zip(table.rows, atoms, strict=True):
        lines = importing.row_comment(table, row, (ids, names), asides)
        if table.skips(row, degrees, "the row is skipped", wording.vocabulary.is_unknown):
            sections.append([*lines, *comment(f"Skipped: its certainty is {row.at(degrees) or 'blank'}.")])
            continue
        if not row.at(ids):
            table.read(row, names, importing.filled)
        if found := certainty_at(table, row, degrees, written):
            wording.vet(table, row, degrees, found)
            sections.append([*lines, f"cert({atom}, {found.term})."])
            judged.append(atom)
            labels += importing.label(atom, row.at(names))
    table.raise_slips()
    if not judged:
        table.refuse(f"column {table.name(degrees)} has no certainty in any row", "pass --certainty")

    notes = []
    if len(judged) > 1 and independent:
        sections.append(["% Declared by --independent.", *listed("independent([", judged, "]).")])
    elif len(judged) > 1:
        notes.append("no independence is assumed: --independent declares it for all the events")
    return importing.imported(table, [*sections, labels], notes)


def _certainty_column(table: Table, wording: Wording) -> int:
    """Scores count only under a usual heading, as those of impact look just the same."""
    found = table.headed(f"(.+ )?({_CERTAINTY})( .+)?") or [
        column
        for column in table.columns
        if sum(wording.shares(table, column)) > 1 / 2 and not only_scores(table, column)
    ]
    return one_column(table, found, "--certainty")


def _name_column(table: Table, wording: Wording, degrees: int, ids: int | None) -> int:
    others = [column for column in table.columns if column not in (degrees, ids)]
    texts = [column for column in others if not all(map(is_number, table.known(column)))]
    usual = next(filter(None, (table.headed(pattern, texts) for pattern in _NAMES)), [])
    found = usual or [column for column in texts if sum(wording.shares(table, column)) < 1 / 2]
    return one_column(table, found or ([] if ids is None else [ids]), "--name")

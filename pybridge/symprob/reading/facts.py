"""Plain data from Python values, added to a program or taken out of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches
from functools import cache
from numbers import Rational
from typing import TypeAlias

from symprob.bridge.programs import Program
from symprob.model.errors import InputError, Slip
from symprob.model.spelling import number_text, quoted_atom
from symprob.model.text import counted
from symprob.reading.frames import Frame, frame_table, is_frame, plain_value

Rows: TypeAlias = Frame | Iterable[object]
"""A data frame, or tuples. A row with one value needs no tuple."""


def with_facts(program: Program, tables: Mapping[str, Rows]) -> Program:
    relations = program.facts_at((), "").relations
    return program.edited([], _facts_text(tables, relations) + _declarations(tables, relations))


def without_facts(program: Program, names: Sequence[str], tables: Mapping[str, Rows]) -> Program:
    relations = program.facts_at((), "").relations
    for name in names:
        _arities(name, relations)
    text = _facts_text(tables, relations)
    found = program.facts_at(names, text)
    if found.missing:
        start, end = found.missing[0]
        hint = "only a stated fact can be taken out, and not one that a rule derives"
        raise InputError([Slip(f"the base has no fact {text[start : end - 1]}", hint=hint)])
    return program.edited(found.places, _declarations([*names, *tables], relations))


def _declarations(names: Iterable[str], relations: Mapping[str, Sequence[int]]) -> str:
    """They keep a relation that has lost its last fact, and keep a name such as `label` as data."""
    return "".join(f"data(({quoted_atom(name)})/{arity}).\n" for name in names for arity in relations[name])


def _arities(name: str, relations: Mapping[str, Sequence[int]]) -> Sequence[int]:
    """Only the base's own relations are filled, so no row becomes a statement, and no typo is lost."""
    if not (isinstance(name, str) and name in relations):
        close = get_close_matches(str(name), relations, n=1)
        hint = f"did you mean `{close[0]}`?" if close else "declare it in the base, as in data(age/2)"
        raise InputError([Slip(f"the base has no data `{name}`", hint=hint)])
    return relations[name]


def _facts_text(tables: Mapping[str, Rows], relations: Mapping[str, Sequence[int]]) -> str:
    return "".join("".join(_facts(name, rows, _arities(name, relations))) for name, rows in tables.items())


def _facts(name: str, table: Rows, arities: Sequence[int]) -> Iterator[str]:
    rows = frame_table(table)[1] if is_frame(table) else table
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise InputError(f"{name} takes a data frame or a list of rows, not a {type(rows).__name__}")
    relation = quoted_atom(name)
    spell = cache(_argument)  # most values come many times
    for number, row in enumerate(rows, 1):
        try:
            arguments = [
                spell(v) if type(v) in (str, int) else _argument(plain_value(v)) for v in _values(row)
            ]
            if len(arguments) not in arities:
                wanted = " or ".join(map(str, arities))
                raise InputError(f"it has {counted(len(arguments), 'value')}, and the base's has {wanted}")
        except InputError as error:
            raise InputError(f"row {number} of {name}: {error}") from None
        if all(arguments):
            yield f"{relation}({', '.join(arguments)}).\n" if arguments else f"{relation}.\n"


def _values(row: object) -> Iterable[object]:
    if isinstance(row, (tuple, list)):
        return row
    if isinstance(row, Mapping | set | frozenset):
        raise InputError(f"a row is a tuple of values in order, not a {type(row).__name__}")
    return row if isinstance(row, Iterable) and not isinstance(row, str | bytes) else (row,)


def _name(text: str) -> str:
    """Half a surrogate pair would reach Prolog as `?`, and so two names might become one."""
    if not text.isascii() and any("\ud800" <= character <= "\udfff" for character in text):
        raise InputError(f"{text!r} is not valid Unicode text")
    return quoted_atom(text)


def _argument(value: object) -> str:
    """Empty for a missing value."""
    match value:
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case str():
            return _name(value)
        case int() | float() | Decimal() | Rational():
            return number_text(value)
        case list() | tuple():
            items = [_argument(plain_value(item)) for item in value]
            return f"[{', '.join(items)}]" if all(items) else ""
    raise InputError(f"{value!r} is not a name, a number, a date or a list")

"""Facts from Python values, goals over them, and answers that join back to their rows."""

import datetime
import json
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy
import pandas
import polars
import pytest

from running import symprob
from symprob import (
    InputError,
    KnowledgeBase,
    LimitError,
    UndefinedQueryError,
    import_cases,
    import_matrix,
    import_register,
)
from symprob.resources import EXAMPLES

RULES = """scale(icd203). data(age/2). data(seen/1).
old(P) :- age(P, A), A >= 65.
cert(ill(P), likely) :- old(P).
cert(ill(P), impossible) :- age(P, _), \\+ old(P).
observed(ill(P)) :- seen(P).
"""
FRAMES = pytest.mark.parametrize("frame", [pandas.DataFrame, polars.DataFrame])


@pytest.fixture(scope="module")
def rules():
    return KnowledgeBase.parse(RULES)


def test_a_string_is_one_name_and_comes_back_as_it_went_in(rules):
    names = [
        "p1",
        "A 1",
        "X",
        "_",
        "70",
        "1.5",
        "[]",
        "[a]",
        "it's",
        "a\\b",
        "a\nb\r\x00\x1b",
        "",
        "Zoë 😀",
        "not",
    ]
    names += ["x). cert(a, certain", "f(x)", "%", "\u2028\u200b", "'q'", "+"]
    ward = rules.with_data(age=[(name, 70) for name in names])
    assert ward.ask("old(P)") == [{"P": name} for name in names]
    assert sorted(answer.bindings["P"] for answer in ward.query_all("ill(P)")) == sorted(names)


@pytest.mark.parametrize(
    ("given", "back"),
    [
        (numpy.int64(7), 7),
        (numpy.float32(0.1), 0.1),
        (numpy.float64(70), 70),
        (numpy.str_("a b"), "a b"),
        (numpy.bool_(True), "true"),
        (-1e-7, -1e-7),
        (1e22, 10**22),
        (Decimal("38.50"), 38.5),
        (Fraction(1, 3), Fraction(1, 3)),
        (datetime.date(2025, 3, 1), "2025-03-01"),
        (numpy.datetime64("2025-03-01T10:30", "ns"), "2025-03-01T10:30:00"),
        (["a, b", [1, 2], []], ["a, b", [1, 2], []]),
    ],
)
def test_values(given, back):
    (found,) = KnowledgeBase.parse("scale(l3). data(v/1).").with_data(v=[(given,)]).ask("v(X)")
    assert found == {"X": back} and type(found["X"]) is type(back)


def test_a_missing_value_states_nothing(rules):
    missing = [None, float("nan"), numpy.float32("nan"), pandas.NA, pandas.NaT, numpy.datetime64("NaT", "s")]
    assert rules.with_data(age=[("p", 1), *(("q", each) for each in missing)]).ask("age(P, _)") == [
        {"P": "p"}
    ]


@FRAMES
def test_frames(rules, frame):
    table = frame({"who": ["a", "b", None, "d"], "years": [70, None, 80, 30]})
    ward = rules.with_data(age=table, seen=table["who"][:1])
    assert ward.ask("age(P, A)") == [{"P": "a", "A": 70}, {"P": "d", "A": 30}]
    answers = frame(ward.query_all("ill(P)").to_records())
    assert [list(answers[column]) for column in ("P", "lower", "observed")] == [
        ["a", "d"],
        [1, 0],
        ["ill(a)", ""],
    ]
    assert ward.without_data("seen", age=table).ask("age(P, _)") == []


def test_a_lazy_frame_with_short_floats(rules):
    table = polars.LazyFrame(
        {"who": ["a", "b"], "years": [0.1, None]}, {"who": polars.String, "years": polars.Float32}
    )
    assert rules.with_data(age=table).ask("age(_, A)") == [{"A": 0.1}]


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"ages": []}, "did you mean `age`"),
        ({"cert": [("a", "likely")]}, "no data `cert`"),
        ({"include": ["other.kb"]}, "no data `include`"),
        ({"age": [("p", 1), ("q",)]}, "row 2 of age: it has 1 value, and the base's has 2"),
        ({"age": [("p\ud800", 1)]}, "not valid Unicode"),
        ({"age": "p1"}, "a list of rows, not a str"),
        ({"age": [{"who": "p", "years": 1}]}, "not a dict"),
        ({"age": [("p", float("inf"))]}, "row 1 of age: inf"),
        ({"age": [("p", object())]}, "is not a name"),
        ({"age": [("p", "old")]}, "number"),
    ],
)
def test_bad_data(rules, tables, message):
    with pytest.raises(InputError, match=message):
        rules.with_data(**tables)


def test_data_equal_the_same_facts_in_a_file():
    whole = KnowledgeBase.load(EXAMPLES / "triage.kb")
    tables = {"age": whole.ask("age(P, A)"), "result": whole.ask("result(P, T, V)")}
    bare = whole.without_data("age", "result")
    assert not bare.statements
    again = bare.with_data(**{name: [tuple(row.values()) for row in rows] for name, rows in tables.items()})
    assert pickle.loads(pickle.dumps(again)).query_all().to_records() == whole.query_all().to_records()


def test_taking_a_fact_out_of_a_file_moves_no_line():
    servers = KnowledgeBase.load(EXAMPLES / "servers.kb")
    cut = servers.without_data(link=[("app", "db")])
    assert cut.ask("exposed(S)") == [{"S": "web"}, {"S": "app"}]
    assert {each.source.place for each in cut.statements} == {
        each.source.place for each in servers.statements
    }
    with pytest.raises(InputError, match=r"no fact exposed\(web\)"):
        servers.without_data(exposed=["web"])
    with pytest.raises(InputError, match="change the data first"):
        servers.given("attack").with_data(server=["mail"])


def test_goals(rules):
    ward = rules.with_data(age=[("a", 70), ("b", 30)])
    assert (ward.ask("old(a)"), ward.ask("old(b).")) == ([{}], [])
    assert ward.ask("age(P, _A), \\+ (age(Q, B), B > _A, Q \\= P)") == [{"P": "a"}]
    for goal, message in [
        ("halt", "no data `halt/0`"),
        ("X > 1", "unsafe"),
        ("X", "variable"),
        ("", "empty"),
    ]:
        with pytest.raises(InputError, match=message):
            ward.ask(goal)
    with pytest.raises(LimitError):
        ward.ask("X is 10 ** 100000")


def test_the_ask_command():
    def ask(*arguments):
        return symprob("ask", str(EXAMPLES / "servers.kb"), *arguments)

    assert json.loads(ask("patched(S), X is 1/3, Y = [0.5]", "--json").stdout) == {
        "solutions": [{"S": "app", "X": "1/3", "Y": [0.5]}]
    }
    assert ask("exposed(backup)").stdout == "no\n"
    assert ask("exposd(S)").returncode == 2


def test_one_undefined_query_need_not_lose_the_rest(rules):
    ward = rules.with_data(age=[("a", 70), ("b", 30), ("c", 80)], seen=["b"])
    with pytest.raises(UndefinedQueryError):
        ward.query_all("ill(P)")
    answers = pickle.loads(pickle.dumps(ward.query_all("ill(P)", skip_undefined=True)))
    assert [(row["P"], row["lower"]) for row in answers.to_records()] == [
        ("a", 0.55),
        ("c", 0.55),
        ("b", None),
    ]
    assert len({tuple(row) for row in answers.to_records()}) == 1
    assert [error.query for error in answers.undefined] == ["ill(b)"]


@pytest.mark.parametrize("read", [pandas.read_csv, polars.read_csv])
@pytest.mark.parametrize(
    ("importer", "text", "options"),
    [
        (import_cases, "id,age,fever\n1,70,yes\n2,,no\n3,41.5,\n", {}),
        (import_register, "id,risk,likelihood\nR1,Flood,likely\nR2,Fire,remote\n", {"scale": "icd203"}),
        (import_matrix, "evidence,H1,H2\nsmoke,likely,remote\nheat,likely,unlikely\n", {"scale": "icd203"}),
    ],
)
def test_the_importers_take_a_frame_as_they_do_its_file(tmp_path, read, importer, text, options):
    (path := tmp_path / "table.csv").write_text(text)
    from_frame, from_file = importer(read(path), **options), importer(path, **options)
    assert from_frame.text.replace("<frame>", "table.csv") == from_file.text


ODD_VALUES = [
    *["xor", "mod", "not", "is", "dynamic", "end_of_file", "[]", "{}", "$VAR", "-", "", " ", "|", "1", "0.5"],
    *["a.\nb(c).", "it's", "back\\", "%", "/*", "\0", "Zoë", "‘q’", 0, -7, 10**17, True],
]


@pytest.mark.parametrize("relation", ["pair", "xor", "label", "My data"])
@pytest.mark.parametrize("others", [[], [0.1], [10**30], [Fraction(1, 3)], [["a", 0.1]]])
def test_values_come_back_as_they_went_in_whether_or_not_they_need_the_readers_checks(relation, others):
    rules = KnowledgeBase.parse(f"scale(icd203). data(('{relation}')/2).")
    goal = f"'{relation}'(N, V)"
    rows = list(enumerate([*ODD_VALUES, *others]))
    base = rules.with_data(**{relation: [*rows, rows[0]]})
    assert base.ask(goal) == [{"N": n, "V": "true" if v is True else v} for n, v in rows]
    assert len(base.without_data(**{relation: rows[1:]}).ask(goal)) == 1


def test_a_fact_that_is_both_stated_and_derived_counts_once():
    rules = KnowledgeBase.parse(
        "scale(icd203). data(edge/2). edge(X, Z) :- edge(X, Y), edge(Y, Z)."
        " cert(link(X, Y), likely) :- edge(X, Y)."
    )
    base = rules.with_data(edge=[("a", "b"), ("b", "c"), ("a", "c")])
    assert sorted(base.events) == ["link(a, b)", "link(a, c)", "link(b, c)"]


def test_answers_with_the_same_bounds_differ_if_their_observations_do():
    base = KnowledgeBase.parse("scale(icd203). independent([a, b]). cert(a, likely). cert(b, likely).")
    assert base.query("a") == base.query("a") != base.given("b").query("a")
    assert len({base.query("a"), base.query("a")}) == 1

import os
import subprocess
import sys

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from running import symprob
from symprob import ClashError, Editor, InputError, KnowledgeBase
from symprob.cli.prompt import BaseCompleter

TEXT = """% My notes.
scale(icd203).
cert(rain, likely).  % says the forecast
cert(wet | rain,     % checked twice
     almost_certain).
area(north).
cert(fire(A), unlikely) :- area(A).
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "notes.kb"
    path.write_text(TEXT)
    return path


def test_a_piped_conversation(path):
    script = "wet\ncert(wet | not rain,\n  impossible)\nwet\nundo\nstate area(south)\nfire(A)\nsave\n"
    result = symprob("shell", path, stdin=script)
    assert result.stdout.splitlines() == [
        "wet is at least roughly even chance (52.25-99.45%)",
        "Stated on line 8.",
        "wet is roughly even chance to likely (52.25-79.2%)",
        "Undone.",
        "Stated on line 8.",
        "fire(north) is unlikely (20-45%)",
        "fire(south) is unlikely (20-45%)",
        f"Saved {path}.",
    ]
    assert (result.returncode, path.read_text()) == (0, TEXT + "area(south).\n")


def test_a_run_of_judgements_ends_as_they_do_one_by_one(path):
    texts = [f"cert(x{n} | x{n - 1}, likely)  % link {n}" for n in range(1, 17)]
    texts[3] = "cert(rain, unlikely)"
    texts[6] = "cert(x1, lively)"
    texts[9] = "cert(x1, likely). observed(x12)."
    single, together, expected = Editor(path), Editor(path), []
    for text in texts:
        try:
            single.state(text)
            expected.append(len(single.text.splitlines()))
        except (ClashError, InputError) as error:
            expected.append(str(error))
    assert [one if isinstance(one, int) else str(one) for one in together.state_each(texts)] == expected
    assert [place for place, one in enumerate(expected) if isinstance(one, str)] == [3, 6, 9]
    while single.text != TEXT:
        assert (together.text, len(together.base.statements)) == (single.text, len(single.base.statements))
        single.undo()
        together.undo()
    assert together.text == TEXT


def test_piped_judgements_are_answered_before_more_arrive(path):
    command = [sys.executable, "-m", "symprob", "shell", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as shell:
        shell.stdin.write("cert(a, likely)\ncert(b, likely)\ncert(c, ")
        shell.stdin.flush()
        assert [shell.stdout.readline() for _ in range(2)] == ["Stated on line 8.\n", "Stated on line 9.\n"]
        assert shell.communicate("likely)\nundo")[0] == "Stated on line 10.\nUndone.\n"


def test_a_clashing_statement_is_refused_and_the_shell_goes_on(path):
    result = symprob("shell", path, stdin="cert(rain, unlikely).\nrain\nsave\n")
    assert "cert(rain, likely)." in result.stderr and "Refused" in result.stderr
    assert result.stdout.startswith("rain is likely (55-80%)\n")
    assert (result.returncode, path.read_text()) == (1, TEXT)


@pytest.mark.parametrize("what", ["4", "line 5", "cert(wet|rain, 'Almost certain')"])
def test_retracting_keeps_comments(path, what):
    editor = Editor(path)
    editor.retract(what)
    editor.retract("cert(rain,likely).")
    assert editor.text.splitlines()[2:5] == ["% says the forecast", "% checked twice", "area(north)."]
    assert path.read_text() == TEXT


def test_an_instance_of_a_rule_is_not_retracted_with_the_whole_rule(path):
    with pytest.raises(InputError, match="comes from a rule"):
        Editor(path).retract("cert(fire(north), unlikely)")


def test_a_refused_statement_changes_nothing(path):
    editor = Editor(path)
    for text, error in [("cert(rain, impossible)", ClashError), ("cret(rain, likely)", InputError)]:
        with pytest.raises(error):
            editor.state(text)
    assert not editor.unsaved


def test_reload_can_be_undone(path):
    editor = Editor(path)
    editor.state("observed(wet)  % seen at noon")
    editor.reload()
    assert editor.text == TEXT
    editor.undo()
    assert editor.text == TEXT + "observed(wet).  % seen at noon\n"


def test_saving_does_not_overwrite_someone_elses_change(path):
    editor = Editor(path)
    path.write_text(TEXT + "% theirs\n")
    with pytest.raises(InputError, match="has changed"):
        editor.save()
    assert path.read_text().endswith("% theirs\n")


def test_saving_keeps_line_ends_permissions_and_links(path):
    saved = ("\ufeff" + TEXT).replace("\n", "\r\n").encode()
    path.write_bytes(saved)
    path.chmod(0o640)
    link = path.with_name("link.kb")
    link.symlink_to(path)
    editor = Editor(link)
    editor.state("observed(wet)")
    editor.save()
    assert path.read_bytes() == saved + b"observed(wet).\r\n"
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640


def test_a_failed_save_leaves_the_file_whole(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    editor = Editor(path)
    editor.state("observed(wet)")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        editor.save()
    assert path.read_text() == TEXT and list(path.parent.iterdir()) == [path] and editor.unsaved


def test_a_spreadsheet_is_saved_as_a_base_that_includes_it(tmp_path):
    sheet = tmp_path / "risks.csv"
    sheet.write_text("event,given,certainty\nrain,,likely\n")
    editor = Editor(sheet, scale="icd203")
    editor.state("cert(wet | rain, certain)")
    assert KnowledgeBase.load(editor.save()).query("wet").words == ("likely", "certain")
    assert sheet.read_text() == "event,given,certainty\nrain,,likely\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ex", ["exactly", "explain"]),
        ("explain fire(n", ["fire(north)"]),
        ("cert(rain, very_u", ["very_unlikely"]),
    ],
)
def test_completion(typed, offered):
    completer = BaseCompleter(lambda: KnowledgeBase.parse(TEXT), ["explain", "undo"])
    assert [c.text for c in completer.get_completions(Document(typed), CompleteEvent())] == offered


def test_a_label_with_a_percent_sign_ends_on_its_own_line(path):
    result = symprob("shell", path, stdin='label(rain, "Over 5% (at least").\nundo\n')
    assert (result.returncode, result.stdout) == (0, "Stated on line 8.\nUndone.\n")


def test_retracting_tells_a_name_from_two_words(path):
    editor = Editor(path)
    editor.state("cert(notable, likely). cert(not able, likely).")
    assert [clause.text for clause in editor.retract("cert( notable,likely )")] == ["cert(notable, likely)."]


def test_a_form_feed_in_a_comment_is_no_line(path):
    path.write_text("scale(l7). % one\x0cline\n")
    assert list(Editor(path).state_each(["cert(a, probable)"])) == [2]

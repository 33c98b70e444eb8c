import os
import subprocess
from shutil import which

import pytest

from proofsteps.run.commands.fixing import Revision
from tests.running import SLIP, SQUARE


def test_the_diff_is_shown_and_nothing_is_written(project):
    path = project.write("my notes.tex", SLIP)
    result = project.run("fix", "my notes.tex")
    assert result.status == 1 and path.read_text() == SLIP
    assert "+  (a - b)^2 &= a^2 - 2ab + b^2 \\\\\n" in result.out
    if which("patch"):
        subprocess.run(["patch", "-p1"], input=result.out, text=True, check=True)
        assert path.read_text() == SQUARE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_writing_changes_no_other_byte_and_a_second_run_none(project, encoding):
    def saved(notes):
        return f"% caf\u00e9\n{notes}".replace("\n", "\r\n").encode(encoding)

    path = project.write("real/a.tex", saved(SLIP))
    path.chmod(0o640)
    os.symlink("real/a.tex", "a.tex")
    assert project.run("fix", "a.tex", "--write").status == 0
    assert path.read_bytes() == saved(SQUARE) and path.stat().st_mode & 0o777 == 0o640 and os.path.islink("a.tex")
    assert project.run("fix", "a.tex", "--write").err == "0 repairs made; 0 findings left.\n"


def test_every_slip_of_a_file_is_mended_in_one_run(project):
    chain = "\\[ (a + b)^2 = a^2 + 2ab + b^2 \\ge 4ab = (a + b)^2 - (a - b)^2 \\]\n"
    path = project.write("a.tex", SLIP + chain.replace("+ 2ab", "+ ab").replace("- (a - b)^2", "- (a - b)"))
    assert project.run("fix", "a.tex", "--write").status == 0
    assert path.read_text().replace(" ", "") == (SQUARE + chain).replace(" ", "")


def test_a_step_marked_expect_is_left_alone(project):
    notes = SLIP.replace("\\begin", "% proofsteps: expect refuted\n\\begin")
    path = project.write("a.tex", notes)
    assert project.run("fix", "a.tex", "--write").status == 0 and path.read_text() == notes


def test_a_file_that_changed_meanwhile_is_refused(project, monkeypatch):
    path, content = project.write("a.tex", SLIP), Revision.content

    def after_an_edit(revision):
        path.write_text(SLIP + "New words.")
        return content(revision)

    monkeypatch.setattr(Revision, "content", after_an_edit)
    done = project.run("fix", "a.tex", "--write")
    assert done.status == 2 and "has changed since it was read" in done.err and path.read_text().endswith("words.")


@pytest.mark.parametrize("flags", [[], ["--beside"]])
def test_init_turns_guesses_into_directives(project, flags):
    bare = SQUARE.partition("\n")[2]
    path = project.write("a.tex", bare)
    assert all(step["guessed"] for step in project.check("a.tex").json["steps"])
    assert "let a" in project.run("init", "a.tex", *flags).out and os.listdir() == ["a.tex"]
    assert project.run("init", "a.tex", "--write", *flags).status == 0
    assert (path.read_text() == bare) == bool(flags)
    assert project.check("a.tex", "--strict").status == 0
    assert "Nothing to draft" in project.run("init", "a.tex", *flags).err


def test_a_diff_keeps_the_byte_order_mark_in_its_first_line(project):
    project.write("a.tex", "\ufeff" + SLIP)
    assert "@@\n \ufeff% proofsteps" in project.run("fix", "a.tex", "--jobs", "1").out


def test_an_empty_path_is_not_the_current_folder(project):
    path = project.write("a.tex", SLIP)
    done = project.run("fix", "", "--write")
    assert done.status == 2 and "a path cannot be empty" in done.err and path.read_text() == SLIP


def test_a_markdown_table_stays_a_table(project):
    head = "<!-- proofsteps: let x \\in \\mathbb{R} -->\n\n| a | b |\n|---|---|\n"
    path = project.write("a.md", head + "| $1 \\cdot \\sqrt{x^2} = \\sqrt{x^2} = x$ | k |\n")
    assert project.run("fix", "a.md", "--write", "--unsafe").status == 0
    assert path.read_text().splitlines()[-1].count("|") == 3

    table = "| a | b |\n|---|---|\n| $(w+1)^2 = w^2+2w+1 \\ge 0$ | k |\n"
    path = project.write("b.md", table)
    project.run("init", "b.md", "--write")
    assert path.read_text().endswith("-->\n\n" + table)


def test_only_unsafe_writes_a_repair_that_weakens_the_claim_and_every_report_says_which(project):
    path = project.write("a.tex", SLIP + (weak := "\\[ a^2 + b^2 > 2ab \\]\n"))
    slip, _, strict = project.check("a.tex").json["steps"]
    assert (slip["suggestions"][0]["safe"], strict["suggestions"][0]["safe"]) == (True, False)
    results = project.run("check", "a.tex", "--format", "sarif").json["runs"][0]["results"]
    assert [result["fixes"][0]["properties"]["safe"] for result in results] == [True, False]
    for form in ("text", "github", "html", "sarif"):
        out = project.run("check", "a.tex", "--format", form).out
        assert "[safe fix]" in out and "[unsafe fix]" in out
    done = project.run("fix", "a.tex", "--write")
    assert done.status == 1 and path.read_text() == SQUARE + weak and "--unsafe adds a repair for 1" in done.err
    done = project.run("fix", "a.tex", "--write", "--unsafe")
    assert done.status == 0 and weak not in path.read_text() and "1 repair made, 1 unsafe;" in done.err


def test_two_hard_links_in_one_folder_are_both_mended(project):
    os.link(project.write("a.tex", SLIP), "b.tex")
    assert project.run("fix", ".", "--write").status == 0
    assert (project.root / "b.tex").read_text() == SQUARE and os.path.samefile("a.tex", "b.tex")

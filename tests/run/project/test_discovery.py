import os
from pathlib import Path

from proofsteps.run.options import Options
from proofsteps.run.project.discovery import Excluded, find_files


def listed(*paths, **options):
    found = find_files(map(Path, paths), Options(**options))
    return [f"not {each.path}" if isinstance(each, Excluded) else str(each) for each in found]


def test_a_folder_gives_its_documents_and_the_programs_that_import_proofsteps(project):
    for name in ("b.tex", "a.Rmd", "sub/c.ipynb", "picture.png", ".git/x.md", "env/y.md", "env/pyvenv.cfg"):
        project.write(name, "")
    project.write("ours.py", "from proofsteps import Chain")
    project.write("other.py", "# import proofsteps")
    assert listed(".", run_python=True) == ["a.Rmd", "b.tex", "ours.py", "sub/c.ipynb"]
    assert listed(".", "ours.py", documents_only=True) == ["a.Rmd", "b.tex", "sub/c.ipynb", "not ours.py"]
    assert listed(".", exclude=("sub", "*.py")) == ["a.Rmd", "b.tex", "not ours.py", "not sub/c.ipynb"]
    assert listed(".", "sub", exclude=("sub", "*.py")) == ["a.Rmd", "b.tex", "sub/c.ipynb", "not ours.py"]


def test_a_file_is_listed_once_however_it_is_reached(project):
    project.write("a.tex", "")
    os.symlink("a.tex", "b.tex")
    assert listed("a.tex", ".", "./a.tex") == ["a.tex"]


def test_loops_of_links_end_and_cost_no_other_file(project):
    project.write("sub/a.tex", "")
    os.symlink("..", "sub/up")
    os.symlink("loop.tex", "loop.tex")
    error, file = listed(".")
    assert error.startswith("loop.tex:1:1: cannot open this path") and file == "sub/a.tex"


def test_what_cannot_be_checked_says_why(project):
    project.write("notes.docx", "")
    os.mkfifo("pipe.tex")
    missing, foreign, pipe = listed("missing.tex", "notes.docx", "pipe.tex")
    assert "No such file" in missing and "those that can are .tex" in foreign and "not a regular file" in pipe


def test_a_pdf_is_asked_for_its_source(project):
    project.write("only/slides.PDF", b"%PDF-1.5")
    project.write("both/a.pdf", b"%PDF-1.5")
    project.write("both/a.tex", "")
    for path, wanted in {"only/slides.PDF": "in LaTeX", "only": "in LaTeX", "both/a.pdf": "both/a.tex"}.items():
        done = project.check(path)
        assert done.status == 2 and "give its source" in done.err and wanted in done.err
    assert project.check("both").status == 0


def test_a_link_may_lead_anywhere_in_the_project_and_nowhere_else(project):
    project.write("../private.tex", "")
    project.write("shared/a.tex", "")
    project.write("week/.keep", "")
    os.symlink("../shared/a.tex", "week/in.tex")
    os.symlink("../../private.tex", "week/out.tex")
    assert all("link out of the project" in each for each in listed("week"))
    project.write(".git/HEAD", "")
    for paths in (["week"], ["week/in.tex", "week/out.tex"]):
        inside, outside = listed(*paths)
        assert inside == "week/in.tex" and "link out of the project" in outside

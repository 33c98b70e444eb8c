import pytest

from proofsteps.language.source import InputError
from proofsteps.run.project.settings import find_settings
from tests.running import SLIP, SQUARE


def test_settings_come_from_the_nearest_folder_above_and_yield_to_flags(project, monkeypatch):
    project.write("pyproject.toml", '[tool.proofsteps]\nstrict = true\nexclude = ["sub/old/"]')
    project.write("sub/pyproject.toml", "[tool.ruff]")
    project.write("sub/a.tex", r"\[ 1 \approx 2 \]")
    project.write("sub/old/b.tex", SLIP)
    monkeypatch.chdir("sub")
    assert (project.check(".").status, project.check(".", "--no-strict").status) == (1, 0)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("timout = 3", "there is no setting `timout`; the nearest is `timeout`"),
        ("jobs = true", "`jobs` must be a whole number"),
        ("jobs = 0", "jobs must be a whole number from 1"),
        ("exclude = [1]", "`exclude` must be a list of patterns"),
        ('macros = ["gone.sty"]', "gone.sty, which is not a file"),
        ("seed = ", "cannot read these settings"),
    ],
)
def test_a_bad_setting_is_an_error_that_names_its_file(project, settings, complaint):
    project.write("proofsteps.toml", settings)
    result = project.check(".")
    assert result.status == 2 and complaint in result.err and "proofsteps.toml" in result.err


def test_a_baseline_excuses_old_findings_wherever_they_move_and_no_new_one(project):
    wrong = "\\[ a \\le b \\]\n"
    project.write("proofsteps.toml", 'baseline = "known.json"\nsuggest = false')
    project.write("a.tex", SQUARE + wrong)
    project.write("b.tex", SLIP)
    assert "--update-baseline makes one" in project.check(".").err
    assert project.check(".", "--update-baseline").status == 0
    assert project.check("a.tex", "--update-baseline").status == 0
    project.write("a.tex", "More words.\n\n" + SQUARE + wrong)
    assert project.check(".").status == 0
    project.write("a.tex", SQUARE + wrong + wrong)
    result = project.check("a.tex")
    assert result.status == 1 and [step["baseline"] for step in result.json["steps"][2:]] == [True, False]


@pytest.mark.parametrize("content", ["[]", "{", '{"version": 2, "findings": []}', '{"version": 1, "findings": [3]}'])
def test_a_foreign_baseline_is_an_error(project, content):
    project.write("known.json", content)
    result = project.check(".", "--baseline", "known.json")
    assert result.status == 2 and "known.json" in result.err


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("proofsteps.toml", "# ours\nstrict = true\njobs = 0\n", 3),
        ("pyproject.toml", '[tool.other]\njobs = 1\n[tool.proofsteps]\njobs = "1"\n', 4),
    ],
)
def test_a_bad_setting_is_shown_on_its_line(tmp_path, name, text, line):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=f"{name}:{line}:1: .*jobs"):
        find_settings(tmp_path)

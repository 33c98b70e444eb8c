from proofsteps.report.layout.terminal import Screen


def test_a_line_is_not_broken_inside_a_value_or_a_place():
    screen = Screen(colour=False, columns=24)
    screen.line("it fails at x = 0, dim = 1 as guessed (line 15)")
    assert screen.lines == ["it fails at x = 0,", "  dim = 1 as guessed", "  (line 15)"]

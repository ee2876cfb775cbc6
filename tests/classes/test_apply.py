def test_apply_classes_writes_ids_line_for_line(cli, directory):
    outcome = cli("classes", "apply", "classes", stdin="éva  buys ink\n\ntea\u00a0rice\n".encode())
    assert outcome.out == "3 2 0\n\n0\n"
    assert "2 without a class" in outcome.err


def test_apply_classes_escapes_factor_separator(cli, directory):
    flags = "--format", "factors", "--unknown", "1"
    outcome = cli("classes", "apply", "classes", *flags, stdin=b"lin a|b &amp; tea\n")
    assert outcome.out == "lin|3 a&#124;b|1 &amp;|1 tea|4\n"

def test_cut_of_a_paths_file_is_a_class_file(cli, directory):
    assert cli("cluster", "text", "--classes", 6, "--format", "paths", "-o", "tree").code == 0
    outcome = cli("classes", "cut", "tree", "--classes", 3, "-o", "out")
    assert outcome.err == "9 words in 3 classes, from a tree of 6\n"
    labels = cli("classes", "apply", "out", stdin=b"lin buys tea omar sells rice").out.split()
    assert labels[:3] == labels[3:] and set(labels) == {"2", "3", "4"}
    assert set(cli("classes", "apply", "tree", "text").out) == set("01 \n")


def test_cut_rejects_flat_file_and_too_many_classes(cli, directory):
    assert "not a tree" in cli("classes", "cut", "classes").err
    (directory / "tree").write_text("0\ta\t1\n1\tb\t1\n")
    assert "has only 2 classes" in cli("classes", "cut", "tree", "--classes", 3).err

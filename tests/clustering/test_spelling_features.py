from clustering import cluster_sentences


def test_spelling_features_break_ties_between_contexts():
    text = []
    for stem in "bcdfghjklm":
        text += [f"so {stem}ing", f"so {stem}ed", f"is {stem}ing .", f"has {stem}ed !"] * 3
    actual = cluster_sentences([*text, "so zing", "so zed"], 7).classes
    assert actual["zing"] == actual["bing"] != actual["zed"] == actual["bed"]

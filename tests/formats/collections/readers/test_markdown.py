from datetime import date

SOURCE = """---
title: "Ferry: a guide"
date: 2024-08-05
tags: [sea]
---
# Ferry: a guide

The *ferry* leaves from [the port](https://x.test)[^1]
at `noon`. ![A map](map.png)

## Tickets {#tickets}

```sh
buy --ticket
```

    indented code

{{< note >}}
- Buy early
- [x] Keep it

| Port | Status |
|---|---|
| North | Closed |

<!-- hidden -->
[^1]: It is signposted.
"""


def test_markup_code_and_front_matter_are_dropped(read_file):
    (document,) = read_file("a.md", SOURCE)
    assert (document.title, document.date) == ("Ferry: a guide", date(2024, 8, 5))
    assert document.headings == (1,)
    assert document.text.split("\n\n") == [
        *["The ferry leaves from the port at noon.", "Tickets", "Buy early", "Keep it"],
        *["Port", "Status", "North", "Closed", "It is signposted."],
    ]


def test_text_between_thematic_breaks_is_not_front_matter(read_paragraphs):
    assert read_paragraphs("a.md", "---\n\nIt is late.\n\n---\n\nGo.") == ["It is late.", "Go."]

import io
import zipfile

import pytest

from corpusbuild.core.options import CollectionInput
from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.formats.collections.statistics import CollectionStatistics


@pytest.fixture
def write_files(tmp_path):
    """Write `{relative path: text or bytes}` under `tmp_path`, and return `tmp_path`."""

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write


@pytest.fixture
def statistics():
    return CollectionStatistics()


@pytest.fixture
def read_file(write_files, statistics):
    """Write one file and return its documents."""

    def read(name, content, **options):
        path = write_files({name: content}) / name
        return list(read_collection(path, CollectionInput(**options), statistics=statistics))

    return read


@pytest.fixture
def read_paragraphs(read_file):
    def read(name, content, **options):
        (document,) = read_file(name, content, **options)
        return document.text.split("\n\n")

    return read


@pytest.fixture
def build_zip():
    def build(members):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return build


@pytest.fixture
def build_pdf():
    """Build a PDF. A page is a list of `(x, y, text[, size[, font]])`, or of raw operators."""

    def draw_text(x, y, text, size=10, font="Helvetica"):
        escaped = text.replace("(", r"\(").replace(")", r"\)")
        return f"BT /{font} {size} Tf {x} {y} Td ({escaped}) Tj ET"

    def build(pages, info="", trailer=""):
        fonts = "".join(
            f"/{name} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
            for name in ("Helvetica", "Helvetica-Bold", "Courier")
        )
        kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
        objects = ["<</Type/Catalog/Pages 2 0 R>>"]
        objects += [f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>", f"<<{info}>>"]
        for page in pages:
            stream = "\n".join(item if isinstance(item, str) else draw_text(*item) for item in page)
            objects += [
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
                f"/Resources<</Font<<{fonts}>>>>>>",
                f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
            ]
        text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            table += f"{len(text):010} 00000 n \n"
            text += f"{number} 0 obj\n{body}\nendobj\n"
        footer = f"trailer<</Size {len(objects) + 1}/Root 1 0 R/Info 3 0 R{trailer}>>"
        return f"{text}{table}{footer}\nstartxref\n{len(text)}\n%%EOF".encode("cp1252")

    return build

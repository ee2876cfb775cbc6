from corpusbuild.text.stemmer import Stemmer


def test_stemmer_strips_frequent_affixes():
    bases = ["baca", "tulis", "makan", "minum", "jual", "beli", "bawa", "cari", "buka", "tutup"]
    bases += ["ambil", "hantar", "pakai", "lihat"]
    stem = Stemmer({form for base in bases for form in (base, f"di{base}", f"{base}nya")})
    assert stem("dibaca") == stem("bacanya") == stem("baca") != stem("bawa")
    assert stem("1234567") == "1234567"

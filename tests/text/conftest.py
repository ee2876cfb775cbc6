import pytest

_SAMPLES = {
    "en": [
        "The new bridge was opened to traffic early on Monday morning.",
        "Farmers in the north are waiting for the rain to come back.",
        "She said that the children would walk to school together.",
        "Prices of rice and cooking oil have risen again this year.",
        "The council will discuss the plan at its next meeting.",
        "Nobody was hurt when the old house fell into the river.",
    ],
    "ms": [
        "Jambatan baharu itu dibuka kepada lalu lintas pada awal pagi Isnin.",
        "Petani di utara sedang menunggu hujan turun semula.",
        "Beliau berkata bahawa kanak-kanak itu akan berjalan ke sekolah bersama-sama.",
        "Harga beras dan minyak masak telah naik lagi pada tahun ini.",
        "Majlis akan membincangkan rancangan itu dalam mesyuarat yang akan datang.",
        "Tiada sesiapa yang cedera apabila rumah lama itu jatuh ke dalam sungai.",
    ],
    "ru": [
        "Новый мост открыли для движения рано утром в понедельник.",
        "Фермеры на севере ждут, когда снова пойдёт дождь.",
        "Она сказала, что дети пойдут в школу вместе.",
        "Цены на рис и масло в этом году снова выросли.",
    ],
    "tpi": [  # Tok Pisin, which the pretrained identifier lacks
        "Ol i opim nupela bris long ol kar long moningtaim long Mande.",
        "Ol fama long not i wetim ren long kam bek gen.",
        "Em i tok olsem ol pikinini bai wokabaut wantaim i go long skul.",
        "Prais bilong rais na wel bilong kuk i go antap gen long dispela yia.",
        "Kaunsil bai toktok long dispela plen long narapela miting bilong en.",
        "Nogat man i kisim bagarap taim olpela haus i pundaun long wara.",
    ],
    "fr": ["Le conseil examinera ce projet lors de sa prochaine réunion, avant la fin de l'été."],
}


@pytest.fixture
def samples():
    """Model-written sentences by language code."""
    return _SAMPLES

from pathlib import Path

import matplotlib
import pytest
from matplotlib import font_manager

from boostbounds.study.figures.fonts import font_for, stand_in

SHIPPED = Path(matplotlib.get_data_path(), "fonts", "ttf")


def test_a_term_gets_a_font_that_has_its_characters_or_none(monkeypatch, tmp_path):
    (broken := tmp_path / "Broken-Regular.ttf").write_text("not a font")
    installed = [broken, *SHIPPED.glob("LastResort*"), SHIPPED / "STIXGeneral.ttf"]
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: list(map(str, installed)))
    assert font_for("привет").name == "DejaVuSans.ttf"
    assert font_for("の").name == "STIXGeneral.ttf"  # mathematics borrows this one kana
    assert font_for("免费") is None


@pytest.mark.parametrize(("term", "script"), [("免费 1", "CJK"), ("हिन्दी", "Devanagari")])
def test_a_stand_in_gives_the_terms_rank_and_script(term, script):
    assert stand_in(term, 3) == f"term 3 ({script})"

"""A card's formula is drawn whole, or refused."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import patrec


@pytest.fixture
def render(folder):
    def rendered(formula, name="a.png"):
        card = f"[[part]]\nkind = 'card'\ntitle = 'Terms'\nformulas = ['{formula}']"
        Path("a.toml").write_text(f"version = 1\ntitle = 'Week 3'\n{card}", "utf-8")
        return patrec.render("a.toml", name, quality="720p", jobs=1).path

    return rendered


@pytest.mark.parametrize("name", ["a.mp4", "a.pdf"])
@pytest.mark.parametrize("formula", ["x + ก", 'x_"ก"', "overline(ก)", r"\u{e01}"])
def test_a_character_that_no_font_has_is_refused(render, formula, name):
    with pytest.raises(patrec.InputError, match=r"No font here has the character 'ก' \(U\+0E01\)"):
        render(formula, name)


def test_symbols_and_chinese_are_not_refused(render):
    assert render('sum_(x in omega_j) norm(bold(x))^2 <= cal(L) + "距离" + hat(RR) + overline(y)').exists()


def test_a_cancelled_term_is_struck_through_from_corner_to_corner(render):
    def ink(formula):
        return np.asarray(Image.open(render(formula)).convert("L"))[170:] > 120

    plain, struck = (ink(f"{term} + a/b") for term in ("M", "cancel(M)"))
    assert (plain & ~struck).sum() == 0
    rows, columns = np.nonzero(struck & ~plain)
    assert len(rows) > 40
    assert np.corrcoef(rows, columns)[0, 1] < -0.9

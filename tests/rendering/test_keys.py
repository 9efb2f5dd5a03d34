from dataclasses import replace

import numpy as np
import pytest

from patrec import catalog
from patrec.core.dataset import Dataset
from patrec.core.errors import InputError
from patrec.locales.text import math, prose
from patrec.look import THEMES, Look
from patrec.rendering.keys import Keys


def test_equal_content_has_one_key_however_it_is_shared():
    points = np.arange(6.0).reshape(3, 2)
    assert Keys()((points, points)) == Keys()((points.copy(), np.asfortranarray(points)))
    assert Keys()(catalog.run("kmeans")) == Keys()(catalog.run("kmeans"))


def test_any_difference_changes_the_key():
    many = np.zeros((5000, 2))
    one_moved = many.copy()
    one_moved[2500, 1] = 1e-300
    values = [
        *(None, "None", 1, 1.0, True, "1", ("a", "b"), ("a,b",), (("a",), "b"), {"a": "b"}),
        *(many, one_moved, many.reshape(2, -1), many.astype(np.int64)),
        *(Dataset(many), Dataset(many, None, ("x", "y")), prose("x"), math("x"), prose("x", 0)),
        *(Look(), Look("zh"), Look(theme=replace(THEMES["dark"], ink="#FFFFFF")), Look(axes=(1, 0))),
    ]
    assert len(set(map(Keys(), values))) == len(values)


def test_a_font_counts_by_its_content(tmp_path):
    font = tmp_path / "font.ttf"
    with pytest.raises(InputError, match=r"font\.ttf"):
        Keys()(Look(font=str(font)))
    font.write_bytes(b"one")
    before = Keys()(Look(font=str(font)))
    font.write_bytes(b"two")
    assert Keys()(Look(font=str(font))) != before

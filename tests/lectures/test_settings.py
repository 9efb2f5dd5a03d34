import numpy as np
import pytest

from patrec.core.dataset import Dataset
from patrec.core.errors import InputError
from patrec.lectures.settings import make_look
from patrec.look import THEMES, Look

DATA = [Dataset(np.zeros((1, 4)), feature_names=("a", "b", "c", "d"))]


def test_look_options():
    assert make_look(lang=None) == Look()
    assert make_look(lang="ZH", theme="light", style="clip", pace=2) == Look(
        "zh", THEMES["light"], "clip", pace=2.0
    )


@pytest.mark.parametrize("axes", [["d", "b"], ["4", "2"], [3, 1]])
def test_axes_by_name_or_number(axes):
    assert make_look(DATA, axes=axes).axes == (3, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lang": "fr"}, "--lang.*en, zh"),
        ({"pace": float("nan")}, "--pace"),
        ({"font": "Arial"}, "--font takes the path"),
        ({"axes": ["a"]}, "two or three"),
        ({"axes": ["a", "a"]}, "twice"),
        ({"axes": ["1", "5"]}, "--axes.*from 1 to 4"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        make_look(DATA, **options)

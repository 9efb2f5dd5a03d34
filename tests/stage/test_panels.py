from dataclasses import replace

import pytest

from patrec import catalog
from patrec.acts import act_of
from patrec.engine.painting import NoRenderer
from patrec.locales.text import math, prose
from patrec.look import Look
from patrec.rendering.drawing import scene_class
from patrec.stage.wrapping import wrap
from patrec.story.outline import Lesson
from patrec.story.script import Script

WORK = ((math("1 + 2 = 3"),),)


def scene_and_view(**look):
    """Of a lesson that has shown all its pseudocode, and has a small chart."""
    act = act_of(Lesson(catalog.run("kmeans")), look := Look(**look))
    scene = scene_class(act)(act=act, look=look, renderer=NoRenderer())
    view = next(step.picture for step in reversed(act.steps) if step.picture.graph).cleared()
    return scene, replace(view, shows="panels", known=tuple(range(len(scene.code))), line=2)


def test_the_chart_is_dim_while_only_the_working_changes():
    scene, view = scene_and_view()
    script = Script(scene.look, replace(view, graph=None), "panels")
    script.say(prose("The chart changes."), replace(view, work=WORK))
    script.then(replace(view, work=WORK * 2))
    script.say(prose("Both are the evidence."), replace(view, work=WORK))
    script.say(prose("Other working."), replace(view, work=((math("2 + 2 = 4"),),)))
    keys = scene.draw(view).keys() - scene.draw(replace(view, graph=None)).keys()
    opacities = [max(scene.draw(step.picture)[key].opacity for key in keys) for step in script.finish()]
    assert opacities == [1, 1, 0.55]


def test_the_pseudocode_is_dim_while_the_working_belongs_to_none_of_its_lines():
    scene, view = scene_and_view()
    views = (
        replace(view, work=WORK),
        replace(view, line=None, graph=None),
        replace(view, work=WORK, line=None),
    )
    assert [scene.draw(each)["code"].opacity for each in views] == [1, 1, 0.55]


def test_in_a_tall_frame_the_working_leaves_only_the_marked_line():
    scene, view = scene_and_view(aspect="9:16")

    def numbers(view):
        return [int(key.split()[1]) for key in scene.draw(view) if key.startswith("code") and "number" in key]

    assert numbers(view)[:3] == [0, 1, 2]
    figures = scene.draw(view := replace(view, work=WORK * 3))
    assert numbers(view) == [2]
    assert [figure.scale for key, figure in figures.items() if key.startswith("work ")] == [0.42] * 3


@pytest.mark.parametrize(
    "lines",
    [
        ["先看距离，", "每个样本都归入离它最近的那一个聚类中心所在的类。"],
        ["每个样本到它最近的聚类中心的", "距离平方之和就是我们要减小的准则。"],
        ["离所有已有中心最远的那个样本", "就成为第 3 个聚类中心并开始新一类。"],
    ],
)
def test_chinese_breaks_between_phrases(lines):
    assert list(map(str, wrap(prose("".join(lines)), 48))) == lines

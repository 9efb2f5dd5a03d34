"""The player, in a real browser."""

import re
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.ndimage import binary_erosion

import patrec
from patrec.look import QUALITIES, THEMES
from patrec.publish.embed import page_snippets
from patrec.rendering.renderer import Renderer

PHONE = {"width": 320, "height": 640, "is_mobile": True, "has_touch": True}
# An emulated GPU. Without one, Chromium converts any BT.709 video roughly: up to 9/255 off in blue.
WITH_GPU = ["--use-angle=swiftshader", "--enable-gpu"]


@pytest.fixture
def cues(lesson):
    return lesson.timeline.cues


@pytest.fixture
def asked(cues):
    """The number of the step that asks a question, from 1."""
    return next(number for number, cue in enumerate(cues, 1) if cue.step.question)


def video(page, name):
    return page.locator("video").evaluate(f"video => video.{name}")


def rests_on(page, number, cues):
    """Waits until the player has stopped on that step's finished picture."""
    page.wait_for_function(
        """rest => {
          const { paused, seeking, readyState, currentTime } = document.querySelector("patrec-player").video;
          return paused && !seeking && readyState > 1 && Math.abs(currentTime - rest) < 0.01;
        }""",
        arg=cues[number - 1].rest,
    )
    expect(page.locator(".counter")).to_have_text(f"{number} / {len(cues)}")
    expect(page.locator("[aria-current=step] .says")).to_have_text(str(cues[number - 1].step.says))


@pytest.fixture
def shows(pixels):
    """Waits until the video, at its own size, is within the limit of a still. Painting lags a seek."""

    def shows(page, still, distance, limit):
        height, width, _ = still.shape
        size = (
            f"width: {width}px; height: {height}px; max-height: none; position: fixed; inset: 0; z-index: 1"
        )
        page.locator("video").evaluate("(video, size) => video.style = size", size)
        clip = {"x": 0, "y": 0, "width": width, "height": height}
        for _ in range(50):
            if (found := distance(pixels(page.screenshot(clip=clip)), still)) <= limit:
                return
        pytest.fail(f"{page.url} is off by {found}")

    return shows


def wrong_pixels(shown, still):
    """By brightness, since a video keeps colour at half the resolution."""
    return (np.abs((shown - still) @ [0.2126, 0.7152, 0.0722]) > 40).sum()


def test_each_step_lands_on_its_exact_picture(visit, lesson, cues, pixels, shows):
    stills = Renderer().stills(lesson.timeline, range(len(cues)), QUALITIES["draft"])
    assert all(wrong_pixels(*pair) > 200 for pair in pairwise(map(pixels, stills)))
    page = visit(lesson.path, "#step=1")
    for number, still in enumerate(stills, 1):
        rests_on(page, number, cues)
        shows(page, pixels(still), wrong_pixels, 20)
        page.keyboard.press("ArrowRight")
    rests_on(page, len(cues), cues)


@pytest.mark.parametrize("browser", [WITH_GPU], ids=["gpu"], indirect=True)
@pytest.mark.parametrize("theme", THEMES)
def test_colours_are_the_themes(visit, tmp_path, pixels, shows, theme):
    # From 720p up, a browser assumes other colours for a video that does not name its own.
    trace = patrec.trace("kmeans", [[0, 0], [9, 0], [5, 6], [1, 1], [8, 1], [5, 5]], k=3)
    look = {"quality": "720p", "style": "clip", "theme": theme}
    still = pixels(patrec.render(trace, tmp_path / "clip.png", **look).path.read_bytes())
    colors = [
        list(bytes.fromhex(name[1:])) for name in (THEMES[theme].background, *THEMES[theme].classes[:3])
    ]
    insides = [binary_erosion((still == color).all(axis=2), iterations=3) for color in colors]
    assert all(inside.any() for inside in insides)

    def color_error(shown, _):
        return np.abs([np.median(shown[inside], axis=0) for inside in insides] - np.array(colors)).max()

    clip = patrec.render(trace, tmp_path / "clip.html", pace=4, **look)
    page = visit(clip.path, "#step=999")
    rests_on(page, len(clip.timeline.cues), clip.timeline.cues)
    shows(page, still, color_error, 3)

    patrec.render(trace, tmp_path / "clip.webm", pace=4, **look)
    (tmp_path / "webm.html").write_text(f'<video src="clip.webm#t={clip.timeline.cues[-1].rest}"></video>')
    shows(visit(tmp_path / "webm.html"), still, color_error, 3)


def test_buttons_and_keys_step_and_change_chapter(visit, lesson, cues):
    starts = [[cue.start for cue in cues].index(chapter.start) + 1 for chapter in lesson.timeline.chapters]
    page = visit(lesson.path)
    last = len(cues)
    for key, number in [
        *[("ArrowRight", 2), ("PageDown", 3), ("ArrowLeft", 2), ("PageUp", 1), ("PageUp", 1)],
        *[("]", starts[1]), ("]", starts[2]), ("[", starts[1]), ("End", last), ("PageDown", last)],
        ("Home", 1),
    ]:
        page.keyboard.press(key)
        rests_on(page, number, cues)
    page.get_by_role("button", name="Next step").click()
    rests_on(page, 2, cues)
    page.get_by_role("button", name="Previous step").click()
    rests_on(page, 1, cues)
    page.get_by_role("combobox", name="Chapter").select_option(index=len(starts) - 1)
    rests_on(page, starts[-1], cues)


def test_keys_for_playing_speed_and_full_screen(visit, lesson):
    page = visit(lesson.path)
    for key, name, value in [
        *[("Space", "paused", False), ("k", "paused", True)],
        *[("+", "playbackRate", 1.25), ("-", "playbackRate", 1), ("-", "playbackRate", 0.75)],
        *[(".", "className", "blank"), ("b", "className", "")],
    ]:
        page.keyboard.press(key)
        assert video(page, name) == value
    page.keyboard.press("f")
    expect(page.locator("patrec-player:fullscreen")).to_be_visible()
    expect(page.locator(".transcript")).to_be_hidden()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".counter")).to_contain_text("2 /")
    page.keyboard.press("f")
    expect(page.locator(".transcript")).to_be_visible()


def test_a_presenter_plays_one_step_for_each_press_and_can_replay_it(visit, lesson, cues):
    page = visit(lesson.path, "#step=2")
    page.keyboard.type("p+++")
    page.keyboard.press("PageDown")
    assert not video(page, "paused")
    rests_on(page, 3, cues)
    page.keyboard.type("pr")
    assert not video(page, "paused")
    assert cues[2].start <= video(page, "currentTime") < cues[2].rest
    rests_on(page, 3, cues)


def test_a_link_points_to_a_step_and_the_address_follows(visit, lesson, cues):
    page = visit(lesson.path, "#step=7")
    rests_on(page, 7, cues)
    page.keyboard.press("ArrowRight")
    assert page.url.endswith("#step=8")
    for ending, number in [("3", 3), ("0", 1), ("999", len(cues))]:
        page.evaluate(f"location.hash = 'step={ending}'")
        rests_on(page, number, cues)


def test_the_transcript_has_the_arithmetic_follows_and_seeks(visit, lesson, cues):
    page = visit(lesson.path)
    page.keyboard.press("q")
    assert page.locator(".says").all_inner_texts() == [str(cue.step.says) for cue in cues]
    expect(page.locator(".transcript")).to_contain_text("(92, 88) / 12")
    page.locator(".step a").nth(4).click()
    rests_on(page, 5, cues)
    expect(page.get_by_role("status")).to_contain_text(f"Step 5 of {len(cues)}. {cues[4].step.says}")
    page.keyboard.press("End")
    expect(page.locator("[aria-current=step]")).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("right", [True, False])
def test_playing_stops_to_ask_and_checks_the_answer(visit, lesson, cues, right):
    asked = next(
        n for n, cue in enumerate(cues, 1) if cue.step.question and "Z₁" in cue.step.question.choices
    )
    page = visit(lesson.path)
    page.locator("video").evaluate("(video, at) => video.currentTime = at", cues[asked - 1].rest - 0.5)
    page.keyboard.press("k")
    rests_on(page, asked, cues)
    expect(page.get_by_role("status")).to_contain_text("Choices: Z₁ / Z₂")

    trace = lesson.timeline.acts[0].traces[0]
    digits = re.search("x([₀-₉]+)", str(cues[asked - 1].step.says))[1]
    joins = trace.result.labels[int("".join(str(ord(digit) - ord("₀")) for digit in digits)) - 1]
    name = ["Z₁", "Z₂"][joins]
    if right:
        page.get_by_role("button", name=name).click()
    else:
        page.keyboard.press(str(2 - joins))
    expect(page.locator(".verdict:visible")).to_have_text(
        "That’s right." if right else f"Not quite. Answer: {name}"
    )
    page.keyboard.press("Enter")
    expect(page.locator(".counter")).to_contain_text(f"{asked + 1} /")
    expect(page.locator(".quiz:visible")).to_have_count(0)


def test_playing_goes_through_a_question_with_the_quiz_off(visit, lesson, cues, asked):
    page = visit(lesson.path)
    page.locator("video").evaluate("(video, at) => video.currentTime = at", cues[asked - 1].rest - 0.3)
    page.keyboard.type("qk")
    expect(page.locator(".counter")).to_contain_text(f"{asked + 1} /")


@pytest.mark.parametrize("opener", [".veil button", ".choices button"])
def test_the_transcript_keeps_back_all_that_follows_an_open_question(visit, lesson, cues, asked, opener):
    page = visit(lesson.path)
    expect(page.locator(".step:visible")).to_have_count(asked)
    page.locator(".step a").nth(asked - 1).click()
    expect(page.locator(".step:visible")).to_have_count(asked)
    page.locator(f"{opener}:visible").first.click()
    following = next(n for n, cue in enumerate(cues, 1) if cue.step.question and n > asked)
    expect(page.locator(".step:visible")).to_have_count(following)


@pytest.mark.parametrize("ending", ["", "?embed"])
@pytest.mark.parametrize(
    "screen",
    [PHONE, PHONE | {"width": 740, "height": 360}, {"width": 800, "height": 540}, {"height": 620}],
    ids=["phone", "sideways", "small", "laptop"],
)
def test_the_picture_the_controls_and_a_question_fit_the_screen(visit, lesson, cues, asked, screen, ending):
    page = visit(lesson.path, f"{ending}#step={asked}", **screen)
    rests_on(page, asked, cues)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    expect(page.locator("video")).to_be_in_viewport(ratio=0.98)
    frame = page.locator("video").bounding_box()
    assert frame["height"] > 160
    for control in page.locator(":is(.controls, .quiz) :is(button, select, input):visible").all():
        expect(control).to_be_in_viewport(ratio=0.98)
        box = control.bounding_box()
        assert box["y"] >= frame["y"] + frame["height"]
        assert min(box["width"], box["height"]) >= 24


@pytest.mark.parametrize(("lang", "theme", "screen"), [("en", "dark", {}), ("zh", "light", PHONE)])
def test_axe_finds_nothing(visit, tmp_path, asked, violations, lang, theme, screen):
    made = patrec.render("kmeans", tmp_path / "k.html", quality="draft", lang=lang, theme=theme)
    page = visit(made.path, f"#step={asked}", **screen)
    assert violations(page) == []
    page.keyboard.press("2")
    page.locator("summary").click()
    assert violations(page) == []


def test_two_pasted_players_leave_each_other_and_the_page_alone(visit, lesson, cues):
    frame = page_snippets(lesson.timeline, lesson.path.name)["The player"]
    host = lesson.path.with_name("course.html")
    second = frame.replace("?embed", "?embed#step=6")
    host.write_text(f"<style>button {{ color: red }}</style><button>Own</button>{frame}{second}", "utf-8")
    page = visit(host)
    one, two = page.frames[1:]
    rests_on(two, 6, cues)
    one.get_by_role("button", name="Next step").click()
    page.keyboard.type("+")
    page.keyboard.press("ArrowRight")
    rests_on(one, 3, cues)
    rests_on(two, 6, cues)
    assert (video(one, "playbackRate"), video(two, "playbackRate")) == (1.25, 1)
    assert page.url == host.as_uri()
    expect(page.get_by_role("button", name="Own")).to_have_css("color", "rgb(255, 0, 0)")
    expect(one.get_by_role("button", name="Next step")).to_have_css("color", "rgb(238, 241, 245)")


def test_without_scripts_it_is_a_video_and_a_transcript(visit, lesson, cues):
    page = visit(lesson.path, java_script_enabled=False)
    expect(page.locator("video[controls]")).to_be_visible()
    expect(page.locator(".controls")).to_be_hidden()
    expect(page.locator(".step:visible")).to_have_count(len(cues))

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

import patrec


def test_the_page_shows_the_printed_snippets_and_copies_them(visit, lesson):
    page = visit(lesson.path, permissions=["clipboard-read", "clipboard-write"])
    assert page.locator(".snippet code").all_text_contents() == list(lesson.snippets.values())
    for button, snippet in zip(page.locator(".snippet button").all(), lesson.snippets.values(), strict=True):
        button.click()
        expect(button).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == snippet


def test_the_snippets_work_beside_the_pages_downloads(visit, lesson, tmp_path, served):
    page = visit(lesson.path)
    for link in page.locator(".downloads a").all():
        with page.expect_download() as started:
            link.click()
        started.value.save_as(tmp_path / started.value.suggested_filename)
    _, video, markdown = lesson.snippets.values()
    host = f'<link rel="icon" href="data:,">{video}{MarkdownIt().render(markdown)}'
    (tmp_path / "course.html").write_text(host, "utf-8")

    page = visit(served + "course.html")
    page.evaluate("document.querySelector('track').track.mode = 'showing'")
    page.wait_for_function("['track', 'video'].every(tag => document.querySelector(tag).readyState > 0)")
    page.wait_for_function("document.querySelector('track').readyState > 1")
    assert page.locator("track").evaluate("track => track.track.cues.length") == len(lesson.timeline.cues)
    assert page.locator("video").evaluate("video => video.duration") == pytest.approx(
        lesson.timeline.seconds, abs=0.01
    )
    assert page.locator("a img").evaluate("image => image.naturalWidth") == 854
    expect(page.locator("a")).to_have_attribute("href", "k%20means.html")


def test_a_notebook_shows_the_player_a_video_and_a_table(visit, lesson, tmp_path):
    shown = [lesson, patrec.render("kmeans", tmp_path / "k.mp4", quality="draft"), patrec.trace("kmeans")]
    notebook = tmp_path / "elsewhere" / "notebook.html"
    notebook.parent.mkdir()
    notebook.write_text('<meta charset="utf-8">' + "".join(each._repr_html_() for each in shown), "utf-8")
    page = visit(notebook)
    cell = page.frames[1]
    cell.get_by_role("button", name="Next step").click()
    expect(cell.locator(".counter")).to_contain_text("2 /")
    expect(cell.locator("h1")).to_be_hidden()
    page.locator("video").evaluate("video => video.play()")
    page.wait_for_function("document.querySelector('video').currentTime > 0.1")
    expect(page.get_by_role("table")).to_contain_text("joins Z₁")

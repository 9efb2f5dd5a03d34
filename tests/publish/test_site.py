import shlex
import subprocess
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

import patrec
from patrec.publish.ownership import RECORD, OwnedFolder
from patrec.rendering import workers


@pytest.fixture
def build(lecture, tmp_path):
    def build(*targets, **options):
        return patrec.site(targets or [lecture], tmp_path / "my course", quality="draft", **options)

    return build


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): (path.stat().st_ino, path.read_bytes()) for path in files}


def test_every_link_is_relative_and_every_page_is_accessible(build, lecture, visit, violations, tmp_path):
    folder = build(lecture, "kmeans", lang=["en", "zh"]).parent.rename(tmp_path / "moved")
    pages, reached = sorted(folder.rglob("*.html")), set()
    assert len(pages) == 6
    for path in pages:
        page = visit(path, width=360)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert violations(page) == []
        addresses = page.locator("[href], [src]").evaluate_all(
            "all => all.map(each => each.getAttribute('href') ?? each.getAttribute('src'))"
        )
        local = [unquote(address) for address in addresses if not address.startswith(("data:", "#"))]
        assert [address for address in local if address.startswith("/") or ":" in address] == []
        reached |= {(path.parent / address).resolve() for address in local}
    assert reached == {(folder / name).resolve() for name in snapshot(folder) if name != RECORD}


def test_it_works_under_a_path_of_a_plain_host_and_switches_language(build, visit, served):
    build(lang=["en", "zh"])
    page = visit(served + "my%20course/")
    page.route("**/en/*.mp4", lambda route: route.request.resource_type == "fetch" or route.fallback())
    expect(page.locator(".cards")).to_contain_text("Nearest means")
    page.get_by_role("link", name="Week 3").click()
    page.wait_for_load_state()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator("[aria-current=step] math")).to_be_visible()  # though the video cannot seek yet
    page.unroute_all()
    expect(page.locator(".transcript")).to_contain_text("k = 2: 2 clusters")
    expect(page.locator(".snippet code").first).to_contain_text(f"{served}my%20course/en/week3.html?embed")

    page.get_by_role("link", name="中文").click()
    expect(page.locator("h1")).to_have_text("第三周")
    page.wait_for_function(
        """() => {
          const { video, steps } = document.querySelector("patrec-player");
          const landed = Math.abs(video.currentTime - steps[2].rest) < 0.01;
          return video.src.startsWith("blob:") && video.readyState > 1 && landed;
        }"""
    )
    page.get_by_role("link", name="全部课程").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh")


def test_a_pages_command_makes_its_video(build, visit, tmp_path):
    folder = build(theme="light").parent
    command = visit(folder / "en/week3.html").locator(".snippet code").last.text_content()
    subprocess.run(shlex.split(command), cwd=tmp_path, check=True)
    assert (tmp_path / "week3.mp4").read_bytes() == (folder / "en/week3.mp4").read_bytes()


def test_building_again_draws_and_writes_only_what_changed(build, lecture, monkeypatch):
    folder = build(lecture, "kmeans").parent
    before, drawn, run = snapshot(folder), set(), workers.run

    def watched(tasks, *others):
        drawn.update(task.act.title for task in tasks)
        return run(tasks, *others)

    monkeypatch.setattr(workers, "run", watched)
    build(lecture, "kmeans")
    assert (snapshot(folder), drawn) == (before, set())

    lecture.write_text(lecture.read_text("utf-8").replace("small", "low"), "utf-8")
    build(lecture, "kmeans")
    assert drawn == {"The criterion"}
    changed = {name for name, file in snapshot(folder).items() if file != before[name]}
    assert changed == {RECORD, *(f"en/week3.{end}" for end in ("html", "mp4", "vtt", "srt", "handout.pdf"))}


def test_building_again_deletes_nothing(build, lecture):
    folder = build().parent
    (folder / "en/notes.html").write_text("mine")
    before = snapshot(folder)
    build(lecture.rename(lecture.with_name("week4.toml")))
    after = snapshot(folder)
    assert {name for name in before if before[name] != after[name]} == {RECORD, "index.html"}


@pytest.mark.parametrize("name", ["index.html", "en/week3.mp4", "en", RECORD])
def test_anothers_file_is_never_replaced(build, tmp_path, name):
    path = tmp_path / "my course" / name
    path.parent.mkdir(parents=True)
    path.write_text("mine")
    with pytest.raises(patrec.InputError, match=path.name):
        build()
    assert [content for _, content in snapshot(tmp_path / "my course").values()] == [b"mine"]


def test_an_edited_page_is_never_replaced(build):
    index = build()
    index.write_text("mine")
    before = snapshot(index.parent)
    with pytest.raises(patrec.InputError, match="edited"):
        build(lang=["en", "zh"])
    assert snapshot(index.parent) == before


def test_two_targets_cannot_share_a_page(tmp_path):
    saved = patrec.save("maxmin", tmp_path / "KMeans.json")
    with pytest.raises(patrec.InputError, match="Two targets are called 'KMeans'"):
        patrec.site(["kmeans", saved], tmp_path / "course")
    assert not (tmp_path / "course").exists()


def test_a_link_to_nowhere_is_never_replaced(tmp_path):
    (tmp_path / "index.html").symlink_to("coming.html")
    with pytest.raises(patrec.InputError, match="not patrec's"):
        OwnedFolder(tmp_path, ["index.html"])


def test_a_version_1_record_still_names_patrecs_files(tmp_path):
    empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
    (tmp_path / RECORD).write_text(f'{{"version": 1, "files": {{"index.html": ["{empty}"]}}}}')
    (tmp_path / "index.html").touch()
    (tmp_path / "draft").mkdir()
    (tmp_path / "draft/index.html").write_text("new")
    OwnedFolder(tmp_path, ["index.html"]).update(tmp_path / "draft")
    assert (tmp_path / "index.html").read_text() == "new"

"""Runs the manual's examples: a page's blocks in order, in one empty folder and one namespace.

A block whose first line is `# file: NAME` is written to that file, and not run.
"""

import re
import subprocess
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
INSTALLING = re.compile(r"^(?:\S*/)?(?:make|git|pip|python3? -m pip)\b.*$|^cd patrec$", re.MULTILINE)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


@each_page
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    namespace = {"__name__": "__main__"}
    for block in (token for token in tokens(page) if token.type == "fence"):
        if named := re.match(r"# file: (.+)\n", block.content):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(block.content[named.end() :], "utf-8")
        elif block.info == "python":
            exec(compile("\n" * (block.map[0] + 1) + block.content, page, "exec"), namespace)
        elif block.info == "sh":
            commands = INSTALLING.sub("", block.content)
            subprocess.run(["bash", "-exo", "pipefail", "-c", commands], check=True, stdin=subprocess.DEVNULL)


@each_page
def test_links_lead_to_files(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    targets = [str(token.attrGet("href") or token.attrGet("src") or "").partition("#")[0] for token in inline]
    assert [target for target in targets if ":" not in target and not (page.parent / target).exists()] == []

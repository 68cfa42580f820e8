"""The docs' examples run, and their links and ids are real."""

import re

from support import REPO, SOLUTION, grade, replaced, write

PAGES = [REPO / "README.md", *(REPO / "docs").glob("*.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (REPO / page).read_text(), re.DOTALL)


def test_the_readmes_feedback_is_real(tmp_path):
    source = replaced(SOLUTION, "3 in counts and 2 in counts", "counts.count(0) == 4")
    graded = grade(write(tmp_path / "upload", {"yahtzee.py": source}))
    assert graded.summary + "\n" in blocks("README.md", "text")
    for check in graded.rows:
        assert f"`{check}`" in (REPO / "docs/yahtzee.md").read_text()


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"

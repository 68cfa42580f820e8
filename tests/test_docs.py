"""The docs' examples run, and their links and ids are real."""

import re
import shlex
import shutil
import zipfile

import pytest
from support import REPO, SOLUTION, autograder, grade, replaced, write, zipped

PAGES = [REPO / "README.md", *(REPO / "docs").glob("*.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (REPO / page).read_text(), re.DOTALL)


def test_the_readmes_feedback_is_real(tmp_path):
    source = replaced(SOLUTION, "3 in counts and 2 in counts", "counts.count(0) == 4")
    graded = grade(write(tmp_path / "upload", {"yahtzee.py": source}))
    assert graded.summary + "\n" in blocks("README.md", "text")
    for check in graded.rows:
        assert f"`{check}`" in (REPO / "docs/yahtzee.md").read_text()


OLD_AUTOGRADER = {
    "setup.sh": "true\n",
    "run_autograder": """#!/usr/bin/env bash
cp /autograder/submission/hello.py .
[ "$(python3 hello.py)" = Hello ] && score=5 || score=0
echo '{"tests": [{"name": "Greets", "max_score": 5, "score": '$score'}]}' \\
  > /autograder/results/results.json
""",
}


@pytest.mark.parametrize("block", [
    block for block in blocks("README.md", "sh") if block.startswith("autograder")
], ids=lambda block: block.split("\n")[0])
def test_the_readmes_commands_work(block, tmp_path):
    for name in ("examples", "solution"):
        shutil.copytree(REPO / name, tmp_path / name)
    write(tmp_path, {"old_autograder.zip": zipped(OLD_AUTOGRADER),
                     "my_answer/hello.py": "print('Hello')\n"})
    for line in block.splitlines():
        run = autograder(*shlex.split(line)[1:], cwd=tmp_path)
        assert run.returncode == 0, run.stderr
    if " build " in block:
        assert re.search(r"The solution earns (\d+) of \1\b", run.stdout)
        assert "run_autograder" in zipfile.ZipFile(tmp_path / "dist/autograder.zip").namelist()
    else:
        assert "Yahtzee" in (tmp_path / "graded/report.html").read_text()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {file}#{anchor}"

"""Staff decide in copies of one report, in Chromium, and `batch` adds their files up."""

import shutil

import pytest
from classes import HOSTILE, NO_CENTURIES, RIGHT, Batch, leap_with
from playwright.sync_api import expect, sync_playwright
from support import write

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
expect.set_options(timeout=60_000)
MANUAL = """
[manual.naming]
title = "Names"
points = 3
remarks = [{ text = "Name it for what it holds.", deduct = 1 }, { text = "Clear names." }]
"""


class Grader:
    """A person with a browser of their own, and a copy of the report."""

    def __init__(self, browser, name, folder):
        self.name, self.folder, self.errors = name, write(folder / name, {}), []
        self.page = browser.new_page(offline=True)
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", self.errors.append)

    def receive(self, batch):
        self.address = shutil.copy(batch.output / "report.html", self.folder / "r.html").as_uri()
        self.page.goto("about:blank")

    def open(self, view):
        self.page.goto(f"{self.address}#{view}")
        self.page.reload()
        return self.page

    def decide(self, student, about, points="", comment=""):
        page = self.open(f"student/{student}")
        if about.startswith(("Set", "Comment")):
            page.get_by_role("button", name=about).click()
        else:
            page.locator(".check", has=page.get_by_text(about, exact=True)).get_by_role(
                "button", name="Points or comment").click()
        page.keyboard.type(points)
        page.get_by_label("Comment for the student").fill(comment)

    def save(self):
        page = self.open("decisions")
        page.get_by_label("Your name").fill(self.name)
        with page.expect_download() as download:
            page.get_by_role("button", name="Save the file").click()
        download.value.save_as(path := self.folder / "decisions.csv")
        expect(page.locator("#unsaved")).to_be_hidden()
        assert not self.errors
        return "--adjust", path


@pytest.fixture
def graders(tmp_path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield [Grader(browser, name, tmp_path) for name in ("First", "Second")]


def test_two_graders_decide_in_the_page(tmp_path, graders):
    leap = leap_with(tmp_path, policy="late_percent_per_day = 10")
    write(leap, {"assignment.toml": (leap / "assignment.toml").read_text() + MANUAL})
    write(tmp_path / "class", {"a/leap.py": NO_CENTURIES, "b/leap.py": NO_CENTURIES + "#\n",
                               "c/leap.py": RIGHT, "d/notes.txt": "Soon."})

    def batch(*more):
        done = Batch(tmp_path / "class", tmp_path / "out", leap, "--jobs", 1, *more)
        for grader in graders:
            grader.receive(done)
        return done, {row["Name"]: (row["Score"], row["Final"]) for row in done.rows}

    first, second = graders
    done, _ = batch()
    [check] = done.results("a").lost - {"naming"}

    page = first.open("people")
    page.get_by_role("button", name="Grade Names").press("Enter")
    for left, keys in zip((4, 3, 2, 1), (["1"], ["2"], [], ["Tab", "Tab", "0"])):
        expect(page.locator("#view-student [data-left]")).to_have_text(f"{left} left")
        expect(page.locator(".in-turn input").first).to_be_focused()
        for key in (*keys, "Enter"):
            page.keyboard.press(key)
        expect(page.get_by_role("heading", name="abcd"[-left], exact=True)).to_be_hidden()
    first.decide("a", check, "2", f'=1+1, "so" {HOSTILE}\nSecond line, Zoë.')
    first.decide("b", check, "1")
    first.decide("c", "Set the days late", "1")
    first.open("student/c").locator(".desk .line").nth(4).click(position={"x": 10, "y": 5})
    page.keyboard.type("About this line.")

    second.decide("b", check, "3")
    second.decide("d", "Set the total", "4.5")
    page = second.open("class")
    topic = page.locator(".topic", has_text="2 of 4 students")
    topic.get_by_text("Comment for all").click()
    topic.get_by_label("Each of them").fill("See the lecture.")

    done, scores = batch(*first.save(), *second.save())
    assert scores == {"a": ("11", "yes"), "b": ("10", "no"), "c": ("11.7", "yes"),
                      "d": ("4.5", "yes")}
    assert f'=1+1, "so" {HOSTILE}\nSecond line, Zoë.' in done.results("a")[check]
    assert "'=1+1" not in done.results("a")[check]
    assert all("See the lecture." in done.results(name)[check] for name in "ab")
    assert "Name it for what it holds." in done.results("a")["naming"]
    assert "About this line." in done.results("c").summary
    assert "c 10 11.7 +1.7" in done.page["regrade"].replace(" not final", "")

    expect(second.open("student/b").locator(".decided .tag.warn")).to_have_count(2)
    expect(second.open("student/c").locator(".line + .decided")).to_contain_text("by First")
    second.page.locator(".whole").get_by_role("button", name="Withdraw").click()
    second.decide("b", check, "2")
    second.open("student/a").get_by_role("button", name="Confirm the score").click()
    done, scores = batch(*second.save())  # the same path again
    assert scores == {"a": ("11", "yes"), "b": ("12", "yes"), "c": ("13", "yes"),
                      "d": ("4.5", "yes")}
    expect(second.open("student/a").locator(".whole")).to_contain_text("Confirmed: 11")
    expect(second.open("decisions").get_by_text("None are waiting")).to_be_visible()

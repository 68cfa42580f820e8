"""report.html, in Chromium."""

import re
import shutil

import pytest
from classes import HOSTILE, NO_CENTURIES, RIGHT, Batch, leap_with
from playwright.sync_api import expect, sync_playwright
from support import REPO, configure, write

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
expect.set_options(timeout=60_000)
VIEWS = ["class", "students", "people", "similar", "student/submission_115", "lecture/1",
         "decisions", "pair/submission_114/yahtzee.py/submission_113/yahtzee.py"]
MORE_CHECKS = '''

@weight(4)
def test_window(student):
    """The window."""
    import io, PIL.Image
    from autograder.api import Failure
    from autograder.feedback.finding import Finding, Place
    PIL.Image.new("RGB", (30, 20)).save(png := io.BytesIO(), "PNG")
    student.attach(png.getvalue())
    student.note("A note that costs nothing.")
    if student.has("window.py"):
        raise Failure(Finding("Too wide.", places=(Place("window.py", 5),), topic="Wide"),
                      Finding("Too tall.", topic="Tall"))


@weight(1)
def test_secret(student):
    """Kept back."""
    from autograder.api import Failure
    raise Failure("The secret answer is 2100.", topic="A secret")
'''
WINDOW = '''"""Author: Quill Inkwell"""
__author__ = "Nickname"
# With thanks to Classmate.
zoes = "ZOË@example.edu"
zoemax = max(900, len("Hello from ONeil"), 20261234)  # 20261234
'''


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    examples = REPO / "examples"
    return Batch(examples / "class", tmp_path_factory.mktemp("class") / "out", "yahtzee",
                 "--jobs", 1, "--gradebook", examples / "gradebook.csv", "--adjust",
                 examples / "adjustments.csv", "--due", "2026-09-12T23:59-04:00", similarity=True)


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    leap = leap_with(folder)
    configure(leap, files='optional = ["window.py"]', visibility='secret = "hidden"')
    write(leap, {"checks.py": (leap / "checks.py").read_text() + MORE_CHECKS})
    write(folder / "class", {
        "submission_metadata.yml": f"a #1:\n  :submitters:\n  - :name: '{HOSTILE}'\n".replace(
            "a #1", "'a #1'") + "b:\n  :submitters:\n  - :name: Zoë Max\n    :sid: '20261234'\n",
        "a #1/leap.py": f"# </script><!--<script>\nraise ValueError({HOSTILE!r})\n",
        "b/leap.py": NO_CENTURIES, "b/window.py": WINDOW, "c/leap.py": RIGHT,
    })
    return Batch(folder / "class", folder / "out", leap, "--jobs", 1)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Open a view of a report. The page must ask for nothing else, and raise no error."""
    page, trouble = browser.new_page(offline=True), []
    page.set_default_timeout(60_000)
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request))

    def visit(batch, view=""):
        page.goto(f"{(batch.output / 'report.html').as_uri()}#{view}")
        page.evaluate("route()")  # as the event is about to, if only the fragment changed
        return page

    yield visit
    page.close()
    assert not trouble


def listed(page):
    return page.locator("#table tbody th a").all_inner_texts()


def test_the_made_up_class_reaches_canvas(made_up):
    assert list(made_up.canvas) == [str(number) for number in range(301, 318) if number != 314]
    assert [made_up.canvas[one] for one in ("301", "305", "313", "308", "303")] == [
        "90", "90", "90", "0", "88"]
    assert "No submission was matched to: Student 14." in made_up.said
    assert re.search(r"Made \d+ \w+ 20\d\d, .* from the Gradescope export class", made_up.page[""])


def test_every_count_opens_that_many_students(made_up, visit):
    page = visit(made_up)
    counts = page.evaluate("""() => [...document.querySelectorAll('main a[href^="#students?"]')]
      .map((link) => {
        showTable(new URLSearchParams(link.hash.split("?")[1]));
        return [parseInt(link.textContent), byId("table").tBodies[0].rows.length];
      })""")
    assert len(counts) > 60 and all(said == shown for said, shown in counts)
    page.locator(".topic .who").first.click()
    expect(page.get_by_role("status")).to_have_text("7 of 16 students")
    assert listed(page) == ["Étudiant 15 (007015)", *(
        f"Student {number:02}" for number in (2, 4, 7, 9, 11, 17))]
    lost = re.findall(r"Points lost: ([\d.]+) in all", made_up.page["topics"])
    assert sum(map(float, lost)) == pytest.approx(
        sum(90 - float(row["Score"]) for row in made_up.rows), abs=0.05)


def test_a_student_is_found_and_read_by_keyboard_alone(made_up, visit):
    page = visit(made_up)
    page.keyboard.type("/15 ETUDIANT")
    assert listed(page) == ["Étudiant 15 (007015)", "Étudiant 15 (007016)"]
    page.get_by_role("button", name="Score").press("Enter")
    assert listed(page) == ["Étudiant 15 (007016)", "Étudiant 15 (007015)"]
    for _ in range(3):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Étudiant 15 (007016)")).to_be_focused()
    assert page.url.endswith("#student/submission_115")
    page.get_by_role("button", name="Go to yahtzee.py, line 31").first.press("Enter")
    expect(page.locator(".line.marked:focus")).to_contain_text("range(len(ordered))")
    expect(page.locator(".line:focus + .beside")).to_contain_text("IndexError")
    page.go_back()
    expect(page.get_by_label("Name, ID or email")).to_have_value("15 ETUDIANT")
    page.get_by_label("Name, ID or email").fill("student13@")
    assert listed(page) == ["Student 13"]
    page.get_by_label("Name, ID or email").fill("")
    page.get_by_role("combobox", name="State").select_option("late")
    page.get_by_label("Score from").fill("80")
    assert listed(page) == ["Student 11", "Student 03"]


def test_a_renamed_and_reordered_copy_is_shown_side_by_side(made_up, visit):
    page = visit(made_up, "similar")
    page.get_by_role("link", name="Compare Student 17 and Étudiant 15").click()
    expect(page.locator("#view-pair .source")).to_have_count(2)
    for side, line in zip(page.locator("#view-pair .source").all(),
                          ("record = max(record, length)", "best = max(best, streak)")):
        marked = " ".join(side.locator(".match").all_inner_texts())
        assert line in marked and "FULL_HOUSE = 11" not in marked


def test_every_view_fits_a_phone_and_names_its_controls(made_up, visit):
    visit(made_up).set_viewport_size({"width": 340, "height": 700})
    for view in VIEWS:
        page = visit(made_up, view)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, view
        read_out = page.locator("main").aria_snapshot()
        assert "[level=2]" in read_out and "not in this report" not in read_out
        assert not re.search(r"(?m)- (link|button|combobox|searchbox|spinbutton|img):?$", read_out)


def test_a_phone_shows_the_filters_in_the_order_of_the_tab_key(made_up, visit):
    page = visit(made_up, "students")
    page.set_viewport_size({"width": 340, "height": 700})
    corners = [(box["y"], box["x"]) for label in page.locator("#filters label").all()
               if (box := label.bounding_box())]
    assert len(corners) == 7 and corners == sorted(corners)


def test_print_leaves_nothing_out(made_up, visit):
    page = visit(made_up, "students?q=nobody")
    page.emulate_media(media="print")
    for view, wanted in [
        ("class", [*re.findall(r"Points lost: .*? average", made_up.page["topics"]),
                   "student17@example.edu", "Appeal granted in part", "What to do", "How alike"]),
        ("student/submission_101", ["def calculate_score", "test_yahtzee.py 13 lines", "Ones"]),
    ]:
        visit(made_up, view).evaluate("dispatchEvent(new Event('beforeprint'))")
        printed = page.locator("main").inner_text()
        assert not [text for text in wanted if text not in printed]
    assert page.locator(".desk .source").evaluate("pane => pane.scrollHeight <= pane.clientHeight")


def test_what_students_wrote_stays_text(awkward, visit):
    page = visit(awkward, "students")
    page.get_by_role("link", name=HOSTILE).click()
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    expect(page.locator("#view-student .code")).to_contain_text("# </script><!--<script>")
    expect(page.locator("#view-student .feedback")).to_contain_text(f"ValueError: {HOSTILE}")
    assert not page.locator("img[onerror], main script").count()
    assert page.title() == f"{HOSTILE} · Leap years: class report"


def test_several_files_a_picture_and_notes_on_passed_checks(awkward, visit):
    page = visit(awkward, "student/b")
    assert page.locator(".file h3").all_inner_texts() == ["leap.py", "window.py"]
    expect(page.get_by_role("group", name="window.py").locator(".beside")).to_contain_text("wide")
    expect(page.get_by_alt_text("Picture: The window")).to_have_js_property("naturalWidth", 30)
    assert "A note that costs nothing." in visit(awkward, "student/c").inner_text(".feedback")
    assert visit(awkward, "student/gone").get_by_text("That is not in this report").is_visible()


def test_an_example_for_the_class_names_nobody(awkward, visit):
    topics = awkward.page["topics"]
    for name in ("Wide", "Tall"):
        assert f"{name} 1 of 3 students Points lost: 2 in all" in topics
    page = visit(awkward)
    page.get_by_role("link", name=re.compile("Show to the class.*Wide")).click()
    expect(page.locator("#view-lecture")).to_contain_text('name3 = max(900, len("•••"), •••)')
    expect(page.locator("#view-lecture")).to_contain_text("Too wide.")
    shown = page.locator("body").inner_text()
    assert not re.search(r"zo[eë]|ONeil|Nickname|Classmate|20261234|example.edu", shown, re.I)
    page.keyboard.press("Escape")
    expect(page.get_by_role("heading", name="Scores")).to_be_visible()


def slides(page):
    """Yield each slide's text."""
    page.get_by_role("link", name="Show to the class").first.click()
    count = page.locator("#topics .opener").count()
    for number in range(1, count + 1):
        expect(page.locator("#view-lecture .pager")).to_contain_text(f"{number} of {count}")
        yield page.locator("body").inner_text()
        page.keyboard.press("ArrowRight")


def test_no_slide_shows_a_hidden_check(awkward, visit):
    assert "The secret answer" in awkward.page["topics"]
    shown = list(slides(visit(awkward)))
    assert len(shown) > 2 and not re.search("secret|2100|Kept back", "".join(shown))


def test_every_slide_fits_a_small_projector(made_up, visit):
    page = visit(made_up)
    page.set_viewport_size({"width": 1280, "height": 720})
    for text in slides(page):
        assert page.evaluate("document.documentElement.scrollHeight") <= 720, text


def test_a_search_goes_by_what_the_table_shows(made_up, visit):
    page = visit(made_up, "students")
    search = page.get_by_label("Name, ID or email")
    for unseen in ("submission", "example"):
        search.fill(unseen)
        assert not listed(page)
    search.fill("student 07")  # every ID has a 07 too
    assert listed(page)[0] != "Student 07"
    search.press("Enter")
    expect(page.get_by_role("heading", name="Student 07")).to_be_visible()


def test_the_table_keeps_its_filter_and_its_place(made_up, visit):
    page = visit(made_up, "students?min=50")
    page.set_viewport_size({"width": 1000, "height": 300})
    before = listed(page)
    page.get_by_role("link", name="Student 13").scroll_into_view_if_needed()
    assert (place := page.evaluate("scrollY")) > 300
    page.reload()
    assert page.evaluate("scrollY") == place
    page.get_by_role("link", name="Student 13").click()
    expect(page.get_by_role("heading", name="Student 13")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Back to the table").click()
    page.wait_for_selector("[data-view=students]")
    assert (listed(page), page.evaluate("scrollY")) == (before, place)


def test_a_line_has_a_way_back_and_coverage_is_not_red(made_up, visit):
    page = visit(made_up, "student/submission_115")
    (jump := page.get_by_role("button", name="Go to yahtzee.py, line 31").first).click()
    page.get_by_role("button", name="Back to the feedback").click()
    expect(jump).to_be_focused()
    visit(made_up, "student/submission_101")
    assert page.locator(".desk .unrun").count() and not page.locator(".desk .marked").count()

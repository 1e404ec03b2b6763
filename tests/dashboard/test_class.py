"""One teacher and one class, from an empty workspace to the gradebook, with no file but the roster."""

import pypdfium2
from browsing import Person, owners_link
from commands import table
from paper import DPI, Faults, SheetPage, scanned
from playwright.sync_api import expect
from systems import served, until

from inkscore.assessment.record import from_record
from inkscore.sheets.pdf import plan_sheets
from inkscore.v1.events_pb2 import STATUS_REVIEWED
from inkscore.v1.ingestion_service_pb2 import ReprocessPagesRequest
from inkscore.v1.marking_service_pb2 import GetAssessmentRequest, RescoreRequest

NAME = "6B / May & June"
ROSTER = "Name;ID\nAmara Okafor;007\nBen Shaw;012\nChloe Li;015\nDev Patel;020\n"
WORK = {
    "007": {"q1": ("She wanted to guide the boats home", 2), "q2": ("It is the cold glass", 1)},
    "012": {"q1": ("She went to look at the view", 0), "q2": ("The water leaks out", 0)},
    "015": {"q1": ("Because the lamp was dark", 1), "q2": ("Water comes from the air", 2)},
}


def set_up(teacher, folder):
    teacher.use("New assessment")
    teacher.field("Name of the assessment").fill(NAME)
    teacher.field("Question").fill("Why did Mara climb the lighthouse?")
    teacher.field("Rubric").fill("One point for the light, and one for the boats.")
    teacher.use("Save and add an item")
    teacher.field("Question").fill("Why do drops form on the glass?")
    teacher.use("Save")
    teacher.field("How handwriting is read").select_option("fast")
    teacher.use("Save how it is read")
    teacher.use("Roster")
    (folder / "class.csv").write_text(ROSTER, "utf-8-sig")
    teacher.field("Roster file").set_input_files(folder / "class.csv")
    teacher.use("Use this roster")
    teacher.sees("The roster has 4 students")


def sit_the_test(teacher, system, folder):
    """Chloe lost her booklet, and did not sign the spare one. Dev was away."""
    teacher.use("Answer sheets")
    booklets = pypdfium2.PdfDocument(teacher.download("Download the PDF").path())
    teacher.field("A master").check()
    master = pypdfium2.PdfDocument(teacher.download("Download the PDF").path())
    assert (len(booklets), len(master)) == (4, 1)
    (plan,) = plan_sheets(
        from_record(system.admin.marking.GetAssessment(GetAssessmentRequest(assessment_id=NAME)).assessment)
    )
    for n, (printed, work) in enumerate(
        zip([booklets[0], booklets[1], master[0]], WORK.values(), strict=True)
    ):
        sheet = SheetPage(printed.render(DPI / 72, grayscale=True).to_pil(), plan, DPI)
        for item, (text, _) in work.items():
            sheet.write(item, text)
        scanned(sheet, Faults(angle=90 * n)).save(folder / f"IMG_{n}.jpg")
    return sorted(folder.glob("IMG_*"))


def mark(teacher, item):
    for left in range(len(WORK), 0, -1):
        teacher.sees(f"{left} left", "#left")
        assert not any(word in teacher.page.content() for word in ("Amara", "Shaw", "Chloe", "IMG_"))
        read = teacher.page.locator("#transcript").inner_text().lower().split()
        _, score = max(
            (work[item] for work in WORK.values()),
            key=lambda one: len(set(one[0].lower().split()) & set(read)),
        )
        teacher.press(str(score))
    teacher.sees(f"Nothing is left for you in {item}")


def test_a_class_goes_from_an_empty_workspace_to_a_gradebook_that_outlives_a_replay(browser, tmp_path):
    with served(tmp_path) as system:
        teacher, head = Person(browser, system), Person(browser, system)
        teacher.page.goto(link := owners_link(system))
        teacher.sees("There is no assessment yet")
        assert teacher.page.url == f"{teacher.site}/"
        head.page.goto(link)
        head.sees("That link has been used")

        set_up(teacher, tmp_path)
        scans = sit_the_test(teacher, system, tmp_path)
        head.field("Token").fill(system.token("reader"))
        head.press("Enter")
        head.use(NAME)
        head.sees("No work has come in")
        head.page.evaluate("window.neverReloaded = true")

        teacher.use("Scans")
        teacher.field("Drop scans").set_input_files(scans)
        teacher.sees("Sent 3 files with 3 pages")
        head.sees("4 answers to mark")
        head.sees("1 page problem")
        teacher.use("Problems")
        expect(teacher.page.get_by_role("img", name="The page")).to_be_visible()
        teacher.field("Student").fill("Chloe Li")
        teacher.press("Enter")
        teacher.sees("No page needs a person")
        head.sees("6 answers to mark")
        teacher.use("Scans")
        teacher.use("All the paper is in")

        teacher.use("Mark")
        for item in ("q1", "q2"):
            teacher.use(f"Mark {item}")
            mark(teacher, item)
        head.sees("3 marked by a person", "[data-item=q2]")
        expect(head.page.get_by_role("img", name="0: 1 answer. 1: 1 answer. 2: 1 answer.")).to_have_count(2)
        assert head.page.evaluate("window.neverReloaded")

        teacher.use("Results")
        exported = teacher.download("Gradebook: CSV").path()
        rows = {row["student"]: (row["q1"], row["q2"], row["total"]) for row in table(exported)}
        assert rows.pop("020")[2] == ""
        assert rows == {"007": ("2", "1", "3"), "012": ("0", "0", "0"), "015": ("1", "2", "3")}

        # A new rubric trains anew and outdates every reading. Then all is read, scored and sent again.
        teacher.open("/item", NAME, item="q1")
        teacher.field("Rubric").fill("A point for the lamp, and a point for the harbour.")
        teacher.use("Save")
        again = system.admin.ingestion.ReprocessPages(
            ReprocessPagesRequest(assessment_id=NAME, outdated=True)
        )
        assert again.pages == 3
        system.admin.marking.Rescore(RescoreRequest(assessment_id=NAME, replace_final=True))
        teacher.use("Scans")
        teacher.field("Drop scans").set_input_files(scans)
        teacher.sees("Sent 3 files")
        until(system.has_no_jobs)
        answers = [answer for answer in system.finished(NAME).values() if answer.answer_id]
        assert [(answer.status, answer.author) for answer in answers] == [(STATUS_REVIEWED, "owner")] * 6
        teacher.use("Results")
        assert teacher.download("Gradebook: CSV").path().read_bytes() == exported.read_bytes()
        teacher.use("Audit log")
        assert teacher.text.count("gradebook_csv") == 2
        assert teacher.faults + head.faults == []

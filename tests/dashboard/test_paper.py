"""Problems with the paper, their remedies, and deleting it."""

import base64

from playwright.sync_api import expect
from systems import item, until, write_scan

from inkscore.assessment.roster_files import Student
from inkscore.v1.events_pb2 import STATUS_MISSING

DROP = """([name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(content), (one) => one.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def texts(system, name):
    return {key: answer.text.lower().split() for key, answer in system.finished(name).items() if answer.text}


def test_a_boundary_is_moved_and_a_lacking_item_excused_or_dropped(system, person, tmp_path):
    name, admin = system.put(item(), item("q2"), item("q3")), person("admin")
    system.admin.put_roster(name, [Student("1", "Ann Lee")])
    scan = write_scan(
        tmp_path / "Ann Lee.png", "1. red apples\ngrow on trees\n2. blue water", size=(900, 460)
    )
    admin.open("/scans", name)
    admin.page.evaluate(DROP, [scan.name, base64.b64encode(scan.read_bytes()).decode()])
    admin.sees("Sent 1 file with 1 page")
    system.finished(name)
    admin.use("Ann Lee.png,")
    admin.field("grow on trees").select_option(label="q2 starts")
    admin.page.get_by_label("blue water").select_option(label="goes on")
    admin.use("Confirm the split")
    found = texts(system, name)
    assert (found["1", "q1"][-1], found["1", "q2"][:3]) == ("apples", ["grow", "on", "trees"])

    admin.open("/roster", name)
    admin.use("Left blank q3,")
    admin.open("/answer", name, id=system.finished(name)["1", "q3"].answer_id)
    admin.use("Take that back")
    admin.use("Excuse Ann Lee from q3")
    admin.sees("Excused from q3")
    admin.open("/items", name)
    admin.use("Drop from totals q2")
    admin.open("/mark", name, item="q1")
    admin.press("2")
    admin.use("Results")
    admin.sees("2 of 2", "tbody")


def test_a_conflict_shows_both_pages_and_a_student_is_deleted_for_good(system, person, tmp_path):
    name, admin = system.put(), person("admin")
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    admin.open("/scans", name)
    admin.field("Drop scans").set_input_files(
        [
            write_scan(tmp_path / "first/ann.png", "red apples"),
            write_scan(tmp_path / "second/ann.png", "blue water runs deep"),
            tmp_path / "broken.pdf",
        ]
    )
    admin.sees("Sent 3 files with 2 pages")
    admin.sees("broken.pdf", "#sent")
    system.finished(name)
    admin.use("Problems")
    admin.sees("Could not be read")
    expect(admin.page.get_by_role("img", name="The page")).to_have_count(2)
    admin.use("Discard the earlier page")
    until(lambda: texts(system, name) == {("ann", "q1"): ["blue", "water", "runs", "deep"]})

    admin.open("/delete", name)
    admin.field("Student's id").fill("ann")
    admin.field("I understand").check()
    admin.use("Delete this student's data")
    assert texts(system, name) == {}
    admin.open("/scans", name)
    admin.page.get_by_text("Say more about the files").click()
    admin.field("They are all by").fill("ann")
    admin.field("Drop scans").set_input_files(tmp_path / "second/ann.png")
    admin.sees("ann.png: 1 page that an admin has deleted did not come in again", "#sent")
    expect(admin.field("They are all by")).to_be_empty()
    admin.open("/delete", name)
    for typed in ("another", name):
        assert system.state(name).version
        admin.field("To confirm").fill(typed)
        admin.press("Enter")
    assert admin.control(name).count() == 0
    admin.use("Audit log")
    admin.sees("Deleted a student's data")
    admin.sees("Deleted the assessment")


def test_adding_a_student_loses_nobodys_work_and_a_blank_can_be_taken_back(system, person, tmp_path):
    name, admin = system.put(item(), item("q2")), person("admin")
    (tmp_path / "typed.csv").write_text("student,item,text\nann,q1,It is cold\n")
    system.admin.upload(name, tmp_path / "typed.csv")
    system.finished(name)
    admin.open("/roster", name)
    admin.field("Name").fill("Bob Ray")
    admin.use("Add a student")
    assert texts(system, name) == {("ann", "q1"): ["it", "is", "cold"]}
    admin.use("Left blank q2, ann")
    admin.open("/answer", name, id=system.finished(name)["ann", "q2"].answer_id)
    admin.use("Take that back")
    assert system.finished(name)["ann", "q2"].status == STATUS_MISSING

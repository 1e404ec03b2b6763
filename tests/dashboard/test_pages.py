"""What holds for every page."""

from pathlib import Path

import pytest
from browsing import DESKTOP, PHONE
from systems import item, write_scan

from inkscore.assessment.roster_files import Student
from inkscore.dashboard.app import VIEWS
from inkscore.dashboard.pictures import answer_pictures, page_picture
from inkscore.dashboard.rendering import web_page
from inkscore.v1.page_pb2 import Box, Transcript
from inkscore.v1.query_service_pb2 import GetAnswerResponse
from inkscore.v1.results_pb2 import PageResult

BARRIERS = Path(__file__).with_name("barriers.js").read_text()
NO_PAGES = {"/image", "/picture/answer", "/picture/page", "/worksheet/blank"}
PAGES = {route.path for view in VIEWS for route in view.routes if "GET" in route.methods} - NO_PAGES


def test_every_page_has_labels_and_contrast_and_fits_a_phone(system, person, tmp_path):
    name = system.put(item(rubric="A point for each reason. " + "x" * 90), item("q2"))
    system.admin.put_roster(name, [Student("1", "Ann <b>Lee</b>"), Student("2", "Bob"), Student("3", "Cy")])
    for student in ("1", "2", "nobody"):
        scan = write_scan(tmp_path / f"by {student}.png", "red apples")
        system.admin.upload(name, scan, student=student, item="q1")
    answer = system.finished(name)["1", "q1"]
    admin, found = person("admin"), {}
    for path in sorted(PAGES):
        shown = answer.pages[0].page_id if path == "/page" else answer.answer_id
        fields = {"assessment": name, "item": "q1", "id": shown, "text": "apples"}
        reply = admin.open(path, **({} if path in ("/", "/new") else fields))
        assert reply.status == (404 if path == "/quality/report" else 200), path
        for size in (PHONE, DESKTOP):
            admin.page.set_viewport_size(size)
            found[path, size["width"]] = (
                admin.page.evaluate(BARRIERS) + admin.page.locator("b:text('Lee')").all()
            )
    assert {place: barriers for place, barriers in found.items() if barriers} == {}


@pytest.mark.parametrize("turns", range(4))
def test_a_picture_stays_on_its_page_and_covers_the_name(turns):
    page = PageResult(name_boxes=[Box(x=10, y=10, width=200, height=50)])
    transcript, corner = (
        Transcript(width=1000, height=1400, quarter_turns=turns),
        Box(x=950, y=1380, width=50, height=20),
    )
    hidden, shown = (page_picture(page, transcript, corner, (), names=names) for names in (False, True))
    assert (len(hidden.covers), len(shown.covers)) == (1, 0)
    assert (hidden.box.x + hidden.box.width, hidden.box.y + hidden.box.height) == (1000, 1400)
    *_, width, height = map(int, hidden.view(hidden.box).split())
    assert width > 5 * height


def test_the_cover_of_a_name_hides_no_word_of_the_answer():
    under, clear = Box(x=150, y=40, width=90, height=30), Box(x=300, y=40, width=90, height=30)
    page = {"page_id": "p", "image_ref": "image", "name_boxes": [Box(width=200, height=60)]}
    found = GetAnswerResponse(
        answer={"pages": [page], "parts": [{"page_id": "p"}]},
        transcripts={
            "p": Transcript(width=900, height=400, lines=[{"words": [{"box": under}, {"box": clear}]}])
        },
    )
    (picture,) = answer_pictures(found, names=False)
    assert picture.uncovered == [under]
    drawn = web_page("pictures.html", 200, pictures=[picture], label="", url=lambda path, **_: path).body
    assert drawn.index(b'class="cover"') < drawn.index(b'viewBox="150 40 90 30" aria-hidden="true"><image')

"""Assembly, scoring and their APIs in this process, fed with pages that are already read."""

from itertools import count

from inkscore.assembly.stage import AssemblyStage
from inkscore.assessment.model import Assessment, Item, ScoredAnswer
from inkscore.assessment.roster_files import Student
from inkscore.cli.folder import LocalClient
from inkscore.ids import digest
from inkscore.ingestion.claims import Claim
from inkscore.ingestion.dispatch import waiting_pages
from inkscore.ingestion.ledger import enter, reprocess
from inkscore.ingestion.pages import Page
from inkscore.scoring.assessments import put_version, start_scoring_with
from inkscore.scoring.due import due_answers
from inkscore.scoring.score_log import ScoreLog
from inkscore.scoring.scorers import Scorers
from inkscore.scoring.stage import ScoringStage
from inkscore.sheets.booklets import Addressee, booklet_of
from inkscore.storage.blobs import page_ref
from inkscore.storage.versions import Versions
from inkscore.v1 import assembly_service_pb2
from inkscore.v1 import page_pb2 as pb
from inkscore.v1.events_pb2 import (
    PROFILE_FAST,
    Instructions,
    PageDecoded,
    PageScanned,
    ScoreRequested,
    Status,
)
from inkscore.v1.results_pb2 import Attendance
from inkscore.wording import name_of, problem_name

KEY = "0" * 32
ANN, BOB, CY = Student("007", "Ann Lee"), Student("008", "Bob Ray"), Student("120", "Cy Okafor")
MARKED = (ScoredAnswer("yes", 1),) * 60
BOXES = {1: [("q1", 1, 1), ("q2", 1, 2)], 2: [("q2", 2, 2), ("q3", 1, 1)]}


def line(text, row, region=0):
    words = [
        pb.Word(text=word, confidence=1, box=pb.Box(x=100 + 120 * n, y=60 * row, width=100, height=40))
        for n, word in enumerate(text.split())
    ]
    box = pb.Box(x=100, y=60 * row, width=120 * len(words), height=40)
    return pb.Line(text=text, literal=text, confidence=1, words=words, box=box, region=region)


def plain(*texts):
    return pb.Transcript(width=1200, height=1600, lines=[line(text, n) for n, text in enumerate(texts, 2)])


def sheet(student, page, *texts, kind=pb.SHEET_KIND_NAMED, boxes=None, signed=()):
    """The first of two pages has q1 and the start of q2, whose box goes on above q3's."""
    paper = plain()
    paper.sheet.MergeFrom(pb.Sheet(kind=kind, layout="a4", page=page, page_count=2))
    if student:
        paper.sheet.booklet = booklet_of(KEY, Addressee(student.id, student.name))
    for n, (item, part, parts) in enumerate(boxes or BOXES[page]):
        box = pb.Box(x=50, y=200 + 600 * n, width=1100, height=500)
        paper.sheet.regions.add(kind=pb.REGION_KIND_ANSWER, item=item, part=part, part_count=parts, box=box)
    paper.lines.extend(line(text, 4 + 10 * n, n) for n, text in enumerate(texts) if text)
    for label, text in zip((pb.REGION_KIND_NAME, pb.REGION_KIND_ID), signed, strict=False):
        paper.labels.add(literal=text, region=len(paper.sheet.regions))
        paper.sheet.regions.add(kind=label, box=pb.Box(width=300, height=50))
    return paper


def photocopy(name, number, page, *texts):
    return sheet(None, page, *texts, kind=pb.SHEET_KIND_COPY, signed=(name, number))


def extra(name, number, item, page, text):
    return sheet(None, page, text, kind=pb.SHEET_KIND_EXTRA, boxes=[(item, 0, 0)], signed=(name, number))


class Desk:
    """Each item accepts the word `yes`, so that a score can be final without a model."""

    def __init__(self, workspace):
        self.workspace, self.client, self.stage = workspace, LocalClient(workspace), AssemblyStage(workspace)
        self._versions, self._numbers, self._read = Versions(workspace), count(), {}
        self._scoring = ScoringStage(
            workspace, self._versions, Scorers(workspace.blobs), ScoreLog(workspace.records)
        )
        self.set_items("q1", "q2", "q3")

    def set_items(self, *names):
        items = {
            name: Item(name, "Why?", 0, 1, accepted_words=("yes",), scored_answers=MARKED) for name in names
        }
        version = put_version(self.workspace, Assessment("t", items, sheet_keys=(KEY,)), PROFILE_FAST)
        start_scoring_with(self.workspace.records, "t", version)
        while self.stage.assembler.catch_up(lambda events: None):
            pass

    def enrol(self, *students):
        self.client.put_roster("t", students)

    def send(self, *papers, name="stack", item=None, batch="b", file=None, per_folder=False):
        """One file. None is a page that does not open. Returns the ids of its pages."""
        number, stored = next(self._numbers), []
        for position, paper in enumerate(papers, 1):
            page_id, known = f"{number:012}{position:012}", {"student": name, "item": item}
            if paper is None:
                stored.append(Page(page_id, position, failure="the image is corrupt", **known))
                continue
            self._read[page_id] = paper
            stored.append(Page(page_id, position, "image", digest=digest(paper.SerializeToString()), **known))
        scan = {
            "assessment_id": "t",
            "batch": batch,
            "request_id": str(number),
            "source": file or f"{name}.pdf",
        }
        scan["digest"] = digest(repr([page.digest for page in stored]).encode())
        with self.workspace.records.write() as connection:
            enter(connection, scan, Claim(name, item, False, per_folder), stored, {})
        return [page.id for page in stored]

    def scan(self, *papers, **how):
        ids = self.send(*papers, **how)
        self.stage.handle(self.decoded())
        return ids

    def decoded(self):
        def ended(event):
            ref = page_ref(event.ticket.page_id, f"transcript-{event.ticket.attempt}.pb")
            self.workspace.blobs.save(ref, self._read[event.ticket.page_id])
            return PageDecoded(ticket=event.ticket, transcript_ref=ref)

        return [
            ended(one) if isinstance(one, PageScanned) else one
            for one in waiting_pages(self.workspace.records)
        ]

    def read_again(self, **changed):
        self._read |= changed
        anew = {"": Instructions(context_ref=str(next(self._numbers)))}
        reprocess(self.workspace.records, "t", anew, outdated=True)
        self.stage.handle(self.decoded())

    def call(self, method, **fields):
        request = getattr(assembly_service_pb2, f"{method}Request")(**fields)
        if hasattr(request, "assessment_id"):
            request.assessment_id = "t"
        return getattr(self.client.assembly, method)(request)

    def answers(self):
        """Once they are scored."""
        for ids in due_answers(self.workspace.records, self._versions, "t", replace_final=False):
            self._scoring.handle([ScoreRequested(answer_id=one) for one in ids])
        return {(answer.student, answer.item): answer for answer in self.client.answers("t")}

    def statuses(self, student):
        return [
            name_of(Status, one.status) for (whose, _), one in self.answers().items() if whose == student.id
        ]

    def texts(self, student):
        return [answer.text for (whose, _), answer in self.answers().items() if whose == student.id]

    def problems(self):
        return [problem_name(problem) for problem in self.client.problems("t")]

    def attendance(self):
        return [name_of(Attendance, student.attendance) for student in self.client.students("t")]

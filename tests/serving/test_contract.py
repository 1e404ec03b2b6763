"""What a client may rely on, whichever runner serves it."""

import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from urllib.request import urlopen

import pytest
from commands import EXAMPLES, inkscore, inkscore_process, scores
from PIL import Image
from systems import item, refused, replay, until, write_scan
from traces import holds

from inkscore.assessment.load import load_assessment
from inkscore.assessment.record import to_record
from inkscore.client.client import header_for
from inkscore.storage.versions import learned_folder
from inkscore.v1 import query_service_pb2 as query
from inkscore.v1.assessment_pb2 import ScoredAnswer
from inkscore.v1.events_pb2 import (
    STATUS_BLANK,
    STATUS_FAILED,
    STATUS_MISSING,
    STATUS_NEEDS_REVIEW,
    STATUS_REVIEWED,
    STATUS_SCORED,
    Status,
)
from inkscore.v1.export_service_pb2 import ExportRequest, GetGradebookRequest
from inkscore.v1.ingestion_service_pb2 import ReprocessPagesRequest, UploadScanRequest
from inkscore.v1.marking_service_pb2 import GetAssessmentRequest, RescoreRequest, SubmitReviewRequest
from inkscore.v1.privacy_service_pb2 import (
    DeleteAssessmentRequest,
    DeleteStudentRequest,
    ListAuditEntriesRequest,
)
from inkscore.v1.results_pb2 import OUTCOME_FAILED, OUTCOME_FINISHED, OUTCOME_WITHDRAWN
from inkscore.wording import name_of

GOOD = "She climbed it to guide the boats home. This shows she is brave."


@pytest.fixture(scope="session")
def graded(tmp_path_factory):
    out = tmp_path_factory.mktemp("graded")
    inkscore("grade", EXAMPLES / "assessment.yaml", EXAMPLES / "scans", "--out", out, "--profile", "fast")
    return scores(out)


def typed(system, name, folder, **texts):
    (folder / "typed.csv").write_text(
        "student,text\n" + "".join(f"{who},{text}\n" for who, text in texts.items())
    )
    system.admin.upload(name, folder / "typed.csv")
    return system.finished(name)


def reading_item(top=2):
    """The example's item, with its best answers marked `top`."""
    record = to_record(load_assessment(EXAMPLES / "assessment.yaml")).items[0]
    record.id = "q1"
    for answer in record.scored_answers:
        answer.score = min(answer.score, top)
    return record


def test_the_example_gets_the_transcripts_and_scores_that_grade_gives(system, graded):
    put = inkscore_process("put", EXAMPLES / "assessment.yaml", "--profile", "fast", env=system.env())
    assert put.returncode == 0, put.stderr
    pushed = inkscore_process(
        "push", EXAMPLES / "scans", "--assessment", "example-grade6", env=system.env("station")
    )
    assert "Sent 11 files with 11 pages" in pushed.stdout
    answers = system.finished("example-grade6")
    assert answers.keys() == graded.keys()
    # Not the version that `grade` gives, since a server adds a key of its own for sheets.
    version = system.admin.marking.GetAssessment(
        GetAssessmentRequest(assessment_id="example-grade6")
    ).state.version
    for key, answer in answers.items():
        row = graded[key]
        assert (answer.text, name_of(Status, answer.status)) == (row["text"], row["status"])
        assert answer.assessment_version == (version if row["assessment_version"] else "")
        assert answer.scorer_version == row["scorer_version"]
        for column in ("score", "machine_score", "confidence"):
            assert answer.HasField(column) == bool(row[column])
            assert getattr(answer, column) == pytest.approx(float(row[column] or 0), abs=0.001)
    assert answers["amara", "reading"].status == STATUS_SCORED


def test_an_answer_comes_with_its_evidence(system, tmp_path):
    name = system.put()
    system.admin.upload(name, write_scan(tmp_path / "ann.tif", "red apples", "green pears"))
    found = system.admin.answer(system.finished(name)["ann", "q1"].answer_id)
    assert found.answer.text == "red apples\ngreen pears"
    second = found.answer.pages[1]
    assert [word.text for word in found.transcripts[second.page_id].lines[0].words] == ["green", "pears"]
    assert Image.open(io.BytesIO(system.admin.image(second.page_id))).size == (900, 400)
    (score,) = found.history
    assert (score.author, len(score.image_refs), score.assessment_version) == (
        "machine",
        2,
        system.state(name).version,
    )
    assert "PP-OCR" in score.models[0]
    with refused("NOT_FOUND"):
        system.admin.answer("0" * 24)


def test_handwriting_is_searched_a_few_pages_at_a_time(system, tmp_path):
    name = system.put()
    system.admin.upload(name, write_scan(tmp_path / "ann.tif", "red apples", "green pears"))
    system.admin.upload(name, write_scan(tmp_path / "bob.png", "ripe green pears"))
    answers = typed(system, name, tmp_path, cat="green pears")
    ann, bob = system.client("reader").search(name, "Green pears!")
    assert (ann.page.position, ann.answer_id) == (2, answers["ann", "q1"].answer_id)
    assert bob.place.boxes[0].x > ann.place.boxes[0].x
    assert ann.place.confidence > 0.9
    assert [hit.page for hit in system.admin.search(name, "pears", student="bob")] == [bob.page]
    request = query.SearchInkRequest(assessment_id=name, text="pears", page_size=1)
    first = system.admin.query.SearchInk(request)
    request.page_token = first.next_page_token
    assert (len(first.hits), len(system.admin.query.SearchInk(request).hits)) == (0, 1)
    for text, least in (("?", 0.5), ("水", 0.5), ("a" * 201, 0.5), ("pears", 0)):
        with refused("INVALID_ARGUMENT"):
            list(system.admin.search(name, text, min_confidence=least))


def test_a_second_mark_is_given_blind_and_kept_beside_the_machines(system, tmp_path):
    record = reading_item()
    record.second_mark_share = 1
    name = system.put(record)
    ann = typed(system, name, tmp_path, ann=GOOD, bob="")["ann", "q1"]
    assert (ann.status, ann.score, ann.second_mark) == (STATUS_SCORED, 2, True)
    (blind,) = system.admin.answers(name, second_mark=True)
    assert blind.text == GOOD
    assert not any(blind.HasField(field) for field in ("score", "machine_score", "confidence", "evidence"))
    event = system.admin.review(blind, 1)
    assert (event.score, event.machine_score, event.second_mark) == (1, 2, True)
    assert list(system.admin.answers(name, second_mark=True)) == []
    similar = system.admin.answer(ann.answer_id).answer.evidence.similar[0]
    assert (similar.text, similar.score) == (record.scored_answers[similar.index].text, 2)


def test_a_repeated_upload_makes_no_second_copy(system, tmp_path):
    name, scan = system.put(), write_scan(tmp_path / "ann.png", "red apples")
    with ThreadPoolExecutor(3) as pool:
        receipts = list(pool.map(lambda _: system.admin.upload(name, scan, request_id="r1"), range(6)))
    assert len({receipt.pages[0].page_id for receipt in receipts}) == len(list(system.admin.pages(name))) == 1
    with refused("ALREADY_EXISTS"):
        system.admin.upload(name, scan, student="bob", request_id="r1")
    system.admin.upload(name, scan, student="bob")
    assert list(system.finished(name)) == [("ann", "q1"), ("bob", "q1")]


def test_a_bad_upload_is_refused_and_leaves_nothing(system, tmp_path):
    name, scan = system.put(item("q1"), item("q2")), write_scan(tmp_path / "ann.png", "red apples")

    def send(chunk=None, **changes):
        header = header_for(name, scan, "ann.png", "ann", "q1", per_page=False)
        for field, value in changes.items():
            setattr(header, field, value)
        parts = [UploadScanRequest(header=header), UploadScanRequest(chunk=chunk or scan.read_bytes())]
        system.admin.ingestion.UploadScan(iter(parts))

    for status, words, changes in [
        ("DATA_LOSS", "sha256", {"chunk": scan.read_bytes()[:-1]}),
        ("DATA_LOSS", "more bytes", {"size": 10}),
        ("INVALID_ARGUMENT", "the most is", {"size": 2**31}),
        ("INVALID_ARGUMENT", "one of q1, q2", {"item": "q3"}),
        ("INVALID_ARGUMENT", "student should", {"student": "a\0b"}),
        ("INVALID_ARGUMENT", "request_id should", {"request_id": ""}),
        ("NOT_FOUND", "no assessment", {"assessment_id": "other"}),
    ]:
        with refused(status, words):
            send(**changes)
    with refused("INVALID_ARGUMENT", "header"):
        system.admin.ingestion.UploadScan(iter([UploadScanRequest(chunk=b"x")]))
    assert list(system.admin.pages(name)) == []


def test_a_file_that_does_not_open_is_accounted_for_until_it_is_mended(system, tmp_path):
    name, scan = system.put(), write_scan(tmp_path / "stack.pdf", "red apples", "")
    whole = scan.read_bytes()
    scan.write_bytes(whole[:50])
    (page,) = system.admin.upload(name, scan, per_page=True, batch="b").pages
    assert "corrupt" in page.reason
    assert system.finished(name)["stack", "q1"].status == STATUS_FAILED
    assert [page.source for page in system.admin.pages(name, outcome=OUTCOME_FAILED)] == ["stack.pdf"]

    scan.write_bytes(whole)
    system.admin.upload(name, scan, per_page=True, batch="b")
    statuses = {student: answer.status for (student, _), answer in system.finished(name).items()}
    assert statuses == {"stack-p1": STATUS_NEEDS_REVIEW, "stack-p2": STATUS_BLANK}
    assert [page.outcome for page in system.admin.pages(name)] == [OUTCOME_WITHDRAWN, *[OUTCOME_FINISHED] * 2]
    assert STATUS_MISSING in {event.status for event in islice(system.events(name), 4)}
    progress = system.admin.query.GetBatch(query.GetBatchRequest(assessment_id=name, batch="b")).progress
    assert (progress.pages_finished, progress.pages_withdrawn, progress.done) == (2, 1, True)


def test_two_scans_under_one_name_go_to_a_person_until_one_is_withdrawn(system, tmp_path):
    name, env = system.put(), system.env()
    system.admin.upload(name, write_scan(tmp_path / "6a/sam.png", "red apples"))
    system.admin.review(system.finished(name)["sam", "q1"], 2)
    receipt = system.admin.upload(name, write_scan(tmp_path / "6b/sam.png", "red apples", size=(950, 400)))
    assert "other work came before for 1 name" in receipt.warnings[0]
    assert not next(system.admin.answers(name)).HasField("score")
    assert "Different answers" in system.finished(name)["sam", "q1"].reasons[0]

    command, scan = ("withdraw", "sam.png", "--assessment", name), f"--scan={receipt.pages[0].scan_id}"
    assert "several uploads have that name" in inkscore_process(*command, env=env).stderr
    assert inkscore_process(*command, scan, env=env).returncode == 0
    assert system.finished(name)["sam", "q1"].score == 2
    assert "withdrawn" in system.admin.upload(name, tmp_path / "6b/sam.png").warnings[0]
    assert inkscore_process(*command, "--restore", env=env).returncode == 0
    assert system.finished(name)["sam", "q1"].status == STATUS_NEEDS_REVIEW


def test_lists_are_filtered_and_paged(system, tmp_path):
    name = system.put()
    answers = typed(system, name, tmp_path, **{f"s{n:03}": "words" if n % 10 else "" for n in range(230)})
    assert [student for student, _ in answers] == [f"s{n:03}" for n in range(230)]
    assert len(list(system.admin.answers(name, status=STATUS_BLANK))) == 23
    assert [answer.student for answer in system.admin.answers(name, student="s007", item="q1")] == ["s007"]
    assert [page.position for page in system.admin.pages(name)] == list(range(2, 232))
    assert (
        len(system.admin.query.ListAnswers(query.ListAnswersRequest(assessment_id=name, page_size=7)).answers)
        == 7
    )
    with refused("INVALID_ARGUMENT", "page_token"):
        system.admin.query.ListAnswers(query.ListAnswersRequest(assessment_id=name, page_token="junk"))
    assert len(list(system.admin.answers(name, student="s007", item="Q1"))) == 1
    for assessment_id, named in (("other", ""), (name, "q2")):
        with refused("NOT_FOUND"):
            list(system.admin.answers(assessment_id, item=named))


def test_the_stream_resumes_from_any_cursor(system, tmp_path):
    name, other = system.put(), system.put()
    typed(system, name, tmp_path, ann="one", bob="two")
    typed(system, other, tmp_path, eve="elsewhere")
    cursor = system.admin.query.ListAnswers(query.ListAnswersRequest(assessment_id=name)).cursor
    answers = typed(system, name, tmp_path, cy="three")
    events = list(islice(system.events(name), 3))
    assert {event.answer_id for event in events} == {answer.answer_id for answer in answers.values()}
    assert list(islice(system.events(name, events[0].sequence), 2)) == events[1:]
    assert next(system.events(name, cursor)).answer_id == answers["cy", "q1"].answer_id
    with refused("OUT_OF_RANGE"):
        next(system.events(name, 10**12))


def test_a_review_is_final_and_overwrites_nobody_unknowingly(system, tmp_path):
    name = system.put()
    seen = typed(system, name, tmp_path, ann="because")["ann", "q1"]
    lee, kim = (system.client("reviewer", name=f"{who} {name}") for who in ("Lee", "Kim"))
    for score in (2.5, -1, float("nan")):
        with refused("INVALID_ARGUMENT", "from 0 to 2"):
            lee.review(seen, score)
    with refused("INVALID_ARGUMENT", "required"):
        lee.marking.SubmitReview(SubmitReviewRequest(answer_id=seen.answer_id, answer_revision=1))
    event = lee.review(seen, 1.5)
    assert (event.status, event.score, event.revision) == (STATUS_REVIEWED, 1.5, 2)
    assert lee.review(seen, 1.5) == event
    with refused("ABORTED", "Lee"):
        kim.review(seen, 0)
    assert kim.review(system.admin.answer(seen.answer_id).answer, 0).HasField("score")
    assert [score.author[:3] for score in system.admin.answer(seen.answer_id).history] == [
        "mac",
        "Lee",
        "Kim",
    ]


def test_a_review_outlives_all_but_a_change_in_the_work(system, tmp_path):
    name, scan = system.put(), write_scan(tmp_path / "ann.png", GOOD, size=(1650, 400))
    system.admin.upload(name, scan)
    seen = system.finished(name)["ann", "q1"]
    system.admin.review(seen, 1)

    system.put(reading_item(), name=name)
    assert (
        system.admin.ingestion.ReprocessPages(ReprocessPagesRequest(assessment_id=name, outdated=True)).pages
        == 1
    )
    system.admin.marking.Rescore(RescoreRequest(assessment_id=name, replace_final=True))
    system.admin.upload(name, scan, request_id="again")
    scan.write_bytes(scan.read_bytes() + b"another file with the same pixels")
    system.admin.upload(name, scan)
    kept = system.finished(name)["ann", "q1"]
    assert (kept.status, kept.score) == (STATUS_REVIEWED, 1)

    system.admin.upload(name, write_scan(scan, "green pears"))
    reopened = system.finished(name)["ann", "q1"]
    assert (reopened.status, reopened.HasField("score")) == (STATUS_NEEDS_REVIEW, False)
    assert any("since a person marked it" in reason for reason in reopened.reasons)
    with refused("ABORTED", "look at it again"):
        system.admin.review(kept, 2)


def test_a_new_version_renews_suggestions_and_final_scores_only_on_request(system, tmp_path):
    name = system.put(wait=False)
    assert not typed(system, name, tmp_path, ann=GOOD)["ann", "q1"].HasField("machine_score")
    system.put(reading_item(), name=name)
    until(lambda: system.finished(name)["ann", "q1"].score == 2)

    system.put(reading_item(top=1.5), name=name)
    answers = typed(system, name, tmp_path, bob=GOOD)
    assert (answers["ann", "q1"].score, answers["bob", "q1"].machine_score) == (2, 1.5)
    system.admin.marking.Rescore(RescoreRequest(assessment_id=name, replace_final=True))
    until(lambda: system.finished(name)["ann", "q1"].machine_score == 1.5)


def test_an_assessment_is_held_to_the_rules_of_the_file(system):
    with refused("INVALID_ARGUMENT", "items[0]: max_score should be above"):
        system.put(item(max_score=0))
    with refused("INVALID_ARGUMENT", "scored_answers[0]: needs a score"):
        system.put(item(scored_answers=[ScoredAnswer(text="unmarked")]))


def test_logs_follow_a_page_and_hold_no_names_or_words(system, tmp_path):
    name = system.put()
    (page,) = system.admin.upload(name, write_scan(tmp_path / "zebedee.png", "purple quinces")).pages
    assert system.finished(name)["zebedee", "q1"].text == "purple quinces"
    stages = {"segmentation", "recognition", "decoding", "assembly"}
    until(
        lambda: (
            {entry.get("stage") for entry in system.logs() if entry.get("page_id") == page.page_id} >= stages
        )
    )
    metrics = "".join(
        urlopen(f"http://127.0.0.1:{port}/metrics").read().decode() for port in system.metrics_ports.values()
    )
    for stage in (*stages, "scoring"):
        assert f'inkscore_batch_seconds_count{{stage="{stage}"}} 0.0' not in metrics
        assert f'inkscore_dead_letters_total{{stage="{stage}"}}' in metrics
    assert 'inkscore_calls_total{method="UploadScan",status="OK"}' in metrics
    for private in ("zebedee", "quinces", "ink_"):
        assert private not in str(system.logs()) + metrics


def test_a_page_whose_image_is_lost_fails_alone_and_can_be_retried(system, tmp_path):
    name = system.put()
    (page,) = system.admin.upload(name, write_scan(tmp_path / "ann.png", "red apples")).pages
    system.finished(name)
    segmentation = page.image_ref.replace("page.jpg", "segmentation.pb")
    image = system.blobs.get(page.image_ref)
    for ref in (page.image_ref, segmentation):
        system.blobs.delete(ref)
    system.put(item(passage="Apples."), name=name)
    system.admin.ingestion.ReprocessPages(ReprocessPagesRequest(assessment_id=name, outdated=True))
    assert system.finished(name)["ann", "q1"].status == STATUS_FAILED
    shown = inkscore_process("status", "--assessment", name, env=system.env())
    assert shown.returncode == 1
    assert "Failed: ann.png, page 1: segmentation failed (the workspace has lost" in shown.stdout
    assert f"Dead letter from segmentation, page {page.page_id}" in shown.stdout

    system.blobs.put(page.image_ref, image)
    assert (
        "trying 1 page again"
        in inkscore_process("status", "--assessment", name, "--retry", env=system.env()).stdout
    )
    assert system.finished(name)["ann", "q1"].text == "red apples"
    shown = inkscore_process("status", "--assessment", name, env=system.env())
    assert (shown.returncode, "Dead letter" in shown.stdout) == (0, False)


def test_the_example_client_runs(system, tmp_path):
    name, scan = system.put(reading_item()), write_scan(tmp_path / "ann.png", GOOD, size=(1650, 400))
    command = [sys.executable, EXAMPLES / "grpc_client.py", name, "q1", scan]
    printed = subprocess.check_output(command, env=os.environ | system.env(), text=True, timeout=60)
    assert "ann: STATUS_SCORED, score 2" in printed
    assert "guide the boats" in printed


def exported(client, name, form, student=""):
    request = ExportRequest(assessment_id=name, format=f"EXPORT_FORMAT_{form}", student=student)
    first, *rest = client.exports.Export(request)
    return first.file_name, b"".join(reply.chunk for reply in rest)


def test_results_are_exported_to_those_who_may_and_each_export_is_logged(system, tmp_path):
    name = system.put()
    answers = typed(system, name, tmp_path, **{"007": "red apples", "=bob": "green pears"})
    system.admin.review(answers["007", "q1"], 2)
    reader = system.client("reader", name, name=f"reader of {name}")
    file_name, content = exported(reader, name, "GRADEBOOK_CSV")
    assert file_name == f"{name} gradebook.csv"
    assert content.decode("utf-8-sig").splitlines()[1:] == [
        "007,,2,2,2,",
        "'=bob,,needs_review,,2,needs review: q1",
    ]
    assert exported(reader, name, "FEEDBACK_PDF", "007")[1].startswith(b"%PDF")
    page = reader.exports.GetGradebook(GetGradebookRequest(assessment_id=name, page_size=1))
    assert ([row.total for row in page.rows], bool(page.next_page_token)) == ([2], True)
    for client in (system.client("reviewer"), system.client("station"), system.client("reader", "other")):
        with refused("PERMISSION_DENIED"):
            exported(client, name, "SCORES_JSONL")
    with refused("PERMISSION_DENIED"):
        reader.privacy.DeleteAssessment(DeleteAssessmentRequest(assessment_id=name))
    with refused("NOT_FOUND", "no student"):
        exported(reader, name, "FEEDBACK_PDF", "王" * 5_000)
    result = inkscore_process(
        "export", "scores", tmp_path / "s.jsonl", "--assessment", name, env=system.env()
    )
    assert (result.returncode, len((tmp_path / "s.jsonl").read_text().splitlines())) == (0, 2)
    newest = system.admin.privacy.ListAuditEntries(ListAuditEntriesRequest(assessment_id=name, page_size=1))
    rest = ListAuditEntriesRequest(assessment_id=name, page_token=newest.next_page_token)
    assert [(one.actor, one.detail) for one in system.admin.privacy.ListAuditEntries(rest).entries] == [
        (f"reader of {name}", "feedback_pdf, one student"),
        (f"reader of {name}", "gradebook_csv"),
    ]


def stored_traces(system, *words):
    """In the blobs, and in the database's own files."""
    found = {ref for ref in system.blobs.written_under("") if "/" in ref and "in-hand" not in ref}
    found = {(ref, word) for ref in found for word in words if holds(system.blobs.get(ref), word)}
    with system.records.read() as connection:
        if system.records.is_postgresql:
            connection.exec_driver_sql("CHECKPOINT")
            place = "SELECT current_setting('data_directory') || '/' || pg_relation_filepath('pages')"
            file = connection.exec_driver_sql(place).scalar()
        else:
            file = connection.exec_driver_sql("PRAGMA database_list").first().file
    # In another process: closing a file of SQLite's would drop this one's locks on it.
    for word in words:
        search = ["grep", "-ril", word, Path(file).parent]
        found |= {
            (name, word) for name in subprocess.run(search, capture_output=True, text=True).stdout.split()
        }
    return found


def test_a_deletion_takes_pages_in_flight_and_outlasts_a_resend_and_a_replay(system, tmp_path):
    name, words = system.put(), ("Zorbina", "quokka")
    answers = typed(system, name, tmp_path, bob="green pears", Zorbina="the quokka")
    cursor = system.admin.review(answers["Zorbina", "q1"], 2).sequence
    with system.records.write() as connection:
        connection.exec_driver_sql("ANALYZE")
    assert stored_traces(system, *words)
    scan = write_scan(tmp_path / "Zorbina.pdf", *["a quokka"] * 3)
    page_ids = [page.page_id for page in system.admin.upload(name, scan).pages]

    entry = system.admin.privacy.DeleteStudent(
        DeleteStudentRequest(assessment_id=name, student="Zorbina")
    ).entry
    until(lambda: not next(system.admin.audit_entries(name)).unfinished)
    assert (entry.id, "4 pages, 1 answer") in [
        (one.id, one.detail) for one in system.admin.audit_entries(name)
    ]
    assert not stored_traces(system, *words)

    assert "3 pages that an admin has deleted" in system.admin.upload(name, scan).warnings[0]
    if system.settings:
        replay(system.settings, [*page_ids, answers["Zorbina", "q1"].answer_id])
    later = typed(system, name, tmp_path, bob="green pears", Zorbina="the quokka", cat="plums")
    system.admin.upload(name, write_scan(tmp_path / "dan.png", "figs"))
    assert {student for student, _ in system.finished(name)} == {"bob", "cat", "dan"}
    assert later["cat", "q1"].answer_id in {
        event.answer_id for event in islice(system.events(name, cursor), 2)
    }
    assert not stored_traces(system, *words)
    assert not [ref for page_id in page_ids for ref in system.blobs.written_under(f"pages/{page_id}")]
    assert not {letter.ticket.page_id for letter in system.admin.dead_letters()} & set(page_ids)

    system.admin.upload(name, write_scan(tmp_path / "Yevgenia.pdf", *["a wombat"] * 4))
    system.admin.privacy.DeleteAssessment(DeleteAssessmentRequest(assessment_id=name))
    until(lambda: not next(system.admin.audit_entries(name)).unfinished)
    system.put(name=name)
    assert not system.admin.upload(name, tmp_path / "dan.png").pages
    system.admin.upload(name, write_scan(tmp_path / "eve.png", "dates"))
    assert [answer.text for answer in system.finished(name).values()] == ["dates"]
    assert not stored_traces(system, "Yevgenia", "wombat")


def test_a_scorer_that_learned_from_a_deleted_student_is_trained_anew_without_them(system, tmp_path):
    def taught():
        refs = system.blobs.written_under(learned_folder(name))
        return any(ref.endswith(".npz") for ref in refs)

    name = system.put(item(method="ngrams"))
    texts = {f"s{n}": f"{'the sun dried it' if n % 2 else 'no idea at all'} {n}" for n in range(9)}
    answers = typed(system, name, tmp_path, Ingeborg="the axolotl dried it", **texts)
    for n, answer in enumerate(list(answers.values())[:7]):
        system.admin.review(answer, 2 * (n % 2 == 0))
    until(taught)
    assert any(ref.startswith("learned") for ref, _ in stored_traces(system, "axolotl"))
    system.admin.privacy.DeleteStudent(DeleteStudentRequest(assessment_id=name, student="Ingeborg"))
    until(lambda: not next(system.admin.audit_entries(name)).unfinished)
    until(taught)
    assert not stored_traces(system, "Ingeborg", "axolotl")
    assert sum(one.status == STATUS_REVIEWED for one in system.admin.answers(name)) == 6


def test_the_dashboard_reaches_every_api(system):
    name = system.put()
    web = system.web(params={"assessment": name})
    web.post("/roster", files={"roster": ("class.csv", b"id,name\n007,Ann Lee\n")})
    web.post("/scans", files={"scans": ("typed.csv", b"student,text\n007,It is cold\n")})
    (answer,) = system.finished(name).values()
    assert "It is cold" in web.get("/mark", params={"item": "q1"}).text
    seen = {field: getattr(answer, field) for field in ("answer_revision", "score_revision")}
    web.post("/mark/score", data={"answer": answer.answer_id, "score": 2, **seen})
    assert "007,Ann Lee,2," in web.post("/results/export", data={"format": "gradebook_csv"}).text

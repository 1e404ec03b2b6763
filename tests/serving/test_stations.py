"""`push`, `watch` and `token`, and the settings that keep a server safe."""

import os
import shutil
import signal
import socket
import ssl
from contextlib import contextmanager
from urllib.request import urlopen

import pytest
from commands import COMMAND, inkscore, inkscore_process, scores
from systems import item, refused, served, until, write_scan

from inkscore.client import Client
from inkscore.ingestion.claims import claim_alone
from inkscore.ingestion.files import InputFile
from inkscore.ingestion.formats import is_whole
from inkscore.v1.results_pb2 import OUTCOME_FAILED
from local_cluster.programs import Program


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with served(tmp_path_factory.mktemp("stations")) as system:
        yield system


def texts(system, name):
    return {student: answer.text for (student, _), answer in system.finished(name).items()}


@contextmanager
def watching(folder, name, env, settle):
    folder.mkdir(exist_ok=True)
    log = folder.with_name("watch.log")
    command = [COMMAND, "watch", folder, "--assessment", name, "--settle", settle]
    program = Program(command, log, lambda: "Watching" in log.read_text(), env).start()
    try:
        program.wait_until_ready()
        yield program
    finally:
        program.stop()
        log.unlink()


def test_push_names_answers_by_folder_and_sends_nothing_twice(system, tmp_path):
    name, env = system.put(item("q1"), item("q2")), system.env("station")
    for path in ("6a/Q1/sam.png", "6b/q1/sam.png", "6a/q2/sam.png"):
        write_scan(tmp_path / path, "red apples")
    (tmp_path / "6a/q1").mkdir(exist_ok=True)
    (tmp_path / "6a/q1/empty.pdf").touch()
    (tmp_path / "typed.csv").write_text("student,item,text\nann,q2,because\n")
    first = inkscore_process("push", tmp_path, "--assessment", name, "--batch", "monday", env=env)
    assert (first.returncode, first.stdout) == (
        1,
        "Sent 5 files with 4 pages; 0 there already, 0 not sent.\n",
    )
    assert "6a/q1/empty.pdf: the file is empty" in first.stderr
    assert "Sent 0 files" in inkscore_process("push", tmp_path, "--assessment", name, env=env).stdout
    assert {key for key, answer in system.finished(name).items() if answer.answer_id} == {
        ("6a/sam", "q1"),
        ("6b/sam", "q1"),
        ("6a/sam", "q2"),
        ("6a/empty", "q1"),
        ("ann", "q2"),
    }
    shown = inkscore_process("status", env=env).stdout
    assert (
        f"{name}, batch monday: done\n  Pages in: 5 (4 finished, 1 failed)\n  Failed: 6a/q1/empty.pdf"
        in shown
    )

    both = inkscore_process("push", tmp_path / "6a", tmp_path / "6b", "--assessment", name, env=env)
    assert (both.returncode, "would both be the student 'sam'" in both.stderr) == (2, True)


def test_push_leaves_out_results_and_the_assessment(system, tmp_path):
    name = system.put()
    (tmp_path / "marks.csv").write_text("student,text,score\nold,because,1\n")
    (tmp_path / "plain.yaml").write_text("id: t\nitems:\n- {id: q1, prompt: 'Why?', max_score: 2}\n")
    (tmp_path / "a.yaml").write_text(
        "id: t\nitems:\n- {id: q1, prompt: W, max_score: 2, scored_answers: marks.csv}\n"
    )
    scan = write_scan(tmp_path / "ann.png", "red apples")
    inkscore("grade", tmp_path / "plain.yaml", scan, "--out", tmp_path / "results", "--profile", "fast")
    os.mkfifo(tmp_path / "pipe")
    assert inkscore_process("push", tmp_path, "--assessment", name, env=system.env()).returncode == 0
    assert texts(system, name) == {"ann": "red apples"}


def test_typed_rows_for_a_new_item_come_in_once_it_is_there(system, tmp_path):
    name, env = system.put(), system.env()
    (tmp_path / "typed.csv").write_text("student,item,text\nann,q1,one\nann,q2,two\n")
    assert "no item 'q2'" in inkscore_process("push", tmp_path, "--assessment", name, env=env).stderr
    system.put(item("q1"), item("q2"), name=name)
    again = inkscore_process("push", tmp_path, "--assessment", name, env=env)
    assert (again.returncode, again.stderr) == (0, "")
    assert [answer.text for answer in system.finished(name).values()] == ["one", "two"]


def test_a_class_may_be_named_like_an_item():
    files = [InputFile(f"z/{group}/2/sam.jpg", ("z", group, "2")) for group in ("1", "2")]
    assert [claim_alone(file, ["1", "2"], per_page=False).student for file in files] == ["1/sam", "2/sam"]


@pytest.mark.parametrize("suffix", ["pdf", "tif", "png", "jpg"])
def test_a_file_is_whole_only_once_all_of_it_is_written(tmp_path, suffix):
    scan = write_scan(tmp_path / f"a.{suffix}", *["red apples"] * (2 if suffix in ("pdf", "tif") else 1))
    whole = scan.read_bytes()
    assert is_whole(scan)
    for length in (0, 4, len(whole) // 3, len(whole) * 3 // 4, len(whole) - 100):
        scan.write_bytes(whole[:length])
        assert not is_whole(scan)


def test_watch_waits_for_whole_files_outlasts_an_outage_and_deletes_nothing(system, tmp_path):
    name, env, folder = system.put(), system.env("station"), tmp_path / "in"
    whole = write_scan(tmp_path / "ann.pdf", "red apples", "green pears").read_bytes()
    with watching(folder, name, env, 0.5) as watch:
        (folder / "ann.pdf").write_bytes(whole[: len(whole) // 2])
        shutil.copy(write_scan(tmp_path / "bob.png", "blue plums"), folder)
        until(lambda: "bob.png" in watch.log.read_text())
        assert texts(system, name) == {"bob": "blue plums"}

        server = system.programs["serve"]
        server.stop(signal.SIGKILL)
        (folder / "ann.pdf").write_bytes(whole)
        until(lambda: "Waiting for the server" in watch.log.read_text())
        server.start()
        until(lambda: "ann.pdf: 2 pages" in watch.log.read_text())

        shutil.copy(write_scan(tmp_path / "bob.png", "ripe figs"), folder)  # the scanner reuses a name
        until(lambda: "bob.png: other work came before" in watch.log.read_text())
    assert texts(system, name) == {"ann": "red apples\ngreen pears", "bob": "ripe figs"}
    assert "Different answers" in " ".join(system.finished(name)["bob", "q1"].reasons)

    (folder / "notes.txt").write_text("never a scan")
    with watching(folder, name, env, 0.1) as watch:
        until(lambda: "unsupported type" in watch.log.read_text())
        (folder / "lost.png").symlink_to("nowhere")
        until(lambda: "lost.png: not sent: it cannot be opened" in watch.log.read_text())
        (folder / "lost.png").unlink()
        assert watch.log.read_text().count("Sent") == 1
    system.finished(name)
    assert [page.source for page in system.admin.pages(name, outcome=OUTCOME_FAILED)] == ["notes.txt"]
    assert len(list(system.admin.pages(name))) == 5
    assert sorted(path.name for path in folder.iterdir()) == ["ann.pdf", "bob.png", "notes.txt"]


def test_tokens_are_made_listed_and_revoked_beside_a_running_server(system):
    place = ("--workspace", system.programs["serve"].command[2])
    secret = inkscore(
        "token", "create", "Room 4", "--role", "reader", "--assessment", "a", *place
    ).stdout.strip()
    assert list(system.client_with(secret).batches()) == []
    assert "is taken" in inkscore("token", "create", "Room 4", "--role", "admin", *place).stderr
    assert "Room 4: reader, a\n" in inkscore("token", "list", *place).stdout
    assert (
        "is no workspace" in inkscore("token", "revoke", "Room 4", "--workspace", f"{place[1]}-typo").stderr
    )
    inkscore("token", "revoke", "Room 4", *place)
    refusal = inkscore_process("status", env=system.addresses | {"INKSCORE_TOKEN": secret})
    assert (refusal.returncode, refusal.stderr) == (2, "inkscore: the token is unknown or revoked\n")


def test_a_server_does_not_open_to_the_network_in_the_clear_or_share_its_port(system, tmp_path):
    exposed = inkscore_process("serve", tmp_path, "--host", "0.0.0.0", env={})
    assert (exposed.returncode, "in the clear" in exposed.stderr) == (2, True)
    port = system.addresses["INKSCORE_SERVER"].rpartition(":")[2]
    second = inkscore_process("serve", tmp_path, "--port", port, env={})
    assert (second.returncode, "it is taken" in second.stderr) == (2, True)


def test_with_a_certificate_grpc_metrics_and_the_dashboard_speak_only_tls(certificates, tmp_path):
    env = {
        "INKSCORE_TLS_CERT": str(certificates / "cert.pem"),
        "INKSCORE_TLS_KEY": str(certificates / "key.pem"),
    }
    with served(tmp_path, env, addresses={"INKSCORE_CA_FILE": str(certificates / "ca.pem")}) as system:
        assert list(system.admin.answers(system.put())) == []
        with (
            Client(system.addresses["INKSCORE_SERVER"], system.token("admin")) as plain,
            refused("UNAVAILABLE"),
        ):
            list(plain.batches())
        with socket.create_connection(("127.0.0.1", system.metrics_ports["serve"])):  # and says nothing
            assert system.programs["serve"].is_ready()
        trust = ssl.create_default_context(cafile=certificates / "ca.pem")
        assert (
            b"inkscore_ready 1.0"
            in urlopen(f"https://127.0.0.1:{system.metrics_ports['serve']}/metrics", context=trust).read()
        )
        web = system.web("https", verify=trust)
        assert ("New assessment" in web.get("/").text, [one.secure for one in web.cookies.jar]) == (
            True,
            [True],
        )
        # As deploy/compose.tls.yml has the dashboard trust the APIs.
        address, pinned = system.addresses["INKSCORE_SERVER"], certificates / "cert.pem"
        with Client(address, system.token("admin"), ca_file=pinned) as client:
            assert list(client.batches()) == []


def test_serve_opens_what_grade_wrote_and_grade_keeps_its_reviews(tmp_path):
    (tmp_path / "a.yaml").write_text("id: t\nitems:\n- {id: q1, prompt: 'Why?', max_score: 2}\n")
    grading = (
        "grade",
        tmp_path / "a.yaml",
        write_scan(tmp_path / "ann.png", "red apples"),
        "--out",
        tmp_path,
    )
    inkscore(*grading, "--profile", "fast")
    with served(tmp_path) as system:
        system.admin.review(system.finished("t")["ann", "q1"], 2)
    inkscore(*grading, "--profile", "balanced")
    assert (scores(tmp_path)["ann", "q1"]["status"], scores(tmp_path)["ann", "q1"]["score"]) == (
        "reviewed",
        "2",
    )

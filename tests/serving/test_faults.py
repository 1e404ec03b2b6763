"""What dies goes to the dead-letter topic, and what is only away is waited for."""

import asyncio
import os
import shutil
import signal
import sys
from pathlib import Path
from urllib.request import urlopen

import poisoned
import pytest
from aiokafka import AIOKafkaProducer
from commands import inkscore, inkscore_process
from handwriting import Style, draw_page
from systems import item, refused, served, system_of, topic_values, until, write_scan

from inkscore.hub import EMBEDDER, locate
from inkscore.v1.events_pb2 import STATUS_FAILED, STATUS_NEEDS_REVIEW, DeadLetter, PageScanned

POISONED = (sys.executable, poisoned.__file__)
INPUTS = (
    "page-scanned",
    "page-segmented",
    "page-recognized",
    "page-decoded",
    "answer-assembled",
    "dead-letter",
)


@pytest.fixture(scope="module")
def cluster(backends, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    # With one partition, whatever is stuck holds up everything behind it.
    with backends.cluster(
        folder, INKSCORE_KAFKA_PARTITIONS="1", ANTIDOTE=str(folder / "antidote")
    ) as cluster:
        for name in ("ingestion", "segmentation"):
            cluster.add(name, command=POISONED)
        yield cluster.start()


@pytest.fixture(scope="module")
def system(cluster):
    with system_of(cluster) as system:
        yield system


def upload(system, name, folder, **widths):
    for student, width in widths.items():
        system.admin.upload(name, write_scan(folder / f"{student}.png", "red apples", size=(width, 400)))


def statuses(system, name):
    return {student: answer.status for (student, _), answer in system.finished(name, 120).items()}


def letters(cluster):
    return [DeadLetter.FromString(value) for key, value in topic_values(cluster.env, "dead-letter") if key]


def metrics(cluster, name):
    return urlopen(f"http://127.0.0.1:{cluster.metrics_ports[name]}/metrics").read().decode()


def test_garbage_is_set_aside_and_its_neighbours_go_on(cluster, system, tmp_path):
    # As each of the page events: a ticket, and then a reference that leads nowhere.
    with_bad_reference = PageScanned(
        ticket={"page_id": "0" * 24}, image_ref="label.txt/x"
    ).SerializeToString()

    async def litter():
        async with AIOKafkaProducer(bootstrap_servers=cluster.env["PLAIN_KAFKA"]) as producer:
            for topic in INPUTS:
                for value in (b"\xff\xff\xff", b"", b"\x78\x01", b"x" * 100_000, with_bad_reference):
                    await producer.send_and_wait(f"{cluster.env['INKSCORE_KAFKA_PREFIX']}.v1.{topic}", value)

    name = system.put()
    asyncio.run(litter())
    upload(system, name, tmp_path, ann=900)
    assert statuses(system, name) == {"ann": STATUS_NEEDS_REVIEW}
    until(lambda: len([letter for letter in system.admin.dead_letters() if letter.origin]) == 5 * len(INPUTS))
    first = next(letter for letter in letters(cluster) if letter.stage == "segmentation" and letter.origin)
    assert (first.reason, "page-scanned/0/" in first.origin) == ("it is not a PageScanned event", True)


def test_a_page_that_kills_its_worker_is_set_aside_and_can_be_retried(cluster, system, tmp_path):
    name = system.put()
    upload(system, name, tmp_path, ann=900, bob=poisoned.KILLS, cy=poisoned.RAISES, di=900)
    assert list(statuses(system, name).values()) == [
        STATUS_NEEDS_REVIEW,
        STATUS_FAILED,
        STATUS_FAILED,
        STATUS_NEEDS_REVIEW,
    ]
    assert cluster.revived == ["segmentation"] * 3
    assert [letter.reason for letter in letters(cluster) if not letter.origin] == [
        "segmentation crashed or hung on it 3 times",
        "segmentation failed (ValueError)",
    ]
    assert 'inkscore_dead_letters_total{stage="segmentation"} 2.0' in metrics(cluster, "segmentation")
    assert "what the student wrote" not in str(system.logs())

    Path(cluster.env["ANTIDOTE"]).touch()
    assert "trying 2 pages again" in inkscore_process("status", "--retry", env=system.env()).stdout
    assert set(statuses(system, name).values()) == {STATUS_NEEDS_REVIEW}
    assert list(system.admin.dead_letters(name)) == []


def test_a_file_that_kills_its_opener_is_refused_and_the_server_goes_on(system, tmp_path):
    name = system.put()
    with refused("INVALID_ARGUMENT", "crashes"):
        upload(system, name, tmp_path, ann=poisoned.KILLS_THE_OPENER)
    upload(system, name, tmp_path, bob=900)
    assert statuses(system, name) == {"bob": STATUS_NEEDS_REVIEW}


def test_an_outage_is_waited_out_and_shown(backends, cluster, system, tmp_path):
    name, before, blobs = system.put(), letters(cluster), Path(cluster.env["INKSCORE_BLOBS"])
    segmentation = cluster.services["segmentation"]
    assert segmentation.stop() == 0
    sent = len(topic_values(cluster.env, "page-scanned"))
    upload(system, name, tmp_path, ann=900, bob=900)
    until(lambda: len(topic_values(cluster.env, "page-scanned")) == sent + 2)
    backends.database.stop()
    with refused("UNAVAILABLE"):
        upload(system, name, tmp_path, cy=900)
    segmentation.start().wait_until_ready()
    until(lambda: 'inkscore_outages_total{task="assembly"}' in metrics(cluster, "assembly"))
    until(lambda: 'inkscore_lag{stage="assembly"} 0.0' not in metrics(cluster, "assembly"))
    assert inkscore("health", "--metrics-port", cluster.metrics_ports["assembly"]).exit_code == 1
    assert cluster.services["assembly"].stop() == 0
    cluster.services["assembly"].start()

    blobs.rename(away := blobs.with_name("away"))  # an unmounted share
    blobs.mkdir()
    backends.database.start().wait_until_ready()
    until(lambda: "is it mounted" in cluster.services["assembly"].log.read_text())
    shutil.rmtree(blobs)
    away.rename(blobs)
    assert set(statuses(system, name).values()) == {STATUS_NEEDS_REVIEW}
    assert letters(cluster) == before
    assert list((blobs / "in-hand/assembly").iterdir()) == []
    until(lambda: inkscore("health", "--metrics-port", cluster.metrics_ports["assembly"]).exit_code == 0)


def test_uploads_are_taken_while_the_broker_is_away(backends, cluster, system, tmp_path):
    name, before = system.put(), letters(cluster)
    backends.broker.stop(signal.SIGKILL)
    upload(system, name, tmp_path, ann=900)
    until(lambda: "Kafka does not answer" in cluster.services["ingestion"].log.read_text())
    backends.broker.start()
    assert statuses(system, name) == {"ann": STATUS_NEEDS_REVIEW}
    assert letters(cluster) == before


def test_serve_loses_nothing_when_killed_and_sets_aside_a_page_that_hangs(tmp_path):
    env = {"ANTIDOTE": str(tmp_path / "antidote"), "INKSCORE_STUCK_SECONDS": "3"}
    with served(tmp_path, env, POISONED) as system:
        name, program = system.put(), system.programs["serve"]
        upload(system, name, tmp_path, ann=900, bob=900, cy=poisoned.HANGS, di=900)
        for _ in range(3):
            assert program.process.wait(60) == 1
            program.start()
        assert statuses(system, name) == dict.fromkeys(("ann", "bob", "di"), STATUS_NEEDS_REVIEW) | {
            "cy": STATUS_FAILED
        }
        upload(system, name, tmp_path, ed=900, flo=900)
        program.stop(signal.SIGKILL)
        program.start()
        assert len(statuses(system, name)) == 6
        assert program.stop() == 0


def test_serve_fails_no_page_for_the_killer_beside_it(tmp_path):
    pages = [
        draw_page("red apples\ngreen pears", Style(size=(width, 400))) for width in (900, poisoned.KILLS)
    ]
    pages[0].save(tmp_path / "stack.tif", append_images=pages[1:])
    with served(tmp_path, {"ANTIDOTE": str(tmp_path / "antidote")}, POISONED) as system:
        name, program = system.put(), system.programs["serve"]
        system.admin.upload(name, tmp_path / "stack.tif", per_page=True)
        for _ in range(3):
            assert program.process.wait(60) == -signal.SIGKILL
            program.start()
        assert statuses(system, name) == {"stack-p1": STATUS_NEEDS_REVIEW, "stack-p2": STATUS_FAILED}


def test_a_damaged_model_holds_up_only_the_work_that_needs_it(tmp_path):
    models = tmp_path / "models"
    shutil.copytree(os.environ["INKSCORE_MODELS"], models)
    (folder := models / EMBEDDER.name).mkdir(parents=True)
    for file in EMBEDDER.files:
        (folder / file).write_bytes((locate(EMBEDDER).folder / file).read_bytes()[: 10**6])
    with served(tmp_path, {"INKSCORE_MODELS": str(models)}) as system:
        needy = system.put(item(scored_answers=[{"text": "apples", "score": 1}]), wait=False)
        upload(system, needy, tmp_path, ann=900)
        upload(system, other := system.put(), tmp_path, bob=900)
        assert statuses(system, other) == {"bob": STATUS_NEEDS_REVIEW}
        until(lambda: "does not load" in system.programs["serve"].log.read_text())
        shutil.rmtree(folder)
        assert statuses(system, needy) == {"ann": STATUS_NEEDS_REVIEW}
        assert list(system.admin.dead_letters()) == []

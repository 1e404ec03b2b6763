"""The networks on a GPU, after its faults, and shared between threads."""

import gc
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers
from PIL import Image, ImageDraw

from inkscore import networks
from inkscore.devices import MAX_SHARES, DeviceFullError, device_faults, share_out
from inkscore.errors import DeviceLostError, InkscoreError
from inkscore.networks import load_network
from inkscore.recognition.word_reader import WordReader
from inkscore.scoring import meaning as meaning_module
from inkscore.scoring.meaning import BATCH, Meaning

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")

TEXTS = ["the ice melts", "water is cold", "plants make sugar from light"]
PATIENCE = 60  # seconds that a thread waits for another before the test fails


@pytest.fixture(scope="module")
def reader():
    return WordReader()


@pytest.fixture(scope="module")
def meaning():
    return Meaning()


def strip(text):
    image = Image.new("L", (24 * len(text), 64), 255)
    ImageDraw.Draw(image).text((10, 8), text, 0, font_size=40)
    return np.array(image)


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [future.result() for future in [pool.submit(call) for call in calls]]


def test_the_word_reader_halves_its_batch_until_it_fits(reader, monkeypatch):
    sizes = []

    def read_batch(strips, *_):
        sizes.append(len(strips))
        if len(strips) > 2 and strips[0].size > 1:
            raise torch.OutOfMemoryError
        return [one.size for one in strips]

    monkeypatch.setattr(torch, "get_num_threads", lambda: 1)
    monkeypatch.setattr(reader, "batch_size", 8)
    monkeypatch.setattr(reader, "_read_batch", read_batch)
    for _ in range(2):
        widths = list(range(15, 0, -1))
        assert reader.read([np.zeros((1, width)) for width in widths]) == widths
    assert sizes == [8, 7, 3, 1, 1, 1, 1, 1, 1, 1] * 2


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (torch.OutOfMemoryError("CUDA out of memory"), DeviceFullError),
        (torch.AcceleratorError("CUDA error: out of memory"), DeviceFullError),
        (RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate`"), DeviceFullError),
        (torch.AcceleratorError("CUDA error: unspecified launch failure"), DeviceLostError),
        (RuntimeError("cuDNN error: CUDNN_STATUS_EXECUTION_FAILED"), DeviceLostError),
    ],
)
def test_a_fault_of_the_gpu_is_an_outage(reader, meaning, monkeypatch, tmp_path, fault, raised):
    monkeypatch.setattr(reader, "_encoder", raising(fault))
    monkeypatch.setattr(meaning.embedder.network, "forward", raising(fault))
    monkeypatch.setattr(transformers.AutoModel, "from_pretrained", raising(fault))
    for work in (
        lambda: reader.read([strip(text) for text in TEXTS]),
        lambda: meaning.embed(TEXTS),
        lambda: load_network("AutoModel", tmp_path),
    ):
        with pytest.raises(InkscoreError, match="CUDA_VISIBLE_DEVICES") as caught:
            work()
        assert caught.type is raised


def test_shared_work_leaves_other_threads_all_their_cores():
    cores, seen = torch.get_num_threads(), {}
    share_out(
        lambda jobs: seen.update(dict.fromkeys(jobs, torch.get_num_threads())), range(9), torch.device("cpu")
    )
    assert seen == dict.fromkeys(range(9), cores // min(cores, MAX_SHARES))
    assert at_once(torch.get_num_threads) == [torch.get_num_threads()] == [cores]


def test_running_out_of_main_memory_is_a_memory_error():
    with pytest.raises(MemoryError), device_faults("allocating"):
        torch.empty(2**60, dtype=torch.uint8)


def test_other_errors_are_not_blamed_on_the_gpu():
    with pytest.raises(RuntimeError, match="size"), device_faults("adding"):
        torch.ones(2) + torch.ones(3)


def test_an_outage_does_not_hold_the_memory_that_its_retry_needs():
    tensors = weakref.WeakSet()

    def attempt():
        tensors.add(tensor := torch.ones(1))
        raise torch.OutOfMemoryError(tensor.shape)

    with pytest.raises(DeviceFullError) as caught, device_faults("trying"):
        attempt()
    assert caught.value.__cause__
    assert not tensors


def test_networks_load_one_at_a_time_and_leave_the_default_dtype_alone(monkeypatch, tmp_path):
    loading, seen = [], []

    def from_pretrained(_, dtype, **__):
        loading.append(dtype)
        time.sleep(0.05)
        seen.append(loading.copy())
        loading.pop()
        return torch.nn.Identity()

    monkeypatch.setattr(transformers.AutoModel, "from_pretrained", from_pretrained)
    at_once(*[lambda: load_network("AutoModel", tmp_path, half=True)] * 3)
    assert seen == [[torch.float32]] * 3


def test_threads_load_a_network_once_and_a_failed_load_is_tried_again(monkeypatch):
    meaning = Meaning()
    monkeypatch.setattr(networks, "load_network", raising(DeviceFullError()))
    with pytest.raises(DeviceFullError):
        meaning.embed(TEXTS)
    monkeypatch.setattr(meaning_module, "_load", lambda *_: time.sleep(0.05) or SimpleNamespace())
    assert len({id(network) for network in at_once(*[lambda: meaning.embedder] * 4)}) == 1


def test_threads_of_a_new_process_can_each_load_a_network():
    script = """
from concurrent.futures import ThreadPoolExecutor
from inkscore.scoring.meaning import Meaning

def recognise():
    from inkscore.recognition.word_reader import WordReader
    WordReader()

meaning = Meaning()
with ThreadPoolExecutor(3) as pool:
    work = [pool.submit(meaning.embed, ["a"]), pool.submit(meaning.entail, [("a", "b")])]
    for future in [*work, pool.submit(recognise)]:
        future.result()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)


def test_threads_take_turns_with_the_tokenizer(meaning, monkeypatch):
    alone = meaning.embed(TEXTS)
    kind, in_use = type(meaning.embedder.tokenizer), threading.Lock()
    tokenize = kind.__call__

    def slowly(*arguments, **options):
        assert in_use.acquire(blocking=False), "Already borrowed"
        time.sleep(0.05)
        in_use.release()
        return tokenize(*arguments, **options)

    monkeypatch.setattr(kind, "__call__", slowly)
    for vectors in at_once(*[lambda: meaning.embed(TEXTS)] * 4):
        np.testing.assert_allclose(vectors, alone, atol=1e-6)


def test_a_long_call_does_not_hold_up_another_thread(meaning):
    both_inside = threading.Barrier(2, timeout=PATIENCE)

    def meet(*_):
        both_inside.wait()

    with meaning.embedder.network.register_forward_pre_hook(meet):
        at_once(*[lambda: meaning.embed(TEXTS * BATCH)] * 2)


@contextmanager
def gpu_with_room_for(mebibytes):
    gc.collect()
    torch.cuda.empty_cache()
    allowed = torch.cuda.memory_reserved() + mebibytes * 2**20
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
    try:
        yield
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)


def assert_same_words(lines, expected):
    assert all(expected)
    for line, other in zip(lines, expected, strict=True):
        assert [word.text for word in line] == [word.text for word in other]
        chances = [word.log_probability for word in other]
        assert [word.log_probability for word in line] == pytest.approx(chances, rel=0.01, abs=0.02)


@needs_gpu
def test_the_gpu_reads_as_the_cpu_does(reader, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)  # for 32-bit floats
    strips = [strip(text) for text in TEXTS]
    assert (reader.device.type, reader.dtype) == ("cuda", torch.float16)
    assert_same_words(reader.read(strips), WordReader().read(strips))


@needs_gpu
def test_the_gpu_judges_meaning_as_the_cpu_does(meaning, monkeypatch):
    texts = [*TEXTS, " ".join(TEXTS * 60)]
    pairs = [(text, TEXTS[0]) for text in texts]
    vectors, odds = meaning.embed(texts), meaning.entail(pairs)
    assert meaning.embedder.network.device.type == meaning.entailer.network.device.type == "cuda"
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    np.testing.assert_allclose(vectors, Meaning().embed(texts), atol=1e-4)
    np.testing.assert_allclose(odds[:, :2], Meaning().entail(pairs)[:, :2], atol=0.5)  # 16-bit floats


@needs_gpu
def test_a_crowded_gpu_reads_the_same_in_smaller_batches(reader):
    strips = [strip(text) for text in TEXTS] * 20
    expected = reader.read(strips)
    shortages = torch.cuda.memory_stats()["num_ooms"]
    with gpu_with_room_for(300):
        assert_same_words(reader.read(strips), expected)
    assert torch.cuda.memory_stats()["num_ooms"] > shortages


@needs_gpu
def test_a_full_gpu_is_an_outage_that_passes(reader, meaning):
    pairs = [(" ".join(TEXTS * 60), f"{TEXTS[0]} {n}") for n in range(2 * BATCH)]
    meaning.entail(pairs[:BATCH])  # not those below, which would then be remembered
    for work in (
        lambda: reader.read([strip(text) for text in TEXTS]),
        lambda: meaning.entail(pairs[BATCH:]),
        WordReader,
    ):
        with gpu_with_room_for(0), pytest.raises(DeviceFullError):
            work()
        work()

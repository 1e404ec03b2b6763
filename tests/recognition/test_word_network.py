"""Our way of running the word reader's network, against the transformers library's."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from handwriting import Style, draw_page
from huggingface_hub import hf_hub_download
from made_up_frames import frames_of
from PIL import Image

from inkscore import devices
from inkscore.hub import WORD_READER
from inkscore.networks import load_network
from inkscore.recognition import word_reader, word_search
from inkscore.recognition.word_network import encoder
from inkscore.recognition.word_network.layers import attend
from inkscore.recognition.word_network.merging import Patches
from inkscore.text import words_of


def strip(text):
    return np.array(draw_page(text, Style(rules=None)).convert("L"))[105:170, 140 : 170 + 24 * len(text)]


def text_of(words):
    return " ".join(words_of(" ".join(word.text for word in words)))


def test_every_reading_has_the_chance_that_transformers_gives_it(monkeypatch):
    monkeypatch.setattr(word_reader, "fastest_dtype", lambda: torch.float32)
    monkeypatch.setattr(encoder, "MERGED", (0,) * 12)
    monkeypatch.setattr(word_reader, "_framed", lambda same: same)
    searched = []
    monkeypatch.setattr(
        word_reader, "search", lambda *given: searched.extend(word_search.search(*given)) or searched
    )
    strips = [strip("ice melts"), strip("the salt dissolves in warm water")]
    monkeypatch.setattr(devices, "MAX_SHARES", 1)
    word_reader.WordReader().read(strips)
    config = hf_hub_download(WORD_READER.name, "config.json", revision=WORD_READER.revision)
    network = load_network("VisionEncoderDecoderModel", Path(config).parent).cpu()
    for one, path in zip(strips, searched, strict=True):
        square = np.array(Image.fromarray(one).resize((384, 384), Image.Resampling.BILINEAR))
        with torch.inference_mode():
            pixels = (torch.from_numpy(square) / 127.5 - 1).expand(1, 3, -1, -1)
            given = torch.tensor([[word_search.END, *path.tokens[:-1]]])
            chances = network(pixels, decoder_input_ids=given).logits[0].log_softmax(-1)
        expected = chances[range(len(path.tokens)), path.tokens].tolist()
        assert path.log_probabilities == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(("seen", "read"), [("", " hat"), ("hut", " hut"), ("hat", " hat"), ("hot", " hat")])
def test_the_character_readers_letters_decide_between_near_words_only(seen, read):
    spellings = ["", "", "", " hat", " hut", " hot", " a", " b", " c"]
    steps = iter([[-30, -30, -30, 0, -1, -9, -30, -30, -30], [-30, -30, 0, *[-30] * 6]])
    decoder = SimpleNamespace(
        start=lambda _: SimpleNamespace(follow=lambda *_: None),
        step=lambda last, _: torch.tensor(next(steps), dtype=float).expand(*last.shape, -1),
    )
    view = Patches(torch.zeros(1, 1, 1), torch.ones(1, 1, 1))
    (path,) = word_search.search(decoder, [view], [frames_of(seen)] if seen else [], spellings)
    assert "".join(spellings[token] for token in path.tokens) == read


def test_frames_too_few_for_the_line_still_give_a_reading(readers):
    with np.errstate(invalid="raise"):
        (words,) = readers.words.read([strip("the salt dissolves in warm water")], [frames_of("the")])
    assert text_of(words).startswith("the")
    assert np.isfinite([word.log_probability for word in words]).all()


def test_merging_equal_patches_changes_nothing_that_attends_to_them():
    kinds = torch.randn(2, 5, 8, generator=torch.Generator().manual_seed(0))
    whole = Patches(kinds[:, [0, 1, 1, 2, 2, 3, 2, 2, 4]], torch.ones(2, 9, 1))
    merged = whole.merged(whole.states, 3)
    assert merged.states.shape == (2, 6, 8)
    assert merged.sizes.sum() == 18
    torch.testing.assert_close(*(attend(kinds, one.states, one.states, one.sizes) for one in (merged, whole)))


def test_a_runaway_reading_is_cut_short(readers, monkeypatch):
    monkeypatch.setattr(word_search, "MAX_TOKENS", 3)
    (words,) = readers.words.read([strip("the salt dissolves in warm water")])
    assert 0 < len(words) <= 3

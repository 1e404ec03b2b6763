"""What is written in a sheet's boxes for a name and an id."""

from contextlib import suppress

import numpy as np

from inkscore.assembly.identity import Written
from inkscore.assembly.pages import PageReader
from inkscore.ctc.frames import Frames
from inkscore.errors import LostBlobError
from inkscore.v1.page_pb2 import REGION_KIND_ID, REGION_KIND_NAME, Readings, RegionKind, Transcript


def name_and_id(transcript: Transcript, reader: PageReader) -> tuple[Written, Written]:
    readings, head = Readings(), None
    if transcript.labels and transcript.readings_ref:
        with suppress(LostBlobError):  # the literal reading is then all there is
            readings = reader.blobs.load(transcript.readings_ref, Readings)
            head = reader.stored_ink.head(readings.head_ref)

    def written_in(kind: RegionKind) -> Written:
        regions = transcript.sheet.regions
        own = [n for n, label in enumerate(transcript.labels) if regions[label.region].kind == kind]
        literal = " ".join(transcript.labels[n].literal for n in own).strip()
        if head is None or not own:
            return Written(literal)
        chances = np.concatenate([head.frames(readings.labels[n].frames).probabilities for n in own])
        return Written(literal, Frames(head.alphabet, chances))

    return written_in(REGION_KIND_NAME), written_in(REGION_KIND_ID)

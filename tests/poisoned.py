"""The `inkscore` command, with faults that a page of a certain width sets off. No real file is known to."""

import os
import signal
import time
from pathlib import Path

from inkscore.cli.main import app
from inkscore.ingestion import formats
from inkscore.segmentation import stage

KILLS, RAISES, HANGS, KILLS_THE_OPENER = 901, 902, 903, 904


def poison():
    segment_page, as_jpeg = stage.segment_page, formats._as_jpeg

    def segment(grey):
        if not Path(os.environ["ANTIDOTE"]).exists():
            if grey.shape[1] == KILLS:
                os.kill(os.getpid(), signal.SIGKILL)
            if grey.shape[1] == RAISES:
                raise ValueError("what the student wrote")
            if grey.shape[1] == HANGS:
                time.sleep(1000)
        return segment_page(grey)

    def convert(image):
        if image.width == KILLS_THE_OPENER:
            os.kill(os.getpid(), signal.SIGKILL)
        return as_jpeg(image)

    stage.segment_page, formats._as_jpeg = segment, convert


if __name__ in ("__main__", "__mp_main__"):
    poison()
if __name__ == "__main__":
    app()

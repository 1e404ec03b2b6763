"""Opens each file of a folder under a cap on memory and time, and prints what became of it, as JSON."""

import json
import resource
import sys
import time
from pathlib import Path

from inkscore.assessment.load import load_assessment
from inkscore.assessment.roster_files import read_roster
from inkscore.errors import InkscoreError, UnreadableError
from inkscore.ingestion.pages import is_typed, store_file, store_scan
from inkscore.storage.blobs import Blobs

MEMORY, SECONDS = 2**30, 60


def failure_of(path):
    try:
        if path.suffix == ".yaml":
            load_assessment(path)
        elif path.stem == "roster":
            read_roster(path)
        elif is_typed(path):
            return store_file(path, "key", None, ["q1"], Blobs.in_memory(), "t")[0].failure
        else:
            return next(store_scan(path, "key", Blobs.in_memory())).failure
    except (InkscoreError, UnreadableError) as error:
        return str(error)
    return None


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    outcomes = {}
    for file in Path(sys.argv[1]).iterdir():
        start = time.process_time()
        outcomes[file.name] = failure_of(file), time.process_time() - start
    print(json.dumps(outcomes))

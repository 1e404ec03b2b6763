"""Uploads one scan, waits for its score event, and prints the answer.

    python examples/grpc_client.py ASSESSMENT_ID ITEM SCAN

INKSCORE_SERVER and INKSCORE_TOKEN say where, and as whom. It uploads and reads, so the token is an admin's.
"""

import sys
from pathlib import Path

from inkscore.client import Client
from inkscore.v1.events_pb2 import STATUS_PENDING, Status
from inkscore.v1.query_service_pb2 import ListAnswersRequest


def main(assessment_id: str, item: str, scan: Path) -> None:
    with Client() as client:
        page = client.upload(assessment_id, scan, item=item).pages[0]
        wanted = ListAnswersRequest(assessment_id=assessment_id, student=page.student, item=page.item)
        while True:
            listed = client.query.ListAnswers(wanted)
            answer = next(iter(listed.answers), None)
            if answer and answer.status != STATUS_PENDING:
                break
            # The cursor leaves no gap between the list and the stream.
            next(client.watch_scores(assessment_id, listed.cursor))
    score = f"score {answer.score:g}" if answer.HasField("score") else "no final score"
    print(f"{answer.student}: {Status.Name(answer.status)}, {score}")
    print(answer.text, *answer.reasons, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))

"""The commands that hand results out, or delete them. Each works on a server, or on a folder."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from inkscore.cli.options import text
from inkscore.cli.terminal import reporting_errors


class Kind(StrEnum):
    gradebook = "gradebook"
    scores = "scores"
    feedback = "feedback"


Assessment = Annotated[str, typer.Option(parser=text, help="Its id. A folder that holds one needs none.")]
Folder = Annotated[
    Path | None, typer.Option(help="The folder of `grade` or `serve`. Default: the server, INKSCORE_SERVER.")
]

app = typer.Typer()


@app.command()
def export(
    kind: Annotated[
        Kind, typer.Argument(help="gradebook: .xlsx or .csv. scores: .csv or .jsonl. feedback: .zip or .pdf.")
    ],
    file: Annotated[Path, typer.Argument(help="What to write. Its ending gives the format.")],
    assessment: Assessment = "",
    folder: Folder = None,
    student: Annotated[str, typer.Option(parser=text, help="Only this student, by their id.")] = "",
) -> None:
    """Write a gradebook, every answer's score, or each student's feedback."""
    with reporting_errors():
        from inkscore.cli.export import export_to

        export_to(file, kind.value, assessment, student, folder)

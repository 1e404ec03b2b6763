"""The commands that hand results out, keep them or delete them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from inkscore.cli.options import text
from inkscore.cli.terminal import SOME_FAILED, reporting_errors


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


@app.command()
def delete(
    student: Annotated[
        str | None, typer.Option(parser=text, help="This student's data, by their id.")
    ] = None,
    everything: Annotated[bool, typer.Option("--everything", help="The whole assessment.")] = False,
    assessment: Assessment = "",
    folder: Folder = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete one student's data, or one assessment's, for good."""
    if (student is not None) == everything:
        raise typer.BadParameter("give either --student or --everything")
    with reporting_errors():
        from inkscore.cli.delete import delete_data

        if not delete_data(assessment, student, folder, asking=not yes):
            raise typer.Exit(SOME_FAILED)


@app.command()
def readmit(
    student: Annotated[str, typer.Argument(parser=text, help="Their id.")],
    assessment: Assessment = "",
    folder: Folder = None,
) -> None:
    """Let a deleted student be on the roster again, for new work."""
    with reporting_errors():
        from inkscore.cli.delete import readmit_student

        readmit_student(assessment, student, folder)


@app.command()
def audit(
    assessment: Annotated[str, typer.Option(parser=text, help="Only this assessment.")] = "",
    folder: Folder = None,
) -> None:
    """List exports and deletions, the newest first."""
    with reporting_errors():
        from inkscore.cli.audit import show_audit

        show_audit(assessment, folder)


@app.command()
def backup(
    folder: Annotated[Path, typer.Argument(help="The folder of `grade` or `serve`, which may be running.")],
    copy: Annotated[Path, typer.Argument(help="A new folder.")],
) -> None:
    """Copy a folder's records, images and scorers."""
    with reporting_errors():
        from inkscore.cli.backup import back_up

        back_up(folder, copy)

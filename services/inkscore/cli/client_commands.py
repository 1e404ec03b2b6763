"""The commands that call a server. INKSCORE_SERVER and INKSCORE_TOKEN say which, and as whom."""

from pathlib import Path
from typing import Annotated

import typer

from inkscore.cli.options import PROFILES, PerFolder, Profile, check_grouping, text
from inkscore.cli.terminal import SOME_FAILED, reporting_errors

Assessment = Annotated[str, typer.Option(parser=text, help="The assessment's id.")]
Batch = Annotated[
    str, typer.Option(parser=text, help="A name to follow these uploads by. Default: the token's name.")
]
PerPage = Annotated[bool, typer.Option("--per-page", help="Each page is another student's answer.")]

app = typer.Typer()


@app.command()
def put(
    assessment: Annotated[Path, typer.Argument(help="The assessment file.")],
    profile: Annotated[
        Profile | None, typer.Option(help=f"{PROFILES} Default: as before, or balanced.")
    ] = None,
) -> None:
    """Give a server an assessment, or a new version of one, and wait until it is trained."""
    with reporting_errors():
        from inkscore.cli.put import put_assessment

        put_assessment(assessment, profile)


@app.command()
def push(
    inputs: Annotated[
        list[str], typer.Argument(help="Scans, folders of them, or CSV files of typed answers.")
    ],
    assessment: Assessment,
    batch: Batch = "",
    per_page: PerPage = False,
    per_folder: PerFolder = False,
) -> None:
    """Upload files to a server. One that it has already is not sent again."""
    with reporting_errors():
        from inkscore.cli.push import push_files
        from inkscore.cli.station import Destination

        check_grouping(per_page, per_folder)
        if not push_files(inputs, Destination(assessment, batch, per_page, per_folder)):
            raise typer.Exit(SOME_FAILED)


@app.command()
def watch(
    folder: Annotated[Path, typer.Argument(help="Where the scanner writes.")],
    assessment: Assessment,
    batch: Batch = "",
    per_page: PerPage = False,
    per_folder: PerFolder = False,
    settle: Annotated[float, typer.Option(min=0.1, help="Seconds that a file must stay unchanged.")] = 3,
) -> None:
    """Upload each file in a folder once it is whole, until stopped. Nothing is moved or deleted."""
    with reporting_errors():
        from inkscore.cli.station import Destination
        from inkscore.cli.watch import watch_folder

        check_grouping(per_page, per_folder)
        watch_folder(folder, Destination(assessment, batch, per_page, per_folder), settle)


@app.command()
def status(
    assessment: Annotated[str, typer.Option(parser=text, help="Only this assessment.")] = "",
    retry: Annotated[
        bool, typer.Option("--retry", help="Try the dead letters' pages and answers again.")
    ] = False,
) -> None:
    """Show each batch's progress, and what has failed."""
    with reporting_errors():
        from inkscore.cli.status import retry_failures, show_status

        if retry:
            retry_failures(assessment)
        elif not show_status(assessment):
            raise typer.Exit(SOME_FAILED)


@app.command()
def withdraw(
    name: Annotated[str, typer.Argument(help="The file's path below the folder that was pushed.")],
    assessment: Assessment,
    scan: Annotated[int, typer.Option(help="Which upload, if several have that name.")] = 0,
    restore: Annotated[bool, typer.Option("--restore", help="Put a withdrawn upload back.")] = False,
) -> None:
    """Take an upload that was a mistake out of the results. Nothing is deleted."""
    with reporting_errors():
        from inkscore.cli.withdraw import withdraw_upload

        withdraw_upload(assessment, name, scan, restore=restore)

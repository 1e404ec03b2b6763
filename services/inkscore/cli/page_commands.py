"""The commands that settle page problems. Each works on a server, or on a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inkscore.cli.options import text
from inkscore.cli.result_commands import Assessment, Folder
from inkscore.cli.terminal import reporting_errors, say

if TYPE_CHECKING:
    from inkscore.client import Client

Pages = Annotated[list[str], typer.Argument(parser=text, help="Page ids, FILE:N, or FILE for all its pages.")]
Page = Annotated[str, typer.Argument(parser=text, help="A page's id, or FILE:N.")]
Student = Annotated[str, typer.Option(parser=text, help="Their id or whole name.")]

app = typer.Typer(help="List and settle page problems.", no_args_is_help=True)


@contextmanager
def at(assessment: str, folder: Path | None, *, changes: bool = True) -> Iterator[tuple["Client", str]]:
    with reporting_errors():
        from inkscore.cli.folder import reached

        with reached(assessment, folder, changes=changes) as found:
            yield found


@app.command("list")
def list_(assessment: Assessment = "", folder: Folder = None) -> None:
    """Show each page that needs a person, or has not come in."""
    with at(assessment, folder, changes=False) as (client, name):
        from inkscore.cli.pages import list_problems

        list_problems(client, name)


@app.command()
def show(page: Page, assessment: Assessment = "", folder: Folder = None) -> None:
    """Print a page's lines, each with its item."""
    with at(assessment, folder, changes=False) as (client, name):
        from inkscore.cli.pages import one_page, show_page

        show_page(client, one_page(client, name, page))


@app.command()
def assign(pages: Pages, student: Student, assessment: Assessment = "", folder: Folder = None) -> None:
    """Say whose pages these are."""
    _decide("AssignPages", "Assigned", pages, assessment, folder, student=student)


@app.command()
def attach(
    pages: Pages,
    student: Student,
    item: Annotated[str, typer.Option(parser=text, help="The item that they go on with.")] = "",
    assessment: Assessment = "",
    folder: Folder = None,
) -> None:
    """Add these pages to the end of one answer."""
    _decide("AttachPages", "Attached", pages, assessment, folder, student=student, item=item)


@app.command()
def discard(pages: Pages, assessment: Assessment = "", folder: Folder = None) -> None:
    """Take pages out of the results. Nothing is deleted."""
    _decide("DiscardPages", "Discarded", pages, assessment, folder)


@app.command()
def reset(pages: Pages, assessment: Assessment = "", folder: Folder = None) -> None:
    """Undo assigning, attaching, discarding and splitting."""
    _decide("ResetPages", "Reset", pages, assessment, folder)


@app.command()
def split(
    page: Page,
    starts: Annotated[
        list[str] | None, typer.Argument(parser=text, help="As in 1=q1 4=q2; - is no item. None: as it is.")
    ] = None,
    assessment: Assessment = "",
    folder: Folder = None,
) -> None:
    """Say on which line each answer starts, or confirm the split as it stands."""
    with at(assessment, folder) as (client, name):
        from inkscore.cli.pages import one_page, show_page, split_page

        split_page(client, name, page_id := one_page(client, name, page), starts or [])
        show_page(client, page_id)


@app.command()
def confirm(assessment: Assessment = "", folder: Folder = None) -> None:
    """Go through the names that were read on unidentified pages, and confirm or correct each."""
    with at(assessment, folder) as (client, name):
        from inkscore.cli.pages import confirm_names

        confirm_names(client, name)


def _decide(
    method: str, done: str, pages: list[str], assessment: str, folder: Path | None, **said: str
) -> None:
    with at(assessment, folder) as (client, name):
        from inkscore.cli.pages import page_ids
        from inkscore.v1 import assembly_service_pb2
        from inkscore.wording import count_of

        ids = page_ids(client, name, pages)
        request = getattr(assembly_service_pb2, f"{method}Request")(assessment_id=name, page_ids=ids, **said)
        getattr(client.assembly, method)(request)
        say(f"{done} {count_of(len(ids), 'page')}.")

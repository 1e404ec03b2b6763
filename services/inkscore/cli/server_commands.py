"""The commands that an operator runs where the records are."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from inkscore.cli.options import text
from inkscore.cli.terminal import SOME_FAILED, reporting_errors, warn
from inkscore.roles import Role


class Service(StrEnum):
    ingestion = "ingestion"
    segmentation = "segmentation"
    recognition = "recognition"
    decoding = "decoding"
    assembly = "assembly"
    scoring = "scoring"
    query = "query"
    dashboard = "dashboard"


Host = Annotated[str | None, typer.Option(help="The address to listen on. Default: 127.0.0.1.")]
Port = Annotated[
    int | None,
    typer.Option(help="For gRPC. Default: 50051; 50052 for scoring, 50053 for query, 50054 for assembly."),
]
WebPort = Annotated[int | None, typer.Option(help="For the dashboard. Default: 8750.")]
MetricsPort = Annotated[int | None, typer.Option(help="For Prometheus and `inkscore health`. Default: none.")]
Folder = Annotated[
    Path | None, typer.Option("--workspace", help="The folder of `serve`. Default: INKSCORE_DATABASE_URL.")
]
Name = Annotated[
    str, typer.Argument(parser=text, help="Whose it is. Reviews and uploads are recorded under this name.")
]

app = typer.Typer()
tokens = typer.Typer(help="Give out and revoke tokens.", no_args_is_help=True)


@app.command()
def serve(
    workspace: Annotated[Path, typer.Argument(help="The folder for its records and images.")],
    host: Host = None,
    port: Annotated[int | None, typer.Option(help="For gRPC. Default: 50051.")] = None,
    web_port: WebPort = None,
    metrics_port: MetricsPort = None,
) -> None:
    """Run the dashboard, and every API and stage, in one process, with no broker."""
    with reporting_errors():
        from inkscore.cli.serve import serve_alone
        from inkscore.settings import ServerSettings

        serve_alone(
            workspace, ServerSettings.read(host=host, port=port, web_port=web_port, metrics_port=metrics_port)
        )


@app.command()
def service(
    name: Service,
    host: Host = None,
    port: Port = None,
    web_port: WebPort = None,
    metrics_port: MetricsPort = None,
) -> None:
    """Run one copy of one service of a cluster."""
    with reporting_errors():
        from inkscore.cli.service import run_service
        from inkscore.settings import ServerSettings

        run_service(
            name.value,
            ServerSettings.read(host=host, port=port, web_port=web_port, metrics_port=metrics_port),
        )


@app.command()
def health(metrics_port: MetricsPort = None) -> None:
    """Exit with 0 if the service on this machine is ready, and else with 1."""
    with reporting_errors():
        from inkscore.monitoring.metrics import is_ready
        from inkscore.settings import ServerSettings

        if not is_ready(ServerSettings.read(metrics_port=metrics_port)):
            raise typer.Exit(SOME_FAILED)


@tokens.command()
def create(
    name: Name,
    role: Annotated[Role, typer.Option(help="What it may call.")],
    assessment: Annotated[
        list[str] | None,
        typer.Option(parser=text, help="Limit it to this assessment. May be given many times."),
    ] = None,
    workspace: Folder = None,
) -> None:
    """Print a new token. It cannot be shown again."""
    with reporting_errors():
        from inkscore.cli.tokens import open_tokens

        with open_tokens(workspace, may_be_new=True) as stored:
            print(stored.create(name, role, assessment or ()))
            for unknown in stored.unknown(assessment or ()):
                warn(f"There is no assessment {unknown!r} yet.")


@tokens.command("list")
def list_tokens(workspace: Folder = None) -> None:
    """Print each token's name, role and assessments."""
    with reporting_errors():
        from inkscore.cli.tokens import open_tokens, print_tokens

        with open_tokens(workspace) as stored:
            print_tokens(stored)


@tokens.command()
def revoke(name: Name, workspace: Folder = None) -> None:
    """Refuse a token from now on."""
    with reporting_errors():
        from inkscore.cli.tokens import open_tokens

        with open_tokens(workspace) as stored:
            stored.revoke(name)


app.add_typer(tokens, name="token")

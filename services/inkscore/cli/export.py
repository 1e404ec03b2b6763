"""`inkscore export`."""

from collections.abc import Iterable
from pathlib import Path

from inkscore.cli.calls import connected
from inkscore.cli.clutter import note_export
from inkscore.cli.replacing import replacing
from inkscore.cli.stored import NO_TARGET, local_user, looked_into, only_assessment
from inkscore.cli.terminal import say
from inkscore.errors import InkscoreError
from inkscore.query.export.files import export
from inkscore.storage.versions import Versions
from inkscore.v1.export_service_pb2 import ExportFormat, ExportRequest


def export_to(file: Path, kind: str, assessment_id: str, student: str, folder: Path | None) -> None:
    prefix = f"EXPORT_FORMAT_{kind.upper()}_"
    formats = {
        f".{name.removeprefix(prefix).lower()}": name for name in list(ExportFormat.keys()) if prefix in name
    }
    if file.suffix.lower() not in formats:
        raise InkscoreError(f"{file}: the name of a {kind} file should end in {' or '.join(formats)}")
    if file.is_dir() or not file.parent.is_dir():
        raise InkscoreError(f"{file} should be a file in a folder that exists")
    request = ExportRequest(assessment_id=assessment_id, format=formats[file.suffix.lower()], student=student)
    if folder:
        _from_folder(folder, request, file)
    elif assessment_id:
        with connected() as client:
            _write(file, (reply.chunk for reply in client.exports.Export(request)))
    else:
        raise InkscoreError(NO_TARGET)
    say(f"Wrote {file}")


def _from_folder(folder: Path, request: ExportRequest, file: Path) -> None:
    with looked_into(folder) as workspace:
        assessment = Versions(workspace).latest(request.assessment_id or only_assessment(workspace))
        exported = export(workspace, assessment, request, local_user())
        _write(file, exported.chunks)


def _write(file: Path, chunks: Iterable[bytes]) -> None:
    note_export(file)
    with replacing(file, file.parent) as draft:
        draft.writelines(chunks)

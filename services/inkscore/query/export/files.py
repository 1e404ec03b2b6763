"""Each kind of export, as a named stream of bytes."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from time import localtime
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from inkscore.assessment.model import Assessment
from inkscore.query.export.file_names import file_stem
from inkscore.query.export.formats import as_csv, as_json_lines, as_xlsx
from inkscore.query.export.students import StudentWork, every_student
from inkscore.query.export.tables import gradebook_table, scores_table
from inkscore.query.export.totals import gradebook_row
from inkscore.refusals import InvalidError, NotFoundError
from inkscore.storage.audit import log_export
from inkscore.storage.blobs import Blobs
from inkscore.storage.workspace import Workspace
from inkscore.text import tidy_name
from inkscore.v1.export_service_pb2 import EXPORT_FORMAT_FEEDBACK_PDF, ExportFormat, ExportRequest

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/jsonl",
    "pdf": "application/pdf",
    "zip": "application/zip",
}
_WRITERS = {"csv": as_csv, "xlsx": as_xlsx, "jsonl": as_json_lines}


@dataclass(frozen=True)
class ExportFile:
    name: str
    media_type: str
    chunks: Iterator[bytes]


def export(workspace: Workspace, assessment: Assessment, request: ExportRequest, actor: str) -> ExportFile:
    """It is in the audit log by the time that this returns."""
    if not request.format or request.format not in ExportFormat.values():
        raise InvalidError("format is required, and should be one of ExportFormat")
    student = tidy_name(request.student)
    if request.format == EXPORT_FORMAT_FEEDBACK_PDF and not student:
        raise InvalidError("a feedback PDF is one student's: name the student, or export a ZIP of them all")
    kind, ending = ExportFormat.Name(request.format).lower().split("_")[-2:]
    students: Iterable[StudentWork] = every_student(
        workspace.records, assessment, student, in_full=kind != "gradebook"
    )
    if student and not (students := list(students)):
        raise NotFoundError(f"the assessment has no student {student!r}")
    log_export(
        workspace.records, actor, assessment.id, f"{kind}_{ending}{', one student' if student else ''}"
    )
    name = f"{file_stem(assessment.id, student)} {kind}.{ending}"
    return ExportFile(
        name, MEDIA_TYPES[ending], chunks_of(kind, ending, students, assessment, workspace.blobs)
    )


def chunks_of(
    kind: str, ending: str, students: Iterable[StudentWork], assessment: Assessment, blobs: Blobs
) -> Iterator[bytes]:
    if kind == "gradebook":
        return _WRITERS[ending](gradebook_table(assessment, (gradebook_row(s, assessment) for s in students)))
    if kind == "scores":
        return _WRITERS[ending](scores_table(answer for work in students for answer in work.answers))
    from inkscore.query.export.feedback import feedback_pdf  # here, since it loads fonts and OpenCV

    pdfs = ((file_stem(work.student, work.name), feedback_pdf(work, assessment, blobs)) for work in students)
    return _zipped(pdfs) if ending == "zip" else (pdf for _, pdf in pdfs)


def _zipped(pdfs: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    """Names that differ only in case, or in what a name cannot hold, still make two files."""
    pipe, taken = _Pipe(), set()
    with ZipFile(pipe, "w") as archive:
        for stem, pdf in pdfs:
            names = (f"{stem}.pdf" if n == 1 else f"{stem} ({n}).pdf" for n in count(1))
            name = next(name for name in names if name.casefold() not in taken)
            taken.add(name.casefold())
            entry = ZipInfo(name, localtime()[:6])
            archive.writestr(entry, pdf, ZIP_DEFLATED, compresslevel=1)
            yield pipe.emptied()
    yield pipe.emptied()


class _Pipe(io.BytesIO):
    """It cannot tell its position, so an archive never goes back over what it has written."""

    def tell(self) -> int:
        raise OSError

    def emptied(self) -> bytes:
        content = self.getvalue()
        self.seek(0)
        self.truncate()
        return content

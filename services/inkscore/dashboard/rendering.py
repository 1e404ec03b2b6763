"""Fills the templates of the dashboard."""

from functools import partial

from google.protobuf.timestamp_pb2 import Timestamp
from starlette.responses import HTMLResponse

from inkscore.dashboard import words
from inkscore.dashboard.pages import DOUBTFUL_WORD, TEMPLATES
from inkscore.dashboard.pictures import grown
from inkscore.v1.events_pb2 import Profile, Status
from inkscore.v1.marking_service_pb2 import LearningState
from inkscore.v1.results_pb2 import Attendance, Outcome, Remedy
from inkscore.wording import count_of, name_of, place_of


def points(score: float) -> str:
    """With every digit, since a form may send it back."""
    return repr(float(score)).removesuffix(".0")


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '?', '!')) else '.'}"


def _moment(time: Timestamp) -> str:
    return time.ToDatetime().strftime("%Y-%m-%d %H:%M UTC")


TEMPLATES.filters |= {
    "points": points,
    "percent": "{:.0%}".format,
    "sure": lambda confidence: f"{min(confidence, 0.99):.0%} sure",  # rounding must not make it certain
    "sentence": sentence,
    "grouped": "{:,}".format,
    "moment": _moment,
    "status": partial(name_of, Status),
    "profile": partial(name_of, Profile),
    "outcome": partial(name_of, Outcome),
    "attendance": partial(name_of, Attendance),
    "remedy": partial(name_of, Remedy),
    "learning": partial(name_of, LearningState),
}
TEMPLATES.globals |= {name: value for name, value in vars(words).items() if name.isupper()}
TEMPLATES.globals |= {
    "count_of": count_of,
    "place_of": place_of,
    "grown": grown,
    "zip": zip,
    "DOUBTFUL": DOUBTFUL_WORD,
}


def web_page(template: str, status: int, **context: object) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(f"web/{template}").render(context), status)

"""The templates of the HTML pages. Whatever is put into one stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from inkscore.wording import count_of

TEMPLATES = Environment(
    loader=PackageLoader("inkscore.dashboard"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"points": "{:g}".format, "percent": "{:.0%}".format, "grouped": "{:,}".format}
TEMPLATES.globals["count_of"] = count_of


def web_page(template: str, status: int, **context: object) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(f"web/{template}").render(context), status)

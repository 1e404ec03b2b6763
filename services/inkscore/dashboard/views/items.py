"""Making an assessment, and editing its items."""

from dataclasses import replace

from starlette.responses import Response

from inkscore.assessment.model import METHODS, Item
from inkscore.assessment.record import from_record, item_record
from inkscore.assessment.scored_answers import read_scored_answers
from inkscore.assessment.text_files import MAX_BYTES
from inkscore.dashboard.editing import draft_of, save
from inkscore.dashboard.item_form import LABELS, Values, values_of, values_sent, write_into
from inkscore.dashboard.routing import REFUSALS, Routes, explained
from inkscore.dashboard.visit import Visit
from inkscore.refusals import InvalidError, check_names
from inkscore.v1 import assessment_pb2 as pb
from inkscore.v1.assembly_service_pb2 import DropItemRequest
from inkscore.v1.events_pb2 import Profile
from inkscore.v1.query_service_pb2 import GetOverviewRequest
from inkscore.wording import profile_named

routes = Routes()


@routes.get("/items", needs="GetAssessment")
def items(visit: Visit) -> Response:
    counts = visit.client.query.GetOverview(GetOverviewRequest(assessment_id=visit.assessment_id))
    return visit.page("items.html", dropped={one.item for one in counts.items if one.dropped})


@routes.get("/new", needs="PutAssessment")
@routes.get("/item", needs="PutAssessment")
def edit(visit: Visit) -> Response:
    if name := visit.text("item"):
        return _form(visit, values_of(visit.item(name)))
    taken = visit.items if visit.assessment_id else {}
    name = next(f"q{n}" for n in range(len(taken) + 1, 2 * len(taken) + 2) if f"q{n}" not in taken)
    return _form(visit, values_of(Item(name, "", 0, 2)))


@routes.post("/new", needs="PutAssessment", most_bytes=MAX_BYTES)
@routes.post("/item", needs="PutAssessment", most_bytes=MAX_BYTES)
def save_item(visit: Visit) -> Response:
    values = values_sent(visit)
    try:
        draft = draft_of(visit) if visit.assessment_id else _new(visit.text("name").strip())
        record = _record_in(draft, visit.item(name).id) if (name := visit.text("item")) else draft.items.add()
        write_into(record, values | {"id": name or values["id"]})
        if visit.files("scored_answers"):
            _add_scored_answers(visit, record)
        save(visit, draft)
    except REFUSALS as error:
        status, text = explained(error)
        if status == 409 and visit.assessment_id:
            text = (
                "Someone changed the assessment meanwhile. Save again to put this item's fields in its place."
            )
        elif status == 409:
            text = "There is an assessment of that name already."
        again = " Choose the table of scored answers again." if visit.files("scored_answers") else ""
        visit.tell(f"Not saved. {text}{again}", problem=True)
        return _form(visit, values, status)
    visit.tell(f"Saved {record.id}.")
    if name and (record.min_score, record.max_score) != ((old := visit.item(name)).min_score, old.max_score):
        visit.tell("Its scale has changed. Marks that people gave keep their numbers: check them.")
    return visit.go("/item" if visit.text("another") else "/items", assessment=draft.id)


@routes.post("/item/move", needs="PutAssessment")
def move_up(visit: Visit) -> Response:
    draft = draft_of(visit)
    order = [one.id for one in draft.items]
    order.insert(max((place := order.index(visit.item(visit.text("item")).id)) - 1, 0), order.pop(place))
    draft.items.sort(key=lambda one: order.index(one.id))
    save(visit, draft)
    return visit.back()


@routes.post("/item/remove", needs="PutAssessment")
def remove(visit: Visit) -> Response:
    draft, name = draft_of(visit), visit.item(visit.text("item")).id
    if len(draft.items) == 1:
        raise InvalidError("an assessment needs an item; add another first")
    if any(name in choice.of for choice in draft.choices):
        raise InvalidError(f"{name} is one that students choose from; remove that rule first")
    if any(region.item == name for region in draft.worksheet.regions):
        raise InvalidError(f"{name} has a region on the worksheet; remove that first")
    draft.items.remove(_record_in(draft, name))
    save(visit, draft)
    visit.tell(f"Removed {name}.")
    return visit.go("/items")


@routes.post("/item/drop", needs="DropItem")
def drop(visit: Visit) -> Response:
    visit.client.assembly.DropItem(
        DropItemRequest(
            assessment_id=visit.assessment_id, item=visit.text("item"), undo=bool(visit.text("undo"))
        )
    )
    return visit.back()


@routes.post("/items/choice", needs="PutAssessment")
def add_or_remove_choice(visit: Visit) -> Response:
    draft = draft_of(visit)
    if visit.text("remove"):
        del draft.choices[visit.whole("remove") - 1 : visit.whole("remove")]
    else:
        draft.choices.add(answer=visit.whole("answer"), of=visit.texts("of"))
    save(visit, draft)
    return visit.back()


@routes.post("/items/profile", needs="PutAssessment")
def set_profile(visit: Visit) -> Response:
    if f"PROFILE_{visit.text('profile').upper()}" not in Profile.keys():  # noqa: SIM118
        raise InvalidError("choose how pages are read")
    save(visit, draft_of(visit), profile_named(visit.text("profile")))
    visit.tell("Saved. It holds for pages that come in from now on.")
    return visit.back()


def _form(visit: Visit, values: Values, status: int = 200) -> Response:
    version = visit.stored.state.version if visit.assessment_id else ""
    if status not in (200, 409):  # only a person who has been told of a newer version may save over it
        version = visit.text("version")
    return visit.page("item.html", status, values=values, labels=LABELS, methods=METHODS, version=version)


def _new(name: str) -> pb.Assessment:
    check_names(**{"the assessment's name": name})
    return pb.Assessment(id=name)


def _record_in(draft: pb.Assessment, name: str) -> pb.Item:
    return next(one for one in draft.items if one.id == name)


def _add_scored_answers(visit: Visit, record: pb.Item) -> None:
    item = from_record(pb.Assessment(id="draft", items=[record])).items[record.id]
    with visit.content("scored_answers") as table:
        if not (answers := read_scored_answers(table, item)):
            raise InvalidError("the table has no answers under its header")
    record.scored_answers.extend(item_record(replace(item, scored_answers=answers)).scored_answers)

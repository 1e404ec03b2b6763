"""How each item's pages are to be read."""

from inkscore.assessment.model import Assessment
from inkscore.storage.blobs import Blobs
from inkscore.v1.events_pb2 import Instructions, Profile
from inkscore.v1.page_pb2 import Context


def instructions_for(
    profile: Profile, context: Context, blobs: Blobs, *, lines: bool = False
) -> Instructions:
    return Instructions(
        profile=profile, context_ref=blobs.save_version("contexts", context), single_line=lines
    )


def instructions_by_item(assessment: Assessment, profile: Profile, blobs: Blobs) -> dict[str, Instructions]:
    return {name: instructions_for(profile, item.context(), blobs) for name, item in assessment.items.items()}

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
    """Under "" are those for a page of no known item. It may turn out to be a sheet."""
    contexts = {name: item.context() for name, item in assessment.items.items()}
    item_refs = {name: blobs.save_version("contexts", context) for name, context in contexts.items()}
    texts = {name: list(context.texts) for name, context in contexts.items()}
    texts[""] = sorted({text for own in texts.values() for text in own})
    layout_ref = blobs.save_version("layouts", assessment.layout())
    return {
        name: Instructions(
            profile=profile,
            context_ref=blobs.save_version(
                "contexts", Context(texts=own, item_refs={} if name else item_refs)
            ),
            layout_ref=layout_ref,
        )
        for name, own in texts.items()
    }

"""What is failing in an officer's villages, in words."""

from fieldnote.common.contracts.failures import GroupFailure, VillageView
from fieldnote.common.contracts.farm_talk import FarmRequest
from fieldnote.common.vocabulary.phrases import Speaker
from fieldnote.explainer.reply import listed, paragraph, paragraphs


def describe(request: FarmRequest, view: VillageView, speaker: Speaker) -> str:
    where = view.village or speaker.phrase("village.yours", count=speaker.number(view.villages))
    scope = speaker.say(
        "village.scope",
        pest=speaker.target(request.target),
        product=speaker.product(request.product),
    )
    if not view.failures:
        return paragraph(speaker.say("village.none", where=where), scope)
    lines = (_line(failure, speaker) for failure in view.failures)
    more = speaker.say("village.more", count=speaker.number(view.unlisted or None))
    return paragraphs(
        listed(speaker.say("village.heading", where=where), lines),
        paragraph(more, scope, speaker.say("village.meaning")),
    )


def _line(failure: GroupFailure, speaker: Speaker) -> str:
    actives = speaker.listing(map(speaker.active, failure.actives))
    counts = failure.model_dump(include={"failures", "plots", "owners"})
    return speaker.say(
        "village.line",
        village=failure.village,
        group=actives if failure.group in failure.actives else f"{failure.group} ({actives})",
        pest=speaker.pest(failure.pest),
        since=speaker.day(failure.since),
        latest=speaker.day(failure.latest if failure.latest != failure.since else None),
        worked=speaker.counted("count.times", failure.worked or None),
        widespread=speaker.day(failure.widespread_since),
        **{name: speaker.number(count) for name, count in counts.items()},
    )

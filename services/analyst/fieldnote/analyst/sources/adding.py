"""The document that a user means by a request to add a source."""

import asyncio
from datetime import date

from fieldnote.analyst.gathering.addresses import page_url
from fieldnote.analyst.gathering.documents import clean_pasted, fetch_document, read_upload
from fieldnote.analyst.sources.intake import EARLIEST, is_believable, new_source
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import AddSource, Document, SourceAdded
from fieldnote.common.runtime.context import Context


async def take_in(command: AddSource, context: Context[Tools]) -> SourceAdded:
    today = context.settings.today()
    _check_date(command.published_on, today)
    url = str(page_url(command.url)) if command.url else None
    document, origin = await _open(command, context)
    stated = command.model_dump(include={"title", "published_on", "publisher"}) | {"url": url}
    document = document.model_copy(update={name: said for name, said in stated.items() if said})
    return await asyncio.to_thread(new_source, document, origin, today)


async def _open(command: AddSource, context: Context[Tools]) -> tuple[Document, str]:
    if upload := command.upload:
        path = await asyncio.to_thread(context.store.path, upload.key)
        return await asyncio.to_thread(read_upload, path, upload.name), "upload"
    if command.url and not command.text:
        return await fetch_document(context.state.web, command.url), "url"
    text = await asyncio.to_thread(clean_pasted, command.text or "")
    return Document(title="", text=text), "pasted"


def _check_date(published_on: date | None, today: date) -> None:
    if published_on and not is_believable(published_on, today):
        problem = f"before {EARLIEST.year}" if published_on < today else "in the future"
        raise Refusal(f"The date of publication, {published_on}, is {problem}.")

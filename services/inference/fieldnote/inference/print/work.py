"""Bills are read on a thread of their own, so that none waits for a job over imagery."""

from fieldnote.common.contracts.purchases import Draft, ReadBill
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.inference.lanes import Lane

_lane = Lane("photos", most_waiting=16)

part: Service[None] = Service("inference")


@part.answers(ReadBill)
async def read_bill(query: ReadBill, context: Context[None]) -> Draft:
    def read() -> Draft:
        # OpenCV and the networks are loaded on first need.
        from fieldnote.inference.print.reading import read_photo

        catalogue = load_catalogue(context.settings.catalogue)
        return read_photo(context.store.read(query.photo), catalogue, context.settings.today())

    return await _lane.run(read)

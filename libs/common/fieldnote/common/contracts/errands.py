"""What a turn wants done besides a measurement."""

from typing import Literal

from fieldnote.common.contracts.messages import Value

ExportFormat = Literal["geojson", "gpkg", "kml", "csv", "cog"]


class Errand(Value):
    """What to do with a request, once the conversation has settled it."""

    task: Literal["watch", "export"]
    limit_ha: float | None = None
    export_as: ExportFormat | None = None

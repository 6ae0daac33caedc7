"""What a turn wants done besides a measurement."""

from typing import Literal

from fieldnote.common.contracts.messages import Value

ExportFormat = Literal["geojson", "gpkg", "kml", "csv", "cog"]


class Errand(Value):
    """What to do with a request, once the conversation has settled it."""

    task: Literal["watch", "export", "report"]
    limit_ha: float | None = None
    export_as: ExportFormat | None = None
    """None: every format is offered."""
    limit_percent: float | None = None
    """Of the region, in place of `limit_ha`."""
    every_hours: int | None = None

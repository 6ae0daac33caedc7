"""Where a result or a conversation can be downloaded."""

from uuid import UUID

from fieldnote.common.contracts.errand_talk import Order
from fieldnote.common.contracts.errands import ExportFormat
from fieldnote.common.contracts.inquiries import Answer, Inquiry
from fieldnote.common.contracts.requests import Interpretation
from fieldnote.common.vocabulary.days import dated
from fieldnote.common.vocabulary.remembering import task_named
from fieldnote.explainer.reply import listed

_FILES: dict[ExportFormat, tuple[str, str]] = {
    "geojson": ("GeoJSON", "features.geojson"),
    "gpkg": ("a GeoPackage", "features.gpkg"),
    "kml": ("KML", "features.kml"),
    "csv": ("CSV", "table.csv"),
    "cog": ("a cloud-optimised GeoTIFF", "raster.tif"),
}


def describe(order: Order, inquiry: Inquiry) -> Answer:
    reading = order.result or Interpretation(assistant="imagery")
    reading = reading.model_copy(update={"task": order.task})
    if order.doubtful:
        text = f"There is no result to {order.task} yet. What shall I measure, and where?"
        return Answer(status="needs_clarification", text=text, interpretation=reading)
    text = report_link(inquiry)
    if order.task == "export":
        text = file_links(_named(reading), order.ids[0], order.export_as)
    return Answer(status="answered", text=text, interpretation=reading, evidence_ids=order.ids)


def file_links(what: str, evidence_id: UUID, wanted: ExportFormat | None) -> str:
    links = {
        each: f"as {name}: /v1/evidence/{evidence_id}/{file}"
        for each, (name, file) in _FILES.items()
    }
    if wanted:
        return f"{what} is ready {links[wanted]}"
    return listed(f"{what} is ready in these formats, all of which QGIS opens:", links.values())


def report_link(inquiry: Inquiry) -> str:
    return (
        "The report of this conversation, with its maps and methods, is one page that opens "
        f"offline and prints to PDF: /v1/conversations/{inquiry.conversation_id}/report.html"
    )


def _named(result: Interpretation) -> str:
    task = task_named(result.analysis or "", result.target, result.direction)
    place = f" in {result.region.name}" if result.region else ""
    days = " to ".join(map(dated, dict.fromkeys((*result.dates[:1], *result.dates[-1:]))))
    return f"The result for {task}{place} ({days})" if days else f"The result for {task}{place}"

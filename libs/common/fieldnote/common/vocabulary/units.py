"""Units of area."""

from fieldnote.common.contracts.requests import Unit

HECTARES_IN: dict[Unit, float] = {
    "hectares": 1.0,
    "acres": 0.40468564224,
    "square_kilometres": 100.0,
    "square_metres": 0.0001,
}

"""A stand-in for Open-Meteo on loopback, which follows its documented contract."""

import json
import time
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo

from tests.integration.loopback import LoopbackServer

FINE = {
    "temperature_2m": (25.0, "°C"),
    "relative_humidity_2m": (65, "%"),
    "wet_bulb_temperature_2m": (20.0, "°C"),
    "precipitation": (0.0, "mm"),
    "precipitation_probability": (5, "%"),
    "wind_speed_10m": (10.0, "km/h"),
    "wind_gusts_10m": (16.0, "km/h"),
    "is_day": (lambda label: int(6 <= label.hour < 18), ""),
}


def forecast(midnight, days=3, variables=FINE, longitude=80.5, **changes):
    """A reply for fine days. A change is a value, or a function of a row's local time."""
    labels = [midnight.replace(tzinfo=None) + timedelta(hours=n) for n in range(days * 24)]
    values = {name: changes.get(name, FINE[name][0]) for name in variables}
    return {
        "longitude": longitude,
        "utc_offset_seconds": int(midnight.utcoffset().total_seconds()),
        "hourly_units": {"time": "iso8601"} | {name: FINE[name][1] for name in variables},
        "hourly": {"time": [f"{label:%Y-%m-%dT%H:%M}" for label in labels]}
        | {
            name: [value(label) if callable(value) else value for label in labels]
            for name, value in values.items()
        },
    }


class WeatherStandIn(LoopbackServer):
    """Give a stack its `url` as FIELDNOTE_WEATHER_URL. `asked` holds each request's query."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1/forecast"
        self.asked = []
        self.changes = {}
        self.status = 200
        self.delay_s = 0

    def answer(self, query):
        self.asked.append(query)
        time.sleep(self.delay_s)
        variables = query["hourly"].split(",")
        if self.status != 200:
            return self.status, {"error": True, "reason": "Try again later."}
        if unknown := set(variables) - set(FINE):
            return 400, {"error": True, "reason": f"No such variables: {unknown}"}
        now = datetime.now(ZoneInfo(query.get("timezone", "GMT")))
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        days = int(query.get("forecast_days", 7))
        return 200, forecast(midnight, days, variables, float(query["longitude"]), **self.changes)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, reply = self.server.answer(dict(parse_qsl(urlsplit(self.path).query)))
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass

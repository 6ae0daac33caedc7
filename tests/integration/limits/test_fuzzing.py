"""No request to any operation gets a 500, or crashes the work that it starts.

FUZZ_EXAMPLES and FUZZ_SEED choose a longer run: see `make fuzz`.
"""

import json
import os
from base64 import urlsafe_b64encode
from urllib.parse import quote, urlencode
from uuid import UUID

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from fieldnote.gateway.http.server import describe_api
from tests.integration.limits.routes import CANCELLING, ROUTES

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
DOCUMENT = describe_api().openapi()
OPERATIONS = {str(route): route for route in reversed(ROUTES + CANCELLING)}
"""The first row of each."""

MOMENTS = ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"]
CURSORS = [
    urlsafe_b64encode(json.dumps([moment, place]).encode()).decode()
    for moment in MOMENTS
    for place in (str(UUID(int=0)), 10**9)
]
NUMBERS = [-1, 0, 1e-320, 2**31, 2**63, 10**400, 1e308, float("nan")]
EDGES = {
    "date": ["0001-01-01", "9999-12-31"],
    "date-time": MOMENTS,
    "uuid": [str(UUID(int=0))],
    "string": ["a\0b", "a\ud800b", "'%_\\{0}\u202e😀", "9" * 40],
    "integer": NUMBERS,
    "number": NUMBERS,
    "object": [
        {"type": "Point", "coordinates": [1e308, 10**400]},
        {"type": "Polygon", "coordinates": [[[0, 0], [1e308, 0], [0, -1e308], [0, 0]]]},
        {"type": ["\0"]},
    ],
}


def pinned(value, world, name=""):
    """Nothing generated is ever called: an address becomes the test's own, and no hub is named."""
    if name == "endpoint":
        return f"{world.push.url}/unknown"
    if name == "urls":
        return [f"{world.site.url}/page"]
    if name == "url" or (isinstance(value, str) and "://" in value):
        return value if str(value).startswith(f"{world.site.url}/") else f"{world.site.url}/page"
    if isinstance(value, dict):
        return {key: pinned(part, world, key) for key, part in value.items() if key != "repository"}
    return [pinned(part, world) for part in value] if isinstance(value, list) else value


def send(world, route, in_path, request):
    """Encoded here, since httpx will not send a lone surrogate or a NaN. Returns any fault."""
    request = pinned(request, world)
    parts = {name: quote(str(part), "", errors="surrogatepass") for name, part in in_path.items()}
    query = urlencode(request.get("params", {}), doseq=True, errors="surrogatepass")
    options = {"headers": {"Prefer": "wait=0"}}
    if "json" in request:
        options["content"] = json.dumps(request["json"], default=repr)
        options["headers"]["Content-Type"] = "application/json"
    elif "files" in request:
        fields = request.get("data", {}).items()
        options["data"] = {ascii(k)[1:-1]: str(v).encode(errors="surrogatepass") for k, v in fields}
        options["files"] = request["files"]
    client = getattr(world, route.may[0], world.farmer)
    response = client.request(route.method, f"{route.path.format(**parts)}?{query}", **options)
    status = response.status_code
    if status in (429, 503) and "retry-after" in response.headers:
        return None
    # After a 401, the rest of the run would prove nothing.
    if status >= 500 or status in (401, 429):
        return f"{response.url} {options.get('content', options.get('data'))}: {response.text}"
    return None


@pytest.fixture(scope="module")
def valid(world):
    """Made before anything is fuzzed. The logs must have gained no crash by the end."""
    logs = {path: path.stat().st_size for path in (world.stack.home / "logs").glob("*.log")}
    yield {name: route.request(world) for name, route in OPERATIONS.items()}
    world.settle()
    lines = (line for path, old in logs.items() for line in path.read_bytes()[old:].splitlines())
    crashes = [line[-1500:].decode(errors="replace") for line in lines if b'"work failed"' in line]
    assert not crashes, "\n".join(crashes)


def edges_of(schema, base=None):
    """Values that differ from `base` in one place."""
    if "$ref" in schema:
        schema = DOCUMENT["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    if "anyOf" in schema:
        yield from edges_of(schema["anyOf"][0], base)
    elif "properties" in schema:
        for name, part in schema["properties"].items():
            edges = edges_of(part, (base or {}).get(name))
            yield from ((base or {}) | {name: edge} for edge in edges)
    elif "prefixItems" in schema:
        rest = len(schema["prefixItems"]) - 1
        yield from ([*[1] * rest, edge] for edge in edges_of(schema["prefixItems"][-1]))
    elif "items" in schema:
        yield from ([edge] for edge in edges_of(schema["items"], base and base[0]))
    elif "enum" not in schema:
        yield from EDGES.get(schema.get("format", schema.get("type")), ())


def edge_requests(route, in_path, request):
    described = DOCUMENT["paths"][route.path][route.method.lower()]
    for parameter in described.get("parameters", ()):
        name, place = parameter["name"], parameter["in"]
        for edge in (*edges_of(parameter["schema"]), *CURSORS * (name == "cursor")):
            if place == "path":
                yield in_path | {name: edge}, request
            elif place == "query":
                yield in_path, request | {"params": request.get("params", {}) | {name: edge}}
    for media, body in described.get("requestBody", {}).get("content", {}).items():
        part = "json" if media == "application/json" else "data"
        if (part == "data") == ("files" in request):
            edges = edges_of(body["schema"], request.get(part))
            yield from ((in_path, request | {part: edge}) for edge in edges)


@pytest.mark.parametrize("name", [*reversed(OPERATIONS)])
def test_an_extreme_value_in_an_otherwise_valid_request_is_no_fault(world, valid, name):
    route = OPERATIONS[name]
    faults = [send(world, route, *each) for each in edge_requests(route, *valid[name])]
    assert not any(faults), "\n".join(filter(None, faults))


def with_real_ids(value, ids, random, name=""):
    if isinstance(value, dict):
        return {key: with_real_ids(part, ids, random, key) for key, part in value.items()}
    if isinstance(value, list):
        return [with_real_ids(part, ids, random, name) for part in value]
    real = ids.get(name.removesuffix("s").removesuffix("_id")) if "_id" in name else None
    return real if real and random.random() < 0.8 else value


def mixed(generated, valid, ids, random):
    """Mostly some generated fields among valid ones, or little would pass the first check."""
    generated = with_real_ids(generated, ids, random)
    if not isinstance(generated, dict) or random.random() < 0.25:
        return generated
    return valid | {name: part for name, part in generated.items() if random.random() < 0.5}


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(DOCUMENT)


@pytest.mark.parametrize("name", [*reversed(OPERATIONS)])
def test_schemathesis_finds_no_server_error(world, valid, schema, name):
    route, (in_path, request) = OPERATIONS[name], valid[name]
    operation = schema[route.path][route.method]
    cases = st.one_of(operation.as_strategy(mode, headers={}) for mode in GenerationMode)

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(cases, st.randoms(use_true_random=True))
    def fuzz(case, random):
        other = {key: part for key, part in case.path_parameters.items() if random.random() < 0.15}
        sent = {"params": mixed(dict(case.query), request.get("params", {}), world.ids, random)}
        if case.media_type == "application/json":
            sent["json"] = mixed(case.body, request.get("json", {}), world.ids, random)
        elif case.media_type and isinstance(case.body, dict):
            fields = {key: part for key, part in case.body.items() if key != "file"}
            noise = {"file": ("noise", random.randbytes(100))}
            sent["data"] = mixed(fields, request.get("data", {}), world.ids, random)
            sent["files"] = request.get("files", noise) if random.random() < 0.8 else noise
        faults.append(send(world, route, in_path | other, sent))

    faults = []
    fuzz()
    assert faults
    assert not any(faults), "\n".join(filter(None, faults))

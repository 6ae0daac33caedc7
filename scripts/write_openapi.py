"""Writes the OpenAPI document, from which the web app's types are generated, to the given file."""

import json
import sys
from pathlib import Path

from fieldnote.gateway.http.server import describe_api

if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(describe_api().openapi()), "utf-8")

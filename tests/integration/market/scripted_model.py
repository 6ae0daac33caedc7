"""A stand-in for a chat completions API on loopback, which says what a test tells it to."""

import json
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple

from tests.integration.loopback import LoopbackServer

KEY = "sk-scripted-4f9c1b"


class Answer(NamedTuple):
    status: int
    body: object
    retry_after: int | None = None


def said(content, finish_reason="stop", **message):
    text = json.dumps(content) if isinstance(content, dict) else content
    message = {"role": "assistant", "content": text, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    head = {"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": "scripted"}
    return Answer(200, head | {"choices": [choice], "usage": usage})


def called(tool, **arguments):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    call = {"id": f"call_{tool}", "type": "function", "function": function}
    return said(None, "tool_calls", tool_calls=[call])


def refused(status, message="No.", code=None, retry_after=None):
    error = {"message": message, "type": "invalid_request_error", "code": code}
    return Answer(status, {"error": error}, retry_after)


def data_of(request):
    return json.loads(request["messages"][-1]["content"])


def statement(quote, subject, measure, direction, **details):
    stated = {"quote": quote, "subject": subject, "measure": measure, "direction": direction}
    return stated | {"time": "now", "place": None, "size": None} | details


def reflecting(conflicts):
    """A script for Hindsight's reflect: recall, then cite each memory whose text `conflicts`."""

    def script(request):
        results = [json.loads(m["content"]) for m in request["messages"] if m["role"] == "tool"]
        if not results:
            return called("recall", reason="To compare.", query=request["messages"][-1]["content"])
        cited = [each["id"] for each in results[0]["memories"] if conflicts(each["text"])]
        return called("done", answer="Some calls conflict.", answer_found=True, memory_ids=cited)

    return script


class ScriptedModel(LoopbackServer):
    """`script` turns a request's body into an `Answer`. `asked` holds each body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        url = f"http://127.0.0.1:{self.server_port}/v1"
        self.settings = {"llm_url": url, "llm_model": "scripted", "llm_key": KEY}
        self.variables = {f"FIELDNOTE_{name.upper()}": v for name, v in self.settings.items()}
        self.asked = []
        self.script = lambda request: refused(503)

    def answers(self, *answers):
        """In turn, and then the last one again."""
        waiting = list(answers)
        self.script = lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append(request)
        if self.path != "/v1/chat/completions":
            answer = refused(404)
        elif (sent := self.headers["Authorization"]) != f"Bearer {KEY}":
            answer = refused(401, f"Incorrect API key provided: {sent}", "invalid_api_key")
        else:
            answer = self.server.script(request)
        self.send_response(answer.status)
        self.send_header("Content-Type", "application/json")
        if answer.retry_after is not None:
            self.send_header("Retry-After", str(answer.retry_after))
        self.end_headers()
        self.wfile.write(json.dumps(answer.body).encode())

    def log_message(self, *_):
        pass

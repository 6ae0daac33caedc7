import json
import subprocess
import sys
from pathlib import Path

import pytest
from google.protobuf import descriptor_pb2, json_format, message_factory

from fieldnote.common.contracts.messages import Envelope, Event
from tests.services import EVENTS, MESSAGES, SERVICES

ROOT = Path(__file__).parents[3]
SAMPLES = (ROOT / "tests/samples/events.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("message", MESSAGES)
def test_a_message_is_taken_by_exactly_the_services_that_it_names(message):
    takers = {
        name
        for name, service in SERVICES.items()
        if message.type in service.handlers | service.jobs | service.reads
    }
    assert takers == set(message.subscribers if issubclass(message, Event) else [message.owner])


@pytest.mark.parametrize("event", EVENTS)
def test_an_event_is_applied_by_its_owner_alone(event):
    assert {name for name, s in SERVICES.items() if event.type in s.appliers} <= {event.owner}


def test_the_sample_log_has_every_type_of_event():
    assert {json.loads(line)["type"] for line in SAMPLES} == {event.type for event in EVENTS}


def test_fields_from_a_newer_writer_are_ignored():
    newer = json.loads(SAMPLES[0])
    newer["data"]["colour"] = newer["flavour"] = "new"
    assert Envelope(**newer).unwrap() == Envelope.model_validate_json(SAMPLES[0]).unwrap()


def test_every_event_survives_a_trip_through_protobuf():
    buf = Path(sys.executable).with_name("buf")
    built = subprocess.check_output(
        [buf, "build", ROOT / "proto", "--as-file-descriptor-set", "-o-"]
    )
    files = descriptor_pb2.FileDescriptorSet.FromString(built).file
    classes = message_factory.GetMessages(files)
    for line in SAMPLES:
        event = Envelope.model_validate_json(line).unwrap()
        kind = classes[f"fieldnote.v1.{type(event).__name__}"]
        wire = json_format.Parse(event.model_dump_json(), kind()).SerializeToString()
        text = json_format.MessageToJson(
            kind.FromString(wire), always_print_fields_with_no_presence=True
        )
        assert type(event).model_validate_json(text) == event

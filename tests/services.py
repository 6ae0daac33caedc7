"""Every service and message of the product, without the toys that tests define."""

from importlib import import_module
from typing import get_args

from fieldnote.common.contracts.messages import Event, Message, ServiceName

SERVICES = {
    name: import_module(f"fieldnote.{name}.service").service for name in get_args(ServiceName)
}
MESSAGES = [kind for kind in Message.registry.values() if kind.__module__.startswith("fieldnote.")]
EVENTS = [kind for kind in MESSAGES if issubclass(kind, Event)]

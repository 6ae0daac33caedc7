"""Finding imagery in a catalogue, and making one scene of several."""

from fieldnote.common.runtime.service import Service

part: Service[None] = Service("imagery")

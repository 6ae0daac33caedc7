"""Regions found by name, or made from others."""

from fieldnote.common.runtime.service import Service

part: Service[None] = Service("imagery")

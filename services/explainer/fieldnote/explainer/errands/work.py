"""Answers about watches, exports and what is remembered."""

from fieldnote.common.runtime.service import Service

part: Service[None] = Service("explainer")

"""Turns about plots."""

from fieldnote.router.farm.errand import Errand

__all__ = ["Errand"]

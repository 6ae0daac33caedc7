"""Imagery from a catalogue."""

from fastapi import APIRouter

router = APIRouter()

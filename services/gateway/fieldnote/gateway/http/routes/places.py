"""Regions found by name, or made from others."""

from fastapi import APIRouter

router = APIRouter()

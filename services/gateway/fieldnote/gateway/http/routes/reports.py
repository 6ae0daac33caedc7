"""A conversation as one page."""

from fastapi import APIRouter

router = APIRouter()

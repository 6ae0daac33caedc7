"""Regions under watch."""

from fastapi import APIRouter

router = APIRouter()

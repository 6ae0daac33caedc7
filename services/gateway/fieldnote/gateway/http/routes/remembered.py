"""What is remembered about a user."""

from fastapi import APIRouter

router = APIRouter()

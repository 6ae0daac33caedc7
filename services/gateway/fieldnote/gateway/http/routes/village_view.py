"""What is failing against which pest, where, and since when."""

from fastapi import APIRouter

router = APIRouter()

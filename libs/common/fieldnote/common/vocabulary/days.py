"""A day as English answers write it."""

from datetime import date


def dated(day: date) -> str:
    return f"{day.day} {day:%B %Y}"

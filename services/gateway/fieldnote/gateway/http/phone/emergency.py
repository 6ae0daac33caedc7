"""First aid and phone numbers, for anyone: an emergency cannot wait for a sign-in."""

from typing import get_args

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.farm_talk import EmergencyKind
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.phrases import Speaker
from fieldnote.common.vocabulary.phrases.first_aid import first_aid
from fieldnote.gateway.http.phone.wording import Compressed

router = APIRouter(tags=["phone"], route_class=Compressed)


class Helplines(BaseModel):
    emergency: str
    poison: str
    crisis: str


class FirstAid(BaseModel):
    numbers: Helplines
    steps: dict[str, dict[str, list[str]]] = Field(
        description="By kind (exposure, eyes, swallowed, self_harm), then by language."
    )


@router.get("/emergency.json")
def get_first_aid(request: Request) -> FirstAid:
    settings: Settings = request.app.state.platform.settings
    known = load_catalogue(settings.catalogue)
    numbers = Helplines(
        emergency=settings.emergency_number,
        poison=settings.poison_number,
        crisis=settings.crisis_number,
    )
    steps = {
        kind: {
            code: first_aid(kind, Speaker(code, known), **dict(numbers))
            for code in get_args(Language)
        }
        for kind in get_args(EmergencyKind)
    }
    return FirstAid(numbers=numbers, steps=steps)

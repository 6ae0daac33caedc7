"""The FastAPI application."""

from importlib.metadata import version

from fastapi import APIRouter, Depends, FastAPI
from fastapi.security import HTTPBearer

from fieldnote.common.runtime.context import Platform
from fieldnote.gateway.http.gate import Gate
from fieldnote.gateway.http.metering import Metering
from fieldnote.gateway.http.phone import cards, choices, emergency, overview
from fieldnote.gateway.http.problems import Problem, answer_with_problems
from fieldnote.gateway.http.routes import (
    analyses,
    beliefs,
    bills,
    conversations,
    dead_letters,
    do_not_spray,
    erasures,
    evidence,
    farmers,
    feeds,
    file_groups,
    finds,
    follow_ups,
    guard,
    health,
    invitations,
    keys,
    maps,
    models,
    operating,
    places,
    plots,
    prices,
    purchases,
    push,
    records,
    regions,
    remembered,
    reports,
    research,
    scenes,
    schedules,
    sessions,
    sheets,
    sources,
    speech,
    track_record,
    treatments,
    users,
    village_view,
    villages,
    voice_notes,
    watches,
    worklist,
)
from fieldnote.gateway.http.web import serve_web_app


def describe_api() -> FastAPI:
    # The interactive docs pages would load scripts from another host.
    app = FastAPI(title="Fieldnote", version=version("fieldnote"), docs_url=None, redoc_url=None)
    answer_with_problems(app)

    problems = {"application/problem+json": {"schema": Problem.model_json_schema()}}
    v1 = APIRouter(
        prefix="/v1",
        # For the OpenAPI document: the gate checks keys.
        dependencies=[Depends(HTTPBearer(auto_error=False))],
        responses={"default": {"description": "A problem", "content": problems}},
    )
    # These come first, or a word of their paths would be taken for an id.
    v1.include_router(maps.router)
    for routes in (finds, places, watches, remembered, reports, village_view):
        v1.include_router(routes.router)
    for routes in (sessions, invitations, keys, erasures):
        v1.include_router(routes.router)
    for routes in (users, conversations, analyses, scenes, regions, models, evidence):
        v1.include_router(routes.router)
    for routes in (villages, farmers, plots, treatments, records, sheets, follow_ups, worklist):
        v1.include_router(routes.router)
    v1.include_router(file_groups.router)
    v1.include_router(guard.router)
    v1.include_router(do_not_spray.router)
    v1.include_router(push.router)
    for routes in (speech, voice_notes, bills, purchases):
        v1.include_router(routes.router)
    for routes in (cards, choices, overview):
        v1.include_router(routes.router)
    for routes in (sources, feeds, research, beliefs, prices, track_record, schedules):
        v1.include_router(routes.router)
    for routes in (operating, dead_letters):
        v1.include_router(routes.router)
    app.include_router(v1)
    app.include_router(health.router)
    app.include_router(emergency.router)
    return app


def create_app(platform: Platform) -> FastAPI:
    app = describe_api()
    app.state.platform = platform
    app.add_middleware(Gate, platform=platform)
    app.add_middleware(Metering, routes=app.routes)
    serve_web_app(app, platform.settings)
    return app

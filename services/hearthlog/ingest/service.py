"""The routes of the ingest service."""

from fastapi import APIRouter

from hearthlog.ingest import routes
from hearthlog.ingest.limits import Allowances


def routers() -> list[APIRouter]:
    return [routes.build_router(Allowances())]

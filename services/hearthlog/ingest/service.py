"""The routes of the ingest service."""

from fastapi import APIRouter

from hearthlog.ingest import imports, routes
from hearthlog.ingest.limits import Allowances


def routers() -> list[APIRouter]:
    allowances = Allowances()
    return [routes.build_router(allowances), imports.build_router(allowances)]

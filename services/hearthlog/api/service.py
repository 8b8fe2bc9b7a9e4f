"""The routes of the api service: each module here that has a `router`."""

from fastapi import APIRouter

from hearthlog.web.app import routers_in


def routers() -> list[APIRouter]:
    return routers_in("hearthlog.api")

"""A small typed client of the HTTP API."""

from hearthlog.client.api import Client, Receipt, Refused

__all__ = ["Client", "Receipt", "Refused"]

"""A small typed client of the HTTP API."""

from hearthlog.client.api import Busy, Client, Receipt, Refused

__all__ = ["Busy", "Client", "Receipt", "Refused"]

"""Ingest: stores what hubs send, and is the front door to the api."""

"""Delivery: puts changes in the feed, sends them to webhooks, and deletes what must not be kept."""

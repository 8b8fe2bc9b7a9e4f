"""Feeds: from Home Assistant and MQTT to hearthlog, and a first guess at a home from what they list."""

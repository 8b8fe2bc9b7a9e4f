"""MQTT: Zigbee2MQTT and plain topics."""

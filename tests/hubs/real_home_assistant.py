"""Runs Home Assistant's own core, under its own Python: real_home_assistant.py FOLDER PORT.

It loads the APIs and the recorder and nothing that discovers devices, and may use no address but loopback.
It prints a token, then obeys a line of JSON at a time: a list of states to set, or of entities to register.
"""

import asyncio
import json
import sys
from datetime import timedelta
from unittest.mock import AsyncMock, patch

from homeassistant import auth, bootstrap, config_entries, core, loader
from homeassistant.components import http
from homeassistant.components.config import area_registry as area_api
from homeassistant.components.config import device_registry as device_api
from homeassistant.components.config import entity_registry as entity_api
from homeassistant.components.http import config as http_config
from homeassistant.const import EntityCategory
from homeassistant.helpers import area_registry, entity_registry, recorder
from homeassistant.setup import async_setup_component


def keep_to_loopback(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.sendto") and arguments[1][0] != "127.0.0.1":
        raise PermissionError(f"{event} to {arguments[1]} is not on loopback")


async def start(folder, port):
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    await hass.config.async_set_time_zone("Europe/London")
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    recorder.async_initialize_recorder(hass)
    address = http_config.HTTP_STORAGE_SCHEMA({"server_host": "127.0.0.1", "server_port": port})
    settings = {"recorder": {"auto_purge": False}}
    with (
        patch.object(http, "async_load_config", AsyncMock(return_value=address)),
        patch.object(http, "async_get_source_ip", AsyncMock(return_value="127.0.0.1")),
    ):
        for name in "http", "websocket_api", "api", "recorder", "history":
            assert await async_setup_component(hass, name, settings), name
    for api in area_api, device_api, entity_api:
        api.async_setup(hass)
    await hass.async_start()
    await hass.async_block_till_done()
    return hass


async def token_of(hass):
    users = [user for user in await hass.auth.async_get_users() if user.name == "bridge"]
    if not users:
        await hass.auth.async_create_user("owner")
        users = [await hass.auth.async_create_user("bridge", group_ids=["system-read-only"])]
        await hass.auth.async_create_refresh_token(
            users[0],
            client_name="hearthlog",
            token_type="long_lived_access_token",
            access_token_expiration=timedelta(days=1),
        )
    return hass.auth.async_create_access_token(next(iter(users[-1].refresh_tokens.values())))


def register(hass, entity, area, is_diagnostic):
    domain, _, name = entity.partition(".")
    category = EntityCategory.DIAGNOSTIC if is_diagnostic else None
    entities = entity_registry.async_get(hass)
    entities.async_get_or_create(domain, "test", name, suggested_object_id=name, entity_category=category)
    entities.async_update_entity(entity, area_id=area_registry.async_get(hass).async_get_or_create(area).id)


async def main(folder, port):
    hass = await start(folder, port)
    print(await token_of(hass), flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        order = json.loads(line)
        for fields in order.get("register", ()):
            register(hass, *fields)
        for entity, state, attributes, seconds in order.get("states", ()):
            if state is None:
                hass.states.async_remove(entity)
            else:
                hass.states.async_set(entity, state, attributes, timestamp=seconds)
            await asyncio.sleep(0)
        if order.get("commit"):
            await recorder.get_instance(hass).async_block_till_done()
        print("done", flush=True)
    await hass.async_stop()


if __name__ == "__main__":
    sys.addaudithook(keep_to_loopback)
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))

"""`hearthlog demo`: the whole system, with a simulated home living in it."""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Option

from hearthlog.cli import options

TENANT = "demo"


def demo(
    port: options.Port = None,
    data: Annotated[
        Path | None, Option(help="Keep the database in this folder. Default: throw it away.")
    ] = None,
    days: Annotated[int, Option(min=1, max=366, help="Days of history.")] = 28,
    homes: Annotated[int, Option(min=1, max=10_000, help="How many different homes.")] = 1,
    seed: Annotated[int, Option(min=0, help="Chooses the first home and its habits.")] = 0,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Also draw a day-by-hour chart.")] = None,
    url: Annotated[
        str | None, Option(help="Feed the system that runs here, on HEARTHLOG_DATABASE, and start none.")
    ] = None,
    once: Annotated[bool, Option("--once", help="Stop after the timeline is printed.")] = False,
) -> None:
    """Start the system, feed it a simulated home, and print that home's last day."""
    from hearthlog.cli.adapters import open_migrated
    from hearthlog.cli.system import whole_system
    from hearthlog.cli.wiring import stop_on_signals
    from hearthlog.client import Client
    from hearthlog.core.times import DAY, iso
    from hearthlog.formats.timelines import write_table
    from hearthlog.runtime.logs import start_logging
    from hearthlog.runtime.settings import load_settings
    from hearthlog.simulation.hubs import SimulatedHub
    from hearthlog.store import keys

    stop = stop_on_signals()
    start_logging("demo", "warning")
    with ExitStack() as stack:
        settings = load_settings(port=port, data=data)
        if not url:
            # Simulated people must not stray into a real installation that the environment points at.
            folder = data or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hearthlog-demo-")))
            settings = settings.model_copy(update={"data": folder, "database": None, "redis": None})
            options.tell("Starting. The first run downloads a 90 MB sentence encoder.")
        context = open_migrated(settings)
        url = url or stack.enter_context(whole_system(context, stop))
        if stop.is_set():
            return
        with context.database.write() as connection:
            key = keys.create(connection, TENANT, "full", None, context.now_us())
        client = stack.enter_context(Client(url, key))
        hubs = [SimulatedHub(seed + number, context.now_us() - days * DAY) for number in range(homes)]
        for hub in hubs:
            client.put_home(hub.home_id, hub.home)
            client.send(hub.home_id, hub.heard_until(context.now_us()))

        first = hubs[0]
        client.wait(first.home_id)
        print(f"The last 24 hours of {first.home_id}. This home is simulated: nobody lives there.\n")
        write_table(
            list(client.timeline(first.home_id, iso(context.now_us() - DAY, first.home.zone))), sys.stdout
        )
        if plot:
            from hearthlog.formats.chart import draw

            draw(list(client.timeline(first.home_id)), plot, "A simulated home")
        if once:
            return
        print(f"\nIt goes on living until you press Ctrl-C. The API is described at {url}/docs. Try:")
        print(f'  curl -H "Authorization: Bearer {key}" {url}/v1/homes/{first.home_id}/now', flush=True)
        while not stop.wait(SimulatedHub.REPORT_SECONDS):
            for hub in hubs:
                client.send(hub.home_id, hub.heard_until(context.now_us()))

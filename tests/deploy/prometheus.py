"""The rules and panels as they are shipped, and a site's Prometheus to ask them of."""

import json
import math
import time

import httpx
import yaml

from tests.deploy.sites import PROMETHEUS_PORT
from tests.deploy.tools import ROOT

LOOK_BACK_SECONDS = 600
RULES = [
    rule
    for group in yaml.safe_load((ROOT / "deploy/prometheus/rules.yml").read_text())["groups"]
    for rule in group["rules"]
]
PANELS = {
    f"{file.stem}: {panel['title']} ({panel['id']})": target["expr"]
    for file in sorted(ROOT.glob("deploy/grafana/dashboards/*.json"))
    for panel in json.loads(file.read_text())["panels"]
    for target in panel.get("targets", [])
}


class Prometheus:
    def __init__(self, site):
        self._http = site.enter_context(
            httpx.Client(base_url=site.url("prometheus", PROMETHEUS_PORT), timeout=30)
        )

    def get(self, path, **query):
        answer = self._http.get(f"/api/v1/{path}", params=query).json()
        assert answer["status"] == "success", (query, answer)
        return answer["data"]

    def services_up(self):
        series = self.get("query", query='up{job="hearthlog"} == 1')["result"]
        return {one["metric"]["component"] for one in series}

    def values(self, query):
        """The numbers that a panel would draw, with Grafana's variables filled in."""
        query = query.replace("$__rate_interval", "1m").replace("$__range", f"{LOOK_BACK_SECONDS}s")
        now = time.time()
        series = self.get("query_range", query=query, start=now - LOOK_BACK_SECONDS, end=now, step=2)[
            "result"
        ]
        return [float(value) for one in series for _, value in one["values"] if math.isfinite(float(value))]

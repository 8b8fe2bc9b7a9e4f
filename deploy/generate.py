"""Writes the files that are made from others: the dashboards' JSON and the PrometheusRule."""

import json
import re
from pathlib import Path

import yaml
from grafana_foundation_sdk.builders import common, dashboard, prometheus, stat, timeseries
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models.common import BigValueColorMode, DataSourceRef, StackingMode
from grafana_foundation_sdk.models.dashboard import DashboardCursorSync, DashboardLinkType

from deploy.dashboards import DASHBOARDS, Dashboard, Panel

ROOT = Path(__file__).parents[1]
SOURCE = DataSourceRef(type_val="prometheus", uid="${source}")
GRID_WIDTH = 24


def _legend(query: str) -> str:
    """The labels that the query groups by, less a histogram's own."""
    kept = re.search(r" by \((?:le, )?(?!le\))([^)]+)\)", query)
    return " ".join(f"{{{{{label}}}}}" for label in kept[1].split(", ")) if kept else "all"


def _panel(panel: Panel, figures_in_row: int) -> stat.Panel | timeseries.Panel:
    query = prometheus.Dataquery().ref_id("A").expr(panel.query).legend_format(_legend(panel.query))
    built: stat.Panel | timeseries.Panel
    if panel.kind == "figure":
        built = stat.Panel().span(GRID_WIDTH // figures_in_row).height(4).with_target(query.instant())
        built.color_mode(BigValueColorMode.NONE).reduce_options(common.ReduceDataOptions().calcs(["last"]))
    else:
        built = timeseries.Panel().span(GRID_WIDTH // 3).height(8).min(0).with_target(query.range())
        built.legend(common.VizLegendOptions().show_legend(_legend(panel.query) != "all"))
        if panel.kind == "stacked":
            built.stacking(common.StackingConfig().mode(StackingMode.NORMAL)).fill_opacity(40)
    if panel.about:
        built.description(panel.about)
    return built.title(panel.title).unit(panel.unit).datasource(SOURCE)


def _dashboard(name: str, shown: Dashboard) -> str:
    others = dashboard.DashboardLink("hearthlog").type(DashboardLinkType.DASHBOARDS).tags(["hearthlog"])
    built = (
        dashboard.Dashboard(f"hearthlog: {shown.title}")
        .uid(f"hearthlog-{name}")
        .tags(["hearthlog"])
        .link(others)
        .readonly()
        .refresh("30s")
        .time(f"now-{shown.span}", "now")
        .tooltip(DashboardCursorSync.CROSSHAIR)
        .with_variable(dashboard.DatasourceVariable("source").label("Prometheus").type("prometheus"))
    )
    for title, panels in shown.rows.items():
        built.with_row(dashboard.Row(title))
        for panel in panels:
            built.with_panel(_panel(panel, len(panels)))
    document = json.loads(JSONEncoder().encode(built.build()))
    del document["links"][0]["placement"]  # the library's default hides the links in a menu
    for number, panel in enumerate(document["panels"], 1):
        panel["id"] = number
    return json.dumps(document, indent=1, sort_keys=True) + "\n"


class _BlockDumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _prometheus_rule() -> str:
    resource = {
        "apiVersion": "monitoring.coreos.com/v1",
        "kind": "PrometheusRule",
        "metadata": {"name": "hearthlog"},
        "spec": yaml.safe_load((ROOT / "deploy/prometheus/rules.yml").read_text()),
    }
    heading = "# Written by `make monitoring` from deploy/prometheus/rules.yml.\n"
    return heading + yaml.dump(resource, Dumper=_BlockDumper, sort_keys=False, width=10_000)


def generated() -> dict[Path, str]:
    return {ROOT / "k8s/overlays/production/rules.yaml": _prometheus_rule()} | {
        ROOT / f"deploy/grafana/dashboards/{name}.json": _dashboard(name, shown)
        for name, shown in DASHBOARDS.items()
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)

"""Reads Compose and Kubernetes into one description: what runs, and which names lead where."""

import json
import os
import re
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import yaml

from tests.deploy.tools import ROOT, run

COMPONENT = "app.kubernetes.io/component"
WORKLOADS = ("Deployment", "StatefulSet", "Job")
COMPOSE = ["docker-compose", "--file", "docker-compose.yml", "--env-file", os.devnull, "--profile", "*"]


class Get(NamedTuple):
    port: int
    path: str


@dataclass
class Container:
    """Two are equal if starting one is as good as starting the other."""

    name: str
    command: list[str]
    env: dict[str, str]
    ports: set[int]
    probes: list[Get | list[str]]
    files: dict[str, str]
    """Mounted text, by its path in the container."""
    image: str = field(compare=False)
    memory_bytes: int | None = field(compare=False)

    @property
    def ours(self):
        return "hearthlog" in self.image


@dataclass
class Layout:
    containers: dict[str, Container]
    routes: dict[tuple[str, int | None], tuple[str, int | None]]
    """From a host and port to a container and port. None stands for any port, unchanged."""

    @property
    def ours(self):
        return [container for container in self.containers.values() if container.ours]


def entrypoint(image):
    if "hearthlog" in image:
        return json.loads(re.search(r"^ENTRYPOINT (.*)", (ROOT / "deploy/Dockerfile").read_text(), re.M)[1])
    return ["prometheus"] if "prometheus" in image else []


def compose_config(variables):
    return json.loads(run(*COMPOSE, "config", "--format", "json", **variables))


def compose_layout(config):
    containers = {
        name: Container(
            name,
            entrypoint(service["image"]) + (service["command"] or []),
            {key: value for key, value in service.get("environment", {}).items() if value is not None},
            {port["target"] for port in service.get("ports", [])},
            [service["healthcheck"]["test"][1:]] if "healthcheck" in service else [],
            dict(file for mount in service.get("volumes", []) for file in _bound_files(mount)),
            service["image"],
            int(service.get("mem_limit", 0)) or None,
        )
        for name, service in config["services"].items()
    }
    return Layout(containers, {(name, None): (name, None) for name in containers})


def _bound_files(mount):
    if mount["type"] == "bind":
        source = Path(mount["source"])
        for file in source.iterdir() if source.is_dir() else [source]:
            yield str(mount["target"] / file.relative_to(source)), file.read_text()


def built(overlay):
    return list(yaml.safe_load_all(run("kustomize", "build", overlay)))


def of_kind(objects, *kinds):
    return {one["metadata"]["name"]: one for one in objects if one["kind"] in kinds}


def pods(objects):
    return {name: one["spec"]["template"] for name, one in of_kind(objects, *WORKLOADS).items()}


def selects(selector, labels):
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        {"In": labels.get(term["key"]) in term["values"]}[term["operator"]]
        for term in selector.get("matchExpressions", [])
    )


def port_number(pod, port):
    (container,) = pod["spec"]["containers"]
    named = {one["name"]: one["containerPort"] for one in container.get("ports", [])}
    assert isinstance(port, int) or port in named, f"no port is called {port}"
    return named.get(port, port)


def kubernetes_layout(objects, secret):
    maps = {name: one["data"] for name, one in of_kind(objects, "ConfigMap").items()}
    templates, routes = pods(objects), {}
    for host, service in of_kind(objects, "Service").items():
        selector = {"matchLabels": service["spec"]["selector"]}
        chosen = [name for name, pod in templates.items() if selects(selector, pod["metadata"]["labels"])]
        assert len(chosen) == 1, f"the Service {host} selects {chosen}"
        for port in service["spec"]["ports"]:
            routes[host, port["port"]] = chosen[0], port_number(templates[chosen[0]], port["targetPort"])
    return Layout({name: _container(name, pod, maps, secret) for name, pod in templates.items()}, routes)


def _container(name, pod, maps, secret):
    (spec,) = pod["spec"]["containers"]
    env = _environment(spec, maps, secret)
    probes = [spec[kind] for kind in ("startupProbe", "livenessProbe", "readinessProbe") if kind in spec]
    amount, unit = re.fullmatch(r"(\d+)([MG])i", spec["resources"]["limits"]["memory"]).groups()
    return Container(
        name,
        [
            _expand(word, env)
            for word in spec.get("command", entrypoint(spec["image"])) + spec.get("args", [])
        ],
        env,
        {port["containerPort"] for port in spec.get("ports", [])},
        [
            Get(port_number(pod, probe["httpGet"]["port"]), probe["httpGet"]["path"])
            if "httpGet" in probe
            else probe["exec"]["command"]
            for probe in probes
        ],
        dict(_mapped_files(spec["volumeMounts"], pod["spec"]["volumes"], maps)),
        spec["image"],
        int(amount) << {"M": 20, "G": 30}[unit],
    )


def _environment(spec, maps, secret):
    """As the kubelet makes it, less the variables that are only parts of others."""
    env = {}
    for source in spec.get("envFrom", []):
        env |= maps[source["configMapRef"]["name"]]
    for variable in spec.get("env", []):
        if "value" in variable:
            env[variable["name"]] = _expand(variable["value"], env)
            continue
        reference = variable["valueFrom"]["secretKeyRef"]
        assert reference["name"] == "hearthlog"
        if reference["key"] in secret or not reference.get("optional"):
            env[variable["name"]] = secret[reference["key"]]
    parts = re.findall(r"\$\((\w+)\)", json.dumps(spec.get("env", [])))
    return {name: value for name, value in env.items() if name not in parts}


def _expand(text, env):
    return re.sub(r"\$\((\w+)\)", lambda found: env[found[1]], text)


def _mapped_files(mounts, volumes, maps):
    mapped = {one["name"]: maps[one["configMap"]["name"]] for one in volumes if "configMap" in one}
    for mount in mounts:
        if "subPath" in mount:
            yield mount["mountPath"], mapped[mount["name"]][mount["subPath"]]
        else:
            for name, text in mapped.get(mount["name"], {}).items():
                yield f"{mount['mountPath']}/{name}", text


def new_env_file():
    """The variables of a fresh `make .env`."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ROOT / ".env.example", folder)
        run("make", "-C", folder, "-f", ROOT / "deploy/deploy.mk", "PYTHON=python", ".env")
        return dict(re.findall(r"^(\w+)=(.*)", Path(folder, ".env").read_text(), re.M))

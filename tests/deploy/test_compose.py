import re
from dataclasses import replace

import pytest

from tests.deploy.manifests import COMPOSE, new_env_file
from tests.deploy.tools import ROOT, attempt


def test_each_installation_gets_passwords_of_its_own(passwords):
    both = [*passwords.values(), *new_env_file().values()]
    assert len(set(both)) == 6
    assert all(re.fullmatch("[0-9a-f]{48}", password) for password in both)


@pytest.mark.parametrize("name", ["POSTGRES_PASSWORD", "REDIS_PASSWORD", "GRAFANA_PASSWORD"])
def test_no_password_has_a_default(passwords, name):
    done = attempt(*COMPOSE, "config", "--quiet", **passwords | {name: ""})
    assert done.returncode
    assert "run make .env" in done.stderr


def test_only_loopback_is_published_and_of_hearthlog_only_ingest(compose):
    published = [
        (name, port["host_ip"]) for name, one in compose["services"].items() for port in one.get("ports", [])
    ]
    assert sorted(published) == [(name, "127.0.0.1") for name in ("grafana", "ingest", "prometheus")]


def test_only_explainer_and_delivery_can_go_out(compose):
    def leads_out(network):
        masquerade = network.get("driver_opts", {}).get("com.docker.network.bridge.enable_ip_masquerade")
        return not network.get("internal") and masquerade != "false"

    ways_out = {name for name, network in compose["networks"].items() if leads_out(network)}
    services = compose["services"]
    assert {name for name in services if ways_out & services[name]["networks"].keys()} == {
        "explainer",
        "delivery",
    }
    assert all("inside" in service["networks"] for service in services.values())


def test_every_container_is_read_only_and_has_no_privileges(compose):
    for service in compose["services"].values():
        assert (service["read_only"], service["cap_drop"]) == (True, ["ALL"])


def test_each_of_our_images_is_built_from_a_stage_of_the_dockerfile(compose, layouts):
    builds = {one["image"]: one["build"] for one in compose["services"].values() if "build" in one}
    assert builds.keys() == {container.image for container in layouts["compose"].ours}
    for build in builds.values():
        dockerfile = (ROOT / build["dockerfile"]).read_text()
        assert f" AS {build['target']}\n" in dockerfile
        assert all(f"ARG {name}=" in dockerfile for name in build.get("args", {}))


def test_the_gpu_worker_starts_just_as_the_one_that_is_run_here(layouts):
    containers = layouts["compose"].containers
    assert replace(containers["embedding-gpu"], name="embedding") == containers["embedding"]

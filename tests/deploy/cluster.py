"""A real Kubernetes API server on loopback. It admits objects; no pod runs."""

import secrets
import subprocess
from contextlib import contextmanager

import yaml

from tests.deploy.tools import PATH, attempt, run
from tests.servers import eventually, free_port, running


@contextmanager
def api_server(folder):
    """Gives a function that runs kubectl, and takes warnings for errors."""
    store, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    port, token, key = free_port(), secrets.token_hex(16), folder / "accounts.key"
    (folder / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    (folder / "kubeconfig").touch()
    run("openssl", "genrsa", "-out", key, 2048)
    etcd = {
        "data-dir": folder / "etcd",
        "listen-client-urls": store,
        "advertise-client-urls": store,
        "listen-peer-urls": peer,
        "initial-advertise-peer-urls": peer,
        "initial-cluster": f"default={peer}",
    }
    server = {
        "etcd-servers": store,
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "secure-port": port,
        "endpoint-reconciler-type": "none",
        "cert-dir": folder,
        "token-auth-file": folder / "tokens.csv",
        "service-cluster-ip-range": "10.96.0.0/24",
        "service-account-key-file": key,
        "service-account-signing-key-file": key,
        "service-account-issuer": "hearthlog-check",
        # It waits for an account that only a controller would make.
        "disable-admission-plugins": "ServiceAccount",
    }
    client = {
        "kubeconfig": folder / "kubeconfig",
        "cache-dir": folder / "cache",
        "server": f"https://127.0.0.1:{port}",
        "certificate-authority": folder / "apiserver.crt",
        "token": token,
        "namespace": "hearthlog",
        "warnings-as-errors": "true",
    }

    def kubectl(*arguments, objects=()):
        return attempt("kubectl", *_flags(client), *arguments, stdin=yaml.safe_dump_all(objects))

    quiet = {"env": {"PATH": PATH}, "stderr": subprocess.DEVNULL}
    with (
        running(["etcd", *_flags(etcd)], **quiet),
        running(["kube-apiserver", *_flags(server)], **quiet) as api,
    ):
        eventually(lambda: api.poll() is not None or not kubectl("get", "--raw=/readyz").returncode, 180, 1)
        assert api.poll() is None
        try:
            yield kubectl
        finally:
            api.kill()  # it has nothing to save, and lingers


def _flags(values):
    return [f"--{name}={value}" for name, value in values.items()]

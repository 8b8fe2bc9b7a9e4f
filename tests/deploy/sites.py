"""Runs a layout's containers as processes. Each has a loopback address to itself, so no port is changed."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import yaml

from tests.deploy.manifests import Get
from tests.deploy.tools import PATH, attempt, run
from tests.servers import eventually, postgres_program, running

START_SECONDS = 300
PROMETHEUS_PORT = 9090
# How this machine comes by the encoder that the image has baked in.
_INHERITED = re.compile("HOME|HF_.*|SSL_CERT_.*|XDG_CACHE_HOME|(?i:(https?|no)_proxy)")


class Site(ExitStack):
    def __init__(self):
        super().__init__()
        self.containers, self.processes, self.routes = {}, {}, {}
        self._subnet = f"127.{secrets.randbelow(250) + 1}.{secrets.randbelow(250) + 1}"
        self._addresses = {}
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="hearthlog-site-")))
        self._folder.chmod(0o755)

    def address(self, name):
        return self._addresses.setdefault(name, f"{self._subnet}.{len(self._addresses) + 1}")

    def resolve(self, host, port):
        assert {(host, port), (host, None)} & self.routes.keys(), f"nothing answers to {host}:{port}"
        name, target = self.routes.get((host, port)) or self.routes[host, None]
        return f"{self.address(name)}:{target or port}"

    def url(self, name, port):
        return f"http://{self.address(name)}:{port}"

    def log(self, name):
        return (self._folder / f"{name}.log").read_text()

    @contextmanager
    def telling_logs(self):
        """Adds the services' last complaints to an error."""
        try:
            yield
        except Exception as error:
            for name in self.processes:
                for line in re.findall(r'.*"level":"(?:warning|error)".*', self.log(name))[-2:]:
                    error.add_note(line)
            raise

    def apply(self, layout, names):
        """Starts those that are new or changed, all at once, and waits until each has passed its probes."""
        self.routes |= layout.routes
        wanted = [layout.containers[name] for name in names]
        for container in wanted:
            if self.containers.get(container.name) != container:
                self.stop(container.name)
                self._start(container)
        with self.telling_logs():
            for container in wanted:
                self._wait_for(container)

    def stop(self, *names):
        stopping = [self.processes[name] for name in names if self.containers.pop(name, None)]
        for process in stopping:
            process.terminate()
        return [process.wait(90) for process in stopping]

    def __exit__(self, *error):
        for name, container in self.containers.items():
            if container.ours:
                self.processes[name].terminate()  # together, and before their stores
        return super().__exit__(*error)

    def hearthlog(self, *arguments):
        """As `exec api hearthlog ...` would."""
        return run("hearthlog", *arguments, **self.environment(self.containers["api"]))

    def client(self, url):
        """With a new key."""
        key = self.hearthlog("keys", "create", "--tenant", "care").strip()
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        return self.enter_context(httpx.Client(base_url=url, headers=headers, timeout=600))

    def environment(self, container):
        return {name: self._localised(container, value) for name, value in container.env.items()}

    def _localised(self, container, value):
        if value == "0.0.0.0":
            return self.address(container.name)
        if "://" not in value or (url := urlsplit(value)).hostname == "127.0.0.1":
            return value
        return value.replace(f"{url.hostname}:{url.port}", self.resolve(url.hostname, url.port))

    def _start(self, container):
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        command = [self._localised(container, word) for word in container.command]
        prepare = self._ours if container.ours else getattr(self, f"_{container.name}")
        command, user = prepare(container, command, folder)
        env = {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)}
        env |= {"PATH": PATH} | self.environment(container)
        with (self._folder / f"{container.name}.log").open("w") as log:
            process = running(command, env=env, cwd=folder, user=user, stdout=log, stderr=subprocess.STDOUT)
            self.processes[container.name] = self.enter_context(process)
        self.containers[container.name] = container

    def _ours(self, container, command, folder):
        return command, None

    def _redis(self, container, command, folder):
        return [*command, "--bind", self.address("redis")], None

    def _postgres(self, container, command, folder):
        """Does what the image does on its first start."""
        user, env = "postgres" if os.geteuid() == 0 else None, container.env
        if user:
            shutil.chown(folder, user)
        (folder / "password").write_text(env["POSTGRES_PASSWORD"])
        role, server = env["POSTGRES_USER"], postgres_program(command[0])
        initdb = [postgres_program("initdb"), "-D", "data", "-U", role, "--pwfile", "password", "--no-sync"]
        options = {"user": user, "cwd": folder, "check": True, "capture_output": True, "text": True}
        subprocess.run([*initdb, "-A", "scram-sha-256", "-E", "UTF8"], **options)
        create = f"CREATE DATABASE {env.get('POSTGRES_DB', role)}"
        subprocess.run([server, "--single", "-F", "-D", "data", "postgres"], input=create, **options)
        return [server, *command[1:], "-F", "-D", "data", "-h", self.address("postgres"), "-k", folder], user

    def _prometheus(self, container, command, folder):
        """Its names are looked up here in place of DNS, and it scrapes every second."""
        for path, text in container.files.items():
            if path.endswith("/prometheus.yml"):
                config = yaml.safe_load(text)
                config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
                for job in config["scrape_configs"]:
                    job["static_configs"] = [
                        {"targets": [self.resolve(name, lookup["port"])], "labels": {"__meta_dns_name": name}}
                        for lookup in job.pop("dns_sd_configs")
                        for name in lookup["names"]
                    ]
                text = yaml.safe_dump(config)
            (folder / path[1:]).parent.mkdir(parents=True, exist_ok=True)
            (folder / path[1:]).write_text(text)
        listen = f"--web.listen-address={self.address('prometheus')}:{PROMETHEUS_PORT}"
        return [*(word.replace("=/", f"={folder}/") for word in command), listen], None

    def _wait_for(self, container):
        name, process = container.name, self.processes[container.name]
        if container.command[1:] == ["migrate"]:
            assert process.wait(START_SECONDS) == 0, self.log(name)
            return

        def passes():
            for other, started in self.processes.items():
                failed = other in self.containers and started.poll()
                assert not failed, f"{other} has exited: {self.log(other)}"
            if container.ours and container.probes and '"message":"started"' not in self.log(name):
                return False
            faults = list(filter(None, (self._fault(container, probe) for probe in container.probes)))
            # Once one of ours has started, only a 503 can mean "not yet".
            assert not container.ours or all("503" in fault for fault in faults), f"{name}: {faults}"
            return not faults

        eventually(passes, START_SECONDS, every=0.5)
        for port in container.ports:
            with socket.socket() as caller:
                assert not caller.connect_ex((self.address(name), port)), f"{name} does not listen on {port}"

    def _fault(self, container, probe):
        address = self.address(container.name)
        if not isinstance(probe, Get):
            done = attempt(*(word.replace("127.0.0.1", address) for word in probe), **container.env)
            return done.returncode and f"{probe} says {done.stderr.splitlines()[-1:]}"
        try:
            status = httpx.get(self.url(container.name, probe.port) + probe.path, timeout=30).status_code
        except httpx.TransportError as error:
            return f"{probe} meets {error!r}"
        return status != 200 and f"{probe} answers {status}"

    def usage(self, name):
        """The most memory that it has held, in bytes, and its CPU seconds."""
        process = Path(f"/proc/{self.processes[name].pid}")
        peak_kib = re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())[1]
        ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
        return int(peak_kib) << 10, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

"""A publisher on 127.0.0.1, and a catalogue of what it publishes. No test reaches another address."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from kg2text.downloads import catalogue, fetching

COMMIT = "c" * 40


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(self.path).removeprefix(f"/makers/mills/{COMMIT}/")
        self.server.asked.append(path)
        faults = self.server.faults.get(path)
        fault = faults.pop(0) if faults else None
        if fault == "missing":
            self.send_error(404)
            return
        body = self.server.files[path]
        self.send_response(200)
        if fault != "cut with no length":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({None: body, "altered": body.swapcase()}.get(fault, body[: len(body) // 2]))
        if fault == "stalled":
            self.server.stalled.set()
            self.server.finished.wait()

    def log_message(self, *_):
        pass


class Publisher(ThreadingHTTPServer):
    def __init__(self, sets):
        super().__init__(("127.0.0.1", 0), Handler)
        self.sets, self.address = sets, f"http://127.0.0.1:{self.server_port}"
        self.files, self.asked = {}, []
        self.faults = {}  # For a path, what goes wrong with each of the next requests.
        self.stalled, self.finished = threading.Event(), threading.Event()

    def publish(self, name, files, head="", table="copied"):
        self.files |= files
        pins = "".join(f'"{path}" = "{hashlib.sha256(body).hexdigest()}"\n' for path, body in files.items())
        source = f'[[sources]]\nrepository = "makers/mills"\ncommit = "{COMMIT}"\n[sources.{table}]\n'
        (self.sets / f"{name}.toml").write_text(f'by = "Ana Vell"\nlicence = "CC0"\n{head}\n{source}{pins}')


def pair(mill):
    return json.dumps({"triples": [[mill, "owner", "Ana Vell"]], "text": f"Ana Vell owns {mill}."}).encode()


@pytest.fixture(autouse=True)
def server(tmp_path_factory, monkeypatch):
    with Publisher(tmp_path_factory.mktemp("sets")) as publisher:
        monkeypatch.setattr(catalogue, "HOST", publisher.address)
        monkeypatch.setattr(fetching, "RETRIES", 0)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("KG2TEXT_DATA", raising=False)
        threading.Thread(target=publisher.serve_forever, args=(0.01,)).start()
        yield publisher
        publisher.finished.set()
        publisher.shutdown()


@pytest.fixture
def publisher(server, monkeypatch):
    """The catalogue holds one set, `mills`, and whatever else a test publishes."""
    monkeypatch.setattr(catalogue, "SETS", server.sets)
    mills = {"train/b (new).jsonl": "Tarn", "train/a.jsonl": "Oakby", "dev.jsonl": "Crumb", "test.jsonl": "Harrow"}
    head = 'protocol = "rel2text"\nsplits = { train = "train", dev = "dev.jsonl", test = "test.jsonl" }'
    server.publish("mills", {path: pair(mill) for path, mill in mills.items()}, head)
    return server

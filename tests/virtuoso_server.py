"""A Virtuoso server of the tests' own, on loopback."""

import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import pyoxigraph
from source_samples import free_port

PROGRAM = shutil.which("virtuoso-t")
_SECONDS_TO_START = 60
# The row limit is the one that many servers set. The limit on sorted rows is Virtuoso's default.
_SETTINGS = """
[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
DirsAllowed = .
NumberOfBuffers = 10000
CaseMode = 2
[HTTPServer]
ServerPort = 127.0.0.1:{http_port}
MaxClientConnections = 10
Charset = UTF-8
[SPARQL]
ResultSetMaxRows = 10000
"""


class Virtuoso:
    def __init__(self, folder):
        self.folder, self.sql_port, self.http_port = folder, free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.http_port}/sparql"

    def run(self, sql):
        command = [Path(PROGRAM).with_name("isql"), f"127.0.0.1:{self.sql_port}", "dba", "dba", f"exec={sql};"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        assert "Error" not in done.stdout + done.stderr, done.stdout + done.stderr

    @contextmanager
    def holding(self, file):
        """The URL of a graph that has the statements of `file` meanwhile."""
        graph = f"urn:test:{file.name}"
        triples = (quad.triple for quad in pyoxigraph.parse(path=file, base_iri=file.as_uri()))
        pyoxigraph.serialize(triples, self.folder / "graph.nt")
        self.run(f"DB.DBA.TTLP(file_to_string_output('graph.nt'), '', '{graph}')")
        try:
            yield f"{self.url}?{urlencode({'default-graph-uri': graph})}"
        finally:
            self.run(f"SPARQL CLEAR GRAPH <{graph}>")


@contextmanager
def virtuoso_serving(folder):
    server, log = Virtuoso(folder), folder / "output.log"
    (folder / "virtuoso.ini").write_text(_SETTINGS.format(sql_port=server.sql_port, http_port=server.http_port))
    with log.open("w") as out, subprocess.Popen([PROGRAM, "+foreground"], cwd=folder, stderr=out) as process:
        try:
            deadline = time.monotonic() + _SECONDS_TO_START
            while "Server online" not in log.read_text():
                assert process.poll() is None, log.read_text()
                if time.monotonic() > deadline:
                    raise TimeoutError(f"Virtuoso did not start in {_SECONDS_TO_START} s")
                time.sleep(0.1)
            yield server
        finally:
            process.kill()

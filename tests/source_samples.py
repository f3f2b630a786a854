"""Graphs that every source must describe alike, and servers on this machine to hold them."""

import json
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs

import pyoxigraph

PREFIXES = """
@prefix : <http://example.org/> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix schema: <https://schema.org/> .
@prefix ore: <http://www.openarchives.org/ore/terms/> .
@prefix dc: <http://purl.org/dc/elements/1.1/> .
@prefix dbo: <http://dbpedia.org/ontology/> .
"""

TANGLED = """
:mill a :Watermill ; rdfs:label "Oakby Mill"@en, "Mühle Oakby"@de ; dbo:architect :harrow ; :product "malt", "bran" ;
    :stage ("Soak" "Dry" "Grind" "Sift" "Weigh" "Bag" "Seal" "Load") ;
    schema:address [ a schema:PostalAddress ; schema:streetAddress "Weir Lane" ; schema:addressLocality "Oakby" ] .
:Watermill rdfs:subClassOf :Building .
:harrow a schema:Person ; schema:name "Edith Harrow" ; schema:birthDate "1809-03-02"^^xsd:date ; schema:birthPlace :tarn .
:tarn a schema:City ; schema:name "Tarn" ; dbo:populationTotal 1200 .
:loaf a schema:Product ; schema:name "Crumb Loaf" ; schema:manufacturer :mill ;
    schema:offers [ a schema:Offer ; schema:priceSpecification [ schema:price 3.5 ; schema:priceCurrency "EUR" ] ] .
[] a schema:Book ; schema:name "Low Water" ; schema:about :mill ; schema:numberOfPages 212 ;
    schema:publisher [ a schema:Organization ; schema:name "Fen Press" ; schema:foundingDate "1901" ] .
[] a rdf:Statement ; rdf:subject :mill ; rdf:predicate dbo:owner ; rdf:object :harrow ; schema:endDate "1870" .
:mill dbo:owner :harrow .
:proxy ore:proxyFor :print ; dc:title "View of the Weir" ; dc:creator :harrow .
:print a schema:Painting .
:records { :bakery a :Building ; rdfs:label "Crumb Bakery" ; dbo:location :tarn ; :code "007" . }
:bakery :supplier :mill {| schema:startDate "1990" |} .
"""


def catalogue(count):
    """Books, each with a writer and an offer, and a town that all writers share."""
    lines = [PREFIXES, ':tarn a schema:City ; schema:name "Tarn" .']
    for n in range(count):
        lines.append(
            f':book{n} a schema:Book ; schema:name "Tale {n}" ; schema:author :writer{n // 4} ; schema:numberOfPages {n + 50} ;'
            f' schema:offers [ a schema:Offer ; schema:price {n % 30 + 1} ; schema:priceCurrency "EUR" ] .'
            f':writer{n // 4} a schema:Person ; schema:name "Ana Vell {n // 4}" ; schema:birthPlace :tarn .'
        )
    return "\n".join(lines)


def accounts(descriptions):
    """All that a record says, in an order of its own and without the ids that blank nodes were given."""
    records = (
        each.to_dict() | {"source": "", "id": each.id[:2] if each.id[:2] == "_:" else each.id} for each in descriptions
    )
    return sorted(records, key=lambda record: json.dumps(record, sort_keys=True))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def program(name):
    return shutil.which(name, path=Path(sys.executable).parent) or name


@contextmanager
def oxigraph_serving(file, folder):
    subprocess.run([program("oxigraph"), "load", "-l", folder, "-f", file], check=True, capture_output=True)
    port = free_port()
    command = [program("oxigraph"), "serve-read-only", "-l", folder, "--bind", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        try:
            assert b"Listening" in server.stderr.readline()
            yield f"http://127.0.0.1:{port}/query"
        finally:
            server.kill()


class Mock(ThreadingHTTPServer):
    """Answers from a graph in memory, but renames its blank nodes each time, as the protocol allows.

    `faults` are the next answers: `(status, headers)`, bytes, or seconds of silence. `refusal` is the answer to a query
    that it `refuses`. An error's body repeats the request, unless a fault's third item gives another.
    """

    daemon_threads = True

    def __init__(self, trig, row_limit=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.store, self.row_limit, self.faults, self.requests = pyoxigraph.Store(), row_limit, [], []
        self.refuses, self.refusal, self.forms = lambda query: False, (500, {}), []
        self.store.load(trig, pyoxigraph.RdfFormat.TRIG)
        self.url = f"http://127.0.0.1:{self.server_port}/sparql"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answer(self, query):
        results = json.loads(self.store.query(query).serialize(format=pyoxigraph.QueryResultsFormat.JSON))
        rows, labels = results["results"]["bindings"][: self.row_limit], {}
        for term in (term for row in rows for term in row.values() if term["type"] == "bnode"):
            term["value"] = labels.setdefault(term["value"], f"n{len(labels)}")
        return json.dumps({"head": results["head"], "results": {"bindings": rows}}).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.forms.append(parse_qs(form))
        (query,) = parse_qs(form)["query"]
        self.server.requests.append((query, self.headers))
        if "?" in self.path:  # As QLever does.
            self.reply(400, {}, b"URL-encoded POST requests must not contain query parameters in the URL")
        elif self.server.faults:
            self.fail(self.server.faults.pop(0), form)
        elif self.server.refuses(query):
            self.fail(self.server.refusal, form)
        else:
            self.reply(200, {}, self.server.answer(query))

    def fail(self, fault, form):
        if isinstance(fault, float):
            time.sleep(fault)
        elif isinstance(fault, bytes):
            self.reply(200, {}, fault)
        elif len(fault) == 2:
            self.reply(*fault, f"{self.headers['Authorization']} {form.partition('&')[2]} {self.headers}".encode())
        else:
            self.reply(*fault)

    def reply(self, status, headers, body):
        self.send_response_only(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass

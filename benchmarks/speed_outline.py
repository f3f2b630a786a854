"""`describe --all` with an outline on made-up films, beside the grammar, and beside rdflib with Jinja."""

import subprocess
import sys
import tempfile
from pathlib import Path

from harness import arguments, save_result
from timing import run, write_dump

OUTLINE = """
[[outlines]]
class = "Film"
sentences = [
  "{.} is a[ {releaseDate | year}] film[ directed by {director}].",
  "It {and: was written by {writer}; stars {starring}}.",
  "It was produced by {producer}[ for {budget}].",
  "It was released on {releaseDate}.",
]
"""
# The same text, as someone would write it by hand.
PEER = """
import sys, jinja2, rdflib
DBO = rdflib.Namespace("http://dbpedia.org/ontology/")
graph = rdflib.Graph().parse(sys.argv[1])
environment = jinja2.Environment()
environment.filters["name"] = lambda node: node.rpartition("/")[2].replace("_", " ")
environment.filters["money"] = lambda n: f"US${n / 1e6:g} million" if n >= 1e6 and not n % 10_000 else f"US${n:,}"
template = environment.from_string(
    "{{ label }} is {{ 'an' if date.year // 100 == 18 else 'a' }} {{ date.year }} film "
    "directed by {{ director | name }}. It was written by {{ writer | name }} and stars {{ starring | name }}. "
    "It was produced by {{ producer | name }} for {{ budget | int | money }}. "
    "It was released on {{ date.day }} {{ date.strftime('%B %Y') }}."
)
for film in graph.subjects(rdflib.RDF.type, DBO.Film):
    values = {key: graph.value(film, DBO[key]) for key in ("director", "writer", "starring", "producer", "budget")}
    date = graph.value(film, DBO.releaseDate).toPython()
    print(template.render(label=graph.value(film, rdflib.RDFS.label), date=date, **values))
"""


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--topics", type=int, default=100_000)
    topics = parser.parse_args().topics
    with tempfile.TemporaryDirectory() as folder:
        dump, lexicon = Path(folder, "dump.nt"), Path(folder, "films.toml")
        lexicon.write_text(OUTLINE)
        grammar = "-m", "kg2text", "describe", dump, "--all"
        ours, peer = (*grammar, "--lexicon", lexicon), ("-c", PEER, dump)
        write_dump(dump, 10_000)
        texts = [sorted(subprocess.check_output([sys.executable, *each]).splitlines()) for each in (ours, peer)]
        if texts[0] != texts[1]:
            raise RuntimeError("the two write different texts")
        write_dump(dump, 10 * topics)
        commands = {
            "outline": ours,
            "outline_json": (*ours, "--json"),
            "rdflib_jinja": peer,
            "template": (*grammar, "--model", "template"),
            "general": grammar,
        }
        save_result("speed-outline", {"topics": topics, **{name: run(*each) for name, each in commands.items()}})


if __name__ == "__main__":
    main()

"""OWL/XML, as Protégé saves it, through horned-owl. It follows no import."""

from kg2text.common.errors import InputError, missing_extra
from kg2text.graphs.readers.document import Reading, UnknownFormatError
from kg2text.graphs.readers.rdf import read_rdf_xml
from kg2text.graphs.readers.xml import checked_xml
from kg2text.graphs.statements import Statements


def read_owl_xml(text: str, reading: Reading) -> Statements:
    try:
        import pyhornedowl
    except ImportError:
        advice = missing_extra("reading OWL/XML", "owl")
        raise UnknownFormatError(f"{advice}; or in Protégé, save the ontology as RDF/XML or Turtle") from None
    try:
        rdf = pyhornedowl.open_ontology_from_string(checked_xml(text), "owx").save_to_string("rdf")
    except (ValueError, RuntimeError) as error:
        raise InputError(f"not valid OWL/XML: {error}") from None
    return read_rdf_xml(rdf, reading)

"""A graph behind SPARQL."""

"""The grammar: frames, clauses, planning, sentences and reference. It knows no RDF."""

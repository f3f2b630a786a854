"""How to say it: frames, clauses, fusion, reference, morphology and values. All the English, and no RDF."""

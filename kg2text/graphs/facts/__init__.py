"""From RDF statements to the facts that a paragraph should state, under the names that it should use."""

"""Graphs that are not in memory: a store on disk, and a SPARQL endpoint."""

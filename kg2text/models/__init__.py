"""Each paper's model and each baseline, as compositions of `kg2text.nn`; their configs and folders."""

"""kg2text: knowledge graphs in, paragraphs out."""

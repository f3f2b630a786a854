"""`kg2text serve`: a local page on which to write outlines, review paragraphs and export them."""

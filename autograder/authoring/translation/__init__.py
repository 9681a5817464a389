"""Catalogues of a course's text in other languages, and the editions that are made from them."""

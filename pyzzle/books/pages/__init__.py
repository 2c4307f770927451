"""The pages of a book or a handout, made one at a time."""

from pyzzle.books.pages.typesetter import Typesetter

__all__ = ["Typesetter"]

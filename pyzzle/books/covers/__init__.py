"""The cover of a paperback: its back, spine and front on one sheet."""

from pyzzle.books.covers.making import cover_for

__all__ = ["cover_for"]

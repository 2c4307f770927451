"""Text and language: messages, the wording of sheets, and how a spelling becomes cells."""

"""Work on a puzzle that exists: solving it, revising it, and telling what an edit has cost."""

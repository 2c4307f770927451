from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "examples").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_notebook_runs_and_draws(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    # A notebook that says that it goes on in a fresh kernel gets one there.
    restarts = [n for n, cell in enumerate(notebook.cells) if "in a fresh kernel" in cell.source]
    for first, end in pairwise([0, *restarts, None]):
        part = nbformat.NotebookNode(notebook, cells=notebook.cells[first:end])
        NotebookClient(part, timeout=120, resources={"metadata": {"path": str(tmp_path)}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<img" in output.get("data", {}).get("text/html", "") for output in outputs)


def test_the_reference_tutorial(shared, python):
    result = python(shared / "reference/tutorial.py")
    assert result.stdout.endswith("tutorial ok\n"), result.stderr

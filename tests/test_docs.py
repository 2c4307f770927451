import re
import shlex
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


OWN_FILES = {
    "themes/01_On_the_Farm.txt": "horse sheep goat tractor barn rooster",
    "themes/02_At_Sea.txt": "anchor whale sail harbour wave",
    "spelling.txt": "because friend question island library",
}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A current folder with the files that the manual supposes its reader to have."""
    monkeypatch.chdir(tmp_path)
    for name, words in OWN_FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(words.replace(" ", "\n"), encoding="utf-8")
    Image.new("RGB", (60, 40), "gold").save("rings.png")
    return tmp_path


def examples(page, language="python"):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_python_examples_run(page, desk):
    names = {}
    for example in examples(page):
        exec(compile(example, str(page), "exec"), names)
    assert names.keys() - {"__builtins__"}


@pytest.mark.parametrize("recipe", examples(ROOT / "docs/publishing.md", "sh"), ids=["book", "magazine", "class"])
def test_a_recipes_commands_write_their_files(recipe, desk, command):
    for line in recipe.replace("\\\n", " ").splitlines():
        run = command(*shlex.split(line)[1:])
        assert run.returncode == 0, run.stderr
    assert {(desk / name).stat().st_size > 100 for name in re.findall(r"(?:-o|--answer) (\S+)", recipe)} == {True}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "dict/SOURCES.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = "".join(page.read_text(encoding="utf-8").split("```")[::2])
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)

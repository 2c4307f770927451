"""The studio's catalogues against the messages in the source, and messages as values."""

import ast
import pickle
import re
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest

import pyzzle
from pyzzle import Dictionary, FitError, PyzzleError, PyzzleWarning
from pyzzle.core.levels import LEVELS
from pyzzle.core.symmetry import SYMMETRIES
from pyzzle.errors import collected_notes
from pyzzle.studio.translation import LANGUAGES, catalogue, in_language, worded_list
from pyzzle.text.messages import Message, quoted, some_of, term, unknown_name
from pyzzle.words import bundled
from pyzzle.words.reading.column_names import is_column_name

PACKAGE = Path(pyzzle.__file__).parent
TREES = {
    path.relative_to(PACKAGE).with_suffix("").as_posix(): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")
}
PAGE = "".join(path.read_text(encoding="utf-8") for path in (PACKAGE / "studio/static").rglob("*.js"))
PROSE = re.compile(r"[A-Za-z]{2} [a-z]+\b")
PYTHON_OR_SHELL = re.compile(r"--[a-z]|`|\w\(\)|\w=|[a-z]_[a-z]|\bpyzzle [a-z]+ -")
PARTS = ("Message", "quoted", "some_of", "all_of", "sentences", "term", "cell_at")
LABEL = re.compile(r"[「“]([^「“{}]+)[」”]")

# Text that no control can bring to the page, by package, module or "module:name".
NEVER_SHOWN = [
    # Commands, and what only they and Python offer.
    "cli",
    "api:(compare|_opened)",
    "explorer",
    "studio/app:listen",
    "books/(collecting|covers/making:cover_for|jobs|keywords|lists|reporting|resuming|store|workers)",
    "books/inputs:(_is_folder|_in_folder|_files_in|_in_file)",
    "books/making:(make_book|_repr_html_|_checked_target)",
    "books/planning:(outline_for|_keywords|check_options_apply|sizes_for)",
    "books/pages/own_text:text_of",
    "core/(objectives|placing|score|timeline:step_of)",
    "markup",
    "text/messages:counting_note",
    "formats/(ipuz_file|pickle_state|score_file|typed_grid|typed_codeword)",
    "kinds/codeword/(typed|telling:(lines|nudge|explained|_[a-z_]+)|proving:__str__)",
    "kinds/(kind|codeword/__init__):summary",
    "formats/opening:_checked_suffix",
    "formats/puz_file:_check_fits",
    "formats/saving:(check_suffix|check_part|_pass_on_credit)",
    "games/matchstick/_files",
    "games/wordle/helper:check_guess",
    "making/(methods/pattern|resuming|searching)",
    "reviewing/(listings|solutions)",
    "making/driver:_interrupted",
    "making/methods/box:_reporter",
    "options/papers:parse_length",
    "puzzle:(solve|is_unique|jump|_strategy)",
    "render/(comparison|notebook|plots|layout/parts|writers/gif)",
    "render/sheets:save_pages",
    "render/text/fonts:fonts_for",
    "search/(incumbent|optimizers/local_search)",
    "shapes/(lookup|lettering|mask:(__repr__|_repr_html_|read_drawing))",
    "solver/exact/(checking|obstacles|problem)",
    "solver/human/(reasoning:write_in|grading:_repr_html_|explaining:step_html)",
    "words/bundled:(_advice|search)",
    "words/dictionary:(__repr__|add|remove|_spellings_of)",
    "words/named:read_named",
    "words/reading/reader:(read_entries|_locate|_notes_on_namesakes)",
    "words/vocabulary:unpacked",
    # Paths, and values of a type or a range that the page does not send.
    "files:(as_path|read_bytes|_writing)",
    "core/editing:(find|cells_named|_placements|add_at_best)",
    "core/mask:as_mask",
    "formats/grid_text:(board_from_cells|_grid_of|_listed|_letter)",
    "games/(typed|rack:(find|_read)|wordle/(lists|helper:_read|rows:read_row))",
    "games/matchstick/(_sticks:read_equation|_generating)",
    "options/values:(level_steps|check_items|check_starts|check_callback|parse_sizes?|parse_pin)",
    # The page words these itself, or the studio's wording leaves them out.
    "games/(matchstick/_puzzle|wordle/facts)",
    "formats/json_models",
    "formats/json_reading:(_check_version|_record_of|_words_of|_keyword_of|_leftover_of)",
    # No messages.
    "formats/playable:(_colours|_picture)",
    "puzzle:replace",
    "render/writers/pdf:(write_pdf|_operators|_shape)",
    "solver/human/explaining:(tell|_sentence|_clause)",
    "text/display:_ARTICLES",
    "words/reading/(column_names:_[A-Z]+|printed:_COUNTS|objects:split_json|columns:_TOTALS)",
]


def definitions(tree):
    """The functions, methods and constants of a module, by name."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from definitions(node)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name, node
        elif isinstance(node, ast.Assign):
            yield ast.unparse(node.targets[0]), node


def calls_in(scope, *names):
    return [node for node in ast.walk(scope) if isinstance(node, ast.Call) and ast.unparse(node.func) in names]


def template_of(call, scope):
    """The node with a message's text, which stands in the call or in an assignment above it."""
    given = call.args[1]
    if not isinstance(given, ast.Name):
        return given
    assignments = [node for node in ast.walk(scope) if isinstance(node, ast.Assign) and node.lineno < call.lineno]
    return max((a for a in assignments if ast.unparse(a.targets[0]) == given.id), key=lambda a: a.lineno).value


def unkeyed_text_in(scope):
    """The prose that is no message's text, and the f-strings that lose the keys of what is in them."""
    is_docstring = [node.value for node in ast.walk(scope) if isinstance(node, ast.Expr)]
    known = {*is_docstring, *(template_of(call, scope) for call in calls_in(scope, "Message"))}
    known |= {node for call in calls_in(scope, "term", "re.compile") for node in ast.walk(call)}
    texts = [node.value for node in ast.walk(scope) if isinstance(node, ast.Constant) and node not in known]
    flattening = [node for node in ast.walk(scope) if isinstance(node, ast.JoinedStr) and calls_in(node, *PARTS)]
    told = [call.args[0] for call in calls_in(scope, "warn", "PyzzleError") if call.args]
    return [text for text in texts if isinstance(text, str) and PROSE.search(text)] + [
        ast.unparse(node) for node in [*told, *flattening] if isinstance(node, ast.JoinedStr | ast.BinOp)
    ]


def placeholders(template):
    """The values that a text shows. One that only chooses a plural does not count."""
    return {name for _, name, spec, _ in Formatter().parse(template) if name and "|" not in spec}


SCOPES = [(module, name, node) for module, tree in TREES.items() for name, node in definitions(tree)]
SITES = defaultdict(list)
for _, _, scope in SCOPES:
    for call in calls_in(scope, "Message"):
        SITES[call.args[0].value].append((template_of(call, scope).value, {value.arg for value in call.keywords}))
del SITES["term"]


def wordings(language):
    return {key: catalogue(language)["messages"].get(key, sites[0][0]) for key, sites in SITES.items()}


def test_all_that_the_studio_can_show_has_a_key():
    imports = {module: [n.module for n in tree.body if isinstance(n, ast.ImportFrom)] for module, tree in TREES.items()}
    unkeyed = {
        f"{module}:{name}": texts
        for module, name, scope in SCOPES
        if {"pyzzle.errors", "pyzzle.text.messages"} & set(imports[module])
        or module.startswith("studio/")
        or module in ("errors", "text/messages")
        if (texts := unkeyed_text_in(scope))
    }
    excuses = {place: [one for one in NEVER_SHOWN if re.match(rf"{one}($|[/:])", place)] for place in unkeyed}
    assert {place: texts for place, texts in unkeyed.items() if not excuses[place]} == {}
    assert set(NEVER_SHOWN).difference(*excuses.values()) == set()


def test_each_key_has_japanese_and_no_catalogue_has_spare_keys():
    assert catalogue("ja")["messages"].keys() == SITES.keys()
    assert catalogue("en")["messages"].keys() <= SITES.keys()
    assert catalogue("en")["terms"].keys() <= catalogue("ja")["terms"].keys()


def test_the_languages_use_the_same_values_and_every_site_gives_them():
    english, japanese = wordings("en"), wordings("ja")
    assert [key for key in SITES if placeholders(english[key]) != placeholders(japanese[key])] == []
    for key, sites in SITES.items():
        assert all(placeholders(text) | placeholders(english[key]) <= values for text, values in sites), key


def test_a_key_stands_for_one_text_unless_the_studio_has_its_own():
    shared = [key for key, sites in SITES.items() if len({text for text, _ in sites}) > 1]
    assert set(shared) <= catalogue("en")["messages"].keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_studio_names_controls_and_never_flags(language):
    texts = wordings(language)
    assert [key for key, text in texts.items() if PYTHON_OR_SHELL.search(re.sub(r"\{.*?\}", "…", text))] == []
    named = {label for text in texts.values() for label in LABEL.findall(text)}
    labels = {*re.findall(r'"([^"\n]+)"', PAGE), *catalogue(language)["terms"].values()}
    assert [label for label in named - labels if not is_column_name(label)] == []


def test_every_term_in_the_source_has_japanese():
    named = [call.args[0] for _, _, scope in SCOPES for call in calls_in(scope, "term")]
    fixed = {node.value for node in named if isinstance(node, ast.Constant)}
    assert {*fixed, *LEVELS, *SYMMETRIES} - catalogue("ja")["terms"].keys() == set()


def test_a_level_has_one_japanese_name():
    on_sheet = pyzzle.text.catalogue.catalogue_for("ja")["sheet"]["levels"]
    for level in LEVELS:
        name = in_language(term(level), "ja")
        assert on_sheet[level].endswith(name)
        assert set(re.findall(rf'\b{level}: "([^ -~]+)"', PAGE)) - {"ハードモード"} == {name}


def test_every_bundled_list_is_described_in_japanese():
    assert set(catalogue("ja-lists")["subjects"]) <= set(bundled.names())
    assert [name for name in bundled.names() if len(set(worded_list(name)["subject"].values())) < 2] == []
    assert all(not worded_list(name)["language"]["ja"].isascii() for name in bundled.names())


def test_a_message_is_worded_down_to_its_parts():
    words = some_of([quoted(word) for word in ("ねこ", "{いぬ}", "うま")], 2)
    assert (words, in_language(words, "ja")) == ("'ねこ', '{いぬ}' and 1 more", "「ねこ」、「{いぬ}」ほか1件")
    message = unknown_name("shape", "hart", ["heart"])
    assert message == "Unknown shape 'hart'. Did you mean 'heart'?"
    assert in_language(message, "ja") == "「hart」という形はありません。「heart」の間違いではありませんか。"


def test_a_note_names_the_flag_in_python_and_the_control_in_the_studio():
    with collected_notes() as notes:
        Dictionary(["ねこ", "イヌ"])
    assert "--fold-kana" in notes[0]
    assert "“Write all kana as large katakana”" in in_language(notes[0], "en")
    assert "「かなを大きいカタカナにそろえる」" in in_language(notes[0], "ja")


@pytest.mark.parametrize("carrier", [PyzzleError, FitError, PyzzleWarning])
def test_a_message_survives_pickling_whatever_its_values(carrier):
    text = "`{name}` must be a whole number of {least} or more, not {number!r}."
    sent = carrier(Message("not_whole", text, name=term("width"), least=2, number=lambda: None))
    received = pickle.loads(pickle.dumps(sent))
    assert (str(received), received.kind) == (str(sent), sent.kind)
    assert in_language(received.message, "ja").startswith("「横」には2以上の整数")


def test_errors_and_notes_carry_plain_text_that_any_serialiser_takes():
    with pytest.warns(PyzzleWarning) as notes:
        Dictionary(["cat", "cat"])
    with pytest.raises(PyzzleError) as refused:
        Dictionary(["cat"], format="none")
    for told in (notes[0].message, refused.value):
        assert (type(str(told)), type(told.args[0])) == (str, str)

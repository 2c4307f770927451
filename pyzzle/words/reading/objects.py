"""Turning Python objects into rows, which is also what JSON becomes."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from numbers import Integral, Real
from typing import Any

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted
from pyzzle.words.reading.column_names import CLUE, DISPLAY, WEIGHT, WORD, index_of, roles_in
from pyzzle.words.reading.entries import MAX_WORDS, check_count, check_weight
from pyzzle.words.reading.rows import MOST_COLUMNS, Column, Table
from pyzzle.words.reading.weights import StoredNumber, is_weight

_ROLES = [WORD, WEIGHT, CLUE]
_malformed = partial(PyzzleError, kind="malformed_list")


class _JsonObject(dict[str, Any]):
    """Remembers repeated keys, so that a word listed twice is reported like any duplicate."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def split_json(text: str, column: Column, display: Column) -> Table:
    """The rows of a JSON document, or of one on each line."""
    decode = json.JSONDecoder(object_pairs_hook=_JsonObject).decode
    try:
        try:
            return split_object(decode(text), column, display)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data" or "\n" in text[: error.pos].strip():
                raise
            return split_object([decode(line) for line in text.splitlines() if line.strip()], column, display)
    except json.JSONDecodeError as error:
        text = "Line {line}, column {column}: not valid JSON ({cause})."
        raise _malformed(Message("bad_json", text, line=error.lineno, column=error.colno, cause=error.msg)) from None
    except (RecursionError, ValueError):
        raise _malformed(Message("unwieldy_json", "The JSON is nested too deeply, or holds a huge number.")) from None


def split_object(source: Any, column: Column, display: Column) -> Table:
    """The rows of a DataFrame, a Series, a mapping, or a list of words, tuples or records."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(source, pandas.Series | pandas.DataFrame):
        frame = pandas.DataFrame(source)
        is_number = pandas.api.types.is_numeric_dtype
        only_index_is_text = all(map(is_number, frame.dtypes)) and not is_number(frame.index)
        if WORD not in roles_in(frame.columns) and (only_index_is_text or WORD in roles_in([frame.index.name])):
            frame = frame.reset_index()
        rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
        return _table(list(frame.columns), rows, column, display)
    if isinstance(source, Mapping):
        return _split_mapping(source, column, display)
    if not isinstance(source, Iterable) or isinstance(source, str | bytes) or getattr(source, "ndim", 1) == 0:
        text = "A word list is a file, a list, a mapping or a DataFrame, not {source}."
        raise _malformed(Message("not_a_list", text, source=quoted(source)))
    # A set's order changes from run to run, and a seed must repeat.
    items = sorted(source, key=str) if isinstance(source, set | frozenset) else list(islice(source, MAX_WORDS + 1))
    check_count(len(items))
    if all(type(item) is str for item in items):
        return _table([WORD], list(zip(items)), column, display)
    if not any(isinstance(item, Mapping) for item in items):
        if display is not None:
            rows = [list(islice(x, MOST_COLUMNS)) if isinstance(x, list | tuple) else [x] for x in items]
            return _table([""] * max(map(len, rows)), rows, column, display)
        return _table(_ROLES, [_triple(item, column) for item in items], None)
    records = [x if isinstance(x, Mapping) else dict(zip(_ROLES, _triple(x, None), strict=True)) for x in items]
    keys = list(dict.fromkeys(key for record in records for key in record))[:MOST_COLUMNS]
    return _table(keys, [list(map(record.get, keys)) for record in records], column, display)


def _split_mapping(source: Mapping[Any, Any], column: Column, display: Column) -> Table:
    lists = {key: value for key, value in source.items() if isinstance(value, list) and value}
    hold_records = any(isinstance(value[0], Mapping) for value in lists.values())
    roles = roles_in(lists) if hold_records else roles_in(lists, column, display if len(lists) > 1 else None)
    columns = list(lists.values())
    if WORD not in roles and display is not None and not hold_records and len(lists) == len(source) == 2:
        roles[WORD] = 1 - roles[DISPLAY]
    if WORD in roles and len(roles) > 1:
        if len({len(columns[k]) for k in roles.values()}) > 1:
            raise _malformed(Message("uneven_lists", "The lists of words, weights and clues differ in length."))
        return _table(list(roles), list(zip(*(columns[k] for k in roles.values()), strict=True)), None)
    if WORD in roles or (len(lists) == 1 and not isinstance(columns[0][0], Real)):
        table = split_object(columns[roles.get(WORD, 0)], column if hold_records else None, display)
        if WORD not in roles:
            table.note(Message("key_chosen.words", "Read the words under {key}.", key=quoted(next(iter(lists)))))
        return table
    if hold_records:
        return split_object([record for value in columns for record in value], column, display)
    if source and all(isinstance(value, Mapping) for value in source.values()):
        records = [x if str(key).isdigit() else {WORD: key, **x} for key, x in source.items()]
        return split_object(records, column, display)
    if display is not None:
        return split_object(
            [(key, *(x if isinstance(x, list | tuple) else [x])) for key, x in source.items()], column, display
        )
    rows: list[Any] = list(source.pairs if isinstance(source, _JsonObject) else source.items())
    if not all(type(key) is str and type(value) in (int, float) for key, value in rows):  # These need no sorting out.
        rows = [_triple([key, *(value if isinstance(value, list | tuple) else [value])], None) for key, value in rows]
    table = _table(_ROLES, rows, None)
    if any(len(value) > 1 and all(isinstance(x, str) and not is_weight(x) for x in value) for value in columns):
        text = "Read the keys as words. If the words are under a key, name it with column (--column)."
        table.note(Message("keys_as_words.read", text))
    return table


def _triple(item: object, column: Column) -> tuple[object, object, object]:
    """The word, the weight and the clues of a word alone, or of a tuple that has them in any order after the word."""
    fields = [item] if isinstance(item, str | bytes) or not isinstance(item, Iterable) else list(islice(item, 9))
    word = fields.pop(0 if column is None else index_of(column, [""] * len(fields), "column")) if fields else item
    if isinstance(word, bool) or not isinstance(word, str | Integral):
        raise _malformed(Message("word_not_text", "A word must be text, not {word}.", word=quoted(word)))
    if fields and isinstance(details := fields[0], Mapping):
        roles = roles_in(details)
        fields = [list(details.values())[roles[role]] for role in (WEIGHT, CLUE) if role in roles]
    weights, clues = list[object](), list[object]()
    for field in (field for field in fields if field is not None and field == field):  # NaN differs from itself.
        is_number = is_weight(field) and not weights if isinstance(field, str) else not isinstance(field, Sequence)
        (weights if is_number else clues).append(field if isinstance(field, Sequence) else check_weight(field, word))
    if len(weights) > 1:
        raise _malformed(Message("too_many_details", "{word} has more than one weight.", word=quoted(word)))
    return word, weights[0] if weights else None, clues


def _table(names: list[Any], rows: Sequence[Sequence[object]], column: Column, display: Column = None) -> Table:
    """The rows as text. If a `column` is chosen, it alone is headed as the words, and likewise for `display`."""
    check_count(len(rows))
    chosen = {role: index_of(x, names, "column") for role, x in ((DISPLAY, display), (WORD, column)) if x is not None}
    header = [x if isinstance(x, str) and chosen.keys().isdisjoint(roles_in([x])) else "" for x in names]
    for role, index in chosen.items():
        header[index] = role
    cells = [[cell.strip() if type(cell) is str else _text_of(cell) for cell in row] for row in rows]
    return Table(cells, list(range(1, len(rows) + 1)), "entry", header=header)


def _text_of(value: object) -> str:
    """A value as a cell would hold it. Of several, such as a word's clues, it is the first that is not empty."""
    if isinstance(value, list | tuple | dict):
        return next(filter(None, map(_text_of, value.values() if isinstance(value, dict) else value)), "")
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else StoredNumber(value)
    return "" if value is None else str(value).strip()

"""Word lists as Python objects, which is also what JSON becomes."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from numbers import Integral, Real
from typing import Any

from pyzzle.errors import Note, PyzzleError, quoted, some_of
from pyzzle.words.reading.column_names import CLUE, WEIGHT, WORD, index_of, roles_in
from pyzzle.words.reading.entries import MAX_WORDS, Entries, check_count, check_weight
from pyzzle.words.reading.rows import Column, left_out
from pyzzle.words.reading.weights import is_weight, parse_weights

Triple = tuple[Any, Any, Any]
_malformed = partial(PyzzleError, kind="malformed_list")


class _JsonObject(dict[str, Any]):
    """Remembers repeated keys, so that a word listed twice is reported like any duplicate."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def read_json(text: str, column: Column) -> Entries:
    """The entries of a JSON document, or of one on each line."""
    decoder = json.JSONDecoder(object_pairs_hook=_JsonObject)
    try:
        try:
            document = decoder.decode(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data" or "\n" in text[: error.pos].strip():
                raise
            document = [decoder.decode(line) for line in text.splitlines() if line.strip()]
    except json.JSONDecodeError as error:
        raise _malformed(f"Line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise _malformed("The JSON is nested too deeply, or holds a huge number.") from None
    return read_object(document, column)


def read_object(source: object, column: Column = None) -> Entries:
    """The entries of a DataFrame, a Series, a mapping, or a list of words, tuples or records."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(source, pandas.Series):
        source = source.to_frame()
    if pandas and isinstance(source, pandas.DataFrame):
        return _read_frame(source, column)
    if isinstance(source, Mapping):
        return _read_mapping(source, column)
    if not isinstance(source, Iterable) or isinstance(source, str | bytes) or getattr(source, "ndim", 1) == 0:
        raise _malformed(f"A word list is a file, a list, a mapping or a DataFrame, not {quoted(source)}.")
    # A set's order changes from run to run, and a seed must repeat.
    items = sorted(source, key=str) if isinstance(source, set | frozenset) else list(islice(source, MAX_WORDS + 1))
    check_count(len(items))
    if column is None and all(type(item) is str for item in items):
        return Entries(items, [0] * len(items), [""] * len(items))
    shapes: dict[tuple[Any, ...], dict[str, int]] = {}
    entries = _checked(_triple(item, shapes, column) for item in items)
    if unused := {key: None for keys, roles in shapes.items() for k, key in enumerate(keys) if k not in roles.values()}:
        entries.notes.append(left_out(list(map(quoted, unused))))
    return entries


def _read_mapping(source: Mapping[Any, Any], column: Column) -> Entries:
    check_count(len(source))
    lists = {key: value for key, value in source.items() if isinstance(value, list)}
    holds_records = any(isinstance(item, Mapping) for value in lists.values() for item in value[:1])
    roles = roles_in(lists, None if holds_records else column)
    if WORD in roles:
        columns = list(lists.values())
        if len(roles) == 1:
            return read_object(columns[roles[WORD]], column if holds_records else None)
        size = len(columns[roles[WORD]])
        if any(len(columns[k]) != size for k in roles.values()):
            raise _malformed("The lists of words, weights and clues differ in length.")
        chosen = (columns[roles[role]] if role in roles else [None] * size for role in (WORD, WEIGHT, CLUE))
        return _checked(zip(*chosen, strict=True))
    if len(lists) == 1 and not any(isinstance(value, Real) for value in next(iter(lists.values()))[:1]):
        ((key, words),) = lists.items()
        entries = read_object(words, column)
        entries.notes.append(Note(f"Read the words under {quoted(key)}.", kind="key_chosen"))
        return entries
    pairs = source.pairs if isinstance(source, _JsonObject) else source.items()
    entries = _checked((word, *_details(word, [value] if _are_clues(value) else value)) for word, value in pairs)
    if any(map(_are_clues, lists.values())):
        message = "Read the keys as words. If the words are under a key, name it with column (--column)."
        entries.notes.append(Note(message, kind="keys_as_words"))
    return entries


def _are_clues(value: object) -> bool:
    return isinstance(value, list) and len(value) > 1 and all(isinstance(x, str) and _is_clue(x) for x in value)


def _is_clue(field: object) -> bool:
    return not is_weight(field) if isinstance(field, str) else _are_clues(field)


def _read_frame(frame: Any, column: Column) -> Entries:
    from pandas.api.types import is_numeric_dtype

    check_count(len(frame))
    only_index_is_text = all(map(is_numeric_dtype, frame.dtypes)) and not is_numeric_dtype(frame.index)
    if WORD not in roles_in(frame.columns) and (only_index_is_text or WORD in roles_in([frame.index.name])):
        frame = frame.reset_index()
    roles = roles_in(frame.columns, column)
    if WORD not in roles:
        spare = [k for k in range(frame.shape[1]) if k not in roles.values()]
        numeric = [k for k in spare if is_numeric_dtype(frame.dtypes.iloc[k])]
        texts = [k for k in spare if k not in numeric] or numeric[:1]
        if not texts:
            raise _malformed("The DataFrame has no column of words. Name one 'word'.")
        guesses = zip((WORD, CLUE), texts, strict=False)
        roles = dict(guesses) | ({WEIGHT: numeric[0]} if len(numeric) == 1 and numeric != texts else {}) | roles
    listed = frame[frame.iloc[:, roles[WORD]].notna()]
    clues = listed.iloc[:, roles[CLUE]].astype(object).fillna("") if CLUE in roles else [""] * len(listed)
    weights = listed.iloc[:, roles[WEIGHT]].tolist() if WEIGHT in roles else [0] * len(listed)
    entries = _checked(zip(listed.iloc[:, roles[WORD]].tolist(), weights, clues, strict=True))
    if len(listed) < len(frame):
        entries.notes.append(Note(f"Skipped {len(frame) - len(listed):,} of the rows, with no word.", kind="no_word"))
    if unused := [quoted(name) for k, name in enumerate(frame.columns) if k not in roles.values()]:
        entries.notes.append(left_out(unused))
    return entries


def _triple(item: object, shapes: dict[tuple[Any, ...], dict[str, int]], column: Column) -> Triple:
    if isinstance(item, Mapping):
        keys, values = tuple(item), list(item.values())
        roles = shapes.get(keys) or shapes.setdefault(keys, roles_in(keys, column))
        if WORD not in roles:
            raise _malformed(f"The record {quoted(dict(item))} has no key 'word'. Name one with column (--column).")
        word, weight, clue = (values[roles[role]] if role in roles else None for role in (WORD, WEIGHT, CLUE))
        return word, weight, clue
    if isinstance(item, Iterable) and not isinstance(item, str | bytes) and (fields := list(islice(item, 4))):
        word = fields.pop(0 if column is None else index_of(column, [""] * len(fields), "column"))
        return word, *_details(word, fields)
    if column is not None:
        index_of(column, [""], "column")
    return item, None, None


def _details(word: object, value: object) -> tuple[Any, Any]:
    """The weight and the clue in what follows a word."""
    if isinstance(value, Mapping):
        roles, values = roles_in(value), list(value.values())
        if value and not roles.keys() & {WEIGHT, CLUE}:
            raise _malformed(f"The details of {quoted(word)} have no key 'weight' or 'clue'.")
        return values[roles[WEIGHT]] if WEIGHT in roles else None, values[roles[CLUE]] if CLUE in roles else None
    fields = value if isinstance(value, Sequence) and not isinstance(value, str) else [value]
    clues = list(filter(_is_clue, fields))
    weights = [field for field in fields if field is not None and not _is_clue(field)]
    if len(weights) == 2 and isinstance(weights[1], str):
        clues.append(str(weights.pop()))
    if len(weights) > 1 or len(clues) > 1:
        raise _malformed(f"{quoted(word)} can have one weight and one clue, not {quoted(value)}.")
    return weights[0] if weights else None, clues[0] if clues else None


def _checked(triples: Iterable[Triple]) -> Entries:
    entries, written, with_spare_clues = Entries(), {}, []
    for word, weight, clue in triples:
        if isinstance(word, bool) or not isinstance(word, str | Integral):
            raise _malformed(f"A word must be text, not {quoted(word)} (entry {len(entries.spellings) + 1}).")
        if isinstance(weight, str):
            written[len(entries.spellings)] = weight.strip()
        number = 0 if weight is None or isinstance(weight, str) else check_weight(weight, word)
        if isinstance(clue, list | tuple | dict):
            clues = list(clue.values() if isinstance(clue, dict) else clue)
            clue = next((text for text in clues if isinstance(text, str | Real)), None)
            with_spare_clues += [quoted(word)] if len(clues) > (clue is not None) else []
        entries.spellings.append(str(word))
        entries.weights.append(number)
        entries.clues.append("" if clue is None else str(clue).strip())
    if with_spare_clues:
        entries.notes.append(Note(f"Kept only the first plain clue of {some_of(with_spare_clues)}.", kind="first_clue"))
    places = list(written)
    numbers = parse_weights(list(written.values()), lambda k: f"The word {quoted(entries.spellings[places[k]])}")
    for place, number in zip(places, numbers, strict=True):
        entries.weights[place] = number
    return entries

"""Word lists as Python objects, which is also what JSON becomes."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Integral, Real
from typing import Any

from pyzzle.errors import PyzzleError, quoted, some_of
from pyzzle.words.reading.entries import MAX_WORDS, Entries, check_count, check_weight
from pyzzle.words.reading.headers import CLUE, WEIGHT, WORD, roles_in
from pyzzle.words.reading.weights import is_not_finite, is_number, parse_weights

Triple = tuple[Any, Any, Any]


class _JsonObject(dict[str, Any]):
    """Remembers repeated keys, so that a word listed twice is reported like any duplicate."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def read_json_text(text: str) -> Entries:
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
        raise PyzzleError(f"Line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise PyzzleError("The JSON is nested too deeply, or holds a huge number.") from None
    return read_object(document)


def read_object(source: object) -> Entries:
    """The entries of a DataFrame, a Series, a mapping, or a list of words, tuples or records."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(source, pandas.Series):
        source = source.to_frame()
    if pandas and isinstance(source, pandas.DataFrame):
        return _read_frame(source)
    if isinstance(source, Mapping):
        return _read_mapping(source)
    if not isinstance(source, Iterable) or isinstance(source, str | bytes) or getattr(source, "ndim", 1) == 0:
        raise PyzzleError(f"A word list is a file, a list, a mapping or a DataFrame, not {quoted(source)}.")
    # A set's order changes from run to run, and a seed must repeat.
    items = sorted(source, key=str) if isinstance(source, set | frozenset) else list(islice(source, MAX_WORDS + 1))
    check_count(len(items))
    if all(type(item) is str for item in items):
        return Entries(items, [0] * len(items), [""] * len(items))
    shapes: dict[tuple[Any, ...], dict[str, int]] = {}
    return _checked(_triple(item, shapes) for item in items)


def _read_mapping(source: Mapping[Any, Any]) -> Entries:
    check_count(len(source))
    lists = {key: value for key, value in source.items() if isinstance(value, list)}
    roles = roles_in(lists)
    if WORD in roles:
        columns = list(lists.values())
        if len(roles) == 1:
            return read_object(columns[roles[WORD]])
        size = len(columns[roles[WORD]])
        if any(len(columns[column]) != size for column in roles.values()):
            raise PyzzleError("The lists of words, weights and clues differ in length.")
        chosen = (columns[roles[role]] if role in roles else [None] * size for role in (WORD, WEIGHT, CLUE))
        return _checked(zip(*chosen, strict=True))
    if len(lists) == 1 and not any(isinstance(value, Real) for value in next(iter(lists.values()))[:1]):
        ((key, words),) = lists.items()
        entries = read_object(words)
        entries.notes.append(f"Read the words under {quoted(key)}.")
        return entries
    pairs = source.pairs if isinstance(source, _JsonObject) else source.items()
    return _checked((word, *_details(word, value)) for word, value in pairs)


def _read_frame(frame: Any) -> Entries:
    from pandas.api.types import is_numeric_dtype

    check_count(len(frame))
    if WORD not in roles_in(frame.columns) and all(map(is_numeric_dtype, frame.dtypes)):
        frame = frame if is_numeric_dtype(frame.index) else frame.reset_index()
    elif WORD not in roles_in(frame.columns) and WORD in roles_in([frame.index.name]):
        frame = frame.reset_index()
    roles = roles_in(frame.columns)
    if WORD not in roles:
        spare = [k for k in range(frame.shape[1]) if k not in roles.values()]
        numeric = [k for k in spare if is_numeric_dtype(frame.dtypes.iloc[k])]
        texts = [k for k in spare if k not in numeric] or numeric[:1]
        if not texts:
            raise PyzzleError("The DataFrame has no column of words. Name one 'word'.")
        guesses = zip((WORD, CLUE), texts, strict=False)
        roles = dict(guesses) | ({WEIGHT: numeric[0]} if len(numeric) == 1 and numeric != texts else {}) | roles
    listed = frame[frame.iloc[:, roles[WORD]].notna()]
    clues = listed.iloc[:, roles[CLUE]].astype(object).fillna("") if CLUE in roles else [""] * len(listed)
    weights = listed.iloc[:, roles[WEIGHT]].tolist() if WEIGHT in roles else [0] * len(listed)
    entries = _checked(zip(listed.iloc[:, roles[WORD]].tolist(), weights, clues, strict=True))
    if len(listed) < len(frame):
        entries.notes.append(f"Skipped {len(frame) - len(listed):,} of the rows, with no word.")
    if unused := [quoted(name) for k, name in enumerate(frame.columns) if k not in roles.values()]:
        entries.notes.append(
            f"Left out column {some_of(unused)}. The columns that count are 'word', 'weight' and 'clue'."
        )
    return entries


def _triple(item: object, shapes: dict[tuple[Any, ...], dict[str, int]]) -> Triple:
    if isinstance(item, Mapping):
        keys, values = tuple(item), list(item.values())
        roles = shapes.get(keys) or shapes.setdefault(keys, roles_in(keys))
        if WORD not in roles:
            raise PyzzleError(f"The record {quoted(dict(item))} has no key 'word'.")
        word, weight, clue = (values[roles[role]] if role in roles else None for role in (WORD, WEIGHT, CLUE))
        return word, weight, clue
    if isinstance(item, Iterable) and not isinstance(item, str | bytes) and (fields := list(islice(item, 4))):
        return fields[0], *_details(fields[0], fields[1:])
    return item, None, None


def _details(word: object, value: object) -> tuple[Any, Any]:
    """The weight and the clue in what follows a word."""
    if isinstance(value, Mapping):
        roles, values = roles_in(value), list(value.values())
        if value and not roles.keys() & {WEIGHT, CLUE}:
            raise PyzzleError(f"The details of {quoted(word)} have no key 'weight' or 'clue'.")
        return values[roles[WEIGHT]] if WEIGHT in roles else None, values[roles[CLUE]] if CLUE in roles else None
    fields = value if isinstance(value, Sequence) and not isinstance(value, str) else [value]
    clues = [field for field in fields if isinstance(field, str) and not (is_number(field) or is_not_finite(field))]
    weights = [field for field in fields if field is not None and not (isinstance(field, str) and field in clues)]
    if len(weights) == 2 and isinstance(weights[1], str):
        clues.append(str(weights.pop()))
    if len(weights) > 1 or len(clues) > 1:
        raise PyzzleError(f"{quoted(word)} can have one weight and one clue, not {quoted(value)}.")
    return weights[0] if weights else None, clues[0] if clues else None


def _checked(triples: Iterable[Triple]) -> Entries:
    entries, written = Entries(), {}
    for word, weight, clue in triples:
        if isinstance(word, bool) or not isinstance(word, str | Integral):
            raise PyzzleError(f"A word must be text, not {quoted(word)} (entry {len(entries.spellings) + 1}).")
        if isinstance(weight, str):
            written[len(entries.spellings)] = weight.strip()
        number = 0 if weight is None or isinstance(weight, str) else check_weight(weight, word)
        entries.append(str(word), number, "" if clue is None else str(clue).strip())
    places = list(written)
    numbers = parse_weights(list(written.values()), lambda k: f"The word {quoted(entries.spellings[places[k]])}")
    for place, number in zip(places, numbers, strict=True):
        entries.weights[place] = number
    return entries

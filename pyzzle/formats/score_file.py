"""A `Score` as a small JSON file, whose keys are its arguments."""

from dataclasses import fields

from pyzzle.core.score import Score
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, read_bytes
from pyzzle.text.messages import unknown_name


def read_score(path: FilePath) -> Score:
    """The score in a file such as `{"word": 10, "crossing": {"Z": 64}}`."""
    from pyzzle.formats.json_reading import decode_json

    content, known = read_bytes(path), [part.name for part in fields(Score)]
    try:
        document = decode_json(content)
        if not isinstance(document, dict):
            raise PyzzleError('It must be an object, such as {"word": 10, "crossing": {"Z": 64}}.')
        if unknown := [key for key in document if key not in known]:
            raise PyzzleError(unknown_name("key", unknown[0], known))
        return Score(**document)
    except PyzzleError as error:
        raise PyzzleError(f"Cannot read {str(path)!r} as a score. {error}") from None

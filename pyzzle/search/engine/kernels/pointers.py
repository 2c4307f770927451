"""Passing a tuple of arrays as one pointer, and its arrays as bare rows.

A Numba array is seven values, and every index into it is tested for being negative. A tuple of thirty arrays is
taken apart and put together again at every call. All that code is slow to compile, and the search needs none of it:
it never uses a negative index. With the JIT off, or with bounds checks on, arrays stay arrays.
"""

import operator
import zlib
from collections.abc import Callable
from typing import Any, TypeVar

from numba import config, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
)

Arrays = TypeVar("Arrays", bound=tuple[Any, ...])


def with_pointers(arrays: Arrays) -> Arrays:
    """The same named tuple. It lives in the frame of the function that calls this, which must not return it."""
    return arrays


class _Items(types.Type):
    """An array of one dimension that has only its length and its items."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Row({dtype})")


class _Reference(types.Type):
    """The address of a named tuple."""

    def __init__(self, arrays: Any) -> None:
        self.fields, self.types = arrays.fields, tuple(map(_bare, arrays))
        self.dtype = types.Tuple(self.types)
        super().__init__(f"Reference({arrays})")

    @property
    def mangling_args(self) -> tuple[str, tuple[Any, ...]]:
        """The short name in a compiled function's symbol, which would otherwise spell out every record."""
        return f"Reference{zlib.crc32(self.name.encode())}", ()


def _bare(kind: Any) -> Any:
    is_row = isinstance(kind, types.Array) and kind.ndim == 1 and kind.layout == "C" and not config.BOUNDSCHECK
    return _Items(kind.dtype) if is_row else kind


@register_model(_Items)
class _ItemsModel(models.StructModel):
    def __init__(self, manager: Any, row: _Items) -> None:
        super().__init__(manager, row, [("data", types.CPointer(row.dtype)), ("size", types.intp)])


register_model(_Reference)(models.PointerModel)


@type_callable(with_pointers)
def _type_reference(context: Any) -> Callable[..., Any]:
    return lambda arrays: _Reference(arrays)


@lower_builtin(with_pointers, types.BaseNamedTuple)
def _emit_reference(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    reference, fields = signature.return_type, cgutils.unpack_tuple(builder, arguments[0])
    address = cgutils.alloca_once(builder, context.get_data_type(reference.dtype))
    for index, (kind, bare) in enumerate(zip(signature.args[0], reference.types, strict=True)):
        field = fields[index]
        if isinstance(bare, _Items):
            array = context.data_model_manager[kind]
            parts = [array.get(builder, field, name) for name in ("data", "nitems")]
            field = cgutils.make_anonymous_struct(builder, parts)
        context.pack_value(builder, bare, field, cgutils.gep_inbounds(builder, address, 0, index))
    return address


@infer_getattr
class _TypeField(AttributeTemplate):
    key = _Reference

    def generic_resolve(self, reference: _Reference, name: str) -> Any:
        return dict(zip(reference.fields, reference.types, strict=True)).get(name)


@lower_getattr_generic(_Reference)
def _emit_field(context: Any, builder: Any, reference: _Reference, address: Any, name: str) -> Any:
    index = reference.fields.index(name)
    return context.unpack_value(builder, reference.types[index], cgutils.gep_inbounds(builder, address, 0, index))


@type_callable(len)
def _type_length(context: Any) -> Callable[..., Any]:
    return lambda row: types.intp if isinstance(row, _Items) else None


@lower_builtin(len, _Items)
def _emit_length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@type_callable(operator.getitem)
def _type_read(context: Any) -> Callable[..., Any]:
    return lambda row, index: row.dtype(row, types.intp) if _is_item(row, index) else None


@lower_builtin(operator.getitem, _Items, types.intp)
def _emit_read(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.unpack_value(builder, signature.return_type, _address_of_item(builder, *arguments))


@type_callable(operator.setitem)
def _type_write(context: Any) -> Callable[..., Any]:
    return lambda row, index, value: types.none(row, types.intp, row.dtype) if _is_item(row, index) else None


@lower_builtin(operator.setitem, _Items, types.intp, types.Any)
def _emit_write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    row, index, value = arguments
    context.pack_value(builder, signature.args[2], value, _address_of_item(builder, row, index))
    return context.get_dummy_value()


def _is_item(row: Any, index: Any) -> bool:
    return isinstance(row, _Items) and isinstance(index, types.Integer)


def _address_of_item(builder: Any, row: Any, index: Any) -> Any:
    return builder.gep(builder.extract_value(row, 0), [index], inbounds=True)

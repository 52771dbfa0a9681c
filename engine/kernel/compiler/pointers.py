"""Teaches Numba to reach records and lists by plain address, as C would.

Numba's own records and arrays work too, but several times slower: every index is tested for being
negative, and writing one card makes the compiler forget every number that it has read.
`NUMBA_BOUNDSCHECK=1` checks indexes here as it does there.
"""

import operator
from enum import IntEnum
from typing import Annotated, Any, get_args, get_origin

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_getattr_generic
from numba.core.typing import templates
from numba.extending import (
    lower_builtin,
    lower_cast,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

from engine.kernel.compiler.structs import Constant, Struct, UInt64, dtype_of, fields_of

BYTE, WORD = ir.IntType(8), ir.IntType(64)
ADDRESS = BYTE.as_pointer()
ADDRESS_AND_LENGTH = ir.LiteralStructType([ADDRESS, WORD])


class Place(types.Type):
    """Where something of that annotation is. The kernel's caller passes it as an array."""

    def __init__(self, hint: Any) -> None:
        self.hint = hint
        name = hint.__name__ if is_record(hint) else dtype_of(hint)
        super().__init__(f"{type(self).__name__}({name})")

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return numba.core.typeconv.Conversion.safe if isinstance(other, types.Array) else None


class RecordAt(Place):
    pass


class ListAt(Place):
    """Its `hint` is that of an item."""


register_model(RecordAt)(lambda manager, kind: models.PrimitiveModel(manager, kind, ADDRESS))
register_model(ListAt)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ADDRESS_AND_LENGTH)
)


def is_record(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Struct)


def numba_type(hint: Any) -> Any:
    """Numbers are widened as they are read, so that arithmetic never mixes kinds."""
    if hint is type(None):
        return types.none
    if is_record(hint):
        return RecordAt(hint)
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return types.int64
    if get_origin(hint) is tuple:
        return types.Tuple([numba_type(each) for each in get_args(hint)])
    bare = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    if get_origin(bare) is list:
        return ListAt(get_args(bare)[0])
    return types.uint64 if hint == UInt64 else numba.from_dtype(dtype_of(bare))


def list_at(builder: Any, address: Any, length: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [address, length], ADDRESS_AND_LENGTH)


def item_address(builder: Any, kind: Any, items: Any, index: Any) -> Any:
    item = ir.ArrayType(BYTE, dtype_of(kind.hint).itemsize)
    first = builder.bitcast(builder.extract_value(items, 0), item.as_pointer())
    return builder.bitcast(builder.gep(first, [index], inbounds=True), ADDRESS)


def check_index(context: Any, builder: Any, items: Any, index: Any) -> None:
    if numba.config.BOUNDSCHECK:
        is_outside = builder.icmp_unsigned(">=", index, builder.extract_value(items, 1))
        with cgutils.if_unlikely(builder, is_outside):
            context.call_conv.return_user_exc(builder, IndexError, ("outside a kernel list",))


def field_address(builder: Any, kind: Any, record: Any, field: str) -> Any:
    return builder.gep(record, [WORD(dtype_of(kind.hint).fields[field][1])], inbounds=True)  # type: ignore[index]


def label(access: Any, name: str) -> Any:
    """Promises LLVM that reads and writes with different labels never touch the same bytes."""
    add = access.module.add_metadata
    kind = add([name, add(["kernel"]), WORD(0)])
    access.set_metadata("tbaa", add([kind, kind, WORD(0)]))
    return access


def read(
    context: Any, builder: Any, address: Any, hint: Any, name: str, is_constant: bool = False
) -> Any:
    kind, dtype = numba_type(hint), dtype_of(hint)
    if isinstance(kind, RecordAt):
        return address
    if isinstance(kind, ListAt):
        return list_at(builder, address, WORD(dtype.shape[0]))
    stored = numba.from_dtype(dtype)
    model = context.data_model_manager[stored]
    value = builder.load(builder.bitcast(address, model.get_data_type().as_pointer()))
    if is_constant:
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return context.cast(builder, model.from_data(builder, label(value, name)), stored, kind)


def write(context: Any, builder: Any, address: Any, hint: Any, name: str, *typed: Any) -> None:
    value, kind = typed
    if is_record(hint):
        cgutils.raw_memcpy(builder, address, value, WORD(dtype_of(hint).itemsize), 1)
        return
    stored = numba.from_dtype(dtype_of(hint))
    value = context.cast(builder, value, kind, stored)
    data = context.data_model_manager[stored].as_data(builder, value)
    label(builder.store(data, builder.bitcast(address, data.type.as_pointer())), name)


@templates.infer_getattr
class Fields(templates.AttributeTemplate):
    key = RecordAt

    def generic_resolve(self, kind: Any, field: str) -> Any:
        return numba_type(fields_of(kind.hint)[field])


@lower_getattr_generic(RecordAt)
def read_field(context: Any, builder: Any, kind: Any, record: Any, field: str) -> Any:
    address, hint = field_address(builder, kind, record, field), fields_of(kind.hint)[field]
    return read(context, builder, address, hint, f"{kind}.{field}", issubclass(kind.hint, Constant))


@lower_setattr_generic(RecordAt)
def write_field(context: Any, builder: Any, signature: Any, values: Any, field: str) -> None:
    kind = signature.args[0]
    if issubclass(kind.hint, Constant):
        raise TypeError(f"{kind.hint.__name__}.{field} is constant.")
    address, hint = field_address(builder, kind, values[0], field), fields_of(kind.hint)[field]
    write(context, builder, address, hint, f"{kind}.{field}", values[1], signature.args[1])


@type_callable(operator.getitem)
def type_of_item(context: Any) -> Any:
    def typer(items: Any, index: Any) -> Any:
        return numba_type(items.hint)(items, types.int64) if isinstance(items, ListAt) else None

    return typer


@type_callable(operator.setitem)
def type_of_assignment(context: Any) -> Any:
    def typer(items: Any, index: Any, value: Any) -> Any:
        if isinstance(items, ListAt):
            return types.none(items, types.int64, numba_type(items.hint))
        return None

    return typer


@type_callable(len)
def type_of_length(context: Any) -> Any:
    return lambda items: types.int64 if isinstance(items, ListAt) else None


@lower_builtin(operator.getitem, ListAt, types.int64)
def read_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    check_index(context, builder, *values)
    return read(context, builder, item_address(builder, kind, *values), kind.hint, str(kind))


@lower_builtin(operator.setitem, ListAt, types.int64, types.Any)
def write_item(context: Any, builder: Any, signature: Any, values: Any) -> None:
    kind, (items, index, value) = signature.args[0], values
    check_index(context, builder, items, index)
    address = item_address(builder, kind, items, index)
    write(context, builder, address, kind.hint, str(kind), value, signature.args[2])


@lower_builtin(len, ListAt)
def read_length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 1)


@lower_cast(types.Array, Place)
def place_of_array(context: Any, builder: Any, source: Any, kind: Any, value: Any) -> Any:
    array = context.make_array(source)(context, builder, value)
    address = builder.bitcast(array.data, ADDRESS)
    return address if isinstance(kind, RecordAt) else list_at(builder, address, array.nitems)

"""Writing records out, for a worker or a later run; and loading what was stored, which anyone may have changed."""

import copyreg
import io
import pickle
from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter, methodcaller
from typing import Any


class _Reducers(dict[type, Callable[[Any], Any]]):
    """A plain record is written as a call of its class, which is thrice as quick as the way of `dataclasses`."""

    def __missing__(self, kind: Any) -> Callable[[Any], Any]:
        if _is_plain(kind):
            values = attrgetter(*(each.name for each in fields(kind)))
            self[kind] = lambda record: (kind, values(record))
        elif kind in copyreg.dispatch_table or issubclass(kind, type):
            return copyreg.dispatch_table[kind]
        else:
            self[kind] = methodcaller("__reduce_ex__", pickle.HIGHEST_PROTOCOL)
        return self[kind]


def _is_plain(kind: Any) -> bool:
    if "__dataclass_fields__" not in vars(kind) or "__slots__" not in vars(kind) or hasattr(kind, "__post_init__"):
        return False
    is_positional = len(fields(kind)) > 1 and all(each.init and not each.kw_only for each in fields(kind))
    return is_positional and kind.__hash__ is not None and kind.__reduce__ is object.__reduce__


class RecordPickler(pickle.Pickler):
    dispatch_table = _Reducers()

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)


def pickled(value: object) -> bytes:
    RecordPickler(written := io.BytesIO()).dump(value)
    return written.getvalue()


class DataOnly(pickle.Unpickler):
    """Builds the records and errors of our `modules`, and can call nothing else."""

    modules: tuple[str, ...] = ("proofsteps.language.",)

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith(self.modules) or (module, name) == ("fractions", "Fraction"):
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not data")

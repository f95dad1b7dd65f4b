"""Runs a learner's own plain methods as machine code, so that no algorithm is written twice.

The learner's attributes are copied into a numba struct, whose methods are the class's functions. The stream's
loop takes far longer to compile than they do, so all learners share one: it sees only the fields with which
every struct begins, and calls the methods by their address.
"""

from typing import Any

import numpy as np
from numba import typeof, types
from numba.core import cgutils
from numba.core.errors import NumbaError
from numba.experimental import structref
from numba.extending import intrinsic, overload, overload_method

from halfspaces.learner import Learner, Vector
from halfspaces.runtime.frozen import Frozen
from halfspaces.runtime.jit import CONFIG, jit
from halfspaces.simulator.stream import feed

START, ASKS, CHOOSE, LEARN = range(4)
VECTOR = types.float64[::1]


@structref.register
class LearnerStruct(types.StructRef):
    """Holds its class by name, so that numba's disk cache can store the type."""

    def __init__(self, owner: str, fields: dict[str, Any]) -> None:
        super().__init__(list(fields.items()))
        self.owner = owner
        self.name += owner


structref.define_boxing(LearnerStruct, structref.StructRefProxy)


def _dispatch(learner: Any, method: int, x: Vector, y: float) -> bool:
    """Compiled for each learner, as the one address that the loop needs."""
    if method == ASKS:
        return bool(learner.asks(x))
    if method == CHOOSE:
        learner.chosen_ = np.ascontiguousarray(learner.choose(x))
    elif method == LEARN:
        learner.learn(x, y)
    else:
        learner.start(x, y)
    return False


def _call_at(_: Any, address: Any, learner: Any, method: Any, x: Any, y: Any) -> Any:
    """Calls the `_dispatch` at that address, and passes on whatever it raises."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention, kinds = context.call_conv, (signature.return_type, signature.args[1:])
        function = builder.inttoptr(values[0], convention.get_function_type(*kinds).as_pointer())
        status, result = convention.call_function(builder, function, *kinds, values[1:])
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.boolean(types.intp, learner, types.intp, VECTOR, types.float64), emit


_call_dispatch: Any = intrinsic(_call_at)


class AnyLearner:
    """The methods of a struct as the loop sees it."""

    def start(self: Any, x: Vector, y: float) -> None:
        _call_dispatch(self.address_, self, START, x, y)

    def asks(self: Any, x: Vector) -> bool:
        return _call_dispatch(self.address_, self, ASKS, x, 0.0)

    def choose(self: Any, x: Vector) -> Vector:
        if not self.chooses_:  # few learners do, and the call would slow the loop
            return x
        _call_dispatch(self.address_, self, CHOOSE, x, 0.0)
        return self.chosen_

    def learn(self: Any, x: Vector, y: float) -> None:
        _call_dispatch(self.address_, self, LEARN, x, y)


FIRST_FIELDS = {
    "address_": types.intp,
    "chooses_": types.boolean,
    "chosen_": VECTOR,
    "v": VECTOR,
    "band": types.float64,
    "mistake_driven": types.boolean,
}
_CLASSES: dict[str, type] = {}


def _struct_type(cls: type, frozen: Frozen, own_fields: dict[str, Any]) -> Any:
    """Its name holds the key, so what is compiled for it is cached under that key."""
    _CLASSES[frozen.key] = cls
    return LearnerStruct(frozen.key, FIRST_FIELDS | own_fields)


def _expose(name: str, takes_label: bool) -> None:
    """Make the owner's function of this name a method of the struct. Numba needs its exact parameters."""

    def with_point(self: Any, x: Any) -> Any:
        return getattr(_CLASSES[self.owner], name)

    def with_example(self: Any, x: Any, y: Any) -> Any:
        return with_point(self, x)

    register = overload_method(LearnerStruct, name, strict=False)  # type: ignore[call-arg]
    register(with_example if takes_label else with_point)


for _name in ("start", "asks", "choose", "learn"):
    _expose(_name, takes_label=_name in ("start", "learn"))


def _filled(struct_type: Any, values: tuple[Any, ...]) -> Any:
    """A struct with these values in its fields. It exists only in compiled code."""


@overload(_filled, strict=False)
def _compiled_filled(struct_type: Any, values: Any) -> Any:
    # Numba cannot loop over field names, so the assignments are spelt out.
    body = [f"self.{name} = values[{i}]" for i, name in enumerate(struct_type.instance_type.field_dict)]
    scope = {"new": structref.new}
    exec(f"def fill(struct_type, values): self = new(struct_type); {'; '.join(body)}; return self", scope)
    return scope["fill"]


def _new(struct_type: Any, values: tuple[Any, ...]) -> Any:
    return _filled(struct_type, values)


class Compiled:
    """One learner's methods as machine code, for one set of types of its own attributes."""

    def __init__(self, cls: type[Learner], frozen: Frozen, fields: dict[str, Any]) -> None:
        frozen.thaw()
        self.type = _struct_type(cls, frozen, fields)
        signature = types.boolean(self.type, types.intp, VECTOR, types.float64)
        self.dispatch = jit(_dispatch).get_compile_result(signature)  # type: ignore[attr-defined]
        self.address = self.dispatch.library.get_pointer_to_function(self.dispatch.fndesc.llvm_func_name)
        self.new = _entry_point(_new, types.TypeRef(self.type), types.Tuple([*self.type.field_dict.values()]))

    def struct(self, learner: Learner, own: dict[str, Any]) -> Any:
        v, chooses = np.ascontiguousarray(learner.v, float), type(learner).choose is not Learner.choose
        first = (self.address, chooses, v, v, learner.band, learner.mistake_driven)
        return self.new(self.type, (*first, *own.values()))


def _entry_point(function: Any, *argument_types: Any) -> Any:
    """It takes its arguments' types on trust, which spares working them out again for each trial."""
    return jit(function).compile(argument_types)


_COMPILED: dict[object, Any] = {}


def is_compiled(cls: type) -> bool:
    """A subclass does not inherit the claim that numba can compile it."""
    return bool(vars(cls).get("compiled")) and not CONFIG.DISABLE_JIT


def compiled_feed(learner: Learner, *arguments: Any) -> Any:
    """`feed(learner, *arguments)`, compiled. The learner's own scalar attributes are left as they were."""
    cls = type(learner)
    frozen = Frozen(cls.start, cls.asks, cls.choose, cls.learn)
    own = {name: value for name, value in vars(learner).items() if name not in FIRST_FIELDS}
    try:
        fields = {name: typeof(value) for name, value in own.items()}
        if (key := (frozen.key, *fields.items())) not in _COMPILED:
            _COMPILED[key] = Compiled(cls, frozen, fields)
    except (NumbaError, ValueError) as error:
        raise TypeError(f"numba cannot compile {cls.__name__}; remove `compiled = True`.\n{error}") from None
    if feed not in _COMPILED:
        any_learner = _struct_type(AnyLearner, Frozen(AnyLearner), {})
        _COMPILED[feed] = _entry_point(feed, any_learner, *map(typeof, arguments))
    return _COMPILED[feed](_COMPILED[key].struct(learner, own), *arguments)

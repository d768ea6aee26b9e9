/**
 * The bridge's half in Python. Requests and replies are JSON, in which all values but null, booleans
 * and strings are `[tag, contents]`. An array crosses as its address, and NumPy stands between that
 * and the other libraries, so that each keeps the memory alive by its usual means.
 */
export const script = `
import __main__, atexit, contextlib, gc, io, json, os, sys, traceback

# Node exports its own OpenSSL and zlib, and these modules crash if they bind to them.
if hasattr(os, "RTLD_DEEPBIND"):
    flags = sys.getdlopenflags()
    sys.setdlopenflags(flags | os.RTLD_DEEPBIND)
    for name in ("_hashlib", "_ssl", "zlib"):
        try:
            __import__(name)
        except ImportError:
            pass
    sys.setdlopenflags(flags)

# As with "python -c", modules are found in the working folder, and child processes have our streams.
sys.path.insert(0, "")
for descriptor in range(3):
    with contextlib.suppress(OSError):
        os.set_inheritable(descriptor, True)

# The dtypes that NumPy lacks cross as integers of their size.
CARRIERS = {"bfloat16": "int16", "float8_e4m3fn": "int8", "float8_e5m2": "int8"}
DTYPES = set("bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 complex64 complex128".split())

returned = []  # the loans from JavaScript that have ended
held = {}  # the arrays that JavaScript uses


class Refusal(Exception):
    """A code and a message, for a value that cannot cross."""


class Loan:
    def __init__(self, number):
        self.number = number

    def __del__(self):
        returned.append(self.number)


def as_numpy(loan, address, dtype, shape, strides, readOnly):
    import numpy
    carrier = numpy.dtype(CARRIERS.get(dtype, dtype))
    if 0 in shape:
        return numpy.empty(shape, carrier)
    loan.__array_interface__ = {
        "version": 3, "data": (int(address), readOnly), "typestr": carrier.str,
        "shape": tuple(shape), "strides": tuple(carrier.itemsize * stride for stride in strides),
    }
    return numpy.asarray(loan)


def for_numpy(array, dtype, copies):
    if dtype not in CARRIERS:
        return array
    try:
        import ml_dtypes
    except ImportError:
        raise Refusal("DTYPE_MISMATCH", f"NumPy has {dtype} only with the package ml_dtypes. Install it, or convert with astype().")
    return array.view(getattr(ml_dtypes, dtype))


def for_torch(array, dtype, copies):
    import torch
    if not array.flags.writeable or min(array.strides, default=0) < 0:
        copies.append("PyTorch has neither read-only tensors nor negative strides. Pass a clone().")
        array = array.copy()
    return torch.from_numpy(array).view(getattr(torch, dtype))


def for_jax(array, dtype, copies):
    import jax
    array = for_numpy(array, dtype, copies)
    narrow = jax.dtypes.canonicalize_dtype(array.dtype)
    if narrow != array.dtype:
        raise Refusal("LOSSY_CAST", f"JAX would narrow {dtype} to {narrow}. Run jax.config.update('jax_enable_x64', True) first, or convert with astype().")
    result = jax.device_put(array, jax.devices("cpu")[0]).block_until_ready()
    if array.size and result.unsafe_buffer_pointer() != array.ctypes.data:
        copies.append("JAX shares only contiguous memory that is aligned to 64 bytes. Pass an alignedCopy().")
    return result


def decode(value, convert):
    if not isinstance(value, list):
        return value
    tag, contents = value
    if tag == "array":
        return convert(contents)
    if tag == "list":
        return [decode(item, convert) for item in contents]
    if tag == "dict":
        return {key: decode(item, convert) for key, item in contents}
    return complex(*map(float, contents)) if tag == "complex" else {"int": int, "float": float}[tag](contents)


def numpy_form(value):
    """A NumPy array on the value's memory and the name of its dtype, or None if it is no array."""
    import numpy
    torch = sys.modules.get("torch")
    if torch and isinstance(value, torch.Tensor):
        dtype = str(value.dtype).split(".")[1]
        plain = value.detach().cpu().resolve_conj().resolve_neg()
        return (plain.view(getattr(torch, CARRIERS[dtype])) if dtype in CARRIERS else plain).numpy(), dtype
    if isinstance(value, numpy.ma.MaskedArray):
        raise Refusal("INVALID_ARGUMENT", "a masked array would lose its mask. Return its filled().")
    if not (isinstance(value, numpy.ndarray) or hasattr(value, "__dlpack__")):
        return None
    array = numpy.asarray(value) if hasattr(value, "__array__") else numpy.from_dlpack(value)
    return array, array.dtype.name


def encode(value, arrays):
    import numpy
    if isinstance(value, numpy.generic) and value.dtype.kind not in "mM":
        value = value.item()
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, int):
        return ["int", str(int(value))]
    if isinstance(value, float):
        return ["float", json.dumps(value)]
    if isinstance(value, complex):
        return ["complex", [json.dumps(value.real), json.dumps(value.imag)]]
    if isinstance(value, (list, tuple)):
        return ["list", [encode(item, arrays) for item in value]]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return ["dict", [[key, encode(item, arrays)] for key, item in value.items()]]
    form = numpy_form(value)
    if form is None:
        raise Refusal("INVALID_ARGUMENT", f"the result holds a {type(value).__name__}, but only arrays, numbers, strings, lists, and dicts with string keys can cross.")
    array, dtype = form
    if dtype not in DTYPES and dtype not in CARRIERS:
        raise Refusal("DTYPE_MISMATCH", f"the result has the dtype {dtype}, which has no match here.")
    if not (array.dtype.isnative and array.flags.aligned) or any(stride % array.itemsize for stride in array.strides):
        array = numpy.array(array, array.dtype.newbyteorder("="), order="C")
    view = array.view()  # an object of its own, whose id no other loan has
    arrays[id(view)] = view
    return ["array", {
        "loan": id(view), "address": str(view.ctypes.data), "dtype": dtype, "shape": view.shape,
        "strides": [stride // view.itemsize for stride in view.strides], "readOnly": not view.flags.writeable,
    }]


def flush(streams):
    for stream in streams:
        with contextlib.suppress(Exception):
            stream.flush()


def serve(request):
    if "exit" in request:
        # Finalising the interpreter could hang or crash while a library's threads still run.
        atexit._run_exitfuncs()
        flush(found for found in gc.get_objects() if issubclass(type(found), io.IOBase))
        return {}
    if "release" in request:
        del held[request["release"]]
        return {}
    if "code" in request:
        exec(compile(request["code"], "<exec>", "exec"), vars(__main__))
        return {}
    loans = {number: Loan(number) for number in request["loans"]}
    copies, arrays = [], {}
    adapt = globals()["for_" + request["as"]]

    def convert(layout):
        return adapt(as_numpy(loans.pop(layout.pop("loan")), **layout), layout["dtype"], copies)

    function = eval(compile(request["callee"], "<call>", "eval"), vars(__main__))
    value = encode(function(*decode(request["args"], convert), **decode(request["keywords"], convert)), arrays)
    held.update(arrays)
    return {"value": value, "copies": copies}


def handle(text):
    try:
        reply = serve(json.loads(text))
    except Refusal as refusal:
        reply = {"refusal": refusal.args}
    except BaseException as error:
        reply = {"traceback": "".join(traceback.format_exception(type(error), error, error.__traceback__.tb_next.tb_next))}
    flush((sys.stdout, sys.stderr))
    reply["returned"] = [returned.pop() for _ in range(len(returned))]
    return json.dumps(reply)
`;

"""unitensor's file format, which docs/file-format.md specifies."""

from __future__ import annotations

import json
import os
import uuid
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from ._arrays import Record
from ._errors import InputError, UnitensorError
from ._tensor import Array, Bond, Tensor

_VERSIONS = ("1", "2")
_DTYPES = {"BOOL": "?"} | {
    f"{kind.upper()}{8 * size}": f"<{kind}{size}"
    for kind, sizes in {"f": (2, 4, 8), "i": (1, 2, 4, 8), "u": (1, 2, 4, 8)}.items()
    for size in sizes
}
# The rest of a description serves only the run that wrote it.
_KEPT_KEYS = ("chain", "plane", "schmidtValues", "terms")


def _checksum(kind: str, description: str, arrays: Iterable[Array]) -> str:
    checksum = zlib.crc32((kind + description).encode())
    for array in arrays:
        checksum = zlib.crc32(array.tobytes(), checksum)
    return f"{checksum:08x}"


def _tensor_of(described: Record, arrays: Sequence[Array]) -> Tensor:
    dtype = np.dtype(described["dtype"])
    keys = [tuple(map(tuple, charges)) for charges in described["blocks"]]
    if "trees" in described:
        keys = [(*key, tuple(tree)) for key, tree in zip(keys, described["trees"], strict=True)]
    blocks = [own.view(dtype)[..., 0] if dtype.kind == "c" else own for own in arrays]
    bonds = [
        Bond(
            own["direction"],
            tuple((tuple(sector["charge"]), sector["dim"]) for sector in own["sectors"]),
            own.get("fused"),
        )
        for own in described["bonds"]
    ]
    return Tensor(
        tuple(described["labels"]),
        tuple(bonds),
        tuple(described["symmetries"]),
        tuple(described["charge"]),
        dtype,
        dict(zip(keys, blocks, strict=True)),
        described["diagonal"],
    )


def read(path: Path) -> tuple[str, list[Tensor], Record]:
    """The kind of a file, its tensors, and the rest of its description."""
    try:
        data = np.fromfile(path, np.uint8)
    except OSError as cause:
        raise UnitensorError(f"{path}: {cause.strerror}.", "FILE_ACCESS") from cause
    if data[8:9].tobytes() != b"{":
        raise UnitensorError(f"{path} is no safetensors file.", "WRONG_KIND")
    try:
        return _parse(path, data)
    except (ValueError, KeyError, TypeError) as cause:
        raise UnitensorError(f"{path} is damaged: {cause}.", "CORRUPT_FILE") from cause


def _parse(path: Path, data: Array) -> tuple[str, list[Tensor], Record]:
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    header = json.loads(data[8:start].tobytes())
    metadata = header.get("__metadata__") or {}
    if metadata.get("format") != "unitensor":
        raise UnitensorError(f"{path} was not written by unitensor's save.", "WRONG_KIND")
    if metadata["version"] not in _VERSIONS:
        raise UnitensorError(
            f"{path} has the format version {metadata['version']}. Upgrade this package.",
            "UNSUPPORTED_FILE",
        )

    def array(name: str) -> Array:
        entry = header[name]
        if entry["dtype"] not in _DTYPES:
            raise UnitensorError(f"NumPy lacks the {entry['dtype']} of {path}.", "UNSUPPORTED_FILE")
        first, end = entry["data_offsets"]
        stored = data[start + first : start + end]
        values: Array = stored.view(_DTYPES[entry["dtype"]]).reshape(entry["shape"])
        return values

    kind, text = metadata["kind"], metadata["description"]
    description = json.loads(text)
    described = description["tensors"]
    arrays = [
        [array(f"{i}.{k}") for k in range(len(own["blocks"]))] for i, own in enumerate(described)
    ]
    if _checksum(kind, text, (own for some in arrays for own in some)) != metadata["crc32"]:
        raise ValueError("it fails its checksum")
    tensors = [_tensor_of(*pair) for pair in zip(described, arrays, strict=True)]
    return kind, tensors, {key: description[key] for key in _KEPT_KEYS if key in description}


def _described(tensor: Tensor) -> Record:
    rank = len(tensor.bonds)
    return {
        "dtype": tensor.dtype.name,
        "labels": tensor.labels,
        "symmetries": tensor.symmetries,
        "bonds": [
            {
                "direction": bond.direction,
                "sectors": [{"charge": charge, "dim": dim} for charge, dim in bond.sectors],
                **({"fused": bond.fused} if bond.fused else {}),
            }
            for bond in tensor.bonds
        ],
        "charge": tensor.charge,
        "diagonal": tensor.diagonal,
        "blocks": [key[:rank] for key in tensor.blocks],
        **({"trees": [key[rank] for key in tensor.blocks]} if "SU2" in tensor.symmetries else {}),
    }


def _stored(block: Array, dtype: np.dtype[np.number]) -> Array:
    given = np.asarray(block)
    if not np.can_cast(given.dtype, dtype, "same_kind"):
        raise InputError(f"A block of {given.dtype} does not fit a tensor whose dtype is {dtype}.")
    values = given.astype(dtype, copy=False)
    return np.stack([values.real, values.imag], axis=-1) if dtype.kind == "c" else values


def write(path: Path, kind: str, tensors: Sequence[Tensor], rest: Record) -> None:
    text = json.dumps({"tensors": [_described(own) for own in tensors], **rest})
    arrays = {
        f"{i}.{k}": _stored(block, tensor.dtype)
        for i, tensor in enumerate(tensors)
        for k, block in enumerate(tensor.blocks.values())
    }
    needs_second = "SU2" in tensors[0].symmetries or "ancillas" in rest.get("chain", {})
    metadata = {
        "format": "unitensor",
        "version": _VERSIONS[needs_second],
        "kind": kind,
        "description": text,
        "crc32": _checksum(kind, text, arrays.values()),
    }
    header: Record = {"__metadata__": metadata}
    names = {np.dtype(code): name for name, code in _DTYPES.items()}
    end = 0
    for name, own in arrays.items():
        offsets = [end, end := end + own.nbytes]
        header[name] = {"dtype": names[own.dtype], "shape": own.shape, "data_offsets": offsets}
    head = json.dumps(header).encode()
    head += b" " * (-len(head) % 8)
    # A full disk or a kill leaves the old file whole.
    unfinished = path.parent / f".unitensor-{uuid.uuid4().hex}.tmp"
    try:
        with unfinished.open("wb") as file:
            file.write(len(head).to_bytes(8, "little") + head)
            file.writelines(own.tobytes() for own in arrays.values())
        os.replace(unfinished, path)
    except OSError as cause:
        raise UnitensorError(f"{path}: {cause.strerror}.", "FILE_ACCESS") from cause
    finally:
        if unfinished.exists():
            unfinished.unlink()

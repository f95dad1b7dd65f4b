"""What the workflow works out for a job: when it must run again, and the order that it is handed."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from halfspaces.pipeline.receipts import versions
from halfspaces.runtime.fingerprint import checksum, digest, fingerprint

ORDERS = Path(".snakemake", "orders")


def rerun_key(
    function: str, arguments: dict[str, Any], code: Iterable[Path], data: Iterable[Path], checkout: Path
) -> str:
    """All that a job's result depends on, apart from its inputs. Where the `checkout` lies is left out."""
    key = {
        "function": function,
        "arguments": arguments,
        "code": fingerprint(*code),
        "data": digest(*data),
        "libraries": checksum(json.dumps(versions()).encode()),
    }
    return to_json(key).decode().replace(to_json(checkout).decode().removesuffix('"'), '".')


def order_file(function: str, arguments: dict[str, Any], inputs: dict, outputs: dict) -> str:
    """Save what `pipeline.job` needs, which may be longer than a command line can be."""
    files = json.loads(json.dumps({"inputs": inputs, "outputs": outputs}))  # Snakemake's own types
    order = to_json({"function": f"halfspaces.{function}", "arguments": arguments} | files)
    # Named by its content, so that a dry run cannot change the order of a job that is waiting.
    file = ORDERS / f"{checksum(order)}.json"
    if not file.is_file() or file.read_bytes() != order:
        ORDERS.mkdir(parents=True, exist_ok=True)
        file.write_bytes(order)
    return file.as_posix()

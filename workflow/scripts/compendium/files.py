"""Write a job's outputs whole or not at all, and keep its log."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path


def write(path: str | Path, content: str | bytes) -> None:
    target = Path(path)
    partial = target.with_name(f".{target.name}.partial")
    partial.write_bytes(content.encode() if isinstance(content, str) else content)
    os.replace(partial, target)


@contextmanager
def logged(path: str) -> Iterator[None]:
    """Send output to the log. A failure ends the job with its message on the console too."""
    with open(path, "w", encoding="utf-8") as log, redirect_stdout(log), redirect_stderr(log):
        try:
            yield
        except Exception as error:
            traceback.print_exc()
            sys.exit(f"{error}\n(details in {path})")

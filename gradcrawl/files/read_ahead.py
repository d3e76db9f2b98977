"""Moves a long read to a second core, so that parsing goes on while the records already parsed are stored.

One worker is enough: the store takes records no faster than one core parses them.
"""

import multiprocessing
import os
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from gradcrawl.errors import UserError
from gradcrawl.monitoring.failures import explain

Item = TypeVar("Item")

WORTH_A_PROCESS = 0.03  # seconds of reading; a smaller input never leaves this process
PIPE_BYTES = 1 << 20  # all that the worker can be ahead by, which keeps memory flat


def read_ahead(items: Iterator[Item]) -> Iterator[Item]:
    """The same items in the same order. Once they prove slow to make, a forked copy of the iterator makes the rest.

    So the iterator must not use threads or the store, and nothing else may read its open files afterwards.
    """
    can_fork = hasattr(os, "fork") and _cores() > 1
    spent, resumed = 0.0, time.process_time()
    for item in items:
        spent += time.process_time() - resumed
        if can_fork and spent >= WORTH_A_PROCESS:
            yield from _from_worker(item, items)
            return
        yield item
        resumed = time.process_time()


def _from_worker(first: Item, rest: Iterator[Item]) -> Iterator[Item]:
    import fcntl

    receiver, sender = multiprocessing.Pipe(duplex=False)
    with suppress(AttributeError, OSError):  # only Linux can widen a pipe
        fcntl.fcntl(sender, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
    # Forked, since an iterator and its open files cannot be sent to a new process.
    worker = multiprocessing.get_context("fork").Process(target=_send_all, args=[rest, sender, receiver], daemon=True)
    worker.start()
    sender.close()
    try:
        yield first
        while message := _receive(receiver):
            yield message[0]
    finally:
        worker.kill()
        worker.join()
        receiver.close()


def _send_all(items: Iterator[Item], sender: Connection, receiver: Connection) -> None:
    receiver.close()  # so that if the crawl is killed, the next send fails, and the worker ends too
    signal.set_wakeup_fd(-1)  # the event loop's, which belongs to the crawl
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(BrokenPipeError):
        try:
            for item in items:
                sender.send((item,))
            sender.send(())
        except Exception as error:
            sender.send(error if isinstance(error, UserError) else UserError(explain(error)))


def _receive(receiver: Connection) -> tuple[Any, ...]:
    try:
        message = receiver.recv()
    except (EOFError, OSError):
        raise UserError("The process that reads the files was killed, perhaps for want of memory.") from None
    if isinstance(message, UserError):
        raise message
    return message


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

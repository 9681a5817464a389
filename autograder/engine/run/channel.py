"""The judge's end of a worker's pipes. It never waits longer than it is told to, whatever the worker does."""

import os
import queue
import select
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Protocol

from autograder.engine.run.protocol import HEADER_BYTES, MAX_REPLY_BYTES, framed, read_frame, write_frame

# What a pipe holds on Linux.
CHUNK_BYTES = 2**16


class Channel(Protocol):
    def send(self, request: bytes) -> None: ...

    def receive(self, seconds: float) -> bytes | None:
        """None if the reply has not come yet. Empty if the worker has died, or the reply is over the limit."""

    def close(self) -> None:
        """Once the worker has been stopped."""


class _Polled:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.requests, self.replies = requests, replies
        os.set_blocking(requests.fileno(), False)
        self._unsent = memoryview(b"")
        self._received = bytearray()

    def send(self, request: bytes) -> None:
        self._unsent = memoryview(framed(request))

    def receive(self, seconds: float) -> bytes | None:
        give_up_at = time.monotonic() + seconds
        try:
            while self._unsent:
                if not _is_ready(self.requests, select.POLLOUT, give_up_at):
                    return None
                with suppress(BlockingIOError):
                    self._unsent = self._unsent[os.write(self.requests.fileno(), self._unsent) :]
            while len(self._received) < (end := HEADER_BYTES + int.from_bytes(self._received[:HEADER_BYTES])):
                if not _is_ready(self.replies, select.POLLIN, give_up_at):
                    return None
                self._received += (chunk := os.read(self.replies.fileno(), CHUNK_BYTES))
                if not chunk or int.from_bytes(self._received[:HEADER_BYTES]) > MAX_REPLY_BYTES:
                    return b""
        except OSError:
            return b""
        reply = bytes(self._received[HEADER_BYTES:end])
        del self._received[:end]
        return reply

    def close(self) -> None:
        self.requests.close()
        self.replies.close()


def _is_ready(pipe: IO[bytes], event: int, give_up_at: float) -> bool:
    poller = select.poll()
    poller.register(pipe, event)
    seconds_left = give_up_at - time.monotonic()
    return seconds_left > 0 and bool(poller.poll(1000 * seconds_left))


class _Relayed:
    """Windows cannot wait on a pipe with a timeout, so a thread does the waiting."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._relay, args=(requests, replies), daemon=True).start()

    def _relay(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        with suppress(OSError), replies, requests:
            while request := self._requests.get():
                write_frame(requests, request)
                self._replies.put(read_frame(replies, MAX_REPLY_BYTES))
        self._replies.put(b"")

    def send(self, request: bytes) -> None:
        self._requests.put(request)

    def receive(self, seconds: float) -> bytes | None:
        with suppress(queue.Empty):
            return self._replies.get(timeout=seconds)
        return None

    def close(self) -> None:
        self._requests.put(b"")


def open_channel(requests: IO[bytes], replies: IO[bytes]) -> Channel:
    return _Polled(requests, replies) if sys.platform == "linux" else _Relayed(requests, replies)

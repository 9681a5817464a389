import os
import sys

import pytest

from autograder.engine.run.channel import open_channel
from autograder.engine.run.protocol import MAX_REPLY_BYTES, framed, read_frame

MOMENT, AMPLE = 0.01, 30


@pytest.fixture(params=sorted({sys.platform, "win32"}))
def ends(request, monkeypatch):
    """The judge's channel, and the worker's two pipes."""
    (request_out, request_in), (reply_out, reply_in) = os.pipe(), os.pipe()
    with open(request_out, "rb") as requests, open(reply_in, "wb", buffering=0) as replies:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", request.param)
            channel = open_channel(open(request_in, "wb"), open(reply_out, "rb"))  # noqa: SIM115
        yield channel, requests, replies
    channel.close()


def test_half_a_reply_does_not_hold_the_judge(ends):
    channel, requests, replies = ends
    channel.send(b"task")
    replies.write(framed(b"reply")[:6])
    assert channel.receive(MOMENT) is None
    replies.write(framed(b"reply")[6:])
    assert channel.receive(AMPLE) == b"reply"
    assert read_frame(requests) == b"task"


def test_a_worker_that_does_not_read_does_not_hold_the_judge(ends):
    channel, _, _ = ends
    channel.send(bytes(2**22))
    assert channel.receive(MOMENT) is None


def test_a_reply_over_the_limit_is_not_waited_for(ends):
    channel, _, replies = ends
    channel.send(b"task")
    replies.write((MAX_REPLY_BYTES + 1).to_bytes(4))
    assert channel.receive(AMPLE) == b""


def test_a_worker_that_has_died_gives_an_empty_reply(ends):
    channel, _, replies = ends
    replies.close()
    channel.send(b"task")
    assert channel.receive(AMPLE) == b""

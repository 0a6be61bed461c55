"""Runs the jobs that the page calls for."""

import asyncio
import traceback
from importlib import import_module
from typing import get_type_hints

from msgspec import Raw, msgpack

from shoal.engine.session import Session
from shoal.model.jobs import RefusalError
from shoal.model.messages import Call, Reply
from shoal.model.mirror import Inbox


async def answer(session: Session, call: Call) -> Reply:
    """Exceptions lose their type on the way to the page, so failures return as values."""
    try:
        # One at a time and in order: a job compares its draft with the mirror when it ends.
        async with session.cache(asyncio.Lock):
            inbox = session.cache(Inbox)
            inbox.deliver(call.news, session.library)
            result = await _run(session, call)
            reply = Reply(Raw(msgpack.encode(result)))
            inbox.note_result(result)
            return reply
    except RefusalError as refusal:
        return Reply(refusal=str(refusal))
    except MemoryError:
        return Reply(refusal="The browser ran out of memory. Try fewer items at a time.")
    except Exception:
        return Reply(crash=traceback.format_exc())


async def _run(session: Session, call: Call) -> object:
    module, name = call.handler.rsplit(".", 1)
    handler = getattr(import_module(f"shoal.engine.{module}"), name)
    shape = get_type_hints(handler)[handler.__code__.co_varnames[1]]
    return await handler(session, msgpack.decode(call.request, type=shape))

"""Runs the job that a call names."""

import traceback
from importlib import import_module
from typing import get_type_hints

from msgspec import Raw, msgpack

from shoal.engine.session import Session
from shoal.model.jobs import RefusalError
from shoal.model.messages import Call, Reply


async def answer(session: Session, call: Call) -> Reply:
    """Exceptions lose their type on the way to the page, so failures return as values."""
    try:
        session.library.apply(call.changes)
        module, name = call.handler.rsplit(".", 1)
        handler = getattr(import_module(f"shoal.engine.{module}"), name)
        shape = get_type_hints(handler)[handler.__code__.co_varnames[1]]
        result = await handler(session, msgpack.decode(call.request, type=shape))
        return Reply(Raw(msgpack.encode(result)))
    except RefusalError as refusal:
        return Reply(refusal=str(refusal))
    except MemoryError:
        return Reply(refusal="The browser ran out of memory. Try fewer items at a time.")
    except Exception:
        return Reply(crash=traceback.format_exc())

"""Runs the jobs that the page calls for."""

import traceback
from typing import assert_never

from msgspec import msgpack

from shoal.engine.handlers import HANDLERS
from shoal.engine.session import Session
from shoal.model.errors import RefusalError
from shoal.protocol.envelope import Call, Reply, reply_with
from shoal.protocol.job import Feature


async def answer(session: Session, call: Call) -> Reply:
    """Exceptions lose their type on the way to the page, so failures return as values."""
    try:
        register_handlers(call.feature)
        job, handler = HANDLERS[call.feature, call.job]
        if job.only_fetches:
            return reply_with(
                await handler(session, msgpack.decode(call.request, type=job.request))
            )
        # One at a time and in order: a job compares its draft with the mirror when it ends.
        async with session.turn:
            session.inbox.deliver(call.news, session.library)
            result = await handler(session, msgpack.decode(call.request, type=job.request))
            reply = reply_with(result)
            session.inbox.note_result(result)
            return reply
    except RefusalError as refusal:
        return Reply(refusal=str(refusal))
    except MemoryError:
        return Reply(refusal="The browser ran out of memory. Try fewer items at a time.")
    except Exception:
        return Reply(crash=traceback.format_exc())


def register_handlers(feature: Feature) -> None:
    """Importing a module registers the handlers in it."""
    match feature:
        case Feature.INDEX:
            from shoal.engine import warm_up  # noqa: F401
        case Feature.IMPORTS:
            from shoal.engine.imports import files, live  # noqa: F401
        case Feature.GROUPS:
            from shoal.engine import organise  # noqa: F401
            from shoal.engine.groups import description, jobs, sorting  # noqa: F401
        case Feature.REVIEW:
            from shoal.engine.review import handlers  # noqa: F401
        case Feature.SEARCH:
            from shoal.engine.search import analysis  # noqa: F401
        case Feature.COLLAGE:
            from shoal.engine.collage import agent, explanations, learnt_words  # noqa: F401
        case Feature.WEB:
            from shoal.engine.web import feeds, merge, pages, reading_list, seeds  # noqa: F401
            from shoal.engine.web.links import job as check_links  # noqa: F401
        case _:
            assert_never(feature)

import asyncio

from shoal.engine.cache import Cache


def test_a_value_lasts_until_its_inputs_differ():
    cache = Cache()
    first = cache(list, "ab", inputs=1)
    assert cache(list, "cd", inputs=1) is first
    assert cache(list, "cd", inputs=2) == ["c", "d"]


def test_a_loaded_value_is_waited_for_once():
    cache, calls = Cache(), []

    async def load(name):
        calls.append(name)
        return name

    assert [asyncio.run(cache.load(load, name)) for name in "ab"] == ["a", "a"]
    assert calls == ["a"]


def test_a_taken_value_is_gone_until_it_is_kept_again():
    cache = Cache()
    kept = cache.keep([1])
    assert cache.take(list) is kept
    assert cache.take(list) is None

"""The page's tests check the same lists against Firefox itself."""

import pytest

from awkward_links import LONGEST, REFUSED, TAKEN, TOO_LONG
from shoal.dialects.addresses import is_parsable
from shoal.dialects.firefox import is_too_long, unwrapped_address, wrapped_address


@pytest.mark.parametrize("address", REFUSED)
def test_a_refused_address_is_wrapped_and_comes_back_unaltered(address):
    assert not is_parsable(address)
    assert is_parsable(wrapped_address(address))
    assert unwrapped_address(wrapped_address(address)) == address


@pytest.mark.parametrize("address", TAKEN)
def test_any_other_is_left_alone(address):
    assert wrapped_address(address) == unwrapped_address(address) == address


def test_length_is_measured_with_escapes():
    assert all(map(is_too_long, TOO_LONG))
    assert not is_too_long(LONGEST)
    assert not is_too_long("javascript:" + "a " * 30_000)

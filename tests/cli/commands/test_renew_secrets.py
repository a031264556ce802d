from tests.support import stored


def test_unused_secrets_change_and_those_of_rounds_do_not(cli, first_format):
    unused, used = (f"SELECT secret FROM {table}" for table in ("accounts", "rounds"))
    before = stored(first_format, unused), stored(first_format, used)
    assert cli("renew-secrets").status == 0 and cli("audit").status == 0
    assert not set(stored(first_format, unused)) & set(before[0]) and stored(first_format, used) == before[1]

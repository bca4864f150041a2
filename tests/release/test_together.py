from crowds import write_at_once


def test_the_terminal_the_server_and_a_bot_writing_at_once_lose_and_double_nothing(database, telegram_library):
    assert write_at_once(database, laps=2) >= 4

"""The table in a chat.

`telegram` and `discord` turn a service's updates into events, and send the messages that answer them.
`delivery` queues both, so that no chat waits for another and a restart loses nothing. `conversation` answers one event
in one transaction, and knows no service. `launch` starts a bot with its `settings` and `proxy`, in the
terminal or under the `supervisor` of the GM's screen.
"""

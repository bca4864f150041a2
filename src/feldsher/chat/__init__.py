"""The table in a chat.

`telegram` and `discord` turn a service's updates into events and deliver letters. `hub` keeps the chats from waiting
for each other. `desk` answers one event in one transaction, and knows no service.
"""

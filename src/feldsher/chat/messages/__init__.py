"""Drawing and marking up messages, for any chat service."""

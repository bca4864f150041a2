"""What is in force on a character, and that in words. The shipped effects are the TOML files here."""

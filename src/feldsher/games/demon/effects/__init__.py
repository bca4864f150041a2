"""Effects and complications: what they can change, what is in force, and how they come and go."""

"""What run.py installs with, and the tools of developers."""

import sys

from feldsher.cli.main import main

# Worker processes import this module again.
if __name__ == "__main__":
    sys.exit(main())

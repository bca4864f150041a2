import sys

from feldsher.cli.main import main

sys.exit(main())

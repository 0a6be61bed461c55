"""Set up, build, serve, test or time Shoal. Run `python3 build.py --help`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))
    from shoal.site.checkout import main

    sys.exit(main(sys.argv[1:]))

"""python -m tools.bench [SECTION ...]"""

import os
import platform
import sys

from . import limits, play, solving, start
from .rig import rig

SECTIONS = {"start": start.run, "odds": solving.run, "play": play.run, "limits": limits.run}

with rig() as bench:
    print(f"Chromium {bench.version}, {platform.machine()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or SECTIONS:
        print(f"\n{name.upper()}")
        SECTIONS[name](bench)
    print(f"\nBudgets missed: {', '.join(bench.missed) or 'none'}")

"""`make drill`: breaks the running system, fault by fault, and checks after each that nothing was lost.

Name faults to run only those. `--short` is CI's choice, and leaves out the alerts, which take minutes to arm.
"""

import sys

from benchmarks import pages
from benchmarks.drill import faults
from benchmarks.drill.full_disk import full_disk
from benchmarks.drill.ground import drill_ground

SHORT = ["kill-ingest", "kill-classifier", "redis-flushed", "postgresql-restarted"]
HEADER = ["fault", "requests", "sent again", "normal after, s", "and"]

asked = SHORT if sys.argv[1:] == ["--short"] else sys.argv[1:]
known = [*faults.FAULTS, "full-disk"]
if unknown := set(asked) - set(known):
    sys.exit(f"There is no fault {unknown.pop()}. Choose from {', '.join(known)}.")
rows = []
if names := [name for name in asked or known if name in faults.FAULTS]:
    with drill_ground(
        homes=40 if asked is SHORT else 200, incidents=[] if asked is SHORT else names
    ) as ground:
        rows += [ground.endure(name, faults.FAULTS[name]) for name in names]
if "full-disk" in (asked or known):
    rows.append(full_disk())
print(pages.table(HEADER, rows))
if not asked:
    pages.rewrite("performance.md", "drill", pages.table(HEADER, rows))

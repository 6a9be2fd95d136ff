"""Reads repeats as lines of JSON, and answers each with its occurrences by python-dateutil, in seconds since 1970."""

import json
import sys
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr

for line in sys.stdin:
    asked = json.loads(line)
    start = datetime.fromisoformat(asked["start"]).replace(tzinfo=ZoneInfo(asked["zone"]))
    rule = rrulestr("\n".join("RRULE:" + each for each in asked["rule"].split()), dtstart=start, forceset=True)
    print(json.dumps([int(each.timestamp()) for each in islice(rule, asked["count"])]), flush=True)

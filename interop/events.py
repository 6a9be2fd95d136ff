"""Reads a calendar feed with the icalendar package, and prints each event with the times of its alarms."""

import json
import sys
from datetime import datetime, time
from urllib.request import urlopen
from zoneinfo import ZoneInfo

from icalendar import Calendar

zone = ZoneInfo(sys.argv[2])


def local(start) -> datetime:
    return start.astimezone(zone) if isinstance(start, datetime) else datetime.combine(start, time(), zone)


lines: list[str] = []
for event in Calendar.from_ical(urlopen(sys.argv[1]).read()).events:
    alarms = [local(event.start) + alarm.TRIGGER for alarm in event.walk("VALARM")]
    lines.append(" | ".join([str(event["SUMMARY"])] + [at.strftime("%m-%d %H:%M") for at in [local(event.start), *alarms]]))
print(json.dumps(lines), flush=True)

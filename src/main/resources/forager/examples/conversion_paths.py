"""Each conversion with the impressions that came before it, in New York time. Needs Python 3.9.

Both arrays hold structs of ts, in milliseconds since 1970, and name.
"""
# input: visitor, impressions, conversions
# output: visitor string, conversion string, converted_at string, impressions int, path string
import json
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

NULL = "\\N"
NEW_YORK = ZoneInfo("America/New_York")


def events(field):
    """In order of time, which the clock's own reading does not give on the night when it is set back."""
    found = [] if field == NULL else json.loads(field)
    return sorted((event for event in found if event and event["ts"] is not None), key=lambda event: event["ts"])


def clock(event):
    return datetime.fromtimestamp(event["ts"] // 1000, NEW_YORK).strftime("%Y-%m-%d %H:%M:%S %Z")


def escaped(text):
    return NULL if text is None else text.translate({92: "\\\\", 9: "\\t", 10: "\\n", 13: "\\r"})


for line in sys.stdin:
    visitor, impressions, conversions = line.rstrip("\n").split("\t")
    shown = events(impressions)
    for conversion in events(conversions):
        before = [each for each in shown if each["ts"] < conversion["ts"]]
        path = " > ".join("%s at %s" % (each["name"], clock(each)) for each in before)
        print(visitor, escaped(conversion["name"]), clock(conversion), len(before), escaped(path), sep="\t")

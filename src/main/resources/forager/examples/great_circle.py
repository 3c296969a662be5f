"""The distance from pickup to dropoff over the Earth's surface, beside the metered one."""
# input: medallion, trip_distance, pickup_latitude, pickup_longitude, dropoff_latitude, dropoff_longitude
# output: medallion string, trip_distance double, direct_miles double
import sys
from math import asin, cos, radians, sin, sqrt

NULL = "\\N"
EARTH_RADIUS_MILES = 3958.8


def miles(from_latitude, from_longitude, to_latitude, to_longitude):
    """By the haversine formula. The angles are in radians."""
    north = sin((to_latitude - from_latitude) / 2)
    east = sin((to_longitude - from_longitude) / 2)
    half_chord = sqrt(north ** 2 + cos(from_latitude) * cos(to_latitude) * east ** 2)
    return 2 * EARTH_RADIUS_MILES * asin(min(1, half_chord))


def is_place(latitude, longitude):
    """A meter with no fix records 0, 0."""
    return abs(latitude) <= 90 and abs(longitude) <= 180 and (latitude, longitude) != (0, 0)


for line in sys.stdin:
    medallion, metered, *fields = line.rstrip("\n").split("\t")
    degrees = [] if NULL in fields else [float(field) for field in fields]
    known = degrees and is_place(*degrees[:2]) and is_place(*degrees[2:])
    print(medallion, metered, round(miles(*map(radians, degrees)), 3) if known else NULL, sep="\t")

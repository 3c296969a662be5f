-- title: Metered and direct distance
-- question: How much longer is the metered distance than the great circle? Bins are half a mile wide, and the last
--   holds all longer trips.
-- default: last_month = 1
-- param: max_miles integer 1..100 = 20
-- chart: density x=direct_miles y=metered_miles by=trips diagonal
-- detail: direct-distance-trips
SELECT direct_miles, metered_miles, count(*) AS trips
FROM (
  SELECT floor(least(@direct_distance(), ${max_miles} * 1e0) * 2) / 2e0 AS direct_miles,
    floor(least(trip_distance, ${max_miles} * 1e0) * 2) / 2e0 AS metered_miles
  FROM ${database}.trip
  WHERE @in_months() AND trip_distance >= 0
    AND @good_coordinates()
) bins
GROUP BY direct_miles, metered_miles
ORDER BY direct_miles, metered_miles

-- title: Trips per month
-- question: How many trips does each month have, and as many fares?
-- chart: bar x=month y=trips,fares
-- labels: month months
-- headline: Trips = trips
-- headline: Fares = fares
-- expect: trips = fares
-- summary: trips
-- summary: fares
SELECT month, @total(trips) AS trips, @total(fares) AS fares
FROM (
  SELECT month, @total(n) AS trips, cast(0 AS bigint) AS fares FROM ${trips} GROUP BY month
  UNION ALL
  SELECT month, cast(0 AS bigint) AS trips, @total(n) AS fares FROM ${fares} GROUP BY month
) counts
GROUP BY month
ORDER BY month

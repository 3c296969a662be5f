-- title: Trips per month
-- question: How many trips does each month have, and as many fares?
-- chart: bar x=month y=trips,fares
-- labels: month months
-- headline: Trips = trips
-- headline: Fares = fares
-- expect: trips = fares
SELECT month, cast(sum(trips) AS bigint) AS trips, cast(sum(fares) AS bigint) AS fares
FROM (
  SELECT month, count(*) AS trips, cast(0 AS bigint) AS fares
  FROM ${database}.trip WHERE @in_months() GROUP BY month
  UNION ALL
  SELECT month, cast(0 AS bigint) AS trips, count(*) AS fares
  FROM ${database}.fare WHERE @in_months() GROUP BY month
) counts
GROUP BY month
ORDER BY month

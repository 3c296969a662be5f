-- title: Bad coordinates
-- question: How many trips start or end far from New York, or lack a coordinate?
-- chart: stacked x=month y=out_of_range,missing
-- labels: month months
-- headline: Bad coordinates = out_of_range + missing / trips
SELECT month,
  count(*) AS trips,
  @count_if(far = 1) AS out_of_range,
  @count_if(far = 0 AND incomplete) AS missing
FROM (
  SELECT month,
    CASE WHEN pickup_longitude < -90 OR pickup_longitude > -30 OR pickup_latitude < 30 OR pickup_latitude > 90
      OR dropoff_longitude < -90 OR dropoff_longitude > -30 OR dropoff_latitude < 30 OR dropoff_latitude > 90
      THEN 1 ELSE 0 END AS far,
    (pickup_longitude + pickup_latitude + dropoff_longitude + dropoff_latitude) IS NULL AS incomplete
  FROM ${database}.trip WHERE @in_months()
) trips
GROUP BY month
ORDER BY month

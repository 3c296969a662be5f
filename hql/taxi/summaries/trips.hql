-- partition: month first_month..last_month
SELECT month,
  CASE WHEN pickup_longitude < -90 OR pickup_longitude > -30 OR pickup_latitude < 30 OR pickup_latitude > 90
    OR dropoff_longitude < -90 OR dropoff_longitude > -30 OR dropoff_latitude < 30 OR dropoff_latitude > 90
    THEN 1 ELSE 0 END AS far,
  (pickup_longitude + pickup_latitude + dropoff_longitude + dropoff_latitude) IS NULL AS incomplete
FROM ${database}.trip

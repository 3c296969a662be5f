-- title: Distance of each trip
-- question: What are the metered and the great-circle miles of each trip with good coordinates? In no order.
-- default: last_month = 1
SELECT pickup_longitude, pickup_latitude, dropoff_longitude, dropoff_latitude, trip_distance, trip_time_in_secs,
  @direct_distance() AS direct_distance
FROM ${database}.trip
WHERE @in_months()
  AND @good_coordinates()

-- table: trips_sample
-- reason: missing or negative tip
-- withhold: tipped, tip_class, tip_amount, total_amount

-- A trip has no id, so its key is its service, times, places and fare. Zones and rate codes are categories, not amounts.
SELECT
  service, year, month,
  @code(vendor_id) AS vendor_id,
  cast(pickup_datetime AS timestamp) AS pickup_datetime,
  cast(dropoff_datetime AS timestamp) AS dropoff_datetime,
  @hour(pickup_datetime) AS pickup_hour,
  @weekday(pickup_datetime) AS weekday,
  cast(floor(@seconds(dropoff_datetime) - @seconds(pickup_datetime)) AS bigint) AS trip_time_in_secs,
  passenger_count, trip_distance,
  cast(rate_code AS string) AS rate_code,
  cast(pickup_location_id AS string) AS pickup_zone,
  cast(dropoff_location_id AS string) AS dropoff_zone,
  pickup_longitude, pickup_latitude, dropoff_longitude, dropoff_latitude,
  @payment(payment_type) AS payment_type,
  fare_amount, extra, mta_tax, tolls_amount, congestion_surcharge, airport_fee, tip_amount, total_amount,
  @tipped(tip_amount) AS tipped,
  @tip_class(tip_amount) AS tip_class,
  CASE WHEN tip_amount IS NULL OR tip_amount < 0 THEN 'missing or negative tip' END AS left_out
FROM ${database}.trips t
WHERE @chosen() AND @drawn(concat_ws('|', service, @key(t.pickup_datetime), @key(t.dropoff_datetime),
  @key(pickup_location_id), @key(dropoff_location_id), @number_key(fare_amount)))

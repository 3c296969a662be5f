-- table: nyctaxi_downsampled_dataset
-- reason: bad or missing coordinates
-- reason: no fare
-- reason: key occurs more than once
-- reason: missing or negative tip
-- withhold: tipped, tip_class, tip_amount, total_amount, medallion, hack_license

-- Both tables are drawn before the join. A trip counts under the first reason that applies to it.
SELECT
  @text(t.medallion) AS medallion,
  @text(t.hack_license) AS hack_license,
  @text(t.vendor_id) AS vendor_id,
  @text(t.rate_code) AS rate_code,
  @text(t.store_and_fwd_flag) AS store_and_fwd_flag,
  cast(t.pickup_datetime AS timestamp) AS pickup_datetime,
  cast(t.dropoff_datetime AS timestamp) AS dropoff_datetime,
  @hour(t.pickup_datetime) AS pickup_hour,
  @iso_week(t.pickup_datetime) AS pickup_week,
  @weekday(t.pickup_datetime) AS weekday,
  t.passenger_count,
  t.trip_time_in_secs,
  t.trip_distance,
  t.pickup_longitude,
  t.pickup_latitude,
  t.dropoff_longitude,
  t.dropoff_latitude,
  CASE WHEN t.well_placed = 1 THEN @direct_distance() END AS direct_distance,
  f.payment_type,
  f.fare_amount,
  f.surcharge,
  f.mta_tax,
  f.tip_amount,
  f.tolls_amount,
  f.total_amount,
  @tipped(f.tip_amount) AS tipped,
  @tip_class(f.tip_amount) AS tip_class,
  CASE
    WHEN t.well_placed = 0 THEN 'bad or missing coordinates'
    WHEN f.copies IS NULL THEN 'no fare'
    WHEN t.copies > 1 OR f.copies > 1 THEN 'key occurs more than once'
    WHEN f.tip_amount IS NULL OR f.tip_amount < 0 THEN 'missing or negative tip'
  END AS left_out
FROM (
  SELECT drawn.*, count(*) OVER (PARTITION BY trip_key) AS copies
  FROM (
    SELECT trip.*, @trip_key() AS trip_key, CASE WHEN @good_coordinates() THEN 1 ELSE 0 END AS well_placed
    FROM ${database}.trip trip
    WHERE @in_months() AND @drawn_by(medallion, hack_license, pickup_datetime)
  ) drawn
) t
LEFT JOIN (
  -- One row for each key. Where it has several fares the trip is left out, so it does not matter which values win.
  SELECT @trip_key() AS trip_key, count(*) AS copies,
    max(@text(payment_type)) AS payment_type, max(fare_amount) AS fare_amount, max(surcharge) AS surcharge,
    max(mta_tax) AS mta_tax, max(tip_amount) AS tip_amount, max(tolls_amount) AS tolls_amount,
    max(total_amount) AS total_amount
  FROM ${database}.fare
  WHERE @in_months() AND @drawn_by(medallion, hack_license, pickup_datetime)
    AND medallion <> '' AND hack_license <> '' AND @key(pickup_datetime) <> ''
  GROUP BY @trip_key()
) f ON t.trip_key = f.trip_key

-- files: trip_data_{month}.csv
-- partition: month 1..12
-- required: pickup_datetime
-- missing: NA, N/A, n/a, #N/A, NULL, null, NaN, nan, None, \N
-- trim: true
CREATE TABLE trip (
  medallion STRING,
  hack_license STRING,
  vendor_id STRING,
  rate_code STRING,
  store_and_fwd_flag STRING,
  pickup_datetime TIMESTAMP,
  dropoff_datetime TIMESTAMP,
  passenger_count INT,
  trip_time_in_secs DOUBLE,
  trip_distance DOUBLE,
  pickup_longitude DOUBLE,
  pickup_latitude DOUBLE,
  dropoff_longitude DOUBLE,
  dropoff_latitude DOUBLE
)

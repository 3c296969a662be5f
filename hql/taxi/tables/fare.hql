-- files: trip_fare_{month}.csv
-- partition: month 1..12
-- required: pickup_datetime
-- missing: NA, N/A, n/a, #N/A, NULL, null, NaN, nan, None, \N
-- trim: true
CREATE TABLE fare (
  medallion STRING,
  hack_license STRING,
  vendor_id STRING,
  pickup_datetime TIMESTAMP,
  payment_type STRING,
  fare_amount DOUBLE,
  surcharge DOUBLE,
  mta_tax DOUBLE,
  tip_amount DOUBLE,
  tolls_amount DOUBLE,
  total_amount DOUBLE
)

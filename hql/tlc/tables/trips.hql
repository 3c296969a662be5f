-- files: {service}_tripdata_*{year}-{month}*.parquet, {service}_tripdata_*{year}-{month}*.csv
-- partition: service yellow|green
-- partition: year 2009..2099
-- partition: month 1..12
-- also: vendor_id = vendor_name
-- also: pickup_datetime = tpep_pickup_datetime, lpep_pickup_datetime, trip_pickup_datetime
-- also: dropoff_datetime = tpep_dropoff_datetime, lpep_dropoff_datetime, trip_dropoff_datetime
-- also: rate_code = rate_code_id
-- also: store_and_fwd_flag = store_and_forward
-- also: pickup_location_id = PULocationID
-- also: dropoff_location_id = DOLocationID
-- also: pickup_longitude = start_lon
-- also: pickup_latitude = start_lat
-- also: dropoff_longitude = end_lon
-- also: dropoff_latitude = end_lat
-- also: fare_amount = fare_amt
-- also: extra = surcharge
-- also: tip_amount = tip_amt
-- also: tolls_amount = tolls_amt
-- also: total_amount = total_amt
-- optional: vendor_id, dropoff_datetime, passenger_count, trip_distance, rate_code, store_and_fwd_flag, pickup_location_id,
--   dropoff_location_id, pickup_longitude, pickup_latitude, dropoff_longitude, dropoff_latitude, payment_type, trip_type,
--   extra, mta_tax, tolls_amount, ehail_fee, improvement_surcharge, congestion_surcharge, airport_fee, cbd_congestion_fee,
--   total_amount
-- required: pickup_datetime
-- missing: NA, N/A, NULL, null, NaN, nan, None, \N
-- report: dated outside its month, which count under that month: year(pickup_datetime) <> year OR month(pickup_datetime) <> month
-- trim: true
CREATE TABLE trips (
  vendor_id STRING,
  pickup_datetime TIMESTAMP,
  dropoff_datetime TIMESTAMP,
  passenger_count INT,
  trip_distance DOUBLE,
  rate_code INT,
  store_and_fwd_flag STRING,
  pickup_location_id INT,
  dropoff_location_id INT,
  pickup_longitude DOUBLE,
  pickup_latitude DOUBLE,
  dropoff_longitude DOUBLE,
  dropoff_latitude DOUBLE,
  payment_type STRING,
  trip_type INT,
  fare_amount DOUBLE,
  extra DOUBLE,
  mta_tax DOUBLE,
  tip_amount DOUBLE,
  tolls_amount DOUBLE,
  ehail_fee DOUBLE,
  improvement_surcharge DOUBLE,
  congestion_surcharge DOUBLE,
  airport_fee DOUBLE,
  cbd_congestion_fee DOUBLE,
  total_amount DOUBLE
)

-- Text tables over the raw files, laid out as the walkthrough has them.
CREATE DATABASE ${db};
CREATE EXTERNAL TABLE ${db}.trip (
  medallion STRING, hack_license STRING, vendor_id STRING, rate_code STRING, store_and_fwd_flag STRING,
  pickup_datetime STRING, dropoff_datetime STRING, passenger_count INT, trip_time_in_secs DOUBLE, trip_distance DOUBLE,
  pickup_longitude DOUBLE, pickup_latitude DOUBLE, dropoff_longitude DOUBLE, dropoff_latitude DOUBLE)
PARTITIONED BY (month INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE
LOCATION '${folder}/trip' TBLPROPERTIES ('skip.header.line.count' = '1');
CREATE EXTERNAL TABLE ${db}.fare (
  medallion STRING, hack_license STRING, vendor_id STRING, pickup_datetime STRING, payment_type STRING, fare_amount DOUBLE,
  surcharge DOUBLE, mta_tax DOUBLE, tip_amount DOUBLE, tolls_amount DOUBLE, total_amount DOUBLE)
PARTITIONED BY (month INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE
LOCATION '${folder}/fare' TBLPROPERTIES ('skip.header.line.count' = '1');
MSCK REPAIR TABLE ${db}.trip;
MSCK REPAIR TABLE ${db}.fare;

-- One month of made-up trips with their fares, for `forager demo`. DuckDB only.
-- The shares of payment types, tip classes and bad coordinates are close to the real year's.
WITH dice AS (
  SELECT n, list_transform(range(14), lambda k: (hash(n * 16 + k) % 1000003 + 0.5) / 1000003) AS u
  FROM range(${first}, ${first} + ${count}) numbers(n)
),
choices AS (
  SELECT n, u,
    -- Some cabs are much busier than others.
    floor(pow(u[1], 1.3) * least(14144, greatest(3, ${rows} // 2000)))::INT AS cab,
    make_date(2013, ${month}, 1 + floor(u[2] * day(last_day(make_date(2013, ${month}, 1))))::INT) AS day,
    CASE WHEN u[4] < 0.022 THEN 'JFK' WHEN u[4] < 0.05 THEN 'LaGuardia' WHEN u[4] < 0.09 THEN 'Brooklyn' ELSE 'Manhattan' END AS area,
    sqrt(-2 * ln(u[5])) * cos(2 * pi() * u[6]) AS along,
    sqrt(-2 * ln(u[5])) * sin(2 * pi() * u[6]) AS across,
    sqrt(-2 * ln(u[7])) * cos(2 * pi() * u[8]) AS to_along,
    sqrt(-2 * ln(u[7])) * sin(2 * pi() * u[8]) AS to_across,
    CASE WHEN u[9] < 0.539 THEN 'CRD' WHEN u[9] < 0.996 THEN 'CSH' WHEN u[9] < 0.998 THEN 'NOC'
      WHEN u[9] < 0.999 THEN 'DIS' ELSE 'UNK' END AS payment_type
  FROM dice
),
places AS (
  SELECT *,
    -- Each hour is listed as often as it is busy.
    CASE WHEN isodow(day) < 6
      THEN [0,0,0,1,1,2,3,4,5,6,6,7,7,7,7,8,8,8,8,8,9,9,9,9,9,10,10,10,10,11,11,11,11,12,12,12,12,13,13,13,13,14,14,14,14,14,15,15,15,15,16,16,16,17,17,17,17,17,18,18,18,18,18,18,19,19,19,19,19,19,20,20,20,20,20,20,21,21,21,21,21,21,22,22,22,22,22,23,23,23,23]
      ELSE [0,0,0,0,0,0,1,1,1,1,1,1,2,2,2,2,2,3,3,3,3,4,4,5,6,7,8,8,9,9,9,10,10,10,10,11,11,11,11,12,12,12,12,12,13,13,13,13,13,14,14,14,14,14,15,15,15,15,16,16,16,16,17,17,17,17,18,18,18,18,18,19,19,19,19,19,20,20,20,20,21,21,21,21,22,22,22,22,23,23,23]
    END[1 + floor(u[3] * 91)::INT] AS hour,
    CASE area WHEN 'JFK' THEN -73.783 + 0.003 * across WHEN 'LaGuardia' THEN -73.871 + 0.003 * across
      WHEN 'Brooklyn' THEN -73.965 + 0.016 * across ELSE -73.982 + 0.0135 * along + 0.006 * across END AS x,
    CASE area WHEN 'JFK' THEN 40.645 + 0.002 * along WHEN 'LaGuardia' THEN 40.772 + 0.0015 * along
      WHEN 'Brooklyn' THEN 40.693 + 0.014 * along ELSE 40.755 + 0.021 * along - 0.003 * across END AS y,
    -73.981 + 0.0145 * to_along + CASE WHEN u[10] < 0.06 THEN 0.05 * abs(to_across) ELSE 0.007 * to_across END AS to_x,
    40.755 + 0.022 * to_along - 0.003 * to_across AS to_y
  FROM choices
),
rides AS (
  SELECT *,
    day + to_seconds(hour * 3600 + hash(n * 16 + 14) % 3600) AS pickup_datetime,
    round(0.1 + sqrt(pow((to_x - x) * 52.3, 2) + pow((to_y - y) * 69.1, 2)) * (1.08 + 0.5 * pow(u[11], 2)), 2) AS trip_distance,
    (60 + trip_distance * (130 + 900 * u[12] / (3 + trip_distance)))::INT AS trip_time_in_secs,
    CASE WHEN area = 'JFK' THEN 52 ELSE round(2 * (2.5 + 2.3 * trip_distance + trip_time_in_secs / 300)) / 2 END AS fare_amount,
    CASE WHEN hour >= 20 OR hour < 6 THEN 0.5 WHEN hour >= 16 AND isodow(day) < 6 THEN 1 ELSE 0 END AS surcharge,
    CASE WHEN area IN ('JFK', 'LaGuardia') AND u[10] > 0.3 THEN 5.33 ELSE 0 END AS tolls_amount,
    CASE WHEN payment_type <> 'CRD' OR u[13] < 0.03 THEN 0
      WHEN u[13] > 0.99995 THEN -1
      WHEN u[13] > 0.998 THEN round(fare_amount + 10 * u[12])
      WHEN u[13] < 0.3 THEN greatest(1, round(fare_amount * 0.12))
      ELSE round((fare_amount + surcharge + tolls_amount) * CASE WHEN u[13] < 0.88 THEN 0.2 ELSE 0.25 END, 2)
    END AS tip_amount,
    hash(n * 16 + 15) % 10000 AS fault
  FROM places
)
SELECT
  upper(md5('cab ' || cab)) AS medallion,
  upper(md5('driver ' || cab || ' ' || CASE WHEN hour BETWEEN 5 AND 16 THEN 0 WHEN isodow(day) < 6 THEN 1 ELSE 2 END)) AS hack_license,
  CASE WHEN cab % 2 = 0 THEN 'CMT' ELSE 'VTS' END AS vendor_id,
  CASE WHEN area = 'JFK' THEN '2' ELSE '1' END AS rate_code,
  CASE WHEN cab % 2 = 0 THEN 'N' END AS store_and_fwd_flag,
  pickup_datetime,
  pickup_datetime + to_seconds(trip_time_in_secs) AS dropoff_datetime,
  CASE WHEN u[14] < 0.7 THEN 1 WHEN u[14] < 0.84 THEN 2 ELSE 3 + floor((u[14] - 0.84) * 25)::INT END AS passenger_count,
  trip_time_in_secs,
  trip_distance,
  CASE WHEN fault < 180 THEN 0 ELSE round(x, 6) END AS pickup_longitude,
  CASE WHEN fault < 180 THEN 0 ELSE round(y, 6) END AS pickup_latitude,
  CASE WHEN fault < 180 THEN 0 WHEN fault >= 188 THEN round(to_x, 6) END AS dropoff_longitude,
  CASE WHEN fault < 180 THEN 0 WHEN fault >= 188 THEN round(to_y, 6) END AS dropoff_latitude,
  payment_type,
  fare_amount,
  surcharge,
  0.5 AS mta_tax,
  tip_amount,
  tolls_amount,
  round(fare_amount + surcharge + 0.5 + tip_amount + tolls_amount, 2) AS total_amount
FROM rides
ORDER BY n

-- title: Pickup density
-- question: Where in the city are passengers picked up? Cells are 0.002° wide, about 200 m.
-- chart: density x=longitude y=latitude by=trips
SELECT longitude, latitude, count(*) AS trips
FROM (
  SELECT floor(pickup_longitude * 500) / 500e0 AS longitude, floor(pickup_latitude * 500) / 500e0 AS latitude
  FROM ${database}.trip
  WHERE @in_months() AND pickup_longitude BETWEEN -74.06e0 AND -73.74e0 AND pickup_latitude BETWEEN 40.6e0 AND 40.88e0
) cells
GROUP BY longitude, latitude
ORDER BY longitude, latitude

-- title: Trips by hour and weekday
-- question: When in the week are passengers picked up?
-- chart: heatmap x=pickup_hour y=weekday by=trips
-- labels: weekday weekdays
-- labels: pickup_hour hours
SELECT weekday, pickup_hour, count(*) AS trips
FROM (
  SELECT @weekday(pickup_datetime) AS weekday,
    @hour(pickup_datetime) AS pickup_hour
  FROM ${database}.trip WHERE @in_months()
) pickups
GROUP BY weekday, pickup_hour
ORDER BY weekday NULLS LAST, pickup_hour NULLS LAST

-- title: Busy cabs
-- question: Which cabs made more than a given number of trips?
-- default: last_month = 3
-- param: min_trips integer 0.. = 100
-- chart: ranking x=medallion y=trips
SELECT medallion, count(*) AS trips
FROM (SELECT @text(medallion) AS medallion FROM ${database}.fare WHERE @in_months()) fares
GROUP BY medallion
HAVING count(*) > ${min_trips}
ORDER BY trips DESC, medallion NULLS LAST

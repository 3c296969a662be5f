-- title: Busy cabs
-- question: Which cabs made more than a given number of trips?
-- default: last_month = 3
-- param: min_trips integer 0.. = 100
-- chart: ranking x=medallion y=trips
-- summary: fares by medallion
SELECT medallion, @total(n) AS trips
FROM (SELECT @text(medallion) AS medallion, n FROM ${fares}) cabs
GROUP BY medallion
HAVING sum(n) > ${min_trips}
ORDER BY trips DESC, medallion NULLS LAST

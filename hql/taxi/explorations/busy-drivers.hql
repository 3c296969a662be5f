-- title: Busy drivers
-- question: Which pairs of cab and driver made more than a given number of trips?
-- default: last_month = 1
-- param: min_trips integer 0.. = 100
-- chart: ranking x=medallion,hack_license y=trips
-- summary: fares by medallion, hack_license
SELECT medallion, hack_license, @total(n) AS trips
FROM (SELECT @text(medallion) AS medallion, @text(hack_license) AS hack_license, n FROM ${fares}) cabs
GROUP BY medallion, hack_license
HAVING sum(n) > ${min_trips}
ORDER BY trips DESC, medallion NULLS LAST, hack_license NULLS LAST

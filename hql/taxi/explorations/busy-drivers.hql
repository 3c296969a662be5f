-- title: Busy drivers
-- question: Which pairs of cab and driver made more than a given number of trips?
-- default: last_month = 1
-- param: min_trips integer 0.. = 100
-- chart: ranking x=medallion,hack_license y=trips
SELECT medallion, hack_license, count(*) AS trips
FROM (
  SELECT @text(medallion) AS medallion, @text(hack_license) AS hack_license
  FROM ${database}.fare WHERE @in_months()
) fares
GROUP BY medallion, hack_license
HAVING count(*) > ${min_trips}
ORDER BY trips DESC, medallion NULLS LAST, hack_license NULLS LAST

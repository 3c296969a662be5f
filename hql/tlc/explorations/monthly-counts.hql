-- title: Trips per month
-- question: How many trips does each service's file of each month have?
-- chart: bar x=year,month y=trips by=service
-- labels: month months
-- headline: Trips = trips
-- summary: trips by service, month
SELECT service, year, month, @total(n) AS trips
FROM ${trips}
WHERE @chosen()
GROUP BY service, year, month
ORDER BY service, year, month

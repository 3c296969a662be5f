-- title: Dated outside their month
-- question: How many trips have a pickup outside the month of their file? They count under the file's month.
-- labels: month months
-- headline: Dated outside their month = misdated / trips
SELECT service, year, month, @count_if(@year(pickup_datetime) <> year OR @month(pickup_datetime) <> month) AS misdated, count(*) AS trips
FROM ${database}.trips
WHERE @chosen()
GROUP BY service, year, month
ORDER BY service, year, month

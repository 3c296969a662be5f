-- title: Dated outside their month
-- question: How many trips have a pickup outside the month of their file? They count under the file's month.
-- labels: month months
-- headline: Dated outside their month = misdated / trips
-- summary: trips by service, month, misdated
SELECT service, year, month, @total(n * misdated) AS misdated, @total(n) AS trips
FROM ${trips}
WHERE @chosen()
GROUP BY service, year, month
ORDER BY service, year, month

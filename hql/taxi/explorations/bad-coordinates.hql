-- title: Bad coordinates
-- question: How many trips start or end far from New York, or lack a coordinate?
-- chart: stacked x=month y=out_of_range,missing
-- labels: month months
-- headline: Bad coordinates = out_of_range + missing / trips
-- summary: trips by far, incomplete
SELECT month,
  @total(n) AS trips,
  @total(n * far) AS out_of_range,
  @total(CASE WHEN far = 0 AND incomplete THEN n ELSE 0 END) AS missing
FROM ${trips}
GROUP BY month
ORDER BY month

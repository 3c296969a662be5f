SELECT year_and_month, count(*) AS n
FROM (
  SELECT CASE
    WHEN @matches(cast(${column} AS string), '^[0-9]{4}-(0[1-9]|1[0-2])(-|$)') THEN substr(cast(${column} AS string), 1, 7)
    WHEN cast(${column} AS string) <> '' THEN 'not a date'
  END AS year_and_month
  FROM ${rows}
) dated
GROUP BY year_and_month

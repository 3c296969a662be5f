-- partition: year first_year..last_year
SELECT service, year, month, @tip_class(tip_amount) AS tip_class,
  CASE WHEN @year(pickup_datetime) <> year OR @month(pickup_datetime) <> month THEN 1 ELSE 0 END AS misdated
FROM ${database}.trips

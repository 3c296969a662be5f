-- title: Physical and digital
-- question: How many physical and digital items were checked out each year? Rows that lack anything but a publisher do not count.
-- param: first_year integer 1900..2100 = 2010
-- param: last_year integer 1900..2100 = 2019
-- range: first_year..last_year
-- chart: bar x=year y=checkouts by=usage_class
-- headline: Checkouts = checkouts
-- headline: Digital = checkouts where usage_class is Digital / checkouts
SELECT checkout_year AS year, usage_class, cast(sum(c.checkouts) AS bigint) AS checkouts
FROM ${database}.checkouts c
WHERE checkout_year BETWEEN ${first_year} AND ${last_year}
  AND usage_class IS NOT NULL AND checkout_type IS NOT NULL AND material_type IS NOT NULL
  AND checkout_month IS NOT NULL AND c.checkouts IS NOT NULL AND title IS NOT NULL
  AND creator IS NOT NULL AND subjects IS NOT NULL AND publication_year IS NOT NULL
GROUP BY checkout_year, usage_class
ORDER BY year, usage_class

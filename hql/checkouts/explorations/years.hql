-- title: Years
-- question: Which years are there checkouts for?
SELECT checkout_year AS year
FROM ${database}.checkouts
WHERE checkout_year IS NOT NULL
GROUP BY checkout_year
ORDER BY year

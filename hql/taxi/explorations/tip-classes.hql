-- title: Tip classes
-- question: How large are the tips? A missing or negative one is invalid.
-- chart: bar x=tip_class y=trips
-- labels: tip_class 0=$0; 1=$0–5; 2=$5–10; 3=$10–20; 4=over $20; NULL=invalid
-- summary: fares by tip_class
SELECT tip_class, @total(n) AS trips
FROM ${fares}
GROUP BY tip_class
ORDER BY tip_class NULLS LAST

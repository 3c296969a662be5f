-- title: Tipped or not
-- question: How many trips ended with a tip? Cash tips are not recorded.
-- chart: bar x=tipped y=trips
-- labels: tipped 0=No tip; 1=Tip; NULL=invalid
-- headline: Tipped = trips where tipped is 1 / trips
-- summary: trips by service, tip_class
SELECT tipped, @total(n) AS trips
FROM (SELECT @tipped(tip_class) AS tipped, n FROM ${trips} WHERE @chosen()) tips
GROUP BY tipped
ORDER BY tipped NULLS LAST

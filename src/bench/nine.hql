-- The walkthrough's nine counts, each by a query of its own and over the months that it uses.
SELECT month, count(*) FROM ${db}.trip GROUP BY month;
SELECT count(*) FROM ${db}.trip;
SELECT month, count(*) FROM ${db}.fare GROUP BY month;
SELECT count(*) FROM ${db}.fare;
SELECT medallion, count(*) AS n FROM ${db}.fare WHERE month <= 3 GROUP BY medallion HAVING count(*) > 100 ORDER BY n DESC;
SELECT medallion, hack_license, count(*) AS n FROM ${db}.fare WHERE month = 1
GROUP BY medallion, hack_license HAVING count(*) > 100 ORDER BY n DESC;
SELECT count(*) FROM ${db}.trip
WHERE month = 1 AND (pickup_longitude NOT BETWEEN -90 AND -30 OR pickup_latitude NOT BETWEEN 30 AND 90
  OR dropoff_longitude NOT BETWEEN -90 AND -30 OR dropoff_latitude NOT BETWEEN 30 AND 90);
SELECT paid, count(*) FROM (SELECT CASE WHEN tip_amount > 0 THEN 1 ELSE 0 END AS paid FROM ${db}.fare) f GROUP BY paid;
SELECT bin, count(*)
FROM (
  SELECT CASE WHEN tip_amount = 0 THEN 0 WHEN tip_amount > 0 AND tip_amount <= 5 THEN 1
    WHEN tip_amount > 5 AND tip_amount <= 10 THEN 2 WHEN tip_amount > 10 AND tip_amount <= 20 THEN 3 ELSE 4 END AS bin
  FROM ${db}.fare
) f
GROUP BY bin;

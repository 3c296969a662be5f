-- title: Top posts
-- question: Which posts have the highest scores?
-- param: top integer 1..10000 = 10
-- chart: ranking x=title y=score
SELECT id, score, title
FROM ${database}.posts
ORDER BY score DESC NULLS LAST, id
LIMIT ${top}

-- title: Top users
-- question: Whose posts have the highest scores in all?
-- param: top integer 1..10000 = 10
-- chart: ranking x=user_id y=score
SELECT user_id, score
FROM (@user_scores()) users
ORDER BY score DESC, user_id
LIMIT ${top}

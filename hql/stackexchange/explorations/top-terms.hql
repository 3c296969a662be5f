-- title: Top users' terms
-- question: Which terms set each of the top users apart from the others, by TF-IDF?
-- param: top integer 1..10000 = 10
-- param: terms integer 1..1000 = 10
-- chart: ranking x=user_id,term y=tf_idf

-- A user's posts are one document. tf is a term's share of its terms, and idf = ln(users / users who have the term).
WITH top_users AS (
  SELECT user_id, score FROM (@user_scores()) users ORDER BY score DESC, user_id LIMIT ${top}
), texts AS (
  SELECT u.user_id, u.score AS user_score, u.users, lower(@all_text(@without_markup(body))) AS plain
  FROM (SELECT user_id, score, count(*) OVER () AS users FROM top_users) u
  JOIN ${database}.posts p ON p.owner_user_id = u.user_id
), counts AS (
  SELECT user_id, user_score, users, word AS term, count(*) AS uses
  FROM texts @each_word(plain)
  WHERE length(word) > 1 AND NOT @matches(word, '^[0-9_]') AND word NOT IN @stop_words()
  GROUP BY user_id, user_score, users, word
), weighed AS (
  -- Rounded, so that both warehouses see the same ties.
  SELECT user_id, user_score, term, round(uses / all_uses * ln(users / users_of_term), 9) AS tf_idf
  FROM (
    SELECT user_id, user_score, users, term, uses,
      sum(uses) OVER (PARTITION BY user_id) AS all_uses, count(*) OVER (PARTITION BY term) AS users_of_term
    FROM counts
  ) totals
), ranked AS (
  SELECT user_id, user_score, term, tf_idf, row_number() OVER (PARTITION BY user_id ORDER BY tf_idf DESC, term) AS place
  FROM weighed
)
SELECT user_id, user_score, term, tf_idf
FROM ranked
WHERE place <= ${terms}
ORDER BY user_score DESC, user_id, tf_idf DESC, term

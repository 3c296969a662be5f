-- title: Users of a word
-- question: How many users have this whole word in a title, a body or its tags?
-- param: word text = hadoop
-- headline: Users of the word = users
SELECT count(DISTINCT owner_user_id) AS users
FROM ${database}.posts
WHERE @has_word(@all_text(body), ${word})

-- fragment: user_scores()
-- A post without an owner belongs to no user.
SELECT owner_user_id AS user_id, cast(coalesce(sum(score), 0) AS bigint) AS score
FROM ${database}.posts
WHERE owner_user_id IS NOT NULL
GROUP BY owner_user_id

-- fragment: all_text(body)
concat(coalesce(title, ''), ' ', coalesce(${body}, ''), ' ', coalesce(tags, ''))

-- fragment: without_markup(html)
-- Tags, and entities such as &lt;, become spaces.
@replace_all(${html}, '<[^>]*>|&#?[A-Za-z0-9]+;', ' ')

-- fragment: stop_words()
('about', 'after', 'again', 'all', 'also', 'am', 'an', 'and', 'any', 'are', 'aren', 'as', 'at', 'be', 'because', 'been',
  'before', 'being', 'between', 'both', 'but', 'by', 'can', 'cannot', 'com', 'could', 'couldn', 'did', 'didn', 'do', 'does',
  'doesn', 'doing', 'don', 'down', 'during', 'each', 'for', 'from', 'had', 'has', 'have', 'haven', 'having', 'he', 'her',
  'here', 'him', 'his', 'how', 'http', 'https', 'if', 'in', 'into', 'is', 'isn', 'it', 'its', 'just', 'll', 'me', 'more',
  'most', 'my', 'no', 'nor', 'not', 'now', 'of', 'off', 'on', 'once', 'only', 'or', 'other', 'our', 'out', 'over', 'own',
  're', 'same', 'she', 'should', 'shouldn', 'so', 'some', 'such', 'than', 'that', 'the', 'their', 'them', 'then', 'there',
  'these', 'they', 'this', 'those', 'through', 'to', 'too', 'under', 'until', 'up', 'us', 've', 'very', 'was', 'wasn', 'we',
  'were', 'what', 'when', 'where', 'which', 'while', 'who', 'whom', 'why', 'will', 'with', 'without', 'won', 'would',
  'wouldn', 'www', 'you', 'your')

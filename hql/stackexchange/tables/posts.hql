-- files: *.csv
-- key: id
-- prefer: last_activity_date, view_count
-- optional: post_type_id, accepted_answer_id, parent_id, creation_date, deletion_date, view_count, owner_display_name,
--   last_editor_user_id, last_editor_display_name, last_edit_date, last_activity_date, answer_count, comment_count,
--   favorite_count, closed_date, community_owned_date, content_license
-- trim: true
CREATE TABLE posts (
  id BIGINT,
  post_type_id INT,
  accepted_answer_id BIGINT,
  parent_id BIGINT,
  creation_date TIMESTAMP,
  deletion_date TIMESTAMP,
  score BIGINT,
  view_count BIGINT,
  body STRING,
  owner_user_id BIGINT,
  owner_display_name STRING,
  last_editor_user_id BIGINT,
  last_editor_display_name STRING,
  last_edit_date TIMESTAMP,
  last_activity_date TIMESTAMP,
  title STRING,
  tags STRING,
  answer_count INT,
  comment_count INT,
  favorite_count INT,
  closed_date TIMESTAMP,
  community_owned_date TIMESTAMP,
  content_license STRING
)

-- Both tables are external, so dropping them leaves each day's files where they are.
DROP TABLE IF EXISTS game_log_sessions;
CREATE EXTERNAL TABLE game_log_sessions (profile STRING, started STRING, minutes INT, address STRING, game STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE LOCATION '${hiveconf:Input}';

DROP TABLE IF EXISTS game_log_minutes;
CREATE EXTERNAL TABLE game_log_minutes (profile STRING, minutes BIGINT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE LOCATION '${hiveconf:Output}';

-- Minutes that are no number would count as none, so they fail the day.
INSERT OVERWRITE TABLE game_log_minutes
SELECT profile, sum(minutes)
FROM game_log_sessions
WHERE assert_true(minutes IS NOT NULL) IS NULL
GROUP BY profile;

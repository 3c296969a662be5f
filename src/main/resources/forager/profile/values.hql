-- A profile's second scan. ${cells} has a row for each value that is not NULL: its column's number, and its text.
-- The answer has a row for each candidate for a top value, and one for the other values of each bin and bucket.
SELECT col, bin, top_value, sum(n) AS n, count(*) AS different, min(x) AS lowest, max(x) AS highest
FROM (
  SELECT col, n, x,
    cast(floor(x / width - origin / width + ${slack}) AS bigint) AS bin,
    -- Each bucket is 2% wider than the one before it, going outwards from the median.
    sign(x / 2 - centre / 2) AS side,
    CASE WHEN x / 2 <> centre / 2 THEN floor(ln(abs(x / 2 - centre / 2)) * 50) END AS bucket,
    CASE WHEN place <= ${top} THEN substr(val, 1, ${longest}) END AS top_value,
    CASE WHEN place <= ${top} THEN md5(val) END AS top_key
  FROM (
    SELECT col, val, n,
      @finite(CASE WHEN col IN (${numbers}) THEN @as_number(val) WHEN col IN (${times}) THEN @seconds(val) END) AS x,
      ${origins} AS origin, ${widths} AS width, ${centres} AS centre,
      row_number() OVER (PARTITION BY col, @spread(val) ORDER BY n DESC, val) AS place
    FROM (SELECT col, val, count(*) AS n FROM (${cells}) cells WHERE val IS NOT NULL GROUP BY col, val) counted
  ) ranked
) placed
GROUP BY col, bin, side, bucket, top_value, top_key

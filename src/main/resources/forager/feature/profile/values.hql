-- A profile's second scan. ${cells} has a row for each value that is not NULL: its column's number, and its text.
-- The answer has a row for each candidate for a top value, and one for the other values of each bin and ring.
-- A double cannot hold every integer, decimal or time. So those become whole numbers of their last digit (units), and x is
-- their distance from the column's origin. For a float or a double, x is the value.
SELECT col, bin, top_value, sum(n) AS n, count(*) AS different, min(x) AS lowest, max(x) AS highest,
  min(units) AS fewest_units, max(units) AS most_units, sum(n * x) AS total
FROM (
  SELECT col, n, units, x, top_value, top_key,
    -- Doubles find the nearest edge, and an exact comparison finds the side of it.
    CASE WHEN units IS NULL
      THEN cast(floor(x / width + 0.5e0) AS bigint) - CASE
        WHEN x < @as_number(concat(cast(cast(floor(x / width + 0.5e0) AS bigint) * ${width_digits} AS string), ${width_exponents}))
        THEN 1 ELSE 0 END
      ELSE cast(floor((x - rest + origin_rest) / unit_width + 0.5e0) AS bigint) - CASE WHEN rest < 0 THEN 1 ELSE 0 END
    END AS bin,
    -- Each ring is half a percent wider than the one before it, going outwards from the centre.
    sign(x / 2 - centre / 2) AS side,
    CASE WHEN x / 2 <> centre / 2 THEN floor(ln(abs(x / 2 - centre / 2)) * 200) END AS ring
  FROM (
    SELECT col, n, units,
      CASE
        WHEN col IN (${floating}) THEN @finite(@as_number(val))
        -- Across zero the exact difference could overflow.
        WHEN (units < 0) <> (origin < 0) THEN @exact_double(units) - @exact_double(origin)
        ELSE @exact_double(units - origin)
      END AS x,
      @exact_double(units % step) AS rest, @exact_double(origin % step) AS origin_rest,
      @exact_double(step) AS unit_width, ${widths} AS width, ${centres} AS centre,
      CASE WHEN place <= ${top} THEN substr(val, 1, ${longest}) END AS top_value,
      CASE WHEN place <= ${top} THEN md5(val) END AS top_key
    FROM (
      SELECT col, val, n, @as_whole(${origins}) AS origin, @as_whole(${unit_widths}) AS step,
        CASE
          WHEN col IN (${exact}) THEN @as_whole(CASE WHEN instr(val, '.') = 0 THEN concat(val, repeat('0', ${scales}))
            ELSE concat(replace(val, '.', ''), repeat('0', ${scales} - length(val) + instr(val, '.'))) END)
          WHEN col IN (${times}) THEN @as_whole(cast(@seconds(regexp_replace(val, '[.][0-9]+', '')) AS bigint)) * 1000000000
            + @as_whole(substr(concat(regexp_extract(val, '[.]([0-9]+)', 1), '000000000'), 1, 9))
        END AS units,
        row_number() OVER (PARTITION BY col, @spread(val) ORDER BY n DESC, val) AS place
      FROM (SELECT col, val, count(*) AS n FROM (${cells}) cells WHERE val IS NOT NULL GROUP BY col, val) counted
    ) ranked
  ) measured
) placed
GROUP BY col, bin, side, ring, top_value, top_key

-- fragment: in_months()
month BETWEEN ${first_month} AND ${last_month}

-- fragment: text(column)
-- An empty field is NULL in Forager's tables, and empty text in the walkthrough's.
CASE WHEN ${column} <> '' THEN ${column} END

-- fragment: good_coordinates()
(pickup_longitude BETWEEN -90 AND -30 AND pickup_latitude BETWEEN 30 AND 90
    AND dropoff_longitude BETWEEN -90 AND -30 AND dropoff_latitude BETWEEN 30 AND 90)

-- fragment: direct_distance()
@miles_between(pickup_longitude, pickup_latitude, dropoff_longitude, dropoff_latitude)

-- fragment: trip_key()
concat_ws('|', @key(medallion), @key(hack_license), @key(pickup_datetime))

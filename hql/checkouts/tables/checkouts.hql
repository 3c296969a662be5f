-- files: *.parquet, *.csv
-- trim: true
CREATE TABLE checkouts (
  usage_class STRING,
  checkout_type STRING,
  material_type STRING,
  checkout_year INT,
  checkout_month INT,
  checkouts BIGINT,
  title STRING,
  creator STRING,
  subjects STRING,
  publisher STRING,
  publication_year STRING
)

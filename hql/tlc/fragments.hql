-- fragment: chosen()
year BETWEEN ${first_year} AND ${last_year} AND (${service} = 'all' OR service = ${service})

-- fragment: code(text)
-- Some years' files keep whole numbers as doubles.
upper(@replace_all(${text}, '[.]0$', ''))

-- fragment: payment(text)
-- Numbers since 2015, and words in several spellings before.
CASE
  WHEN @code(${text}) IN ('1', 'CRD', 'CRE', 'CREDIT') THEN 'CRD'
  WHEN @code(${text}) IN ('2', 'CSH', 'CAS', 'CASH') THEN 'CSH'
  WHEN @code(${text}) IN ('3', 'NOC', 'NO', 'NO CHARGE') THEN 'NOC'
  WHEN @code(${text}) IN ('4', 'DIS', 'DISPUTE') THEN 'DIS'
  ELSE @code(${text})
END

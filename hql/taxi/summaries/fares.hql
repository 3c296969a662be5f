-- partition: month first_month..last_month
SELECT month, medallion, hack_license, @tip_class(tip_amount) AS tip_class
FROM ${database}.fare

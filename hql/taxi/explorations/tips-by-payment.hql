-- title: Tips by payment type
-- question: How do tips depend on the way of paying? Cash tips are not recorded.
-- chart: shares x=payment_type y=trips by=tip_class
-- labels: payment_type CRD=Card; CSH=Cash; NOC=No charge; DIS=Disputed; UNK=Unknown
-- labels: tip_class 0=$0; 1=$0–5; 2=$5–10; 3=$10–20; 4=over $20; NULL=invalid
SELECT payment_type, tip_class, count(*) AS trips
FROM (
  SELECT @text(payment_type) AS payment_type,
    @tip_class(tip_amount) AS tip_class
  FROM ${database}.fare WHERE @in_months()
) fares
GROUP BY payment_type, tip_class
ORDER BY payment_type NULLS LAST, tip_class NULLS LAST

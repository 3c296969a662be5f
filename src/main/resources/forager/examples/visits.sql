-- Made-up visits around the night of 3 November 2013, when New York's clocks went back.
SELECT 'ada' AS visitor,
  [{ts: 1383459000000, name: 'search'}, {ts: 1383457800000, name: 'banner'}] AS impressions,
  [{ts: 1383458400000, name: 'signup'}, {ts: 1383462000000, name: 'purchase'}] AS conversions

"""Makes this folder's files, which DuckDB cannot write. Needs pyarrow."""
import pyarrow as pa
import pyarrow.parquet as pq


def write(name, columns, **options):
    pq.write_table(pa.table(columns), name + ".parquet", store_schema=False, **options)


NANOS = 1704103200123456789
write("nested-nanos", {
    "fine": pa.array([[NANOS]], pa.list_(pa.timestamp("ns"))),
    "coarse": pa.array([[NANOS - 789]], pa.list_(pa.timestamp("ns"))),
    "clock": pa.array([36000123456789], pa.time64("ns")),
    "zoned": pa.array([[NANOS]], pa.list_(pa.timestamp("ns", "UTC"))),
    "old": pa.array([-1], pa.timestamp("ns"))})
write("nested-wide-decimal", {"id": [1], "prices": pa.array([[1]], pa.list_(pa.decimal256(40, 2)))})
write("float16", {"x": pa.array([0x3E00, 0xC000], pa.uint16()).view(pa.float16())})
write("latin1", {"s": pa.array([b"caf\xe9"]).view(pa.string())})
write("bad-json", {"j": pa.array(["{bad"], pa.json_())})
write("far-millis", {"t": pa.array([2**62], pa.timestamp("ms"))})
write("checksums", {"s": ["first", "second"]}, compression="none", write_statistics=False, write_page_checksum=True)

# Spark writes a negative Julian day for a time in the year 290000.
write("int96-overflow", {"t": pa.array([0], pa.timestamp("us"))}, compression="none", use_deprecated_int96_timestamps=True)
with open("int96-overflow.parquet", "r+b") as file:
    file.seek(file.read().index((2440588).to_bytes(4, "little")))
    file.write((-80_000_000).to_bytes(4, "little", signed=True))

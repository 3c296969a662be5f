"""Runs a transform script, on this computer or in a task of the cluster, and checks what it prints.

    runner.py SCRIPT LAYOUT NAME:TYPE...

LAYOUT has a letter for each input field: r if it is ready, j for Hive's text of a nested value, and p for a piece of such a
text. With pieces, each line ends in one more field, which is true if the line is its row's last.

Hive turns a value that it cannot read into NULL, and keeps a script's errors in logs that no client sees. So each line that
goes on from here starts with one more field: NULL for a good row, or else the fault, and then it is the last line. Text
travels as Base64. Clusters have Python 3.5.
"""
import base64
import datetime
import decimal
import json
import os
import re
import signal
import subprocess
import sys
import threading
import traceback

NULL = "\\N"
LONGEST_LINE = 16000000
KEPT_ERROR_BYTES = 8000
ESCAPES = {"t": "\t", "n": "\n", "r": "\r", "\\": "\\"}
NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,4})?\Z")
WHOLE = re.compile(r"([+-]?[0-9]{1,30})(\.0*)?\Z")
TIME = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[ T](\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9})0*)?)?)?\Z")
STRING_OR_BARE_KEY = re.compile(br'"[^"\\]*(?:\\.[^"\\]*)*"|(?<=[{,])([^",:\[\]{}]+):')
CONTROL = re.compile(br"[\x00-\x1f]")
BITS = {"tinyint": 7, "smallint": 15, "int": 31, "bigint": 63}


class Fault(Exception):
    pass


def need(found):
    if not found:
        raise ValueError()
    return found


def encoded(text):
    return base64.b64encode(text.encode("utf-8")).decode("ascii")


def as_text(field):
    return encoded(re.sub(r"\\([tnr\\])", lambda found: ESCAPES[found.group(1)], field) if "\\" in field else field)


def as_whole(field, bits):
    number = int(need(WHOLE.match(field)).group(1))
    need(-(1 << bits) <= number < 1 << bits)
    return str(number)


def as_double(field):
    need("_" not in field)
    return repr(float(field)).replace("nan", "NaN").replace("inf", "Infinity")


def as_decimal(field, digits, scale):
    need(NUMBER.match(field))
    context = decimal.Context(prec=digits, rounding=decimal.ROUND_HALF_UP)
    return format(context.quantize(decimal.Decimal(field), decimal.Decimal(1).scaleb(-scale)), "f")


def as_boolean(field):
    return {"true": "true", "1": "true", "false": "false", "0": "false"}[field.lower()]


def as_time(field):
    parts = need(TIME.match(field)).groups("0")
    return datetime.datetime(*[int(part) for part in parts[:6]]).isoformat(" ") + "." + parts[6].ljust(9, "0")


def as_date(field):
    day, time = as_time(field).split(" ")
    need(time == "00:00:00.000000000")
    return day


def reader(kind):
    """A function from a printed field to the one spelling of its value that both warehouses read."""
    if kind == "string":
        return as_text
    if kind in BITS:
        read = lambda field: as_whole(field, BITS[kind])
    elif kind.startswith("decimal"):
        digits, scale = map(int, re.findall(r"\d+", kind))
        read = lambda field: as_decimal(field, digits, scale)
    else:
        read = {"double": as_double, "float": as_double, "boolean": as_boolean, "date": as_date,
                "timestamp": as_time}[kind]
    return lambda field: read(field.strip()) if field.strip() else NULL


def checked(line, columns):
    if len(line) > LONGEST_LINE:
        raise Fault("The script printed a line of more than 16 MB.")
    try:
        text = re.sub(r"\r?\n\Z", "", line.decode("utf-8"))
    except UnicodeDecodeError:
        raise Fault("The script printed bytes that are not UTF-8: %r" % line[:200])
    fields = text.split("\t")
    if len(fields) != len(columns):
        raise Fault("The script printed a line of %d field(s), for %d output column(s): %r. Separate the fields with tabs, "
                    "and print other messages to stderr." % (len(fields), len(columns), text[:200]))
    values = [NULL]
    for field, (name, kind, read) in zip(fields, columns):
        try:
            values.append(NULL if field == NULL else read(field))
        except (ValueError, KeyError, ArithmeticError):
            raise Fault("The script printed %r for %s, whose type is %s.%s"
                        % (field[:200], name, kind, " Print \\N for NULL." if field == "None" else ""))
    return values


def as_json(field):
    field = CONTROL.sub(lambda found: json.dumps(found.group().decode())[1:-1].encode(), field)
    return STRING_OR_BARE_KEY.sub(lambda found: b'"%s":' % found.group(1) if found.group(1) else found.group(), field)


def whole_rows(lines, layout):
    pieces = {i: [] for i, letter in enumerate(layout) if letter == "p"}
    for line in lines:
        fields = line.rstrip(b"\n").split(b"\t")
        for i, earlier in pieces.items():
            earlier.append(fields[i])
        if pieces and fields.pop() != b"true":
            continue
        for i, earlier in pieces.items():
            text = b"".join(earlier)
            fields[i] = NULL.encode() if text == b"null" else text
            earlier.clear()
        yield b"\t".join(field if letter == "r" else as_json(field) for field, letter in zip(fields, layout)) + b"\n"


def rewrite_input(layout):
    """Puts a pipe in the place of stdin, through which the rows come with valid JSON."""
    def copy():
        try:
            sink.writelines(whole_rows(source, layout))
            sink.close()
        except Exception:
            # Otherwise the script would see an early end of its input, and succeed.
            traceback.print_exc()
            os._exit(1)

    source = os.fdopen(os.dup(0), "rb")
    reading, writing = os.pipe()
    os.dup2(reading, 0)
    sink = os.fdopen(writing, "wb")
    threading.Thread(target=copy, daemon=True).start()


def keep_end(stream, kept):
    for piece in iter(lambda: os.read(stream.fileno(), 1 << 16), b""):
        kept += piece
        del kept[:-KEPT_ERROR_BYTES]


def drain():
    """Hive fails a task, without a reason, whose script leaves rows unread. Returns whether there were any."""
    return sum(len(piece) for piece in iter(lambda: os.read(0, 1 << 16), b"")) > 0


def emit(values):
    sys.stdout.buffer.write(("\t".join(values) + "\n").encode("ascii"))


def run(script, columns):
    child = subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                             env=dict(os.environ, PYTHONIOENCODING="utf-8", PYTHON_COLORS="0"))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    errors = bytearray()
    listener = threading.Thread(target=keep_end, args=(child.stderr, errors), daemon=True)
    listener.start()
    try:
        cut_off = None
        for line in iter(lambda: child.stdout.readline(LONGEST_LINE + 1), b""):
            if line.endswith(b"\n") or len(line) > LONGEST_LINE:
                emit(checked(line, columns))
            else:
                cut_off = line
        code = child.wait()
    finally:
        child.kill()
    listener.join(5)
    if code != 0:
        raise Fault("The script failed with exit code %d.\n%s" % (code, errors.decode("utf-8", "replace").rstrip()))
    if cut_off:
        emit(checked(cut_off, columns))
    if drain():
        raise Fault("The script ended before it had read every row.")
    sys.stderr.buffer.write(errors)


def main(script, layout, *declarations):
    if layout.strip("r"):
        rewrite_input(layout)
    columns = [(name, kind, reader(kind)) for name, kind in (each.split(":") for each in declarations)]
    try:
        run(script, columns)
    except Fault as fault:
        emit([encoded(str(fault))] + [NULL] * len(columns))
        drain()


main(*sys.argv[1:])
